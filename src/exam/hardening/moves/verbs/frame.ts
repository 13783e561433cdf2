import type { Paragraph, PhrasingContent, RootContent } from 'mdast';
import { type Content, descendants } from '../../../../documents/questions/content.ts';
import type { QuestionType } from '../../../../documents/questions/exam.ts';
import { nodeText, toText } from '../../../../documents/questions/text.ts';
import type { Posed, Revision } from '../../task.ts';
import { isAsk } from './task-sentence.ts';
import { isEnglish } from '../../words.ts';
import { sentencesOf } from '../../../../platform/text/sentences.ts';
import { wordsOf } from '../../../../platform/text/words.ts';

/**
 * A question cut into the sentences that set its task, which the model rewords, and everything else (the scenario,
 * code, tables, pictures), which it never has to copy and so cannot damage.
 */
export interface Frame {
  blocksBefore: RootContent[];
  before: PhrasingContent[];
  /**
   * The task's sentences, with `[[1]]`, `[[2]]` … in place of the nodes in `held` (code, maths, blanks and pictures).
   */
  ask: string;
  after: PhrasingContent[];
  blocksAfter: RootContent[];
  held: PhrasingContent[];
  /** Code and maths from the rest of the question, which a new task may quote. Their numbers follow on from `held`. */
  quotable: PhrasingContent[];
  /** Emphasis within the task ("**not**"), put back where its words survive. */
  stressed: PhrasingContent[];
  /** The question was a bare statement or a sentence to complete. That is kept whole, and the task goes before it. */
  leadIn: boolean;
  english: boolean;
}

const LEAD_INS: Partial<Record<QuestionType, string>> = {
  'true-false': 'Decide whether the following statement is true or false.',
  'multiple-choice': 'Choose the option that best fits the following.',
  'multiple-answer': 'Choose every option that fits the following.',
  cloze: 'Fill in the blanks in the following.',
  'short-answer': 'Give the word or phrase that fits the following.',
  numeric: 'Give the number that fits the following.',
};
/** Sentences on the form of the answer, which stay as they are. */
const CONSTRAINT =
  /^\W*(?:(?:give|state|express|write) (?:your|the) answers? (?:to|in|as|correct)|show (?:all )?your work|write (?:about|at most|no more|up to|between)|select (?:all|one)|use (?:at most|no more))/i;

export const QUOTATION = /“[^“”]{1,2000}”|"[^"]{1,2000}"/g;
const INTRODUCES_MATERIAL = /(?:^|[.?] )(?!use|examine|answer)[^.?:]+:$/i;

/** "If he has 30 cherries, how many…": the figures that open the sentence are kept like the rest of the scenario. */
const CONDITION =
  /^(?:If|Given|Assuming|When) (?=[^?]*?\d)[^?]{1,400}, (?=(?:how|what|which|calculate|find|determine)\b)/;

const isStress = (
  node: PhrasingContent,
): node is Extract<PhrasingContent, { type: 'strong' | 'emphasis' | 'underline' }> =>
  node.type === 'strong' || node.type === 'emphasis' || node.type === 'underline';

/** The text with code and maths blanked out, so that a full stop inside them ends no sentence. */
function masked(node: PhrasingContent): string {
  if (node.type === 'text') return node.value;
  if (node.type === 'break') return ' ';
  return isStress(node) ? node.children.map(masked).join('') : 'X';
}

/** Cuts at an offset of the masked text. A node that cannot be cut goes to the side named. */
function cut(nodes: PhrasingContent[], at: number, whole: 'left' | 'right'): [PhrasingContent[], PhrasingContent[]] {
  const sides: [PhrasingContent[], PhrasingContent[]] = [[], []];
  let start = 0;
  for (const node of nodes) {
    const end = start + masked(node).length;
    if (end <= at || start >= at) sides[end <= at ? 0 : 1].push(node);
    else if (node.type !== 'text') sides[whole === 'left' ? 0 : 1].push(node);
    else {
      sides[0].push({ type: 'text', value: node.value.slice(0, at - start) });
      sides[1].push({ type: 'text', value: node.value.slice(at - start) });
    }
    start = end;
  }
  return sides;
}

/** A question inside quotation marks is material, not the task. The length stays the same. */
function withoutQuotations(text: string): string {
  return text.replace(QUOTATION, (quoted) => `${'X'.repeat(quoted.length - 1)}${/[.?!].$/.test(quoted) ? '.' : 'X'}`);
}

