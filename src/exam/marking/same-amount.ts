import { convertUnit, isUnit } from './convert-unit.ts';
import { answerWordsIn } from './notation.ts';
import type { Amount } from './read-amount.ts';
import { anySame, type Sameness } from './sameness.ts';

type Size = Pick<Amount, 'value' | 'step' | 'tolerance'>;

/** Rounding along the way, or another value of a constant, moves an answer by about this share. */
const DRIFT = 0.01;
/** Units that come in more than one size. */
const LOOSE_UNIT = /month|year|ton|gal|pint|[kMGT]B|byte/;
/** What a "%" or "thousand" left unsaid could explain. */
const UNSAID_FACTORS = [100, 1e3, 1e6, 1e9];
/** What else could be explained by working in another unit than the key's, and not naming it. */
const UNIT_FACTORS = [10, 1e4, 60, 3600, 24, 3.6, 180 / Math.PI];

const within = (a: number, b: number, margin: number): boolean => Math.abs(a - b) <= margin + 1e-14 * Math.abs(b);

function significantFigures({ value, step }: Size): number {
  return Math.round(Math.abs(value) / step).toFixed().length;
}

/** The step of a number whose trailing zeros are lost, as in a key. */
export function stepOf(value: number): number {
  const [digits = '', exponent] = value.toExponential().split('e');
  const step = 10 ** (Number(exponent) - (digits.split('.')[1]?.length ?? 0));
  return Number.isSafeInteger(value) ? 1 : step;
}

/** How far a number may be from what was rounded to give it: 1200 may be 1234, but 70 is not taken for 72. */
function slack({ value, step }: Size): number {
  const zeros = step === 1 ? (/^-?\d+?[1-9](0*)$/.exec(String(value))?.[1]?.length ?? 0) : 0;
  return (step * 10 ** zeros) / 2;
}

/** Whether a number is written like a measurement, whose last digit is rounded, and not like a count. */
export function isRounded(size: Size): boolean {
  return size.step > 0 && size.step !== 1 && significantFigures(size) >= 2;
}

function sameSize(given: Size, wanted: Size): Sameness {
  const { value, step, tolerance = 0 } = wanted;
  const near = (margin: number): boolean => within(given.value, value, margin);
  if (near(tolerance || (isRounded(wanted) ? step / 2 : 0))) return 'yes';
  if (step === 0 && isRounded(given) && significantFigures(given) >= 3 && near(given.step / 2)) return 'yes';
  // Whether fewer figures will do depends on what the question asked for.
  if (near(slack(given)) && 2 * slack(given) > step) return 'ask';
  if (tolerance > 0.51 * step) return 'no';
  const areCounts = [value, given.value].every(
    (size) => Number.isInteger(size) && (Math.abs(size) < 1000 || size % 10 !== 0),
  );
  return near(Math.max(slack(wanted), areCounts ? 0 : DRIFT * Math.abs(value))) ? 'ask' : 'no';
}

function scaled({ value, step, tolerance = 0 }: Size, factor: number): Size {
  return { value: value * factor, step: step * Math.abs(factor), tolerance: tolerance * Math.abs(factor) };
}

function differsByOneOf(factors: readonly number[], given: Size, wanted: Size): boolean {
  return factors
    .flatMap((factor) => [factor, 1 / factor])
    .some((factor) => sameSize(scaled(given, factor), wanted) === 'yes');
}

function inOtherUnits(given: Amount, wanted: Amount): Sameness {
  const value = convertUnit(given.value, given.unit, wanted.unit);
  if (value === null) return 'ask';
  if (value === 'unlike') return 'no';
  const step = Math.abs(Number(convertUnit(given.value + given.step, given.unit, wanted.unit)) - value);
  const sameness = sameSize({ value: Number(value.toPrecision(13)), step }, wanted);
  // A rise of 10 K is one of 10 °C.
  const isRise = convertUnit(0, given.unit, wanted.unit) !== 0 && sameSize(given, wanted) !== 'no';
  const isLoose = LOOSE_UNIT.test(given.unit + wanted.unit) && within(value, wanted.value, Math.abs(wanted.value) / 4);
  return sameness === 'no' && (isRise || isLoose) ? 'ask' : sameness;
}

