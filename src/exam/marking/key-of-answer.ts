import type { Parent, RootContent } from 'mdast';
import type { Key, QuestionType } from '../../documents/questions/exam.ts';
import { parseMarkdown } from '../../documents/questions/markdown.ts';
import type { Posed } from '../hardening/task.ts';
import { isUnit } from './convert-unit.ts';
import type { Amount } from './read-amount.ts';
import { type Answer, readAnswer } from './read-answer.ts';
import { isRounded } from './same-amount.ts';

const tidy = (value: number): number => Number(value.toPrecision(15));

/** A link is left as its words and a picture as its description, so that a key never points outside the exam. */
function unlinked(node: RootContent): RootContent[] {
  if (node.type === 'image') return node.alt ? [{ type: 'text', value: node.alt }] : [];
  if (!('children' in node)) return [node];
  const children = (node as Parent).children.flatMap(unlinked);
  return node.type === 'link' ? children : [{ ...node, children } as RootContent];
}

/**
 * A key stores only the value, so how it was rounded is kept as its tolerance. A value like 1/3 is wanted to three
 * figures.
 */
function toleranceOf(amount: Amount): number {
  if (amount.step > 0) return isRounded(amount) ? amount.step / 2 : 0;
  const ends = Number(amount.value.toPrecision(6)) === tidy(amount.value) || Number.isInteger(tidy(amount.value));
  return ends ? 0 : Math.min(0.5, 10 ** (Math.floor(Math.log10(Math.abs(amount.value))) - 2) / 2);
}

function numericKey(amount: Amount): Key | null {
  const { value, multiple } = amount;
  // Of "£36 per unit" the key keeps the currency. Several words that are no unit may be part of the answer.
  const unit = /^\p{Sc}/u.exec(amount.unit)?.[0] ?? amount.unit;
  if (unit.includes(' ') && !isUnit(unit)) return null;
  const answers = [{ value: tidy(value * multiple), tolerance: tidy(toleranceOf(amount) * multiple) }];
  return { kind: 'numeric', answers, ...(unit && { unit }) };
}

function itemsKey(items: readonly Answer[]): Key | null {
  if (items.every((item) => item.kind === 'choice'))
    return { kind: 'matching', matches: items.map(({ chosen }) => chosen[0]!) };
  if (items.every((item) => item.kind === 'text'))
    return { kind: 'blanks', blanks: items.map(({ text }) => ({ accepted: [text] })) };
  return null;
}

/** The key that a model's answer makes, and the type of question that it suits. Null if the text gives no answer. */
export function keyOfAnswer(text: string, posed: Posed): { type: QuestionType; key: Key } | null {
  const hasChoices =
    posed.options.length > 0 && !['multiple-answer', 'matching', 'true-false', 'cloze'].includes(posed.type);
  const type = hasChoices ? 'multiple-choice' : posed.type;
  if (type === 'essay' || type === 'other') {
    const children = parseMarkdown(text.trim()).children.flatMap(unlinked);
    return children.length > 0 ? { type, key: { kind: 'open', guide: { type: 'root', children } } } : null;
  }
  const read = readAnswer(text, { ...posed, type });
  const answer =
    type === 'numeric' && read.kind === 'unreadable' ? readAnswer(text, { ...posed, type: 'short-answer' }) : read;
  switch (answer.kind) {
    case 'choice':
      return { type, key: { kind: 'choice', correct: answer.chosen } };
    case 'boolean':
      return { type, key: { kind: 'boolean', value: answer.value } };
    case 'items': {
      const key = itemsKey(answer.items);
      return key && { type, key };
    }
    case 'amount':
    case 'text': {
      const key = answer.kind === 'amount' && numericKey(answer.forms.at(-1)!);
      return key ? { type, key } : { type: 'short-answer', key: { kind: 'short', accepted: [{ text: answer.text }] } };
    }
    default:
      return null;
  }
}