/**
 * The last paragraph that sets a task. One that ends in a colon ("Translate this:") comes first, since what follows is
 * only its material.
 */
function askingParagraph(prose: Paragraph[]): Paragraph | undefined {
  const asking = prose.filter(askSpan);
  return (
    asking.findLast((paragraph) => INTRODUCES_MATERIAL.test(paragraph.children.map(masked).join('').trim())) ??
    asking.at(-1)
  );
}

/** The last run of sentences that set a task, as offsets. */
function askSpan(paragraph: Paragraph): [number, number] | null {
  const sentences = sentencesOf(withoutQuotations(paragraph.children.map(masked).join('')));
  const asks = sentences.map((sentence) => isAsk(sentence) && !CONSTRAINT.test(sentence));
  const last = asks.lastIndexOf(true);
  if (last < 0) return null;
  const first = asks.lastIndexOf(false, last) + 1;
  const condition = CONDITION.exec(sentences[first]!)?.[0] ?? '';
  return [
    sentences.slice(0, first).join('').length + condition.length,
    sentences
      .slice(0, last + 1)
      .join('')
      .trimEnd().length,
  ];
}

function flatten(nodes: PhrasingContent[], frame: Pick<Frame, 'held' | 'stressed'>): string {
  return nodes
    .map((node) => {
      if (node.type === 'text' || node.type === 'break') return masked(node);
      if (!isStress(node)) return `[[${frame.held.push(node)}]]`;
      frame.stressed.push(node);
      return flatten(node.children, frame);
    })
    .join('');
}

/**
 * A task that continues a kept clause ("If x is 3, find y") is shown to the model with a capital, and put back without.
 */
function recased(ask: string, before: PhrasingContent[], change: 'toUpperCase' | 'toLowerCase'): string {
  return before.map(masked).join('').endsWith(', ') ? ask.charAt(0)[change]() + ask.slice(1) : ask;
}

/** Where the convener's chosen words stand in a paragraph, as offsets of its masked text. */
function chosenSpan(paragraph: Paragraph, words: string): [number, number] | null {
  let text = '';
  /** For each character of the text as the convener sees it, its offset once masked. */
  const offsets: number[] = [];
  let at = 0;
  for (const node of paragraph.children) {
    const [shown, { length }] = [nodeText(node), masked(node)];
    offsets.push(...Array.from({ length: shown.length }, (_, index) => at + Math.min(index, length - 1)));
    [text, at] = [text + shown, at + length];
  }
  const start = text.replaceAll('\n', ' ').toLowerCase().indexOf(words.replaceAll('\n', ' ').toLowerCase());
  return start < 0 ? null : [offsets[start]!, (offsets[start + words.length - 1] ?? at - 1) + 1];
}

const paragraphsOf = ({ children }: Content): Paragraph[] => children.filter((block) => block.type === 'paragraph');

/** Whether the content holds the convener's chosen words or, with none chosen, a sentence that sets a task. */
export function holdsTask(content: Content, words?: string): boolean {
  return paragraphsOf(content).some((paragraph) => (words ? chosenSpan(paragraph, words) : askSpan(paragraph)));
}

/** Null when there is no sentence to reword. */
export function frameOf({ type, wording, stems }: Revision, words?: string): Frame | null {
  const blocks = wording.children;
  const prose = blocks.filter(
    (block): block is Paragraph => block.type === 'paragraph' && /\p{L}{2}/u.test(block.children.map(masked).join('')),
  );
  const english = isEnglish(prose.flatMap((paragraph) => paragraph.children.map(masked)).join(' '));
  const quotable = [...stems, wording]
    .flatMap((content) => [...descendants(content)])
    .filter((node) => node.type === 'inlineMath' || node.type === 'inlineCode');
  const parts: Pick<Frame, 'held' | 'quotable' | 'stressed'> = { held: [], quotable, stressed: [] };
  // "Design patterns reduce coupling." is a statement to be judged, though it starts like a command.
  const isStatement = english && type === 'true-false' && !/\?|\btrue\b/i.test(toText(wording));
  const chosen = words ? prose.find((paragraph) => chosenSpan(paragraph, words)) : undefined;
  const asking = chosen ?? (isStatement ? undefined : askingParagraph(prose));
  const leadIn = LEAD_INS[type];
  if (!asking && english && leadIn) {
    return {
      ...parts,
      blocksBefore: [],
      before: [],
      ask: leadIn,
      after: [],
      blocksAfter: blocks,
      leadIn: true,
      english,
    };
  }
  const paragraph = asking ?? prose.at(-1);
  if (!paragraph) return null;

  const [start, end] = (chosen ? chosenSpan(chosen, words!) : askSpan(paragraph)) ?? [0, Infinity];
  const [upToEnd, after] = cut(paragraph.children, end, 'left');
  const [before, ask] = cut(upToEnd, start, 'right');
  const position = blocks.indexOf(paragraph);
  return {
    ask: recased(flatten(ask, parts).replace(/\s+/g, ' ').trim(), before, 'toUpperCase'),
    ...parts,
    blocksBefore: blocks.slice(0, position),
    before,
    after,
    blocksAfter: blocks.slice(position + 1),
    leadIn: false,
    english,
  };
}

