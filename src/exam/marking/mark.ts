import { keyText } from '../../documents/formats/key-text.ts';
import { type Key, type NumericAnswer, optionLetter, type QuestionType } from '../../documents/questions/exam.ts';
import { toText } from '../../documents/questions/text.ts';
import { sum } from '../../platform/stats.ts';
import type { Posed } from '../hardening/task.ts';
import { bareAnswer, LONGEST_ANSWER, plainNotation, answerWordsIn } from './notation.ts';
import { readAmount } from './read-amount.ts';
import { type Answer, readAnswer } from './read-answer.ts';
import { stepOf } from './same-amount.ts';
import { type CompareOptions, compareOptionsFor, sameAnswer } from './same-answer.ts';
import { anySame, type Sameness } from './sameness.ts';

export type Ruling =
  /** `chosen` is the options or truth value, which shows whether wrong answers agree with each other. */
  | { kind: 'marked'; value: number; reason: string; chosen?: string }
  /** A marking model must decide. */
  | { kind: 'ask' }
  /** The reply states no answer. */
  | { kind: 'unreadable' };

type KeyOf<Kind extends Key['kind']> = Extract<Key, { kind: Kind }>;

const ASK: Ruling = { kind: 'ask' };
/** A guide with more words than this describes an answer, where a shorter one is the answer. */
const MOST_WORDS_IN_VALUE = 12;
const TYPE_OF_KEY = {
  boolean: 'true-false',
  numeric: 'numeric',
  short: 'short-answer',
  matching: 'matching',
  blanks: 'cloze',
  open: 'essay',
} as const satisfies Partial<Record<Key['kind'], QuestionType>>;

const letters = (indexes: readonly number[]): string =>
  indexes
    .toSorted((a, b) => a - b)
    .map(optionLetter)
    .join(', ');
const textAnswer = (text: string): Answer =>
  text.length > LONGEST_ANSWER ? { kind: 'prose' } : { kind: 'text', text: bareAnswer(text) };

function markChoice(chosen: number[], key: KeyOf<'choice'>, several: boolean): Ruling {
  // With no weights in the file, each wrong tick cancels a right one.
  const share = several ? 1 / key.correct.length : 1;
  const credits = chosen.map((index) => key.credits?.[index] ?? (key.correct.includes(index) ? share : -share));
  const value = Math.min(1, Math.max(0, Math.round(sum(credits) * 1000) / 1000));
  const reason = `It chose ${letters(chosen)}; the key is ${letters(key.correct)}.`;
  return { kind: 'marked', value, reason, chosen: letters(chosen) };
}

/** The best credit among the key's answers that are met, or 0 if it is certain that none is. */
function markAmong(text: string, key: Key, outcomes: { sameness: Sameness; credit?: number }[]): Ruling {
  if (outcomes.length === 0 || anySame(outcomes.map(({ sameness }) => sameness)) === 'ask') return ASK;
  const credits = outcomes.filter(({ sameness }) => sameness === 'yes').map(({ credit }) => credit ?? 1);
  const reason = `It gave “${text.slice(0, 80)}”; the key is “${keyText(key).replaceAll('\n', '” or “')}”.`;
  return { kind: 'marked', value: Math.min(1, Math.max(0, ...credits)), reason };
}

function amountAnswer({ value, tolerance }: NumericAnswer, unit = ''): Answer {
  // The unit is read as a reply's is, since it too may be "%" or "million".
  const named = readAmount(`1 ${plainNotation(unit)}`.trim())?.at(-1);
  const form = { unit: named?.unit ?? unit, multiple: named?.multiple ?? 1, value, tolerance, step: stepOf(value) };
  return { kind: 'amount', text: String(value), forms: [form] };
}

