import type { Content } from '../../questions/content.ts';
import type { Question, QuestionType } from '../../questions/exam.ts';
import { toText } from '../../questions/text.ts';
import { sameValue } from '../changes.ts';
import { excerpt } from '../problems.ts';
import { entryContent } from './answer-list.ts';
import type { Entry } from './match-entries.ts';
import { contentOf } from './content.ts';
import type { ItemLines } from './item.ts';
import { type Answer, type Keyed, keyFrom } from './keys.ts';

function ownAnswer({ answer, answerLines, item }: ItemLines, type: QuestionType): Answer {
  // Each accepted answer becomes its own paragraph, even if they were typed in one.
  const separate = item.kind === 'question' && type !== 'essay' && !item.options;
  const content: Content = separate
    ? { type: 'root', children: answer.flatMap((cut) => contentOf([cut], cut.line).children) }
    : contentOf(answer, answerLines[0]);
  return { content, model: answerLines[0]?.label?.kind === 'model' };
}

function joined(first: Content, second: Content | undefined): Content {
  return { type: 'root', children: [...first.children, ...(second?.children ?? [])] };
}

/**
 * The key that stands under a question or in the answer list, and why an answer was not used. Where two disagree
 * it has none.
 */
export function keyOf(
  itemLines: ItemLines,
  question: Question,
  entry: Entry | undefined,
): { keyed: Keyed; fault?: string } {
  const isShort = itemLines.answerLines[0]?.label?.kind === 'accepted' && question.type === 'essay';
  const { type, key, feedback } = question;
  let keyed: Keyed = { type: isShort ? 'short-answer' : type, key, ...(feedback && { feedback }) };
  const answers = [
    ownAnswer(itemLines, keyed.type),
    ...(entry ? [{ content: entryContent(entry), model: false }] : []),
  ];
  // A key in words outranks an option that only stands out.
  let onlyHinted = itemLines.options.some(({ hinted }) => hinted);
  for (const answer of answers.filter(({ content }) => content.children.length > 0)) {
    const next = keyFrom(answer, { ...question, ...keyed }, itemLines.declared !== undefined);
    const text = excerpt(toText(answer.content));
    if (!next) return { keyed, fault: `The answer ${text} does not fit this question, so it was not used.` };
    if (keyed.key.kind === 'open' && next.key.kind === 'open') next.key.guide = joined(keyed.key.guide, next.key.guide);
    else if (keyed.key.kind !== 'unknown' && !sameValue(keyed.key, next.key)) {
      const fault = `The answer ${text} disagrees with the other one given, so the key is unknown.`;
      if (!onlyHinted) return { keyed: { ...keyed, key: { kind: 'unknown' } }, fault };
      if (next.type === 'multiple-answer' && next.key.kind === 'choice' && next.key.correct.length === 1)
        next.type = itemLines.declared ?? 'multiple-choice';
    }
    onlyHinted = false;
    keyed = { ...keyed, ...next, ...(next.feedback && { feedback: joined(next.feedback, keyed.feedback) }) };
  }
  return { keyed };
}
