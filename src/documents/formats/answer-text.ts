import { UserError } from '../../platform/errors.ts';
import type { Content } from '../questions/content.ts';
import { type Key, type NumericAnswer, optionLetter, type Question } from '../questions/exam.ts';
import { parseMarkdown, toMarkdown } from '../questions/markdown.ts';
import { toText } from '../questions/text.ts';
import { keyText } from './key-text.ts';

/** What a typed answer is read against. An existing `key` supplies what cannot be typed, such as wildcards. */
type KeyContext = Pick<Question, 'type' | 'options' | 'prompts'> & { key?: Key };

function splitCredit(line: string): { text: string; credit?: number } {
  const match = / \[(-?\d{1,3}(?:\.\d+)?)%\]$/.exec(line);
  return match ? { text: line.slice(0, match.index), credit: Number(match[1]) / 100 } : { text: line };
}

/** The key as a person would type it; empty when unknown. `parseKey` reads it back. */
export function formatKey({ key }: Pick<Question, 'key'>): string {
  return key.kind === 'open' ? toMarkdown(key.guide).trim() : keyText(key);
}

const NUMBER = String.raw`[-+−]?(?:\d{1,3}(?:[, \u00a0\u202f']\d{3}){1,6}(?!\d)(?:[.,]\d+)?|\d{1,3}(?:\.\d{3}){1,6},\d+|\d+(?:[.,]\d+)?|\.\d+)(?:[eE][-+]?\d{1,3})?`;
const WHOLE_NUMBER = new RegExp(`^${NUMBER}$`);
const QUANTITY = new RegExp(String.raw`^(${NUMBER})(?: ?(?:±|\+/-|\+-) ?(${NUMBER})( ?%)?)?(.*)$`);
const RANGE = new RegExp(String.raw`^(${NUMBER}) ?(?:\.\.|–|to) ?(${NUMBER})(.*)$`);

