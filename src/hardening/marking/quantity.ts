import { statedAnswer } from './final-answer.ts';

export interface Quantity {
  value: number;
  /** The word or sign after the number, which may or may not be a unit. */
  unit: string;
}

const RAISED = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const MULTIPLES = new Map([
  ['thousand', 1e3],
  ['million', 1e6],
  ['billion', 1e9],
]);
const QUANTITY =
  /(?<![\w.^])(-?)[$£€]?(\d{1,3}(?:[, ]\d{3})+(?!\d)(?:\.\d+)?|\d+(?:[.,]\d+)?|\.\d+)(?:\s*\/\s*(\d+(?:\.\d+)?)|(?:e|\s*[x×*]\s*10\^)([-+]?\d+))?\s*(%|°?[\p{L}Ω][\p{L}/]*(?:\^-?\d)?)?/gu;

function withoutMarkup(text: string): string {
  return text
    .replace(
      /[⁻⁰¹²³⁴-⁹]+/g,
      (power) => `^${Array.from(power, (sign) => (sign === '⁻' ? '-' : RAISED.indexOf(sign))).join('')}`,
    )
    .replace(/\\[dt]?frac\{([^{}]+)\}\{([^{}]+)\}/g, '$1/$2')
    .replace(/\\(?:times|cdot)/g, '×')
    .replace(/\\(?:boxed|text|mathrm)|\\[,;!()[\]]|[{}\\]|\*\*/g, '')
    .replaceAll('−', '-');
}

function quantitiesIn(text: string): Quantity[] {
  return [...withoutMarkup(text).matchAll(QUANTITY)].map(([, sign, digits, divisor, power, unit]) => {
    const grouped = /^[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.|$)/.test(digits!);
    const plain = grouped ? digits!.replace(/[, ]/g, '') : digits!.replace(',', '.');
    return {
      value: (Number(`${sign}${plain}e${power ?? 0}`) * (MULTIPLES.get(unit ?? '') ?? 1)) / Number(divisor ?? 1),
      unit: unit ?? '',
    };
  });
}

/** The number that a reply gives as its answer: the one that it states, or else the last that it wrote. */
export function finalQuantity(reply: string): Quantity | null {
  const stated = statedAnswer(reply)?.replace(/\s\([^()]*\)\W*$/, '') ?? '';
  return quantitiesIn(stated.split(/[=≈]/).at(-1)!)[0] ?? quantitiesIn(reply).at(-1) ?? null;
}

const PREFIXES: Record<string, number> = {
  '': 1,
  G: 1e9,
  M: 1e6,
  k: 1e3,
  c: 1e-2,
  m: 1e-3,
  µ: 1e-6,
  μ: 1e-6,
  u: 1e-6,
  n: 1e-9,
};
const PREFIX_WORDS: Record<string, string> = {
  giga: 'G',
  mega: 'M',
  kilo: 'k',
  centi: 'c',
  milli: 'm',
  micro: 'u',
  nano: 'n',
};
const UNIT_WORDS: Record<string, string> = {
  metre: 'm',
  meter: 'm',
  gram: 'g',
  second: 's',
  sec: 's',
  litre: 'L',
  liter: 'L',
  newton: 'N',
  joule: 'J',
  watt: 'W',
  volt: 'V',
  amp: 'A',
  ampere: 'A',
  pascal: 'Pa',
  hertz: 'Hz',
  mole: 'mol',
  ohm: 'Ω',
  minute: 'min',
  hour: 'h',
  hr: 'h',
};
const BASES = new Set(Object.values(UNIT_WORDS));
const SECONDS: Record<string, number> = { min: 60, h: 3600 };

interface Unit {
  dimension: string;
  scale: number;
}

function simpleUnit(written: string): Unit | null {
  const [name = '', power = '1'] = written.split('^');
  const [, prefixWord = '', word = ''] =
    /^(giga|mega|kilo|centi|milli|micro|nano)?(.*?)s?$/.exec(name.toLowerCase()) ?? [];
  const symbol = Object.hasOwn(UNIT_WORDS, word)
    ? (PREFIX_WORDS[prefixWord] ?? '') + UNIT_WORDS[word]
    : name.replace(/^(m?)l$/, '$1L');
  const [prefix, base] = BASES.has(symbol) ? ['', symbol] : [symbol.slice(0, 1), symbol.slice(1)];
  const scale = PREFIXES[prefix];
  if (scale === undefined || !BASES.has(base)) return null;
  return {
    dimension: `${base in SECONDS ? 's' : base}^${power}`,
    scale: (scale * (SECONDS[base] ?? 1)) ** Number(power),
  };
}

function unitOf(written: string): Unit | null {
  const [top, bottom] = withoutMarkup(written)
    .split('/')
    .map((part) => simpleUnit(part.trim()));
  if (!top || bottom === null) return null;
  return bottom ? { dimension: `${top.dimension}/${bottom.dimension}`, scale: top.scale / bottom.scale } : top;
}

/** The value in the key's unit; null if it measures something else. A unit that is missing or unknown is forgiven. */
export function inUnit(quantity: Quantity, unit: string | undefined): number | null {
  const [given, wanted] = [unitOf(quantity.unit), unitOf(unit ?? '')];
  if (!given || !wanted) return quantity.value;
  return given.dimension === wanted.dimension ? (quantity.value * given.scale) / wanted.scale : null;
}
