import { parseNumber } from '../../documents/formats/answer-text.ts';
import { convertUnit } from './convert-unit.ts';
import { evaluate, parseExpression } from './expression.ts';

/** A number as it was written, with its unit. */
export interface Amount {
  value: number;
  /** The place value of its last digit: 0.01 for 2.50. It is 0 for a value that was computed, and so not rounded. */
  step: number;
  /** Whatever names the thing counted or measured, which may be no unit that is known. Empty if nothing does. */
  unit: string;
  /** The 1,000,000 of "5 million", which `value` leaves out. */
  multiple: number;
  /** What else the same signs could mean: 1,125 is 1.125 in French, and (40) is -40 in accounts. */
  otherwise?: number;
  /** Words that follow it in brackets or after a comma. They may give it a sign, or say what it is. */
  remark?: string;
  /** A margin that a key allows. */
  tolerance?: number;
}

const NUMERALS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const MULTIPLES = new Map(Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9 }));
/** The start of a text that is arithmetic. */
const MATHS =
  /^(?:\d[eE][-+]?\d|(?!\b0x)\d ?x ?(?=\d)|[\d .,'+\-*/^×·÷(){}[\]!√π_]|\\frac|\\binom|(?:sqrt|ln|log|exp|sin|cos|tan|pi|e)(?!\p{L})|(?<=(?:sin|cos|tan)[ (]*[\d.]+)°)+/u;
const DECIMAL = /^([-+]?[\d.,' ]*\d)(?:[eE]([-+]?\d+)| ?[x×*·] ?10\^\(?([-+]?\d+)\)?)?$/;
const UNIT = /^(?:[%°]|\p{L}|\/\p{L})(?:[\p{L}\p{M}°/·*() ]|\^\(?-?\d|(?<=m)[23]\b)*$/u;
const REMARK = /(?<![-+*/×·÷^]|ln|log|sin|cos|tan|sqrt) \(([^()]*)\)$|(?:[,;.]| -| ?—) (\p{L}\D*)$/u;
const PRECISION =
  /,? \(?(?:(?:rounded |correct )?to )?\d ?(?:d\.? ?p|s\.? ?f|decimal places?|significant figures?)\.?\)?$/;

const SECOND_VALUE = /[<>≤≥≠;\n]|!$|,(?!\d)|\d.* \p{L}{2,} \p{L}/u;

/** Thousands in the Indian and German styles, which cannot be taken for decimals. */
function ungrouped(digits: string): string {
  return /^-?\d{1,2}(?:,\d\d)+,\d{3}$|^-?\d{1,3}(?:\.\d{3}){2,}$/.test(digits) ? digits.replace(/[.,]/g, '') : digits;
}

function readNumber(text: string): Pick<Amount, 'value' | 'step' | 'otherwise'> | null {
  const [, written, exponent, tens = exponent ?? '0'] = DECIMAL.exec(text) ?? [];
  const digits = ungrouped(written ?? '');
  const size = parseNumber(digits);
  if (size !== null) {
    const places = /[.,](\d+)$/.exec(digits)?.[1]!.length ?? 0;
    const isGrouped = places === 3 && Math.abs(size) >= 1000 && !digits.includes('.');
    const number = {
      value: tens === '0' ? size : Number((size * 10 ** Number(tens)).toPrecision(15)),
      step: 10 ** (Number(tens) - (isGrouped ? 0 : places)),
    };
    // Past this, different whole numbers would compare as equal.
    if (Math.abs(size) > Number.MAX_SAFE_INTEGER) return null;
    if (!/^-?[1-9]\d{0,2}[.,]\d{3}$/.test(digits)) return number;
    return { ...number, otherwise: number.value * (isGrouped ? 1e-3 : 1e3) };
  }
  const bracketed = /^\([\d.,]+\)$/.test(text) && readNumber(text.slice(1, -1));
  if (bracketed) return { ...bracketed, otherwise: -bracketed.value };
  const [, from, to] = /^([\d.]+) ?- ?([\d.]+)$/.exec(text) ?? [];
  const isRange = Number(from) < Number(to);
  const sum = text.replace(/(?<![\d.])[1-9]\d{0,2}(?:,\d{3})+(?!\d)/g, (grouped) => grouped.replaceAll(',', ''));
  const expression = isRange || /[,']/.test(sum) ? null : parseExpression(sum);
  if (expression === null) return null;
  return { value: evaluate(expression), step: 0, ...(/^\d+!$/.test(text) && { otherwise: parseInt(text) }) };
}

function readTerm(text: string): Amount | null {
  const currency = /\p{Sc}/u.exec(text)?.[0];
  const spelt = text
    .replace(/^(?:about |approximately |approx\.? |[≈~] ?)/i, '')
    .replace(/^[a-z]+(?= |$)/i, (word) =>
      NUMERALS.includes(word.toLowerCase()) ? `${NUMERALS.indexOf(word.toLowerCase())}` : word,
    )
    .replaceAll(currency ?? '', '');
  const maths = MATHS.exec(spelt)?.[0].replace(/\/$/, '') ?? '';
  const tail = spelt
    .slice(maths.length)
    .trim()
    .replace(/^per ?cent\b/, '%');
  if (!/[\dπ]|pi/.test(maths) || (tail && !UNIT.test(tail))) return null;
  // In 3 + 4i the letter belongs to the last term, and is no unit of the whole.
  if (/[\d)] ?[-+].*\S$/.test(maths) && /^\p{L}/u.test(tail)) return null;
  const number = readNumber(maths.trim());
  if (!number || !Number.isFinite(number.value)) return null;
  const [first = '', ...others] = tail.split(' ');
  const multiple = MULTIPLES.get(first);
  const unit = [currency, multiple ? others.join(' ') : tail].filter(Boolean).join(' ');
  return { ...number, unit, multiple: multiple ?? 1 };
}

/** Whether two ways of writing an amount, side by side in one answer, could be the same but for rounding. */
function agree(a: Amount, b: Amount): boolean {
  if (a.unit && b.unit && a.unit !== b.unit) {
    const [value, next] = [a.value, a.value + a.step].map((size) => convertUnit(size, a.unit, b.unit));
    return typeof value === 'number' && agree({ ...a, value, step: Number(next) - value, unit: b.unit }, b);
  }
  const [x, y] = [a, b].map(({ unit, multiple }) => multiple * (unit === '%' ? 0.01 : 1)) as [number, number];
  return Math.abs(a.value * x - b.value * y) <= Math.max(a.step * x, b.step * y) / 2 + 1e-9 * Math.abs(a.value * x);
}

/**
 * The one amount that a text in plain notation gives, in each form that it gives it: "x = 4/7 ≈ 0.571" has two, of which
 * the last is the answer proper. Null if there is anything else in the text.
 */
export function readAmount(text: string): Amount[] | null {
  const exact = text.replace(PRECISION, '');
  const remark = REMARK.exec(exact);
  const aside = remark?.[1] ?? remark?.[2] ?? '';
  const sides = exact.slice(0, remark?.index).split(/ ?[=≈] ?/);
  const alternatives = sides.pop()!.split(' or ').map(readTerm);
  if (/\d/.test(aside)) alternatives.push(readTerm(aside.replace(/^(?:or|=) /, '')));
  const [last] = alternatives;
  if (!last || !alternatives.every((form) => form && agree(form, last))) return null;

  // Working may lead up to the answer, but "x = 2 or x = 3" and "4.74 at K = 2" each hold two values.
  if (sides.some((side) => SECOND_VALUE.test(side))) return null;
  const forms = [...sides.map(readTerm), ...alternatives.slice(1)]
    .filter((form) => form !== null)
    .filter((form) => agree(form, last))
    .map((form) => ({ ...form, unit: form.unit || (last.unit === '%' ? '' : last.unit) }));
  return [...forms, last].map((form) => ({ ...form, ...(remark && { remark: aside }) }));
}