/** With a decimal point or comma. "1,250" is in thousands, unless the file is known to use decimal commas. */
export function parseNumber(typed: string, decimalComma = false): number | null {
  const narrow = typed.trim().replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'));
  if (!WHOLE_NUMBER.test(narrow)) return null;
  const text = narrow.replace(/[\s']/g, '').replace('−', '-');
  const thousands = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(text) && !(decimalComma && /^[^,.]+,\d+$/.test(text));
  const commaIsDecimal = text.includes(',') && !thousands;
  const value = Number(commaIsDecimal ? text.replaceAll('.', '').replace(',', '.') : text.replaceAll(',', ''));
  return Number.isFinite(value) ? value : null;
}

function parseQuantity(line: string, decimalComma: boolean): (NumericAnswer & { unit: string }) | null {
  const { text, ...credit } = splitCredit(line);
  const number = (typed = '0'): number => parseNumber(typed, decimalComma) ?? NaN;
  const tidy = (value: number): number => Number(value.toPrecision(12));
  const range = RANGE.exec(text);
  const match = range ?? QUANTITY.exec(text);
  if (!match) return null;
  const [first, second, unit] = [number(match[1]), number(match[2]), match.at(-1)?.trim() ?? ''];
  // What follows must be a unit, and not the rest of a fraction, a date or a sum.
  if (Number.isNaN(first + second) || /^[-+*/^×:.,=\d]|^x ?10/.test(unit)) return null;
  if (range)
    return { value: tidy((first + second) / 2), tolerance: tidy(Math.abs(second - first) / 2), unit, ...credit };
  return { value: first, tolerance: Math.abs(match[3] ? tidy((first * second) / 100) : second), unit, ...credit };
}

export function parseBoolean(text: string): boolean | null {
  const word = text.trim().toLowerCase().replace(/\.$/, '');
  if (['true', 't', 'yes', 'y', '1', 'correct', 'right', 'wahr', 'vrai', 'verdadero'].includes(word)) return true;
  return ['false', 'f', 'no', 'n', '0', 'incorrect', 'wrong', 'falsch', 'faux', 'falso'].includes(word) ? false : null;
}

/** An option by its letter, its text, its letter and text, or its number from 1, in that order. -1 if none. */
function optionIndex(typed: string, options: string[]): number {
  const byLetter = (letter = ''): number => options.findIndex((_, at) => optionLetter(at) === letter.toUpperCase());
  const token = typed.trim();
  const bare = /^(?:(?:option|choice|answer)[ _]?)?\(?(\w{1,2})[.)]?$/i.exec(token)?.[1];
  const candidates = [
    byLetter(bare),
    options.indexOf(token),
    options.findIndex((option) => option.toLowerCase() === token.toLowerCase()),
    byLetter(/^\(?([a-z])[.):]\s/i.exec(token)?.[1]),
    Number(bare) <= options.length ? Number(bare) - 1 : -1,
  ];
  return candidates.find((index) => index >= 0) ?? -1;
}

function optionIndexes(text: string, contents: Content[], matching: boolean): number[] {
  const options = contents.map(toText);
  const list = text.split(/[,;|&\n]|\band\b/).filter((token) => token.trim());
  const pairs = list.map((token) => token.replace(/^\s*\d{1,3}\s?(?:[-–=:.)→]|->)\s?(?=[a-z]{1,2}\s*$)/i, ''));
  const readings = [[text], [toText(parseMarkdown(text))], matching ? pairs : list, text.split(/\s+/)];
  if (/^[A-Z]+$/.test(text)) readings.push(Array.from(text));
  for (const tokens of readings) {
    const indexes = tokens.map((token) => optionIndex(token, options));
    if (indexes.length > 0 && !indexes.includes(-1)) return indexes;
  }
  const hint = options.length > 0 ? `Give letters from A to ${optionLetter(options.length - 1)}.` : 'There are none.';
  throw new UserError(`The answer “${text.slice(0, 60)}” does not name one of the options. ${hint}`);
}

function numericKey(lines: string[], decimalComma: boolean): Key {
  const quantities = lines.map((line) => {
    const quantity = parseQuantity(line.replace(/\s+/g, ' '), decimalComma);
    if (quantity) return quantity;
    throw new UserError(`The answer “${line.slice(0, 60)}” is not a number. Type it like 9.8, or 9.8 ± 0.1 m/s.`);
  });
  const unit = quantities.find((quantity) => quantity.unit)?.unit;
  return { kind: 'numeric', answers: quantities.map(({ unit: _, ...answer }) => answer), ...(unit && { unit }) };
}

function blank(line: string): { accepted: string[]; tolerance?: number } {
  const [answers = '', margin = ''] = line.split(' ± ');
  const tolerance = parseNumber(margin);
  return { accepted: (tolerance ? answers : line).split(' | '), ...(tolerance && { tolerance }) };
}

/** Reads an answer for a question of this type. Throws a UserError that says how to type it when it does not fit. */
export function parseKey(typed: string, question: KeyContext, decimalComma = false): Key {
  const text = typed.trim();
  if (!text) return { kind: 'unknown' };
  const { type, key, options = [], prompts = [] } = question;
  if (key && key.kind !== 'unknown' && KEY_KINDS[type] === key.kind && formatKey({ key }) === text) {
    // If the right options have not changed, the key keeps its part marks.
    const weighted = key.kind === 'choice' && key.credits?.length === options.length;
    if (weighted || (key.kind !== 'choice' && key.kind !== 'matching')) return key;
  }
  const lines = text.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
  switch (type) {
    case 'multiple-choice':
    case 'multiple-answer':
      return { kind: 'choice', correct: [...new Set(optionIndexes(text, options, false))].sort((a, b) => a - b) };
    case 'matching': {
      const matches = optionIndexes(text, options, true);
      if (matches.length === prompts.length) return { kind: 'matching', matches };
      throw new UserError(`The answer needs one letter for each of the ${prompts.length} things to match.`);
    }
    case 'true-false': {
      const value = parseBoolean(text);
      if (value !== null) return { kind: 'boolean', value };
      throw new UserError(`The answer “${text.slice(0, 60)}” is neither True nor False.`);
    }
    case 'numeric':
      return numericKey(lines, decimalComma);
    case 'short-answer':
      return { ...(key?.kind === 'short' && key), kind: 'short', accepted: lines.map(splitCredit) };
    case 'cloze':
      return { kind: 'blanks', blanks: lines.map(blank) };
    case 'essay':
    case 'other':
      return { kind: 'open', guide: parseMarkdown(text, key?.kind === 'open' ? key.guide : undefined) };
  }
}

const KEY_KINDS: Record<Question['type'], Key['kind']> = {
  'multiple-choice': 'choice',
  'multiple-answer': 'choice',
  'true-false': 'boolean',
  numeric: 'numeric',
  'short-answer': 'short',
  matching: 'matching',
  cloze: 'blanks',
  essay: 'open',
  other: 'open',
};
