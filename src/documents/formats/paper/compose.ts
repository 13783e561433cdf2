import type { RootContent } from 'mdast';
import { type Content, plainContent } from '../../questions/content.ts';
import type { Question } from '../../questions/exam.ts';
import { formatKey } from '../answer-text.ts';
import { BULLET, type NewBlock, type Role } from './block.ts';
import { paragraphOf } from './content.ts';
import { headsAnswerList, sharedByCount } from './cues.ts';
import { textLeaves, toLeaves } from './leaves.ts';
import { linesOf } from './lines.ts';
import { codeOfType, noteAt } from './notation.ts';
import { isTicked } from './options.ts';
import { opensSection } from './signs.ts';

/**
 * How to write an item. With `explicit`, its text is marked as literal, because it was misread when written
 * plainly.
 */
export interface Manner {
  level: number;
  explicit: boolean;
}

/** Whether a paragraph reads back as mere text, on its own or after a number or label. */
export function isPlain(
  node: RootContent | undefined,
  afterNumber = false,
  role: Role = 'text',
): node is RootContent & { type: 'paragraph' } {
  if (node?.type !== 'paragraph') return false;
  return linesOf({ node, where: '', ...(afterNumber && { number: '1.' }) }, 0).every((line, at) => {
    const { text } = line;
    const note = noteAt('start', text, 0, text.length) ?? noteAt('end', text, 0, text.length);
    // Within a model answer, "(2 marks)" after a point is only text.
    if (note && (role !== 'key' || note.to - note.from === text.length)) return false;
    if (afterNumber && at === 0) return text !== '' && !isTicked(line) && !/^[*[]|\*$| \/\/ /.test(text);
    return (
      !line.marker &&
      !line.label &&
      !opensSection(line) &&
      !headsAnswerList(text) &&
      !sharedByCount(text) &&
      !/^(?:=|[-+*>] )/.test(text)
    );
  });
}

export function textBlock(text: string, role: Role, level: number): NewBlock {
  return { node: paragraphOf(textLeaves(text)), role, level };
}

export function contentBlocks(nodes: RootContent[], role: Role, { level, explicit }: Manner): NewBlock[] {
  return nodes.flatMap((node): NewBlock | NewBlock[] => {
    const bullets =
      node.type === 'list' && !node.ordered && !explicit ? node.children.map(({ children }) => children) : [];
    if (
      bullets.length > 0 &&
      bullets.every((item) => item.length === 1 && isPlain(item[0], false, role) && isPlain(item[0], true, role))
    )
      return bullets.flat().map((item) => ({ node: item, number: BULLET, role, level }));
    const inert = ['code', 'math', 'table'].includes(node.type) && role !== 'option';
    return {
      node,
      role,
      level,
      ...(!inert && (explicit || role === 'option' || !isPlain(node, false, role)) && { literal: true }),
    };
  });
}

/** Content that follows a number or a label, on the same line where that is safe. */
export function ledBlocks(
  lead: { number: string } | { label: string },
  content: Content,
  role: Role,
  manner: Manner,
): NewBlock[] {
  const [first] = content.children;
  const joined = !manner.explicit && isPlain(first, true, role);
  const leaves = [...textLeaves('label' in lead ? `${lead.label}: ` : ''), ...(joined ? toLeaves(first.children) : [])];
  const head: NewBlock = { node: paragraphOf(leaves), role, level: manner.level, ...('number' in lead && lead) };
  const inner = { ...manner, level: manner.level + ('number' in lead ? 1 : 0) };
  return [head, ...contentBlocks(content.children.slice(joined ? 1 : 0), role === 'question' ? 'text' : role, inner)];
}

export function typeBlock({ type }: Question, level: number): NewBlock {
  return textBlock(`Type: ${codeOfType(type === 'cloze' ? 'other' : type)}`, 'key', level);
}

/** A key as it is written after a label, or in an answer list. */
export function keyContent(question: Pick<Question, 'key'>): Content {
  return question.key.kind === 'open' ? question.key.guide : plainContent(formatKey(question).replaceAll('\n', '\n\n'));
}

export function keyBlocks(question: Question, manner: Manner): NewBlock[] {
  const { kind } = question.key;
  if (kind === 'open' || kind === 'blanks')
    return ledBlocks({ label: 'Model answer' }, keyContent(question), 'key', manner);
  const lines = formatKey(question).split('\n').filter(Boolean);
  return lines.map((line) =>
    textBlock(`${kind === 'short' ? 'Accepted answer' : 'Answer'}: ${line}`, 'key', manner.level),
  );
}

export function feedbackBlocks(feedback: Content | null | undefined, manner: Manner): NewBlock[] {
  return feedback?.children.length ? ledBlocks({ label: 'Feedback' }, feedback, 'key', manner) : [];
}
