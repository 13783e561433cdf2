/** The evidence that a text answers a question: first from their words, and then from the models. */
import type { Course } from '../course.ts';
import type { Pair } from '../../platform/models/encoder/judging.ts';
import { sentencesByLine } from '../../platform/text/sentences.ts';
import { wordsOf } from '../../platform/text/words.ts';
import { canJudgeSoon, verdictOf } from './judge.ts';
import { spelledAsIn } from './numbering.ts';
import { cosinesOf } from './reading.ts';
import { excerptOf, shareHeld, subjectTermsOf } from './subject.ts';
import { unitsOf, wordingOf } from './terms.ts';

/** Signs are 0 or 1. A “title” is the question that a ready-made reply answers, or a passage's heading. */
export interface Evidence {
  /** Always 1: the regression's intercept. */
  base?: number;

  /** The cosine of the sentence vectors of the question and the title, or the passage. */
  meaning?: number;
  /** The cosine of their weighted terms. */
  words?: number;
  /** How far it is ahead of its rivals, of which one is assumed where there is none. */
  lead?: number;
  /** How far an entry is ahead of the best real entry with another answer. */
  margin?: number;
  /** The weight of the question's terms that this title lacks and other entries have. */
  elsewhere?: number;
  /** The question is the title with a few words exchanged. */
  swap?: number;
  /** They share no more than the name of their subject. */
  subjectOnly?: number;
  /** The share of the question's terms, weighted by rarity, that a passage holds; and that its best sentence holds. */
  coverage?: number;
  sentenceCoverage?: number;
  /** The logarithm of how many terms the question has. */
  terms?: number;

  /** The share of the question's terms that the title and the text hold, and how many they lack. */
  held?: number;
  lacking?: number;
  /** The text holds a term of the question that the title lacks. */
  inText?: number;
  /** The question has all the title's terms, and one that neither the title nor the text has. */
  narrower?: number;
  /** A yes-or-no question, with a new term, is put to a title that is not one. */
  yesOrNo?: number;
  /** One asks “when” and the other “where”, or the like. */
  otherQuestionWord?: number;

  /** The logarithms of the judge's chances that the question follows from the title and text, and that it contradicts them. */
  follows?: number;
  contradicts?: number;
  /** The latter, for the title alone. */
  contradictsTitle?: number;
  /** The cosine of the question and the title once the terms that they share are taken out. */
  rest?: number;
  /** The cosine of the question and the text's nearest sentence. */
  nearestSentence?: number;
}

export interface Offer {
  /** An entry and an intent are both `ready`: a reply to a question. `detail` is such a reply, read for what else it
   * says. `last` is the reply just given, tried again. */
  kind: 'ready' | 'detail' | 'passage' | 'last';
  title: string;
  text: string;
  /** What the search found, or the decision itself where a rule makes it. */
  evidence: Evidence | boolean;
}

const MOST_LACKING = 3;
const MOST_SENTENCES = 4;
/** Keeps the logarithm of a chance within bounds. */
const LEAST_CHANCE = 0.01;
const YES_OR_NO = /^(?:is|are|was|were|does|do|will|can)\b/i;
const QUESTION_WORD = /\b(?:when|where|who|why|how (?:long|much|many))\b/i;

/** The judge learnt from sentences that were written out in full. */
export function asQuestion(text: string): string {
  return text.replace(/^./, (letter) => letter.toUpperCase()).replace(/(?<![?.!\s])[?.!\s]*$/, '?');
}

/** It needs no model, so it costs next to nothing. */
export function wordEvidence(typed: string, { kind, title, text: whole }: Offer): Evidence {
  const question = spelledAsIn(title, typed);
  // A long answer holds most words of its subject somewhere, which is no evidence.
  const text = kind === 'ready' || kind === 'detail' ? excerptOf(whole, question) : whole;
  const terms = subjectTermsOf(question);
  const held = shareHeld(terms, `${title} ${text}`);
  const [asks, answers] = [question, title].map((one) => QUESTION_WORD.exec(one)?.[0].toLowerCase());
  // A greeting or a signature beside the very question does not change what is asked.
  const isRepeated = sentencesByLine(question).some((sentence) => wordingOf(sentence) === wordingOf(title));
  return {
    held,
    lacking: Math.min(MOST_LACKING, Math.round((1 - held) * terms.length)),
    inText: Number(held > shareHeld(terms, title)),
    narrower: Number(held < 1 && shareHeld(subjectTermsOf(title), question) === 1),
    yesOrNo: Number(held < 1 && YES_OR_NO.test(question) && !YES_OR_NO.test(title)),
    otherQuestionWord: Number(asks !== answers && asks !== undefined && answers !== undefined),
    ...(isRepeated && { swap: 0, subjectOnly: 0, narrower: 0 }),
  };
}

export async function highestCosine(course: Course, text: string, others: string[]): Promise<number> {
  return Math.max(0, ...(await cosinesOf(course, 'english', text, others)));
}

/** “Is merge sort stable?” and “How does merge sort work?” are compared as “is stable” and “how does work”. */
function cosineOfRest(course: Course, a: string, b: string): Promise<number> {
  const shared = new Set(subjectTermsOf(a)).intersection(new Set(subjectTermsOf(b)));
  const restOf = (text: string): string =>
    wordsOf(text)
      .filter((word) => !unitsOf(word).some((unit) => shared.has(unit)))
      .join(' ');
  return highestCosine(course, restOf(a), [restOf(b)]);
}

const logOf = (chance: number): number => Math.log(chance + LEAST_CHANCE);

/** It takes about a tenth of a second, and reads only English. Null if the judge is missing, or cannot keep up. */
export async function modelEvidence(course: Course, typed: string, offer: Offer): Promise<Evidence | null> {
  const isReady = offer.kind === 'ready';
  const question = spelledAsIn(offer.title, typed);
  const [title, excerpt] = [isReady ? asQuestion(offer.title) : offer.title, excerptOf(offer.text, question)];
  const pair: Pair = [`${title} ${excerpt}`.trim(), asQuestion(question)];
  if (!canJudgeSoon(course, pair)) return null;
  const sentences = sentencesByLine(excerpt).map((sentence) => sentence.trim());
  const [verdict, onTitle, nearestSentence, rest, meaning] = await Promise.all([
    verdictOf(course, pair),
    isReady ? verdictOf(course, [asQuestion(question), title]) : null,
    highestCosine(course, question, sentences.slice(0, MOST_SENTENCES)),
    isReady ? cosineOfRest(course, question, offer.title) : 0,
    isReady && question !== typed ? highestCosine(course, question, [offer.title]) : null,
  ]);
  if (!verdict) return null;
  return {
    follows: logOf(verdict.follows),
    contradicts: logOf(verdict.contradicts),
    contradictsTitle: logOf((onTitle ?? verdict).contradicts),
    nearestSentence,
    rest,
    ...(meaning !== null && { meaning }),
  };
}
