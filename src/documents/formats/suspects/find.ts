/** Finds text that is read as wording but has the form of an answer. Only the convener can say whether it is one. */
import { type Content, descendants } from '../../questions/content.ts';
import { type Exam, type Group, type Question, walkItems } from '../../questions/exam.ts';
import { nodeText } from '../../questions/text.ts';
import { anchorOf } from '../anchor.ts';
import { isInstruction, isPrompt, setsTask } from '../paper/cues.ts';
import { type Leaf, leavesText, toLeaves, toNodes } from '../paper/leaves.ts';
import { readLabel } from '../paper/notation.ts';
import { filledBlanks } from '../paper/signs.ts';
import { isNotice, solutionsLabel } from '../suspects.ts';
import { counted, lettersOf, type TextLine, textLines } from './stretches.ts';

/** `marked` is whatever the reader noted, which is mostly colour. */
export type Form = 'marked' | 'label' | 'style' | 'prose';

export interface Finding {
  itemId: string;
  form: Form;
  /** As `lettersOf` gives them. Each ends a line, unless it is `marked`. */
  pieces: string[];
  /** For the form `label`. */
  label?: string;
}

/** If this share of the written questions has prose after the task, that prose may be their answers. */
const HABIT = 0.6;
const RUN_IN =
  /^[[(]?(\p{L}[\p{L}\p{M}'’/-]*(?: [\p{L}\p{M}'’/-]+){0,3})(?: ?\([^)]{1,20}\))?( ?[:：]|\.(?= |$)| [-–—](?= ))\s*/u;
const BLANK = /(?:[_.…] ?){4}/;

export function contentsOf(item: Question | Group): Content[] {
  return item.kind === 'group' ? [item.stem] : [item.wording, ...(item.options ?? [])];
}

function leavesOf({ node }: TextLine): Leaf[] {
  return node.type === 'paragraph' || node.type === 'heading' ? toLeaves(node.children) : [];
}

const isStyled = (leaf: Leaf): boolean => leaf.wrappers.length > 0;
const isWord = (leaf: Leaf): boolean => /[\p{L}\p{N}\ufffc]/u.test(leavesText([leaf]));
const isProse = (line: TextLine): boolean => /[\p{L}\p{N}]/u.test(leavesText(leavesOf(line)));
const isHint = ({ text }: TextLine): boolean => /^\W*hint\b/i.test(text);

function asks(line: TextLine): boolean {
  return !['code', 'table', 'math'].includes(line.node.type) && (isPrompt(line.text) || BLANK.test(line.text));
}

/** A few words and a colon that open a line. A full stop or a dash does too, after one word or a change of style. */
export function runInLabel(line: TextLine): string | undefined {
  const leaves = leavesOf(line);
  const known = readLabel(line.text);
  if (known && ['answer', 'model', 'accepted'].includes(known.kind)) return line.text.slice(0, known.length).trim();
  const [whole, words = '', stop = ''] = RUN_IN.exec(leavesText(leaves)) ?? [];
  if (!whole || /^\p{Ll}/u.test(words) || line.text.startsWith('://', words.length)) return undefined;
  const count = words.split(' ').length;
  const isSetOff = line.node.type === 'heading' || (isStyled(leaves[0]!) && !leaves.filter(isWord).every(isStyled));
  if (!/[:：]/.test(stop) && !isSetOff && (count > 1 || words.length < 4 || line.wrapped)) return undefined;
  // "Consider the following:" sets a task, and "Note:" speaks to students.
  const isAddress = count > 2 ? setsTask(words) : count === 1 && isNotice(words);
  return isAddress ? undefined : whole.trim();
}

/** Each label after the task, with all that follows it. A label before a space to write in is no answer. */
function labelled(lines: TextLine[]): Omit<Finding, 'itemId'>[] {
  const firstAsk = lines.findIndex((line) => asks(line) && !runInLabel(line));
  const runs: { label: string; lines: TextLine[] }[] = [];
  lines.forEach((line, at) => {
    const isAfterTask = at > Math.max(0, firstAsk) && !/[:：]$/.test(lines[at - 1]!.text);
    const label = at > 0 && (isAfterTask || readLabel(line.text)) ? runInLabel(line) : undefined;
    if (isHint(line)) return;
    if (label && (runs.length === 0 || !lines[at - 1]!.text.endsWith(runs.at(-1)!.label)))
      runs.push({ label, lines: [line] });
    else runs.at(-1)?.lines.push(line);
  });
  return runs.flatMap(({ label, lines: own }) => {
    const said = own.map(({ text }, at) => (at === 0 ? text.slice(label.length) : text).trim()).filter(Boolean);
    const goesOnAsking = said.length === 0 || /[?？]$/.test(said.at(-1)!) || said.every((text) => BLANK.test(text));
    return goesOnAsking ? [] : { form: 'label' as const, label, pieces: own.map(({ letters }) => letters) };
  });
}

/**
 * The lines after the task, but for those that speak to students. If no line asks anything, the first is taken for
 * the task.
 */
