/** The one measure of being sure: the chance that a text answers a question, whoever wrote it. */
import type { Course } from '../course.ts';
import type { EncoderName } from '../../platform/models/encoder/catalogue.ts';
import { similarity } from '../../platform/models/encoder/encoder.ts';
import { wordsOf } from '../../platform/text/words.ts';
import { sum } from '../../platform/stats.ts';
import { verdictOf } from './judges.ts';
import { vectorOf } from './reading.ts';
import { excerptOf, shareHeld, subjectTermsOf } from './subject.ts';
import { unitsOf } from './terms.ts';
import { canRead } from './vectors.ts';

/** From here up, a text is given as the answer. */
export const SURE = 0.6;

/** docs/course-methods.md lists these under “Being sure”. */
export type Evidence = Partial<
  Record<
    | 'base'
    | 'meaning'
    | 'words'
    | 'lead'
    | 'elsewhere'
    | 'swap'
    | 'subjectOnly'
    | 'coverage'
    | 'sentenceCoverage'
    | 'terms'
    | 'held'
    | 'answering'
    | 'narrower'
    | 'yesOrNo'
    | 'otherWord'
    | 'follows'
    | 'rest'
    | 'unheld'
    | 'agrees',
    number
  >
>;

export interface Offer {
  /** An entry and an intent are both `ready`: a reply to a question. `last` is the reply just given, tried again. */
  kind: 'ready' | 'passage' | 'last';
  /** The question that it replies to, or its heading. */
  title: string;
  text: string;
  /** What the search found, or the decision itself where a rule makes it. */
  evidence: Evidence | boolean;
}

export interface Weighed {
  chance: number;
  /** With the judges' verdicts. Null if a rule decided, or there were none. */
  judged: Evidence | null;
}

/** Logistic regressions, which `bench/sure-tuning.ts` fits. */
const JUDGED: Record<Offer['kind'], Evidence> = {
  ready: {
    base: -2.16,
    meaning: 0.71,
    lead: 3.72,
    swap: -0.52,
    unheld: -0.43,
    narrower: -0.33,
    yesOrNo: -1.37,
    otherWord: -0.9,
    subjectOnly: 0.24,
    rest: 6.75,
    answering: 0.15,
    follows: 0.13,
    agrees: 0.76,
  },
  passage: { base: -0.42, lead: 1.81, coverage: 4.49, sentenceCoverage: 0.19, answering: 0.4 },
  last: { base: -0.36, held: 4.25, answering: 0.07 },
};

/** With no judges, a pair that looks alike by form alone is refused. */
const BY_FORM = { swap: -20, subjectOnly: -20 };
/** These also choose the passage that the judges read. */
export const UNJUDGED_PASSAGE = { base: -9.5, meaning: 2, lead: 12, coverage: 3, sentenceCoverage: 2, terms: 2 };
const UNJUDGED_LAST = { base: -3, held: 4 };
const UNJUDGED: Record<EncoderName, typeof JUDGED> = {
  english: {
    ready: { base: -4, meaning: 3.87, words: -2.3, lead: 16.43, elsewhere: -1.52, ...BY_FORM },
    passage: UNJUDGED_PASSAGE,
    last: UNJUDGED_LAST,
  },
  multilingual: {
    ready: { base: -7.48, meaning: 5.62, words: 1.94, lead: 12.39, elsewhere: -2.18, ...BY_FORM },
    passage: UNJUDGED_PASSAGE,
    last: UNJUDGED_LAST,
  },
};

const LEAST = { rest: 0.2, agrees: 0.7 };
/** Keeps the logarithm of a chance within bounds. */
const LEAST_CHANCE = 0.01;

export function chanceOf(evidence: Evidence, weights: Evidence): number {
  const values: Evidence = { base: 1, ...evidence };
  const odds = sum(Object.entries(weights).map(([name, weight]) => weight * (values[name as keyof Evidence] ?? 0)));
  return 1 / (1 + Math.exp(-odds));
}

