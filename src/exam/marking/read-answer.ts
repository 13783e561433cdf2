import { parseBoolean } from '../../documents/formats/answer-text.ts';
import { descendants } from '../../documents/questions/content.ts';
import { toText } from '../../documents/questions/text.ts';
import type { Posed } from '../hardening/task.ts';
import { bareAnswer, LONGEST_ANSWER, plainNotation } from './notation.ts';
import { type Amount, readAmount } from './read-amount.ts';
import { namesAnother, optionsOf, readChoice } from './read-choice.ts';
import { readItems } from './read-items.ts';
import { claimIn, type Statement, statementIn } from './statement.ts';

export type Answer =
  /** Indexes of options, in order. */
  | { kind: 'choice'; chosen: number[] }
  | { kind: 'boolean'; value: boolean }
  /** One amount, in each form that the reply gives it. */
  | { kind: 'amount'; text: string; forms: Amount[] }
  /** Words, a list or a formula, in plain notation. */
  | { kind: 'text'; text: string }
  /** One for each blank, or each thing to match. */
  | { kind: 'items'; items: Answer[] }
  /** The reply answers, but only a model can tell with what. */
  | { kind: 'prose' }
  /** The reply states no answer, and is not a bare one. */
  | { kind: 'unreadable' };

const PROSE: Answer = { kind: 'prose' };
const UNREADABLE: Answer = { kind: 'unreadable' };

function choiceIn({ text, after }: Statement, posed: Posed): Answer | null {
  const options = optionsOf(posed.options.map(toText));
  const several = posed.type === 'multiple-answer';
  const chosen = readChoice(text, options, several);
  if (!chosen) return null;
  // Lines that discuss the other options are no change of mind. With several right answers, though, they may continue
  // the answer.
  const prose = several ? after : after.replace(/^\W{0,6}[A-Z][.):].*/gm, '');
  return namesAnother(prose, chosen, options) ? PROSE : { kind: 'choice', chosen };
}

function truthIn({ text, after }: Statement): Answer | null {
  const [word = '', ...remark] = text.split(/[.,:;!] | \(| ?[-—] | because /);
  // "No, it is true" starts with a word that is only a truth value when it stands alone.
  const value = remark.length === 0 || /^(?:true|false)$/i.test(word) ? parseBoolean(word) : null;
  if (value === null) return null;
  const opposite = value ? /\bfalse\b/i : /\btrue\b/i;
  return opposite.test(`${remark.join(' ')} ${after}`) ? PROSE : { kind: 'boolean', value };
}

/** Whether a reply goes on from its answer to end on another number. */
function endsElsewhere({ text, after }: Statement): boolean {
  const numbersIn = (words: string): string[] => words.match(/\d+(?:[.,]\d+)*/g) ?? [];
  const last = numbersIn(after).at(-1);
  return last !== undefined && /\d/.test(text) && !numbersIn(text).includes(last);
}

function valueIn(statement: Statement, posed: Posed): Answer | null {
  const { text } = statement;
  if (posed.type === 'multiple-choice' || posed.type === 'multiple-answer') return choiceIn(statement, posed);
  if (posed.type === 'true-false') return truthIn(statement);
  if (!text) return null;
  if (endsElsewhere(statement)) return PROSE;
  const forms = posed.type === 'numeric' ? readAmount(text) : null;
  return forms ? { kind: 'amount', text, forms } : { kind: 'text', text };
}

/** A reply of one line that has no label. Words count as an answer only if they are not a sentence. */
function bareValue(reply: string, posed: Posed): Answer | null {
  if (reply.length > LONGEST_ANSWER || reply.includes('\n')) return null;
  const value = valueIn({ text: bareAnswer(reply), after: '' }, posed);
  if (value?.kind !== 'text') return value;
  const isSentence = /(?:[\p{L}'’]+ ){2}\p{L}{2}/u.test(reply) && /[.!?]$/.test(reply);
  const isWanted = posed.type !== 'numeric' || /\d/.test(value.text);
  return isWanted && !isSentence ? value : null;
}

function itemsIn(reply: string, posed: Posed, count: number): Answer {
  const texts = readItems(reply, count);
  if (!texts) return UNREADABLE;
  if (texts === 'unclear') return PROSE;
  if (posed.type === 'cloze') return { kind: 'items', items: texts.map((text) => ({ kind: 'text', text })) };
  const options = optionsOf(posed.options.map(toText));
  const items = texts.map((text): Answer => {
    // The thing to be matched may be repeated before its letter.
    const chosen =
      readChoice(text, options, false) ?? readChoice(text.split(/ ?(?:→|:|\|| -) /).at(-1)!, options, false);
    return chosen ? { kind: 'choice', chosen } : PROSE;
  });
  return { kind: 'items', items };
}

function fieldsIn({ wording }: Posed): number {
  return [...descendants(wording)].filter((node) => node.type === 'opaque' && node.role === 'field').length;
}

/** What a reply gives as its answer. `itemCount` is for a caller who knows from a key how many items there are. */
export function readAnswer(reply: string, posed: Posed, itemCount?: number): Answer {
  if (posed.type === 'matching') return itemsIn(reply, posed, itemCount ?? posed.prompts.length);
  if (posed.type === 'cloze') return itemsIn(reply, posed, itemCount ?? fieldsIn(posed));
  const plain = ({ text, after }: Statement): Statement => ({ text: bareAnswer(text), after: plainNotation(after) });
  const statement = statementIn(reply);
  if (statement && statement !== 'unclear') return valueIn(plain(statement), posed) ?? PROSE;
  const claim = claimIn(reply);
  const claimed = claim && valueIn(plain(claim), posed);
  if (claimed && claimed.kind !== 'text') return claimed;
  const needsNoForm = (posed.type === 'essay' || posed.type === 'other') && reply.trim() !== '';
  return bareValue(reply.trim(), posed) ?? (statement || needsNoForm ? PROSE : UNREADABLE);
}
