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
  recordResults,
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
  writeRewrite,
  type UnscoredRewrite,
} from './search.ts';
import { hasAnyShift, keepRewrite, keepUnconfirmed } from './conclude.ts';
import { noVerdictOutcome } from './confirm.ts';
import { varianceScaleOf } from './genes.ts';
import { observationsOf, offspringOf } from './guided-search.ts';
import { isMovedByAnchor, needsCase, offerCase, searchesOf } from './harden.ts';
import type { QuestionOutcome, Sample } from './environment.ts';
import { marksOf } from './measurement.ts';
import { nextMoves, singleMoveOffspring, type MoveTallies, moveTallyOf } from './scouting.ts';
import { answerAt, draftKeyAfter, markedAt, satOutcome, TRIAL_CHATS, tryOut } from './sittings.ts';
import { finish, type Subject } from './subject.ts';
import { recordVetting } from './vetting.ts';

/** How many offspring are looked through for one that is a single move from a rewrite in hand. */
const OFFSPRING_CONSIDERED = 12;
const GENERATION_CHATS: ChatKind[] = ['staff', ...TRIAL_CHATS];

export const FIRST_GENERATION_CHATS: ChatKind[] = ['alone', ...GENERATION_CHATS];

interface QuestionProgress {
  search: Search;
  /** The original's answers, one from each sitting that it was in. */
  sittings: Sample[];
  /** The latest fair rewrite with a sound key that the AI failed at first, and how often it has been sat. */
  lead: { scored: ScoredRewrite; sittings: number } | null;
}

function setBaseline({ search, sittings }: QuestionProgress): void {
  const marks = marksOf(sittings);
  const confidences = sittings.flatMap(({ confidence }) => confidence ?? []);
  search.baseline = { mark: marks.length > 0 ? mean(marks) : null, confidences, answer: sittings[0]!.answer };
}

const markBefore = ({ baseline }: Search): number => baseline?.mark ?? 1;
const isFailed = (search: Search, scored: ScoredRewrite): boolean =>
  markOf(scored) < FAILING_MARK && markBefore(search) - markOf(scored) >= CLEAR_FALL;
const leadHolds = ({ search, lead }: QuestionProgress): boolean => lead !== null && isFailed(search, lead.scored);
const alreadyFails = ({ search }: QuestionProgress): boolean => markBefore(search) < CLEAR_FALL;
const isOpen = (question: QuestionProgress): boolean =>
  question.sittings[0]!.answer !== '' && !alreadyFails(question) && !leadHolds(question);

/**
 * Breeds from rewrites that made the AI do worse, or else tries the next move by itself. It applies one move at most,
 * since each takes a round.
 */
function breed(
  questions: QuestionProgress[],
  open: QuestionProgress[],
  tallies: MoveTallies,
): (Offspring | undefined)[] {
  const fit = fitEffects(
    questions.map(({ search }) => observationsOf(search)),
    new Map(),
    varianceScaleOf,
  );
  const pending: Move[] = [];
  return open.map((question, turn) => {
    const { search } = question;
    const effects = fit.questions[questions.indexOf(question)]!;
    const candidates =
      hasAnyShift(search) && search.moves.length > 0
        ? offspringOf(search, OFFSPRING_CONSIDERED, effects, fit.noise)
        : [];
    const child = candidates.find((one) => recipeFor(search, one).steps.length === 1);
    if (child) return child;
    const [move] = nextMoves(search, turn, tallies, pending);
    if (move) pending.push(move);
    return move && singleMoveOffspring(search, move);
  });
}

async function tryRewrite(
  question: QuestionProgress,
  written: UnscoredRewrite | Evaluated,
  tallies: MoveTallies,
): Promise<void> {
  const { search } = question;
  if ('answered' in written) return void recordResults(search, [written]);
  // A wording that was tried before would only get its stored answer again.
  if (search.scoredRewrites.has(rewriteIdOf(written.rewrite))) {
    const evaluation = { ...written.evaluation, rejection: 'It is the same as an earlier rewrite.' };
    return void recordResults(search, [{ evaluation, answered: null }]);
  }
  const { sample, vetted } = await tryOut(search.subject, written.rewrite);
  const [scored] = recordResults(search, [scoredBy(search, written, sample)]);
  if (!scored) return;
  if (vetted) recordVetting(search, scored, vetted);
  if (scored.evaluation.rejection !== null) return;
  moveTallyOf(tallies, written.evaluation.moves.at(-1)!)[hasShifted(search, scored) ? 'shifts' : 'misses']++;
  if (vetted && isFailed(search, scored)) question.lead = { scored, sittings: 1 };
}

