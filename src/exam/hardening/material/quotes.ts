/** Finding a model's quotations in the course's material. Case, spacing, punctuation and markup do not count. */

/** Fewer letters than this could match anywhere. */
const SHORTEST_QUOTE = 12;
const LONGEST_PASSAGE = 3000;
/** About a dozen words, in letters: more than it takes to name a thing. */
export const RESTATED = 60;
const LETTERS = /[\p{L}\p{N}]+/gu;

const lettersOf = (text: string): string => (text.match(LETTERS) ?? []).map(lowerCased).join('');

/** Lower case, unless that changes the length, as it does for "İ". */
function lowerCased(word: string): string {
  const lower = word.toLowerCase();
  return lower.length === word.length ? lower : word;
}

/** Returns a function that finds a quotation in the text, and gives the text's own spelling of it, or null. */
export function quoteFinder(text: string): (quote: string) => string | null {
  const letters = lettersOf(text);
  const offsets = new Uint32Array(letters.length);
  let filled = 0;
  for (const { 0: word, index } of text.matchAll(LETTERS)) {
    for (let at = 0; at < word.length; at++) offsets[filled++] = index + at;
  }
  return (quote) => {
    const wanted = lettersOf(quote);
    const start = wanted.length < SHORTEST_QUOTE ? -1 : letters.indexOf(wanted);
    if (start < 0) return null;
    const [from, to] = [offsets[start]!, offsets[start + wanted.length - 1]! + 1];
    // The signs that touch its ends belong to it: "£3", "40%)."
    const opening = /[^\s\p{L}\p{N}]*$/u.exec(text.slice(Math.max(0, from - 8), from))![0];
    return opening + text.slice(from, to) + /^[^\s\p{L}\p{N}]*/u.exec(text.slice(to, to + 8))![0];
  };
}

/** A quotation may leave words out, and each of its pieces is then found apart. */
export function piecesOf(quote: string): string[] {
  return quote.split(/\[?(?:…|\.\.\.)\]?/);
}

/**
 * Sorts quotations into the text's order, and joins those that overlap or are adjacent in a paragraph, such as a
 * table's rows.
 */
export function joinNeighbours(text: string, quotes: readonly string[]): string[] {
  const spans: [number, number][] = [];
  for (const [start, quote] of quotes.map((one) => [text.indexOf(one), one] as const).toSorted((a, b) => a[0] - b[0])) {
    const last = spans.at(-1);
    if (last && !/[\p{L}\p{N}]|\n\n/u.test(text.slice(last[1], start)))
      last[1] = Math.max(last[1], start + quote.length);
    else spans.push([start, start + quote.length]);
  }
  return spans.map((span) => text.slice(...span));
}

/** The paragraphs that hold a quotation, or null if the text no longer does. */
export function passageAround(text: string, quote: string): string | null {
  const start = text.indexOf(quote);
  if (start < 0) return null;
  const end = start + quote.length;
  const [from, to] = [Math.max(0, text.lastIndexOf('\n\n', start)), text.indexOf('\n\n', end)];
  const reach = LONGEST_PASSAGE / 2;
  return text.slice(Math.max(from, start - reach), Math.min(to < 0 ? text.length : to, end + reach)).trim();
}

/** Whether the texts have a run of `length` letters in common, or the whole of one is in the other. */
export function haveCommonRun(first: string, second: string, length: number): boolean {
  const [short, long] = [lettersOf(first), lettersOf(second)].toSorted((a, b) => a.length - b.length) as [
    string,
    string,
  ];
  if (short.length <= length) return short.length >= SHORTEST_QUOTE && long.includes(short);
  const runs = new Set(Array.from({ length: short.length - length + 1 }, (_, at) => short.slice(at, at + length)));
  for (let at = 0; at + length <= long.length; at++) if (runs.has(long.slice(at, at + length))) return true;
  return false;
}
