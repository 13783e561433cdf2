/** What models read past, and syntax shows: two questions that differ in a number, a day, a formula, a prefix or a "not". */
import { folded } from '../../platform/text/words.ts';
import { numberingOf } from './numbering.ts';
import { isContent, unitsOf } from './terms.ts';

type Values = Map<string, Set<string>>;

export interface Details {
  /** Such as the assignment's number, or the day of the week. */
  named: Values;
  /** For a word, the lone letters that stand before it, as in "P wave" and "T cell". */
  lettered: Values;
  numbers: Set<string>;
  formulas: Set<string>;
  /** The word that follows each "not", "without" or the like. */
  denied: string[];
  units: Set<string>;
  /** The words on each side of the "to" in "convert this to that". */
  direction: [from: Set<string>, to: Set<string>] | undefined;
}

const DAYS = ['mon', 'tues', 'wednes', 'thurs', 'fri', 'satur', 'sun'].map(
  (day, at) => new RegExp(`\\b${day}days?\\b|(?:周|星期|礼拜)[${'一 二 三 四 五 六 日天'.split(' ')[at]}]`),
);
const FORMULA = /(?<![a-z])(?:[oθω]\([^)]{1,30}\)|c\+\+|[cf]#|c(?![a-z']))/g;
/** "Or not", and the "能不能" by which Chinese asks, deny nothing. */
const DENIAL =
  /(?<!\bor )\b(?:not|no(?!\.? ?\d)|never|without|cannot|non|except|\w+n't)\b|[不没未无](?=(.?))(?<!\1[不没])/gu;
/** "A" and "I" are words, and so are "u" and "r" as students type. */
const LETTERED = /(?<![\p{L}\p{N}'])([b-hj-qstv-z])[ -](\p{L}{3,}?)s?\b/gu;
/** Letters of a stem. */
const ENDING = 5;
const DIRECTION = /((?:\S+ ){1,3})(?:in)?to((?: \S+){1,3})/;

export function detailsOf(text: string): Details {
  const plain = folded(text);
  const numbering = numberingOf(text);
  const days = DAYS.flatMap((day, at): [string, string][] => (day.test(plain) ? [['day', `${at}`]] : []));
  const named: Values = new Map();
  for (const [kind, value] of [...numbering.named, ...days]) named.set(kind, (named.get(kind) ?? new Set()).add(value));
  const denied = Array.from(plain.matchAll(DENIAL), ({ 0: word, index }) =>
    unitsOf(plain.slice(index + word.length, index + 60)).find(isContent),
  ).flatMap((word) => word ?? []);
  const [from, to] = (DIRECTION.exec(plain) ?? []).slice(1).map((side) => new Set(unitsOf(side).filter(isContent)));
  const lettered: Values = new Map();
  for (const [, letter, word] of plain.matchAll(LETTERED))
    lettered.set(word!, (lettered.get(word!) ?? new Set()).add(letter!));
  return {
    named,
    lettered,
    denied,
    numbers: new Set(numbering.bare),
    formulas: new Set(plain.match(FORMULA)?.map((formula) => formula.replaceAll(' ', ''))),
    units: new Set(unitsOf(text)),
    direction: from && to && [from.difference(to), to.difference(from)],
  };
}

/** Whether the first denies something that the second affirms. */
const denies = (a: Details, b: Details): boolean => b.denied.length === 0 && a.denied.some((word) => b.units.has(word));

/** "Endothermic" against "exothermic": each has a word that the other has only with another beginning. */
function differInPrefix(a: Details, b: Details): boolean {
  const endings = (own: Details, other: Details): Set<string> =>
    new Set(
      [...own.units.difference(other.units)]
        .filter(({ length }) => length >= ENDING)
        .map((unit) => unit.slice(-ENDING)),
    );
  return !endings(a, b).isDisjointFrom(endings(b, a));
}

function isReversed({ direction: a }: Details, { direction: b }: Details): boolean {
  return a !== undefined && b !== undefined && !a[0].isDisjointFrom(b[1]) && !a[1].isDisjointFrom(b[0]);
}

/**
 * - `other`: it is about another assignment, day or the like.
 * - `doubtful`: something differs that may change the answer.
 * - `same`: both name the same thing.
 */
export type Fit = 'other' | 'doubtful' | 'silent' | 'same';

/** An entry's topic, such as "Assignment 2", may name what its question leaves unsaid. */
export function fitOf(asked: Details, entry: Details, topic?: Details): Fit {
  const offered = (kind: string): Set<string> | undefined => entry.named.get(kind) ?? topic?.named.get(kind);
  const wanted = [...asked.named];
  if (wanted.some(([kind, values]) => offered(kind)?.isDisjointFrom(values))) return 'other';
  if ([...asked.lettered].some(([word, letters]) => entry.lettered.get(word)?.isDisjointFrom(letters))) return 'other';
  const isDoubtful =
    wanted.some(([kind, values]) => offered(kind)?.isSupersetOf(values) === false) ||
    [...entry.named.keys()].some((kind) => !asked.named.has(kind)) ||
    (entry.numbers.size > 0 && asked.numbers.size > 0 && [...entry.numbers].join() !== [...asked.numbers].join()) ||
    (asked.formulas.size > 0 && entry.formulas.size > 0 && asked.formulas.isDisjointFrom(entry.formulas)) ||
    differInPrefix(asked, entry) ||
    isReversed(asked, entry) ||
    denies(asked, entry) ||
    denies(entry, asked);
  if (isDoubtful) return 'doubtful';
  return wanted.length > 0 && wanted.every(([kind]) => offered(kind)) ? 'same' : 'silent';
}
