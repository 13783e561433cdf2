/** What a student has in front of them besides a question and its stems: the paper's rules, and questions that it cites. */
import { type Content, plainContent } from '../../documents/questions/content.ts';
import type { Exam } from '../../documents/questions/exam.ts';
import { toText } from '../../documents/questions/text.ts';
import { posedText } from './prompts.ts';
import type { Placed, Posed, Revision, Task } from './task.ts';

/** About three pages. They go with every call, so a longer cover is cut. */
const LONGEST_RULES = 8000;
const FRONT_HEADING = 'From the front of the paper:';
const MOST_CITED = 6;
const CITES_PREVIOUS =
  /\b(?:previous|preceding|last|above) (?:question|problem|exercise)|\b(?:question|problem|exercise) above\b/i;
const CITES_BY_NUMBER = /\b(?:question|problem|exercise)s? ?([A-Z]?\d+)/gi;
const CITES_IN_SHORT = /\bQ\.? ?([A-Z]?\d+)/gi;
/** "Q1" also names a quartile or a quantity. A text means questions by it if it points to one, or names a part of one. */
const MEANS_QUESTIONS =
  /\b(?:in|from|to|of|for|with|see|use|using) Q\.? ?[A-Z]?\d|\bQ\.? ?\d+(?: ?\([a-z]+\)|[a-z]\b|['’]s)|\(Q\d+\)/i;

/** The convener's choices about what is sent with a question. Null means that Thistle decides. */
export interface Sending {
  citedIds: string[] | null;
  taskWords: string | null;
}

const numberOf = ({ task }: Placed): string => task.label.replace(/\(.*/, '').toUpperCase();

export function citedNumbers(text: string): string[] {
  const found = [
    ...text.matchAll(CITES_BY_NUMBER),
    ...(MEANS_QUESTIONS.test(text) ? text.matchAll(CITES_IN_SHORT) : []),
  ];
  return found.map(([, number]) => number!.toUpperCase());
}

function citedBy(own: Placed, earlier: Map<string, Placed[]>, previous: Placed[]): Placed[] {
  const text = [...own.task.revision.stems.slice(own.groupId ? -1 : Infinity), own.task.revision.wording]
    .map(toText)
    .join('\n');
  const numbers = citedNumbers(text);
  const byNumber = numbers.flatMap((number) => (number === numberOf(own) ? [] : (earlier.get(number) ?? [])));
  return [...new Set([...byNumber, ...(CITES_PREVIOUS.test(text) ? previous : [])])].slice(-MOST_CITED);
}

/** A cited question as it is quoted to the model: with its pictures, but without its key. */
function asContent({ task: { label, revision } }: Placed): Content[] {
  const choices = posedText({ ...revision, wording: plainContent('') });
  return [
    ...revision.stems,
    plainContent(`Earlier, question ${label} asked:`),
    revision.wording,
    plainContent(choices),
  ];
}

/**
 * The front of the paper, as plain text. Its pictures are usually logos, and would make every question unsendable to a
 * model that cannot see.
 */
export const frontOf = ({ intro }: Exam): string => (intro ? toText(intro).slice(0, LONGEST_RULES) : '');

export function withContexts(exam: Exam, placed: Placed[], sendings: ReadonlyMap<string, Sending>): Placed[] {
  const rules = frontOf(exam);
  const opening = rules ? [plainContent(`${FRONT_HEADING}\n${rules}`)] : [];
  const byId = new Map(placed.map((one) => [one.task.id, one]));
  const earlier = new Map<string, Placed[]>();
  let [previous, current]: [Placed[], Placed[]] = [[], []];
  return placed.map((own) => {
    if (current.length === 0 || numberOf(current[0]!) !== numberOf(own)) [previous, current] = [current, []];
    const { citedIds = null, taskWords = null } = sendings.get(own.task.id) ?? {};
    const cited = citedIds ? citedIds.flatMap((id) => byId.get(id) ?? []) : citedBy(own, earlier, previous);
    current.push(own);
    earlier.set(numberOf(own), current);
    const quoted = [...new Set(cited.flatMap(asContent))].filter(
      (content) => content.children.length > 0 && !own.task.revision.stems.includes(content),
    );
    const task = { ...own.task, context: [...opening, ...quoted], ...(taskWords && { taskWords }) };
    return { ...own, task, citedIds: cited.map((one) => one.task.id) };
  });
}

const isFront = (content: Content): boolean => toText(content).startsWith(FRONT_HEADING);

/** The task with the front of the paper as it stood in an earlier `context`. */
export function withFrontOf(task: Task, earlier: Content[] = []): Task {
  const cited = (task.context ?? []).filter((content, at) => at > 0 || !isFront(content));
  return { ...task, context: [...earlier.slice(0, 1).filter(isFront), ...cited] };
}

function labelled<Part extends Posed>(part: Part, label: string | undefined): Part {
  if (!label) return part;
  const [first, ...rest] = part.wording.children;
  const children: Content['children'] =
    first?.type === 'paragraph'
      ? [{ ...first, children: [{ type: 'text', value: `${label} ` }, ...first.children] }, ...rest]
      : [...plainContent(label).children, ...part.wording.children];
  return { ...part, wording: { ...part.wording, children } };
}

/** A wording as it is sent. The context is no part of a revision, so that a rewrite can never change it. */
export function inContext({ context = [], partLabels = [] }: Task, revision: Revision): Revision {
  return {
    ...labelled(revision, partLabels[revision.earlier.length]),
    stems: [...context, ...revision.stems],
    earlier: revision.earlier.map((part, at) => labelled(part, partLabels[at])),
  };
}
