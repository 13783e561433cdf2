/**
 * The search for a run by copy and paste. A generation gives each question one rewrite, since a chat may see only one
 * wording of it. The convener decides whether another generation follows.
 */
import { mean } from '../../../platform/stats.ts';
import { fitEffects } from '../../evolution/effects.ts';
import type { Offspring } from '../../evolution/operators.ts';
import type { Material } from '../material/material.ts';
import { anchor } from '../moves/anchor.ts';
import type { Move } from '../moves/move.ts';
import { ownCase } from '../moves/own-case.ts';
import { CLEAR_FALL, FAILING_MARK } from '../verdict.ts';
import type { ChatKind } from '../views.ts';
import {
  absorb,
  addSample,
  type ScoredRewrite,
  rewriteIdOf,
  type Evaluated,
  hasShifted,
  inPlay,
  markOf,
  recipeFor,
  scoredBy,
  type Search,
  keyedWordingOf,
  write,
  type Written,
} from './search.ts';
import { hasHope, keep, keepUnconfirmed } from './conclude.ts';
import { shortfall } from './confirm.ts';
import { reachOf } from './genes.ts';
import { observationsOf, offspringOf } from './guided-search.ts';
import { isMovedByAnchor, needsCase, offerCase, searchesOf } from './harden.ts';
import type { Outcome, Sample } from './environment.ts';
import { marksOf } from './measurement.ts';
import { nextMoves, scoutOf, type Tallies, tallyOf } from './scouting.ts';
import { answerAt, draftKeyAfter, markedAt, satOutcome, TRIAL_CHATS, tryOut } from './sittings.ts';
import { finish, type Subject } from './subject.ts';
import { settle } from './vetting.ts';

/** How many offspring are looked through for one that is a single move from a rewrite in hand. */
const LITTER = 12;
const GENERATION_CHATS: ChatKind[] = ['staff', ...TRIAL_CHATS];

export const FIRST_GENERATION_CHATS: ChatKind[] = ['alone', ...GENERATION_CHATS];

interface Line {
  search: Search;
  /** The original's answers, one from each sitting that it was in. */
  sittings: Sample[];
  /** The latest fair rewrite with a sound key that the AI failed at first, and how often it has been sat. */
  lead: { scored: ScoredRewrite; sittings: number } | null;
}

function setBaseline({ search, sittings }: Line): void {
  const marks = marksOf(sittings);
  const confidences = sittings.flatMap(({ confidence }) => confidence ?? []);
  search.baseline = { mark: marks.length > 0 ? mean(marks) : null, confidences, answer: sittings[0]!.answer };
}

const markBefore = ({ baseline }: Search): number => baseline?.mark ?? 1;
const isFailed = (search: Search, scored: ScoredRewrite): boolean =>
  markOf(scored) < FAILING_MARK && markBefore(search) - markOf(scored) >= CLEAR_FALL;
const leadHolds = ({ search, lead }: Line): boolean => lead !== null && isFailed(search, lead.scored);
const alreadyFails = ({ search }: Line): boolean => markBefore(search) < CLEAR_FALL;
const isOpen = (line: Line): boolean => line.sittings[0]!.answer !== '' && !alreadyFails(line) && !leadHolds(line);

/**
 * Breeds from rewrites that made the AI do worse, or else tries the next move by itself. It applies one move at most,
 * since each takes a round.
 */
function breed(lines: Line[], open: Line[], tallies: Tallies): (Offspring | undefined)[] {
  const fit = fitEffects(
    lines.map(({ search }) => observationsOf(search)),
    new Map(),
    reachOf,
  );
  const pending: Move[] = [];
  return open.map((line, turn) => {
    const { search } = line;
    const effects = fit.questions[lines.indexOf(line)]!;
    const litter = hasHope(search) && search.moves.length > 0 ? offspringOf(search, LITTER, effects, fit.noise) : [];
    const child = litter.find((one) => recipeFor(search, one).steps.length === 1);
    if (child) return child;
    const [move] = nextMoves(search, turn, tallies, pending);
    if (move) pending.push(move);
    return move && scoutOf(search, move);
  });
}