/** The judges learnt from questions that were written out in full. */
export function asQuestion(text: string): string {
  return text.replace(/^./, (letter) => letter.toUpperCase()).replace(/(?<![?.!\s])[?.!\s]*$/, '?');
}

/** How alike two questions are without the subject that they share: "Is it stable?" against "How does it work?". */
async function likenessOfRest(course: Course, a: string, b: string): Promise<number> {
  const shared = new Set(subjectTermsOf(a)).intersection(new Set(subjectTermsOf(b)));
  const restOf = (text: string): string =>
    wordsOf(text)
      .filter((word) => !unitsOf(word).some((unit) => shared.has(unit)))
      .join(' ');
  const [first, second] = await Promise.all([a, b].map((text) => vectorOf(course, 'english', restOf(text))));
  return first && second ? similarity(first, second) : 0;
}

async function judgesOn(course: Course, question: string, { kind, title, text }: Offer): Promise<Evidence | null> {
  const asked = asQuestion(question);
  const reading = verdictOf(course, 'answering', [asked, `${title} ${excerptOf(text, question)}`.trim()]);
  if (kind !== 'ready') return reading.then((answering) => (answering === null ? null : { answering }));
  const [answering, forth, back] = await Promise.all([
    reading,
    verdictOf(course, 'entailment', [asQuestion(title), asked]),
    verdictOf(course, 'entailment', [asked, asQuestion(title)]),
  ]);
  if (answering === null || !forth || !back) return null;
  // Only now, so that a rush which the judges cannot keep up with costs no more vectors.
  const rest = await likenessOfRest(course, question, title);
  const logOf = (chance: number): number => Math.log(chance + LEAST_CHANCE);
  const agrees = -logOf((forth.contradicts + back.contradicts) / 2);
  return { answering, rest, agrees, follows: logOf(back.follows) };
}

const YES_OR_NO = /^(?:is|are|was|were|does|do|will|can)\b/i;

const QUESTION_WORD = /\b(?:when|where|who|why|how (?:long|much|many))\b/i;

/** The usual signs of asking something else about the same subject, as "Is merge sort stable?" does. */
function formOf(question: string, { title, text }: Offer): Evidence {
  const held = shareHeld(subjectTermsOf(question), `${title} ${text}`);
  const [asks, answers] = [question, title].map((one) => QUESTION_WORD.exec(one)?.[0].toLowerCase());
  return {
    held,
    unheld: Number(held < 1),
    narrower: Number(held < 1 && shareHeld(subjectTermsOf(title), question) === 1),
    yesOrNo: Number(held < 1 && YES_OR_NO.test(question) && !YES_OR_NO.test(title)),
    otherWord: Number(asks !== answers && asks !== undefined && answers !== undefined),
  };
}

/** Two kinds of question that the regression lets through too often, since so much of their wording is the entry's. */
function asksSomethingElse({ subjectOnly, otherWord, rest = 1, agrees = 1 }: Evidence): boolean {
  return (subjectOnly === 1 && rest < LEAST.rest) || (otherWord === 1 && agrees < LEAST.agrees);
}

export async function weigh(course: Course, encoder: EncoderName, question: string, offer: Offer): Promise<Weighed> {
  const { kind } = offer;
  if (typeof offer.evidence === 'boolean') return { chance: Number(offer.evidence), judged: null };
  const evidence = { ...offer.evidence, ...formOf(question, offer) };
  const verdicts = encoder === 'english' && canRead(encoder, question) ? await judgesOn(course, question, offer) : null;
  const judged = verdicts && { ...evidence, ...verdicts };
  if (judged && asksSomethingElse(judged)) return { judged, chance: 0 };
  return { judged, chance: judged ? chanceOf(judged, JUDGED[kind]) : chanceOf(evidence, UNJUDGED[encoder][kind]) };
}
