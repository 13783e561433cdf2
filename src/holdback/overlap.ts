/**
 * Compares a text with the exams by their words alone, which is quick. For each exam text it finds the run of sentences
 * that is most like it. Sharing nearly all the words is a match, and sharing some is a doubt for the sentence model.
 */
import { glossaryOf, isContent, termsOf, unitsOf } from '../course/faq/terms.ts';
import { sentencesByLine } from '../platform/text/sentences.ts';
import { keyListFinder } from './key-list.ts';
import type { Probe } from './probes.ts';

const INSTRUCTIONS =
  'explain describe define state give list name discuss outline briefly calculate compute find determine show write justify identify compare consider suppose';
const EXAM_WORDS = new Set(
  unitsOf(`${INSTRUCTIONS} following below above answer mark question true false picture mean meant`),
);
const ASKS = new RegExp(
  `[?？]\\W*$|^\\W*(?:${INSTRUCTIONS.replaceAll(' ', '|')}|what|which|how|why)\\b|^请|^[简试]述|^解释`,
  'i',
);
const NO_GLOSSARY = glossaryOf([]);

/** A probe of fewer terms is little more than a subject's name. */
const SHORT = 5;
const LEAST_TERMS = { question: 1, answer: 3, keys: Infinity };
/** Shares of a probe's terms that a run holds. */
const SHARE = { certain: 0.8, doubtful: 0.4 };
const MOST_TEXTS_KEPT = 10_000;

interface Sentence {
  text: string;
  terms: string[];
}

/** Neighbouring sentences of a text, and the probe that they are like. */
export interface Run {
  probe: Probe;
  text: string;
  /** The harmonic mean of the share of the probe in the run, and of the run in the probe. */
  overlap: number;
  isCertain: boolean;
}

const subjectOf = (text: string): string[] =>
  termsOf(text, NO_GLOSSARY).filter((term) => isContent(term) && !EXAM_WORDS.has(term));

export interface Overlaps {
  matched: Probe[];
  /** The likeliest first. */
  doubts: Run[];
}

/** Only the probes for which `counts` is true are looked for. */
export type FindOverlaps = (text: string, counts?: (probe: Probe) => boolean) => Overlaps;

export const isQuestion = (text: string): boolean => ASKS.test(text);

export function isOnlySubjectName({ text }: Probe): boolean {
  return new Set(subjectOf(text)).size < SHORT;
}

/** Sentences, cut again at colons and semicolons, so that "Try this: what is a stack?" has a question of its own. */
export function clausesOf(text: string): string[] {
  // A sentence is only seen to end before a capital, and a hurried reply may have none.
  const capitalised = text.replace(/(?<=\.\s{1,3})\p{Ll}/gu, (letter) => letter.toUpperCase());
  return sentencesByLine(capitalised).flatMap((sentence) => sentence.split(/(?<=[:;]["”*_)]{0,2}\s)|(?<=[：；])/));
}

/** Finding a text's terms is most of the work, and the whole course is compared again after each edit to an exam. */
const divided = new Map<string, Sentence[]>();

function sentencesIn(text: string): Sentence[] {
  const sentences =
    divided.get(text) ?? clausesOf(text).map((clause) => ({ text: clause.trim(), terms: subjectOf(clause) }));
  if (divided.size < MOST_TEXTS_KEPT) divided.set(text, sentences);
  return sentences;
}

function bestRun(probe: Probe, wanted: Set<string>, sentences: Sentence[]): Run | undefined {
  const isShort = wanted.size < SHORT;
  let best: Run | undefined;
  for (let from = 0; from < sentences.length; from++) {
    if (!sentences[from]!.terms.some((term) => wanted.has(term))) continue;
    const [seen, shared] = [new Set<string>(), new Set<string>()];
    for (let to = from; to < sentences.length && seen.size < 1.5 * wanted.size; to++) {
      for (const term of sentences[to]!.terms) {
        seen.add(term);
        if (wanted.has(term)) shared.add(term);
      }
      const [share, overlap] = [shared.size / wanted.size, (2 * shared.size) / (wanted.size + seen.size)];
      if (share < SHARE.doubtful || overlap < SHARE.doubtful) continue;
      const isCertain = isShort
        ? overlap >= 0.85
        : share >= SHARE.certain && (overlap >= 0.7 || wanted.size >= 2 * SHORT);
      if (best && Number(isCertain) + overlap <= Number(best.isCertain) + best.overlap) continue;
      const text = sentences
        .slice(from, to + 1)
        .map((sentence) => sentence.text)
        .join(' ');
      if (!isShort || probe.kind === 'answer' || isQuestion(text)) best = { probe, text, overlap, isCertain };
    }
  }
  return best;
}

export function overlapFinder(probes: readonly Probe[]): FindOverlaps {
  const keyLists = probes.flatMap((probe) => (probe.keys ? { probe, isIn: keyListFinder(probe.keys) } : []));
  const terms = probes.map(({ text }) => new Set(subjectOf(text)));
  const probesHolding = new Map<string, number[]>();
  for (const [at, its] of terms.entries()) {
    if (its.size < (probes[at]!.isSentence ? SHORT : LEAST_TERMS[probes[at]!.kind])) continue;
    for (const term of its) {
      if (!probesHolding.has(term)) probesHolding.set(term, []);
      probesHolding.get(term)!.push(at);
    }
  }

  return (text, counts = () => true) => {
    const sentences = sentencesIn(text);
    const shared = new Map<number, number>();
    for (const term of new Set(sentences.flatMap((sentence) => sentence.terms))) {
      for (const at of probesHolding.get(term) ?? []) shared.set(at, (shared.get(at) ?? 0) + 1);
    }
    const runs = [...shared]
      .flatMap(
        ([at, count]) =>
          (count >= SHARE.doubtful * terms[at]!.size && bestRun(probes[at]!, terms[at]!, sentences)) || [],
      )
      .filter(({ probe, isCertain }) => counts(probe) && (isCertain || !probe.isSentence))
      .toSorted((a, b) => b.overlap - a.overlap);
    const matched = [...runs.filter((run) => run.isCertain), ...keyLists.filter(({ isIn }) => isIn(text))]
      .map(({ probe }) => probe)
      .filter(counts);
    return { matched, doubts: runs.filter(({ probe }) => !matched.some(({ id }) => id === probe.id)) };
  };
}