function afterTask(lines: TextLine[]): TextLine[] {
  const opensTask = (line: TextLine): boolean => asks(line) && (!line.wrapped || /[?？]/.test(line.text));
  let at = Math.max(
    0,
    lines.findLastIndex((line) => /[?？]\W*$/.test(line.text) && asks(line)),
    lines.findIndex(opensTask),
  );
  // A task goes on while the next line is wrapped, is introduced by it, or asks too.
  const goesOn = (next?: TextLine): boolean =>
    next !== undefined &&
    ((next.wrapped && /^\p{Ll}/u.test(next.text)) ||
      /[:：]$/.test(lines[at]!.text) ||
      BLANK.test(next.text) ||
      setsTask(next.text.slice(0, 20)));
  while (goesOn(lines[at + 1])) at++;
  return lines
    .slice(at + 1)
    .filter((line) => !isHint(line) && !(isProse(line) && (isNotice(line.text) || isInstruction(line.text))));
}

/** Bold, italics or underlining that begins once a question in plain type has been put, and runs to the end. */
function restyled(lines: TextLine[]): string[] {
  const own = lines.filter((line) => !isHint(line));
  const at = own.findLastIndex((line) =>
    leavesOf(line).some((leaf) => isWord(leaf) && !isStyled(leaf) && leaf.node.type === 'text'),
  );
  if (at < 0) return [];
  const leaves = leavesOf(own[at]!);
  const end = leaves.findLastIndex((leaf) => !isStyled(leaf) && isWord(leaf)) + 1;
  const start = leaves.findIndex((leaf, index) => index >= end && isStyled(leaf));
  const isInline = start > 0 && /[?？.=_)]\s*$/.test(leavesText(leaves.slice(0, start)));
  const pieces = [
    ...(isInline ? [{ type: 'paragraph' as const, children: toNodes(leaves.slice(start)) }] : []),
    ...own
      .slice(at + 1)
      .filter(isProse)
      .map(({ node }) => node),
  ];
  const text = pieces.map(nodeText).join(' ');
  const speaksToStudents = isNotice(text) || isInstruction(text) || isPrompt(text) || /^\(.*\)\.?$/.test(text);
  return own.slice(0, at + 1).some(asks) && !speaksToStudents ? pieces.map(lettersOf) : [];
}

/** Some options, but not all, are wholly in bold or underlined. */
function emphasisedOptions({ options = [], type }: Question): string[] {
  const emphasised = options.filter((option) =>
    [...descendants(option)].some(
      (node) => (node.type === 'strong' || node.type === 'underline') && lettersOf(node) === lettersOf(option),
    ),
  );
  return type !== 'matching' && emphasised.length < options.length ? emphasised.map(lettersOf) : [];
}

function findingsIn(item: Question | Group): Finding[] {
  const [lines = [], ...options] = contentsOf(item).map(textLines);
  // A list's numbers are not among its letters.
  const coloured = anchorOf(item)
    .suspect?.split('\n')
    .map((line) => counted(line.replace(/^\s*(?:\d+\.|-) /, '')));
  // A stem's labels introduce what its parts ask about.
  const labels =
    item.kind === 'group'
      ? labelled(lines).filter(({ label }) => readLabel(`${label} x`))
      : [lines, ...options].flatMap(labelled);
  const styled =
    item.kind === 'question'
      ? [...(item.key.kind === 'unknown' ? restyled(lines) : []), ...emphasisedOptions(item)]
      : [];
  const all: Omit<Finding, 'itemId'>[] = [
    ...labels,
    { form: 'marked', pieces: coloured?.filter(Boolean) ?? [] },
    { form: 'style', pieces: styled },
  ];
  return all.flatMap((finding) => (finding.pieces.length > 0 ? { ...finding, itemId: item.id } : []));
}

/** `names` are the file's name and whatever else heads its pages. */
export function findingsOf(exam: Exam, names: string[] = []): Finding[] {
  const items = [...walkItems(exam.items)].filter((item) => item.kind !== 'section');
  const written = items.flatMap((item) =>
    item.kind === 'question' && item.key.kind === 'unknown' && !item.options
      ? { item, lines: textLines(item.wording) }
      : [],
  );
  const tails = written.map(({ item, lines }) => ({
    item,
    tail: afterTask(lines),
    isAsked: lines.some(asks),
    last: lines.at(-1),
  }));
  const saysSo = solutionsLabel([exam.title, ...(exam.intro?.children.map(nodeText) ?? []), ...names]) !== undefined;
  const goOn = tails.filter(({ tail, last }) => tail.some(isProse) && !asks(last!));
  const isHabit = goOn.length > 1 && goOn.length >= HABIT * written.length;
  // Whoever filled in the blanks will have answered the other questions too.
  const isFilledIn = written.filter(({ lines }) => lines.some(({ text }) => filledBlanks(text).length > 0)).length > 1;
  const prose = saysSo || isHabit || isFilledIn ? tails.filter(({ tail }) => tail.length > 0) : [];
  return [
    ...items.flatMap(findingsIn),
    ...prose.map(({ item, tail }): Finding => ({
      itemId: item.id,
      form: 'prose',
      pieces: tail.map(({ letters }) => letters),
    })),
  ];
}
