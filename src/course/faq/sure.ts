/** The one measure of being sure: the chance that a text answers a question, whoever wrote it. */
import type { Course } from '../course.ts';
import type { EncoderName } from '../../platform/models/encoder/catalogue.ts';
import { sum } from '../../platform/stats.ts';
import { type Evidence, modelEvidence, type Offer, wordEvidence } from './evidence.ts';
import { canRead } from './vectors.ts';

/** From here up, a text is given as the answer. */
export const SURE = 0.6;

export interface Weighed {
  chance: number;
  /** What was weighed, for `bench/sure-tuning.ts` to learn from. */
  input?: { question: string; offer: Offer };
}

type Regressions = Record<Offer['kind'], Evidence>;

/**
 * Logistic regressions for English, without the judge and with it. `bench/sure-tuning.ts` fits both. The weights for
 * `ready` and `last` are from its courses less geology, law and statistics.
 */
const QUICK: Regressions = {
  ready: {
    base: -4.81,
    meaning: 7.91,
    margin: 3.28,
    elsewhere: -1.15,
    swap: -0.57,
    inText: 1.64,
    otherQuestionWord: -1.62,
    subjectOnly: -0.94,
    yesOrNo: -0.89,
  },
  detail: { base: -4.69, meaning: 5.5, margin: 4.19, held: 0.5, inText: 1.76 },
  passage: { base: -6.11, held: 6.69, lead: 8.64 },
  last: { base: 1.7, inText: 4.36, lacking: -2.05 },
};
const JUDGED: Regressions = {
  ready: {
    base: -5.85,
    meaning: 2.54,
    margin: 2.88,
    elsewhere: -1.04,
    held: 1.76,
    swap: -0.63,
    otherQuestionWord: -1.14,
    rest: 6,
    nearestSentence: 3.88,
    follows: 0.6,
    contradicts: -0.21,
    contradictsTitle: -0.37,
  },
  detail: {
    base: -3.35,
    meaning: 2.28,
    margin: 4.44,
    held: 1.91,
    lacking: 0.57,
    inText: 1.23,
    narrower: 0.36,
    yesOrNo: -0.42,
    otherQuestionWord: -0.31,
    nearestSentence: 3.2,
    follows: 0.82,
    contradicts: -0.13,
  },
  passage: { base: -2.73, lead: 2.66, held: 5.12, yesOrNo: -0.68, nearestSentence: 6.72, follows: 1.23 },
  last: { base: 1.42, lacking: -2.31, nearestSentence: 10.49, follows: 0.42 },
};

/** The judge is asked only between these quick chances. Outside them it seldom changes the outcome. */
const OPEN = { from: 0.06, to: 0.9 };
/**
 * Taken from the log odds. The first keeps answers to uncovered questions under 5% on the tuning courses. The second is
 * for an open case that the judge cannot take, which should rather get near matches than a wrong answer.
 */
const CAUTION = { judged: { ready: 0.45, detail: 0.6, passage: 0.2, last: 0.45 }, unjudged: 1 };
const LEAST_REST = 0.25;

/** It also chooses which passage is offered, in any language. */
export const PASSAGE_BY_SEARCH = { base: -9.5, meaning: 2, lead: 12, coverage: 3, sentenceCoverage: 2, terms: 2 };
/** Other languages have no judge, so a question that only looks like an entry's is refused outright. */
const MULTILINGUAL: Regressions = {
  ready: { base: -7.48, meaning: 5.62, words: 1.94, lead: 12.39, elsewhere: -2.18, swap: -20, subjectOnly: -20 },
  detail: { base: -20 },
  passage: PASSAGE_BY_SEARCH,
  last: { base: -3, held: 4 },
};

export function chanceOf(evidence: Evidence, weights: Evidence, caution = 0): number {
  const values: Evidence = { base: 1, ...evidence };
  const odds = sum(Object.entries(weights).map(([name, weight]) => weight * (values[name as keyof Evidence] ?? 0)));
  return 1 / (1 + Math.exp(caution - odds));
}

/** “Why do prices fall?” is very near “Why do prices rise?”, and only the judge can tell it from a rewording. */
function mayOnlyLookAlike({ swap, subjectOnly, narrower, yesOrNo, otherQuestionWord }: Evidence): boolean {
  return [swap, subjectOnly, narrower, yesOrNo, otherQuestionWord].includes(1);
}

/** “Is merge sort stable?” shares so much with “How does merge sort work?” that the regression would let it through. */
function asksSomethingElse({ narrower, yesOrNo, rest }: Evidence): boolean {
  return (narrower === 1 || yesOrNo === 1) && rest! < LEAST_REST;
}

async function chanceInEnglish(course: Course, question: string, offer: Offer, evidence: Evidence): Promise<number> {
  const { kind } = offer;
  const quick = chanceOf(evidence, QUICK[kind]);
  const looksAlike = kind === 'ready' && mayOnlyLookAlike(evidence);
  const needsJudge = looksAlike || kind === 'detail';
  if (quick < OPEN.from || (quick > OPEN.to && !needsJudge)) return quick;
  const more = canRead('english', question) ? await modelEvidence(course, question, offer) : null;
  if (!more) return needsJudge ? 0 : chanceOf(evidence, QUICK[kind], CAUTION.unjudged);
  const judged = { ...evidence, ...more };
  return looksAlike && asksSomethingElse(judged) ? 0 : chanceOf(judged, JUDGED[kind], CAUTION.judged[kind]);
}

export async function weigh(course: Course, encoder: EncoderName, question: string, offer: Offer): Promise<Weighed> {
  if (typeof offer.evidence === 'boolean') return { chance: Number(offer.evidence) };
  const evidence = { ...offer.evidence, ...wordEvidence(question, offer) };
  if (encoder !== 'english') return { chance: chanceOf(evidence, MULTILINGUAL[offer.kind]) };
  return { input: { question, offer }, chance: await chanceInEnglish(course, question, offer, evidence) };
}
