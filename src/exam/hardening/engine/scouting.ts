/**
 * The first generations of a search: each move is tried by itself, to see cheaply whether it makes the AI do any worse.
 */
import { type Offspring, randomChromosome } from '../../evolution/operators.ts';
import type { Move } from '../moves/move.ts';
import { verbs } from '../moves/verbs/index.ts';
import {
  recordResults,
  type ScoredRewrite,
  evaluateAll,
  hasShifted,
  inPlay,
  isHopeless,
  type Search,
  searchCallsLeft,
} from './search.ts';
import { geneFor, rulesOf } from './genes.ts';
import type { Evaluation } from './environment.ts';
import { within } from './quota.ts';
import { findLead } from './vetting.ts';

/** A move that has had no effect on this many questions, and has worked on none, is not tried on the rest. */
const ENOUGH_MISSES = 4;
const TRIES = { usual: 1, anchoring: 2, provenElsewhere: 3, alone: 6 };
/** Further tries, for rewrites that were turned away. */
const RETRIES = 1;
const MOVES_A_ROUND = 2;

/** How each move has done on the questions that are searched together. */
export type MoveTallies = Map<string, { shifts: number; misses: number }>;

export function moveTallyOf(tallies: MoveTallies, id: string): { shifts: number; misses: number } {
  return tallies.get(id) ?? tallies.set(id, { shifts: 0, misses: 0 }).get(id)!;
}

const triesOf = ({ evaluations }: Search, { id }: Move): Evaluation[] =>
  evaluations.filter(({ moves }) => moves.length === 1 && moves[0] === id);

/** How many more tries a move deserves on this question. `pending` are under way on other questions. */
function triesLeft(search: Search, move: Move, tallies: MoveTallies, pending: number): number {
  const tried = triesOf(search, move);
  const answered = tried.filter(({ score, rejection }) => score !== null && rejection === null).length;
  const { shifts, misses } = moveTallyOf(tallies, move.id);
  const isAlone = search.moves.length === 1 && move === verbs;
  // A move that works on the material depends on the question, so every question gets one try of it.
  if (!isAlone && shifts === 0 && misses + pending >= ENOUGH_MISSES && (!move.targets || answered > 0)) return 0;
  if (!move.targets && inPlay(search).some((one) => tried.includes(one.evaluation) && hasShifted(search, one)))
    return 0;
  const wanted = TRIES[isAlone ? 'alone' : shifts > 0 ? 'provenElsewhere' : move.targets ? 'anchoring' : 'usual'];
  return Math.min(wanted - answered, wanted * (isAlone ? 2 : 1) + RETRIES - tried.length);
}

/**
 * The moves to try next. One that uses the course's material goes first and by itself, since it is the likeliest to end
 * the search.
 */
export function nextMoves(search: Search, turn: number, tallies: MoveTallies, pending: Move[]): Move[] {
  const left = (move: Move): number => triesLeft(search, move, tallies, pending.filter((one) => one === move).length);
  const wanted = search.moves.filter((move) => left(move) > 0);
  const anchoring = wanted.find((move) => 'targets' in move);
  if (anchoring) return [anchoring];
  if (search.moves.length === 1) return wanted.flatMap((move) => Array<Move>(Math.min(3, left(move))).fill(move));
  // Each question starts at another move, so that all of them are tried in the first round.
  return wanted
    .map((_, at) => wanted[(MOVES_A_ROUND * turn + at) % wanted.length]!)
    .toSorted((a, b) => triesOf(search, a).length - triesOf(search, b).length)
    .slice(0, MOVES_A_ROUND);
}

export function singleMoveOffspring({ subject, moves, random }: Search, move: Move): Offspring {
  if (move === verbs) return { chromosome: randomChromosome(rulesOf(subject, [verbs]), random), parents: [] };
  // Each move gets a different position in the chromosome, or crossover could never combine two.
  const { genes } = subject.settings.genetic;
  const chromosome = Array<string | null>(genes)
    .fill(null)
    .with(moves.indexOf(move) % genes, geneFor(move));
  return { chromosome, parents: [] };
}

/** Calls `onLead` for each question as soon as it has one. Returns the others. */
export async function scout(
  searches: Search[],
  tallies: MoveTallies,
  onLead: (search: Search, lead: ScoredRewrite) => void,
): Promise<Search[]> {
  let [open, active] = [searches, searches];
  while (active.length > 0) {
    const pending: Move[] = [];
    const rounds = active.flatMap((search, turn) => {
      const moves = isHopeless(search) ? [] : nextMoves(search, turn, tallies, pending);
      pending.push(...moves);
      return moves.length > 0 ? { search, scouts: moves.map((move) => singleMoveOffspring(search, move)) } : [];
    });
    if (rounds.length === 0) break;
    const results = await Promise.all(
      rounds.map(async ({ search, scouts }) => {
        const evaluated = await within(search.subject.quota, searchCallsLeft(search), (quota) =>
          evaluateAll(search, quota, scouts, search.generation++),
        );
        const answered = recordResults(search, evaluated);
        const lead = await findLead(search);
        const moved = answered
          .filter(({ evaluation }) => evaluation.rejection === null)
          .map((one) => ({ id: one.evaluation.moves[0]!, shifted: hasShifted(search, one) }));
        if (lead) onLead(search, lead);
        return { search, lead, moved, isSpent: evaluated.length < scouts.length };
      }),
    );
    for (const { search, lead, moved, isSpent } of results) {
      for (const { id, shifted } of moved) moveTallyOf(tallies, id)[shifted ? 'shifts' : 'misses']++;
      if (lead) open = open.filter((other) => other !== search);
      if (lead || isSpent) active = active.filter((other) => other !== search);
    }
  }
  return open;
}