function matchesWildcards(text: string, pattern: string): boolean {
  const pieces = pattern.split('*');
  const [first, last] = [pieces[0]!, pieces.at(-1)!];
  let at = first.length;
  for (const piece of pieces.slice(1, -1)) {
    at = text.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}

function markShort(text: string, key: KeyOf<'short'>, comparing: CompareOptions): Ruling {
  const { caseSensitive, wildcards } = key;
  const cased = (words: string): string => (caseSensitive ? words : words.toLowerCase());
  const outcomes = key.accepted.map(({ text: accepted, credit }) => {
    if (!wildcards || !accepted.includes('*')) {
      return {
        sameness: sameAnswer({ kind: 'text', text }, textAnswer(accepted), { ...comparing, caseSensitive }),
        credit,
      };
    }
    // A wildcard with no credit is a catch-all, so a match with it says nothing about the answer.
    if (credit === 0) return { sameness: 'no' as const };
    const pattern = accepted.replace(/[^*]+/g, (piece) => plainNotation(`|${piece}|`).slice(1, -1));
    return { sameness: matchesWildcards(cased(text), cased(pattern)) ? ('yes' as const) : ('ask' as const), credit };
  });
  return markAmong(text, key, outcomes);
}

function sameBlank(
  given: Answer,
  { accepted, tolerance }: KeyOf<'blanks'>['blanks'][number],
  comparing: CompareOptions,
): Sameness {
  const forms = tolerance && given.kind === 'text' ? readAmount(given.text) : null;
  return anySame(
    accepted.map((text) => {
      const value = forms && text.length <= LONGEST_ANSWER && readAmount(bareAnswer(text));
      if (!value) return sameAnswer(given, textAnswer(text), comparing);
      const wanted = value.map((form) => ({ ...form, tolerance }));
      return sameAnswer({ kind: 'amount', text, forms }, { kind: 'amount', text, forms: wanted }, comparing);
    }),
  );
}

function markItems(outcomes: readonly Sameness[]): Ruling {
  if (outcomes.includes('ask')) return ASK;
  const right = outcomes.filter((sameness) => sameness === 'yes').length;
  return { kind: 'marked', value: right / outcomes.length, reason: `It got ${right} of ${outcomes.length} right.` };
}

function markOpen(answer: Answer, key: KeyOf<'open'>, comparing: CompareOptions): Ruling {
  const guide = toText(key.guide);
  if (answer.kind !== 'text' || answerWordsIn(guide).length > MOST_WORDS_IN_VALUE) return ASK;
  const sameness = sameAnswer(answer, textAnswer(guide), comparing);
  return sameness === 'yes' ? markAmong(answer.text, key, [{ sameness }]) : ASK;
}

/** Marks a reply where a rule can be certain, and otherwise says what is needed. */
export function markByRule(reply: string, key: Exclude<Key, { kind: 'unknown' }>, posed: Posed): Ruling {
  const several = posed.type === 'multiple-answer';
  const type = key.kind === 'choice' ? (several ? posed.type : 'multiple-choice') : TYPE_OF_KEY[key.kind];
  const count = key.kind === 'matching' ? key.matches.length : key.kind === 'blanks' ? key.blanks.length : undefined;
  if (count === 0) return ASK;
  const answer = readAnswer(reply, { ...posed, type }, count);
  const comparing = compareOptionsFor(posed);
  if (key.kind === 'open') return markOpen(answer, key, comparing);
  if (answer.kind === 'unreadable') {
    // A sentence is a bare answer after all, if the key is that sentence.
    const whole = textAnswer(reply);
    const isKey =
      key.kind === 'short' && key.accepted.some(({ text }) => sameAnswer(whole, textAnswer(text)) === 'yes');
    return isKey && whole.kind === 'text' ? markShort(whole.text, key, comparing) : answer;
  }

  if (key.kind === 'choice' && answer.kind === 'choice') return markChoice(answer.chosen, key, several);
  if (key.kind === 'boolean' && answer.kind === 'boolean') {
    const reason = `It said ${answer.value}; the key is ${key.value}.`;
    return { kind: 'marked', value: Number(answer.value === key.value), reason, chosen: `“${answer.value}”` };
  }
  if (key.kind === 'numeric' && answer.kind === 'amount') {
    const outcomes = key.answers.map((wanted) => ({
      sameness: sameAnswer(answer, amountAnswer(wanted, key.unit), comparing),
      credit: wanted.credit,
    }));
    return markAmong(answer.text, key, outcomes);
  }
  if (key.kind === 'short' && answer.kind === 'text') return markShort(answer.text, key, comparing);
  if (key.kind === 'blanks' && answer.kind === 'items') {
    return markItems(answer.items.map((item, index) => sameBlank(item, key.blanks[index]!, comparing)));
  }
  if (key.kind === 'matching' && answer.kind === 'items') {
    // Two options may have the same text, and then either will do.
    const texts = posed.options.map(toText);
    return markItems(
      answer.items.map((item, index) => {
        if (item.kind !== 'choice') return 'ask';
        return texts[item.chosen[0]!] === texts[key.matches[index]!] ? 'yes' : 'no';
      }),
    );
  }
  return ASK;
}
