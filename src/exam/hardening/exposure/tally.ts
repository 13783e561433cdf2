/** Adds up the marks that an AI earns over a paper, where a student picks the questions that it does best. */
import { sum } from '../../../platform/stats.ts';
import type { MarkTally } from '../views.ts';

/** A question's id, or some parts of which students answer `take`. */
export type Part = string | { take: number; parts: Part[] };

/** In marks. `up` and `down` are how far the 95% interval reaches from what was measured. */
export interface Score {
  worth: number;
  earned: number;
  unmeasured: number;
  up: number;
  down: number;
}

export const highOf = ({ worth, earned, unmeasured, up }: Score): number => Math.min(worth, earned + unmeasured + up);
const lowOf = ({ earned, down }: Score): number => Math.max(0, earned - down);

/** The errors of separate questions are independent, so they add as squares, each side on its own. */
function added(scores: Score[]): Score {
  const total = { worth: 0, earned: 0, unmeasured: 0, up: 0, down: 0 };
  for (const { worth, earned, unmeasured, up, down } of scores) {
    total.worth += worth;
    total.earned += earned;
    total.unmeasured += unmeasured;
    total.up += up ** 2;
    total.down += down ** 2;
  }
  return { ...total, up: Math.sqrt(total.up), down: Math.sqrt(total.down) };
}

/**
 * The score when a student answers the best `take`. Which are best is uncertain, so each end of the interval picks its
 * own.
 */
function best(scores: Score[], take: number): Score {
  const top = (of: (score: Score) => number): number =>
    sum(
      scores
        .map(of)
        .sort((a, b) => b - a)
        .slice(0, take),
    );
  const earned = top((score) => score.earned);
  const atMost = top((score) => score.earned + score.unmeasured);
  return {
    worth: top(({ worth }) => worth),
    earned,
    unmeasured: atMost - earned,
    up: Math.max(0, top(highOf) - atMost),
    down: earned - top(lowOf),
  };
}

export function scoreOf(part: Part, scoreFor: (questionId: string) => Score): Score {
  if (typeof part === 'string') return scoreFor(part);
  const scores = part.parts.map((inner) => scoreOf(inner, scoreFor));
  return part.take < scores.length ? best(scores, part.take) : added(scores);
}

export function tallyOf(score: Score): MarkTally {
  return { earned: score.earned, unmeasured: score.unmeasured, low: lowOf(score), high: highOf(score) };
}

/** A question that is supervised, or followed up aloud, is taken to earn the AI nothing. */
export const safeguarded = ({ worth }: Score): Score => ({ worth, earned: 0, unmeasured: 0, up: 0, down: 0 });

/** Sums of thirds must not fall short of a pass by a rounding error. */
export const reaches = (marks: number, toPass: number): boolean => marks >= toPass - 1e-9;