/** For amounts with no "million" or "%" left in them. */
function sameMeasure(given: Amount, wanted: Amount, questionWords: ReadonlySet<string>): Sameness {
  const sameness = sameSize(given, wanted);
  if (given.unit === wanted.unit && given.unit) return sameness;
  const [from, to] = [given.unit, wanted.unit].map((unit) => unit.replace(/^\p{Sc} ?/u, '')) as [string, string];
  const currencies = new Set((given.unit + wanted.unit).match(/\p{Sc}/gu));
  if (currencies.size > 1) return 'ask';
  if (from && to) return from === to ? sameness : inOtherUnits({ ...given, unit: from }, { ...wanted, unit: to });

  const isFromQuestion = answerWordsIn(from).every((word) => word === 'per' || questionWords.has(word));
  // Words that only name what is counted change nothing, unlike the x of 2x, the k of £5k, or "5 or more".
  const isName = !/^[a-z]{1,2}$/i.test(from) && (isFromQuestion || !from.replace(' per ', '/').includes(' '));
  if (sameness === 'yes') return isName || isUnit(from) ? 'yes' : 'ask';
  // The key does not say what it counts, so "2 days" may be its 48.
  if (from && (!isFromQuestion || isUnit(from))) return 'ask';
  const factors = [...UNSAID_FACTORS, ...(to ? UNIT_FACTORS : []), ...(from ? [-1] : [])];
  return differsByOneOf(factors, given, wanted) ? 'ask' : sameness;
}

function inFull(amount: Amount): Amount {
  const isPercent = amount.unit === '%';
  const factor = amount.multiple * (isPercent ? 0.01 : 1);
  return { ...amount, ...scaled(amount, factor), unit: isPercent ? '' : amount.unit, multiple: 1 };
}

function sameForm(given: Amount, wanted: Amount, questionWords: ReadonlySet<string>): Sameness {
  const isScaled = ({ unit, multiple }: Amount): boolean => unit === '%' || multiple !== 1;
  const compare = (a: Amount, b: Amount): Sameness => sameMeasure(a, b, questionWords);
  if (isScaled(given) && given.unit === wanted.unit && given.multiple === wanted.multiple)
    return sameSize(given, wanted);
  const sameness = compare(inFull(given), inFull(wanted));
  if (sameness === 'yes') return sameness;

  // One side may leave out the "%" or "million" that the question supplies. But 0.5% is seldom a key of 0.5.
  if (isScaled(given) !== isScaled(wanted) && !(isScaled(given) ? wanted : given).unit.match(/\p{L}/u)) {
    const asWritten = sameSize(given, wanted);
    const isPlausible =
      given.multiple === 1
        ? Math.abs(wanted.value) >= 1
        : questionWords.has('million') || questionWords.has('millions');
    if (asWritten !== 'no') return isPlausible ? asWritten : 'ask';
  }
  const rereadings = [
    ...(given.otherwise === undefined
      ? []
      : [compare(inFull({ ...given, value: given.otherwise, step: stepOf(given.otherwise) }), inFull(wanted))]),
    ...(given.remark ? [compare(inFull({ ...given, value: -given.value }), inFull(wanted))] : []),
  ];
  return anySame(rereadings) === 'no' ? sameness : 'ask';
}

/** Each side is one amount, in all the forms that it was given in. */
export function sameAmount(
  given: readonly Amount[],
  wanted: readonly Amount[],
  questionWords: ReadonlySet<string>,
): Sameness {
  return anySame(given.flatMap((a) => wanted.map((b) => sameForm(a, b, questionWords))));
}