const squeeze = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** The new task in a reply, less any preamble, and less whatever it repeats of the parts that are kept anyway. */
export function askIn(reply: string, frame: Frame, posed: Posed): string {
  const options = new Set(posed.options.map((option) => wordsOf(toText(option)).join(' ')));
  const lines = reply
    .split('\n')
    .filter((line) => !options.has(wordsOf(/^\W*[a-z][.)]\s(.*)/i.exec(line)?.[1] ?? '\0').join(' ')));
  let ask = squeeze(lines.join(' '))
    .replace(/^(?:sure|certainly|of course)\W+/i, '')
    .replace(
      /^\W*(?:here(?: is|['’]s)[^:]{0,80}|(?:rephrased|reworded|rewritten|revised|new)(?: question| task| version)?):\**\s*/i,
      '',
    );

  const kept = [...frame.blocksBefore, ...frame.blocksAfter].map(nodeText);
  kept.push(...[frame.before, frame.after].map((nodes) => nodes.map(nodeText).join('')));
  for (const text of kept.map(squeeze).filter((text) => text.length >= 8)) {
    for (const piece of [text, ...sentencesOf(text).map(squeeze)]) if (piece.length >= 8) ask = ask.replace(piece, '');
  }
  // A model may write the code or formula out instead of its placeholder.
  for (const [index, node] of frame.held.entries()) {
    const text = squeeze(nodeText(node));
    if (text && !ask.includes(`[[${index + 1}]]`)) ask = ask.replace(text, `[[${index + 1}]]`);
  }
  for (const [index, node] of frame.quotable.entries())
    ask = ask.replaceAll(squeeze(nodeText(node)), `[[${frame.held.length + index + 1}]]`);
  return squeeze(ask.replace(/\*\*(.+?)\*\*/g, '$1')).replace(/^["“]([^"“”]*)["”]$/, '$1');
}

export function nodeFor(number: string, { held, quotable }: Frame): PhrasingContent | undefined {
  return [...held, ...quotable][Number(number) - 1];
}

function restress(text: string, stressed: PhrasingContent[]): PhrasingContent[] {
  for (const [index, node] of stressed.entries()) {
    const words = nodeText(node);
    const at = text.indexOf(words);
    if (!words || at < 0 || /\p{L}/u.test((text[at - 1] ?? '') + (text[at + words.length] ?? ''))) continue;
    const others = stressed.toSpliced(index, 1);
    stressed.splice(index, 1);
    return [...restress(text.slice(0, at), others), node, ...restress(text.slice(at + words.length), stressed)];
  }
  return text ? [{ type: 'text', value: text }] : [];
}

/** The question with a new task in the old one's place. The model's words go in as text, never as markup. */
export function fill(frame: Frame, ask: string): Content {
  const stressed = [...frame.stressed];
  const asked = recased(ask, frame.before, 'toLowerCase')
    .split(/\[\[(\d+)\]\]/)
    .flatMap((piece, index) => (index % 2 === 1 ? (nodeFor(piece, frame) ?? []) : restress(piece, stressed)));
  const children: PhrasingContent[] = [];
  for (const node of [...frame.before, ...asked, ...frame.after]) {
    const last = children.at(-1);
    if (node.type === 'text' && last?.type === 'text')
      children.splice(-1, 1, { type: 'text', value: last.value + node.value });
    else children.push(node);
  }
  return { type: 'root', children: [...frame.blocksBefore, { type: 'paragraph', children }, ...frame.blocksAfter] };
}

/** A task as text, with its code and formulas back in place. */
export function withHeld(ask: string, frame: Frame): string {
  return ask.replace(/\[\[(\d+)\]\]/g, (mark, number: string) =>
    nodeText(nodeFor(number, frame) ?? { type: 'text', value: mark }),
  );
}
