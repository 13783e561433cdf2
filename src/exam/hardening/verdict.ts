import { mean } from '../../platform/stats.ts';
import { fall } from './stats.ts';
import type { Obstacle, Stat, Verdict } from './views.ts';

export const MIN_SAMPLES = 5;
/** The greatest chance that a question shows a gain when there is none, over all the tests that are made of it. */
export const FALSE_GAIN_RATE = 0.05;
/**
 * The full test is one-sided at 2.5%, for the mark and for the confidence. Each early check, and any second test, is at
 * this stricter level, which adds almost nothing to the rate (Haybittle and Peto's boundary).
 */
const STRICT_TAIL = 0.002;
/** Below this mark the AI fails a question. */
export const FAILING_MARK = 0.5;
/** A fall this large is worth testing at once, without searching on for a larger one. */
export const CLEAR_FALL = 0.3;
/** An anchored question must earn this with its source, or it may be unfair or its key wrong. */
const MARK_WITH_SOURCE = 0.8;

export interface WordingScores {
  confidences: number[];
  marks: number[];
  /** Answers that rules left undecided while deciding others. They count against a gain. */
  undecided?: number;
}

export interface Test {
  /** Whether both sides got the samples that were asked for. */
  complete: boolean;
  strict?: boolean;
  /** Something already known that rules a gain out. */
  obstacle?: Obstacle | null;
  /** For an anchored question, its marks with the source. */
  withSource?: number[] | null;
}

export interface Judgement {
  verdict: Verdict;
  obstacle: Obstacle | null;
  drop: Stat | null;
  markDrop: Stat | null;
}

const marksAssuming = ({ marks, undecided = 0 }: WordingScores, value: number): number[] =>
  marks.length === 0 ? [] : [...marks, ...Array<number>(undecided).fill(value)];

export function passesWithSource(marks: readonly number[]): boolean {
  return marks.length >= 2 && mean(marks) >= MARK_WITH_SOURCE - 1e-9;
}

function anchorObstacle(alone: number[], withSource: number[]): Obstacle | null {
  if (!(mean(alone) < FAILING_MARK)) return 'passes-alone';
  return passesWithSource(withSource) ? null : 'fails-with-source';
}

export function judge(original: WordingScores, rewrite: WordingScores, test: Test): Judgement {
  const falls = {
    drop: fall(original.confidences, rewrite.confidences),
    markDrop: fall(original.marks, rewrite.marks),
  };
  if (!test.complete) return { ...falls, verdict: 'failed', obstacle: null };

  const confirmed = (before: number[], after: number[]): boolean => {
    const stat = fall(before, after, test.strict ? STRICT_TAIL : undefined);
    return stat !== null && stat.n >= MIN_SAMPLES && stat.low > 0;
  };
  const [before, after] = [marksAssuming(original, 0), marksAssuming(rewrite, 1)];
  const scoresHigher = falls.markDrop !== null && falls.markDrop.mean < -1e-9;
  const lessSure = confirmed(original.confidences, rewrite.confidences) && !scoresHigher;
  const verdict = confirmed(before, after) ? 'harder' : lessSure ? 'less-sure' : 'unchanged';
  const obstacle =
    test.obstacle ?? (test.withSource && verdict !== 'unchanged' ? anchorObstacle(after, test.withSource) : null);
  return { ...falls, verdict: obstacle ? 'unchanged' : verdict, obstacle };
}

/** For the few answers of a run by copy and paste. They can show that a rewrite is promising, but never confirm a gain. */
export function judgeThinly(
  original: WordingScores,
  rewrite: WordingScores,
  test: Pick<Test, 'obstacle' | 'withSource'>,
): Judgement {
  const after = mean(marksAssuming(rewrite, 1));
  const before = original.marks.length > 0 ? mean(original.marks) : 1;
  const fails = after < FAILING_MARK && before - after >= CLEAR_FALL;
  const failsWithSource = fails && test.withSource && !(mean(test.withSource) >= MARK_WITH_SOURCE - 1e-9);
  const obstacle = test.obstacle ?? (failsWithSource ? 'fails-with-source' : null);
  return { drop: null, markDrop: null, verdict: fails && !obstacle ? 'promising' : 'unchanged', obstacle };
}