async function tryRewrite(line: Line, written: Written | Evaluated, tallies: Tallies): Promise<void> {
  const { search } = line;
  if ('answered' in written) return void absorb(search, [written]);
  // A wording that was tried before would only get its stored answer again.
  if (search.scoredRewrites.has(rewriteIdOf(written.rewrite))) {
    const evaluation = { ...written.evaluation, rejection: 'It is the same as an earlier rewrite.' };
    return void absorb(search, [{ evaluation, answered: null }]);
  }
  const { sample, vetted } = await tryOut(search.subject, written.rewrite);
  const [scored] = absorb(search, [scoredBy(search, written, sample)]);
  if (!scored) return;
  if (vetted) settle(search, scored, vetted);
  if (scored.evaluation.rejection !== null) return;
  tallyOf(tallies, written.evaluation.moves.at(-1)!)[hasShifted(search, scored) ? 'shifts' : 'misses']++;
  if (vetted && isFailed(search, scored)) line.lead = { scored, sittings: 1 };
}

/** `meanwhile` is other work, such as marking, whose calls go in the same round as the writing of the rewrites. */
async function generation(lines: Line[], tallies: Tallies, meanwhile: Promise<unknown>[] = []): Promise<void> {
  const open = lines.filter(isOpen);
  const writing = breed(lines, open, tallies).map(async (offspring, index) => {
    const { search } = open[index]!;
    return (
      offspring &&
      write(search, search.subject.quota, recipeFor(search, offspring), search.generation++, search.issued++)
    );
  });
  const [written] = await Promise.all([Promise.all(writing), ...meanwhile]);
  lines[0]!.search.subject.env.rounds?.expect(TRIAL_CHATS);
  await Promise.all(
    open.map(async (line, index) => written[index] && isOpen(line) && tryRewrite(line, written[index], tallies)),
  );
}

/** The paper as it would be set: each question's rewrite where that holds, and otherwise the original. */
async function sitAgain(line: Line): Promise<void> {
  const { search, sittings, lead } = line;
  const { subject } = search;
  if (lead && leadHolds(line)) {
    addSample(search, lead.scored, await markedAt(subject, keyedWordingOf(lead.scored.rewrite), lead.sittings++));
  } else if (sittings[0]!.answer) {
    sittings.push(await markedAt(subject, subject.original, sittings.length));
    setBaseline(line);
  }
}

function outcomeOf(line: Line): Outcome {
  const { search, sittings, lead } = line;
  if (!sittings[0]!.answer) return shortfall(search.subject);
  if (lead) return satOutcome(search.subject, lead.scored.rewrite);
  return { kind: alreadyFails(line) ? 'skipped' : inPlay(search).length > 0 ? 'unmoved' : 'no-rewrite' };
}

export async function hardenInRounds(
  subjects: Subject[],
  moves: Move[],
  withCase: () => Promise<Material>,
): Promise<void> {
  const searches = searchesOf(subjects, moves);
  if (searches.length === 0) return;
  const { rounds, settings } = searches[0]!.subject.env;
  const tallies: Tallies = new Map();
  let mayOfferCase = moves.includes(ownCase);
  const offerCaseTo = async (some: Search[], after: ChatKind[]): Promise<void> => {
    mayOfferCase = false;
    rounds?.expect(['staff', ...after]);
    const material = await withCase();
    if (material.files.some(({ kind }) => kind === 'case')) for (const search of some) offerCase(search, material);
  };

  if (mayOfferCase && !searches.some((search) => search.moves.includes(anchor)))
    await offerCaseTo(searches, FIRST_GENERATION_CHATS);
  rounds?.expect(FIRST_GENERATION_CHATS);
  const lines = await Promise.all(
    searches.map(async (search): Promise<Line> => {
      const line = { search, sittings: [await answerAt(search.subject, search.subject.original, 0)], lead: null };
      setBaseline(line);
      return line;
    }),
  );
  const marking = lines.map(async (line) => {
    line.sittings[0] = await markedAt(line.search.subject, line.search.subject.original, 0);
  });
  // Keys are drafted alongside the generation, so that they take no round of their own.
  const drafting = lines.map(({ search, sittings }) => draftKeyAfter(search.subject, sittings[0]!));
  await Promise.all([
    generation(lines, tallies, [Promise.all(marking).then(() => lines.forEach(setBaseline))]),
    ...drafting,
  ]);

  for (const further of settings.further ?? []) {
    if (further === 'sitting') {
      rounds?.expect(['alone']);
      await Promise.all(lines.map(sitAgain));
      continue;
    }
    const open = lines.filter(isOpen).map(({ search }) => search);
    if (mayOfferCase && open.length > 0 && needsCase(searches.filter(isMovedByAnchor).length, searches.length))
      await offerCaseTo(open, GENERATION_CHATS);
    rounds?.expect(GENERATION_CHATS);
    await generation(lines, tallies);
  }

  for (const line of lines) {
    keepUnconfirmed(line.search);
    if (line.lead) keep(line.search, line.lead.scored, 'winner');
    finish(line.search.subject, outcomeOf(line));
  }
}
