import { isUnit } from './convert-unit.ts';
import { answerWordsIn } from './notation.ts';
import { type Amount, readAmount } from './read-amount.ts';
import { sameAmount } from './same-amount.ts';
import { allSame, type Sameness } from './sameness.ts';

/** One entry of "price £40; profit £350" or "A, C, B". Its value is an amount, or a letter that names something. */
interface Entry {
  label: string[];
  /** The label is joined on by a sign, so it is not part of a name such as "Apollo 11". */
  isEquation: boolean;
  value: Amount[] | string;
}

interface List {
  /** The brackets around it, if any. */
  brackets: string;
  entries: Entry[];
}

const MOST_ENTRIES = 60;
const SEPARATOR = /(?:[,;] | )and | ?(?:[;\n→、]|, |,(?!\d)) ?/;
const EQUATION = /^(\p{L}[\p{L}\p{N}_'*() ]*?) ?[:=≈] ?(.+)$/u;
const WORDED = /^(\p{L}[\p{L}\p{N}_' ]*?) (?:(?:is|are|of) )?(-?\p{Sc}?\d[^=]*)$/u;

function readValue(text: string): Entry['value'] | null {
  // Leading zeros matter in a code or a binary number.
  return /^[A-Z]$|^0\d+$/.test(text) ? text : readAmount(text);
}

function readEntry(text: string): Entry | null {
  const equation = EQUATION.exec(text);
  const whole = equation ? null : readValue(text);
  if (whole) return { label: [], isEquation: false, value: whole };
  const [, label, rest] = equation ?? WORDED.exec(text) ?? [];
  const value = rest === undefined ? null : readValue(rest);
  return value === null ? null : { label: answerWordsIn(label!), isEquation: equation !== null, value };
}

function readList(text: string): List | null {
  const [, lead = '', open = '', inner = text, close = ''] =
    /^([\p{L} ]+[:=] ?)?([[({]) ?([^[\](){}]*[, ][^[\](){}]*?) ?([\])}])$/u.exec(text) ?? [];
  // With no brackets, 1,200 and 2,4 are single numbers, but 2,4,1 cannot be.
  const isTight = open ? !/, |;/.test(inner) : /^-?[\d.]+(?:,-?[\d.]+){2,}$/.test(inner) && !readAmount(inner);
  const isSpaced = /^(?:\d{1,2}|[A-Z])(?: (?:\d{1,2}|[A-Z])){2,}$/.test(inner);
  const pieces = inner.split(isSpaced ? ' ' : isTight ? ',' : SEPARATOR).filter(Boolean);
  if (pieces.length === 0 || pieces.length > MOST_ENTRIES) return null;
  const entries = pieces.map((piece, at) =>
    readEntry((at === 0 ? lead : '') + piece.replace(/^[-*•] (?=\p{L})/u, '').trim()),
  );
  return entries.every((entry) => entry !== null) ? { brackets: open + close, entries } : null;
}

/** "max" names what "maximum" does. */
const isSameWord = (a: string, b: string): boolean =>
  a === b || (Math.min(a.length, b.length) >= 3 && (a.startsWith(b) || b.startsWith(a)));
const sharedWords = (a: Entry, b: Entry): number =>
  a.label.filter((word) => b.label.some((other) => isSameWord(word, other))).length;

/** An entry may be named after its number too, as in "9 under LRU". */
function fullyLabelled(entry: Entry): Entry {
  const amount = typeof entry.value === 'string' ? null : entry.value.at(-1);
  return { ...entry, label: [...entry.label, ...answerWordsIn(`${amount?.unit ?? ''} ${amount?.remark ?? ''}`)] };
}

/** The given entries in the order of the wanted ones: by label where labels tell, and otherwise as they come. */
function aligned(given: readonly Entry[], wanted: readonly Entry[]): Entry[] {
  const left = new Set(given);
  const byLabel = wanted.map((entry) => {
    const best = Math.max(...given.map((other) => sharedWords(other, entry)));
    const [match, rival] = given.filter((other) => sharedWords(other, entry) === best);
    return match && best > 0 && !rival && left.delete(match) ? match : null;
  });
  const rest = [...left];
  return byLabel.map((match) => match ?? rest.shift()!);
}

/** Drops values that were not asked for, like the first of "Q = 15, price 40, profit 350", if labels find all the rest. */
function withoutExtras(given: Entry[], wanted: readonly Entry[]): Entry[] {
  const kept = given.filter((entry) => !entry.isEquation || wanted.some((other) => sharedWords(entry, other) > 0));
  return wanted.every((entry) => kept.some((other) => sharedWords(other, entry) > 0)) ? kept : given;
}

/**
 * Whether the answer's label uses only words of the key or the question. "Loss £350" is not the key's "profit £350".
 */
function isHarmless(given: Entry, wanted: Entry, all: readonly Entry[], questionWords: ReadonlySet<string>): boolean {
  const isIn = ({ label }: Entry, word: string): boolean => label.some((other) => isSameWord(word, other));
  const likeness = (other: Entry): number => sharedWords(fullyLabelled(given), fullyLabelled(other));
  const namesAnother = all.some((other) => likeness(other) > likeness(wanted));
  const isSymbol = given.isEquation && given.label.every((word) => /^\p{L}\d?$|^\d$/u.test(word));
  if (namesAnother) return false;
  if (given.isEquation && all.length === 1 && wanted.label.length === 0) return true;
  if (isSymbol) return sharedWords(given, wanted) > 0 || !wanted.label.some((word) => /^\p{L}\d?$/u.test(word));
  return given.label.every((word) => isIn(wanted, word) || questionWords.has(word));
}

function sameValue({ value: a }: Entry, { value: b }: Entry, questionWords: ReadonlySet<string>): Sameness {
  if (typeof a === 'string' || typeof b === 'string') return a === b ? 'yes' : 'ask';
  const [given, wanted] = [a.at(-1)!, b.at(-1)!];
  if (given.remark && wanted.remark && given.remark !== wanted.remark) return 'ask';
  // The words after a number may be half of the answer, as in "44 BC", "5 June" and "2n".
  const words = answerWordsIn(wanted.unit);
  const isFromQuestion = words.every((word) => questionWords.has(word));
  const isVariable = isFromQuestion && /^[a-z]$/.test(wanted.unit);
  const isNeeded = isVariable || (!isFromQuestion && !isUnit(wanted.unit));
  return isNeeded && given.unit !== wanted.unit ? 'ask' : sameAmount(a, b, questionWords);
}

/** Compares two texts that are each a number, a list, or several labelled numbers. */
export function sameList(givenText: string, wantedText: string, questionWords: ReadonlySet<string>): Sameness {
  const wanted = readList(wantedText);
  const whole = wanted && readList(givenText);
  if (!whole) return 'ask';
  const given = { ...whole, entries: withoutExtras(whole.entries, wanted.entries) };
  const compare = (a: Entry, b: Entry): Sameness => sameValue(a, b, questionWords);
  const isMissing = (entry: Entry): boolean =>
    typeof entry.value !== 'string' &&
    given.entries.every((other) => typeof other.value === 'string' || compare(other, entry) === 'no');
  const count = wanted.entries.length;
  if (given.entries.length !== count) {
    const areBare = [given, wanted].every(
      ({ entries }) => entries.length > 2 && entries.every(({ label }) => label.length === 0),
    );
    return areBare && wanted.entries.some(isMissing) ? 'no' : 'ask';
  }

  const pairs = aligned(given.entries, wanted.entries).map((entry, at) => [entry, wanted.entries[at]!] as const);
  // "11" is not "Apollo 11".
  const dropsName = ([a, b]: (typeof pairs)[number]): boolean =>
    count === 1 && !b.isEquation && sharedWords(b, a) < b.label.length;
  if (pairs.some((pair) => dropsName(pair) || !isHarmless(...pair, wanted.entries, questionWords))) return 'ask';
  const sameness = allSame(pairs.map((pair) => compare(...pair)));
  if (sameness === 'yes') {
    // (0, 1] and [0, 1] are different intervals, and a set is not a sequence.
    return given.brackets && wanted.brackets && given.brackets !== wanted.brackets ? 'ask' : 'yes';
  }
  if (sameness === 'ask') return sameness;
  // The right values in another order are wrong only where brackets or labels show that order matters.
  const isNamed = ([a, b]: (typeof pairs)[number]): boolean =>
    wanted.entries.every((other) => (other === b ? sharedWords(a, b) > 0 : sharedWords(a, other) < sharedWords(a, b)));
  const isOrdered = wanted.brackets === '[]' || pairs.some((pair) => isNamed(pair) && compare(...pair) === 'no');
  return isOrdered || wanted.entries.some(isMissing) ? 'no' : 'ask';
}