/** `meanwhile` is other work, such as marking, whose calls go in the same round as the writing of the rewrites. */
async function generation(
  questions: QuestionProgress[],
  tallies: MoveTallies,
  meanwhile: Promise<unknown>[] = [],
): Promise<void> {
  const open = questions.filter(isOpen);
  const writing = breed(questions, open, tallies).map(async (offspring, index) => {
    const { search } = open[index]!;
    return (
      offspring &&
      writeRewrite(search, search.subject.quota, recipeFor(search, offspring), search.generation++, search.issued++)
    );
  });
  const [written] = await Promise.all([Promise.all(writing), ...meanwhile]);
  questions[0]!.search.subject.env.pasting?.expect(TRIAL_CHATS);
  await Promise.all(
    open.map(
      async (question, index) => written[index] && isOpen(question) && tryRewrite(question, written[index], tallies),
    ),
  );
}

/** The paper as it would be set: each question's rewrite where that holds, and otherwise the original. */
async function sitAgain(question: QuestionProgress): Promise<void> {
  const { search, sittings, lead } = question;
  const { subject } = search;
  if (lead && leadHolds(question)) {
    addSample(search, lead.scored, await markedAt(subject, keyedWordingOf(lead.scored.rewrite), lead.sittings++));
  } else if (sittings[0]!.answer) {
    sittings.push(await markedAt(subject, subject.original, sittings.length));
    setBaseline(question);
  }
}

function outcomeOf(question: QuestionProgress): QuestionOutcome {
  const { search, sittings, lead } = question;
  if (!sittings[0]!.answer) return noVerdictOutcome(search.subject);
  if (lead) return satOutcome(search.subject, lead.scored.rewrite);
  return { kind: alreadyFails(question) ? 'skipped' : inPlay(search).length > 0 ? 'unmoved' : 'no-rewrite' };
}

export async function hardenByPasting(
  subjects: Subject[],
  moves: Move[],
  withCase: () => Promise<Material>,
): Promise<void> {
  const searches = searchesOf(subjects, moves);
  if (searches.length === 0) return;
  const { pasting, settings } = searches[0]!.subject.env;
  const tallies: MoveTallies = new Map();
  let mayOfferCase = moves.includes(ownCase);
  const offerCaseTo = async (some: Search[], after: ChatKind[]): Promise<void> => {
    mayOfferCase = false;
    pasting?.expect(['staff', ...after]);
    const material = await withCase();
    if (material.files.some(({ kind }) => kind === 'case')) for (const search of some) offerCase(search, material);
  };

  if (mayOfferCase && !searches.some((search) => search.moves.includes(anchor)))
    await offerCaseTo(searches, FIRST_GENERATION_CHATS);
  pasting?.expect(FIRST_GENERATION_CHATS);
  const questions = await Promise.all(
    searches.map(async (search): Promise<QuestionProgress> => {
      const question = { search, sittings: [await answerAt(search.subject, search.subject.original, 0)], lead: null };
      setBaseline(question);
      return question;
    }),
  );
  const marking = questions.map(async (question) => {
    question.sittings[0] = await markedAt(question.search.subject, question.search.subject.original, 0);
  });
  // Keys are drafted alongside the generation, so that they take no round of their own.
  const drafting = questions.map(({ search, sittings }) => draftKeyAfter(search.subject, sittings[0]!));
  await Promise.all([
    generation(questions, tallies, [Promise.all(marking).then(() => questions.forEach(setBaseline))]),
    ...drafting,
  ]);

  for (const further of settings.further ?? []) {
    if (further === 'sitting') {
      pasting?.expect(['alone']);
      await Promise.all(questions.map(sitAgain));
      continue;
    }
    const open = questions.filter(isOpen).map(({ search }) => search);
    if (mayOfferCase && open.length > 0 && needsCase(searches.filter(isMovedByAnchor).length, searches.length))
      await offerCaseTo(open, GENERATION_CHATS);
    pasting?.expect(GENERATION_CHATS);
    await generation(questions, tallies);
  }

  for (const question of questions) {
    keepUnconfirmed(question.search);
    if (question.lead) keepRewrite(question.search, question.lead.scored, 'winner');
    finish(question.search.subject, outcomeOf(question));
  }
}
