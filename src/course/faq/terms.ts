/** Xu and Gan's (2025) way to compare questions, with their equations' numbers: reverse maximum matching, weighted terms, and the cosine. */
import { stemmer } from 'stemmer';
import { folded, UNSPACED, wordsOf } from '../../platform/text/words.ts';

const UNIT = new RegExp(`${UNSPACED.source}|\\d+|(?:(?!${UNSPACED.source})[\\p{L}\\p{M}])+(?:\\+\\+|#)?`, 'gu');
const MAX_STEMS = 100_000;
const stems = new Map<string, string>();

/** The same for two texts that differ only in case, spacing or final punctuation. */
export function wordingOf(text: string): string {
  return folded(text)
    .replace(/\s+/g, ' ')
    .replace(/(?<![ ?.。])[ ?.。]+$/, '')
    .trim();
}

function stemOf(word: string): string {
  if (stems.size > MAX_STEMS) stems.clear();
  // "Analyse" and "analyze" are one word.
  if (!stems.has(word)) stems.set(word, stemmer(word.replace(/(?<=\w{3}[iy])s(?=(?:e[ds]?|ing|ations?)$)/, 'z')));
  return stems.get(word)!;
}

/** Stemmed words, numbers, and single characters of the scripts that have no spaces. */
export function unitsOf(text: string): string[] {
  return (folded(text).match(UNIT) ?? []).map(stemOf);
}

export interface Glossary {
  /** Each term as the convener wrote it, under its units joined by spaces. */
  terms: Map<string, string>;
  /** For each unit that ends a term, the length of the longest that it ends. */
  longest: Map<string, number>;
}

export function glossaryOf(terms: readonly string[]): Glossary {
  const glossary: Glossary = { terms: new Map(), longest: new Map() };
  for (const term of terms) {
    const units = unitsOf(term);
    const last = units.at(-1) ?? '';
    glossary.terms.set(units.join(' '), term);
    glossary.longest.set(last, Math.max(glossary.longest.get(last) ?? 0, units.length));
  }
  return glossary;
}

/**
 * Reverse maximum matching: from the end of the text, cut out the longest run that is a course term, or else one unit.
 * The Chinese that is left between terms is divided by the system's own dictionary.
 */
export function termsOf(text: string, glossary: Glossary): string[] {
  const units = unitsOf(text);
  const backwards: string[] = [];
  let loose = '';
  const divideLoose = (): void => {
    if (loose) backwards.push(...wordsOf(loose).toReversed());
    loose = '';
  };
  for (let end = units.length; end > 0;) {
    let start = Math.max(0, end - (glossary.longest.get(units[end - 1]!) ?? 0));
    while (start < end && !glossary.terms.has(units.slice(start, end).join(' '))) start++;
    if (start === end && UNSPACED.test(units[end - 1]!)) {
      loose = units[--end]! + loose;
      continue;
    }
    divideLoose();
    start = Math.min(start, end - 1);
    backwards.push(start === end - 1 ? units[start]! : units.slice(start, end).join(' '));
    end = start;
  }
  divideLoose();
  return backwards.toReversed();
}

/** Eq. 8, n × log(N / (Nₖ + α)), with α = ½ and one more text, so that no term of a small FAQ weighs less than nothing. */
export function tfIdf(count: number, texts: number, textsWithTerm: number): number {
  return count * Math.log((texts + 1) / (textsWithTerm + 0.5));
}

/** Eq. 9: 0.6 × TF-IDF + 0.4 × (0.6 for a course term, 0.4 for any other). */
export function termWeight(plainWeight: number, isCourseTerm: boolean): number {
  return 0.6 * plainWeight + 0.4 * (isCourseTerm ? 0.6 : 0.4);
}

/** Of unit length. */
export type Weights = Map<string, number>;

export function weightsOf(terms: readonly string[], weigh: (term: string, count: number) => number): Weights {
  const weights: Weights = new Map();
  for (const term of terms) weights.set(term, (weights.get(term) ?? 0) + 1);
  let squares = 0;
  for (const [term, count] of weights) {
    const weight = weigh(term, count);
    weights.set(term, weight);
    squares += weight ** 2;
  }
  for (const [term, weight] of weights) weights.set(term, weight / Math.sqrt(squares));
  return weights;
}

/** Eq. 12. */
export function cosine(a: Weights, b: Weights): number {
  let total = 0;
  for (const [term, weight] of a) total += weight * (b.get(term) ?? 0);
  return total;
}

const FILLERS = new Set([
  ...unitsOf(
    `a an the is are am was were be been being do does did i me my we us our you your it its s to of in on at for from with
    by as and or that this these those there can could would should will shall may might must please have has had if so
    any some about what which how way possible tell know hi hello thanks just get they them their he she his her then than`,
  ),
  ...'的 了 吗 呢 啊 吧 是 我 你 我们 我的 请 请问 问 在 有 和 与 要 会 能 可以 什么 怎么 如何 怎样 一下 这 那 个'.split(
    ' ',
  ),
]);

/** Whether a term says anything of a question's subject. An FAQ of three entries is too small to learn that from. */
export function isContent(term: string): boolean {
  return !FILLERS.has(term);
}
