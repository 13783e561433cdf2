import { toText } from '../../documents/questions/text.ts';
import type { Posed } from '../hardening/task.ts';
import { answerWordsIn } from './notation.ts';
import type { Answer } from './read-answer.ts';
import { sameAmount } from './same-amount.ts';
import { sameText } from './same-text.ts';
import { allSame, type Sameness } from './sameness.ts';

export interface CompareOptions {
  /** Around a number, words that the question itself uses are taken to add nothing: "buyers pay £36". */
  questionWords?: ReadonlySet<string>;
  caseSensitive?: boolean;
}

export function compareOptionsFor({ wording }: Posed): CompareOptions {
  return { questionWords: new Set(answerWordsIn(toText(wording))) };
}

/** Whether `a` is the answer `b`. Where one is a key it goes second, since a key's rounding is allowed for. */
export function sameAnswer(a: Answer, b: Answer, comparing: CompareOptions = {}): Sameness {
  const { questionWords = new Set<string>(), caseSensitive } = comparing;
  if (a.kind === 'choice' && b.kind === 'choice') return a.chosen.join() === b.chosen.join() ? 'yes' : 'no';
  if (a.kind === 'boolean' && b.kind === 'boolean') return a.value === b.value ? 'yes' : 'no';
  if (a.kind === 'amount' && b.kind === 'amount') return sameAmount(a.forms, b.forms, questionWords);
  if (a.kind === 'text' && b.kind === 'text') return sameText(a.text, b.text, questionWords, caseSensitive);
  if (a.kind === 'items' && b.kind === 'items' && a.items.length === b.items.length) {
    return allSame(a.items.map((item, index) => sameAnswer(item, b.items[index]!, comparing)));
  }
  return 'ask';
}
