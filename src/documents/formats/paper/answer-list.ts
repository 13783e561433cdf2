import type { TableCell } from 'mdast';
import type { Content } from '../../questions/content.ts';
import type { Exam, Group, Question } from '../../questions/exam.ts';
import { numberedItems } from '../../questions/labels.ts';
import { nodeText } from '../../questions/text.ts';
import { contentOf } from './content.ts';
import { headsAnswerList, sectionToken } from './cues.ts';
import { entryStarts } from './entry-starts.ts';
import { sliceLeaves } from './leaves.ts';
import { afterMarker, type Cut, cutText, trimCut, isBlank, isKeyLine, type Line, linesOf, whole } from './lines.ts';
import { readMarker } from './markers.ts';
import { type Entry, matchEntries } from './match-entries.ts';
import { noteAt, readLabel } from './notation.ts';
import { opensSection } from './signs.ts';

type Answerable = Pick<Question | Group, 'id' | 'label'> & { items?: Answerable[] };

/** Where a line that was read from a table came from: the table's line, and its cell. */
export type Cells = Map<Line, { table: Line; cell: TableCell }>;

const NUMBER_CELL = /^(?:q(?:uestion)?\.? ?)?([A-H]?\d{1,5})\.? ?(?:\(?([a-z])\)?)? ?(?:\(([ivx]+)\))?$/i;
const NUMBER_HEADING = /^(?:q|no|nr|#|number|question(?: no| number| #)?)\.?$/i;

/** Without the empty columns to its left, and with the column that is headed as the questions' numbers first. */
function numbersFirst(table: TableCell[][]): TableCell[][] {
  const textOf = (cell?: TableCell): string => (cell ? nodeText(cell).trim() : '');
  const margin = table[0]?.findIndex((_, at) => table.some((row) => textOf(row[at]))) ?? 0;
  const rows = table.map((row) => row.slice(Math.max(0, margin)));
  const headed = (rows[0] ?? []).findIndex(
    (cell, at) => NUMBER_HEADING.test(textOf(cell)) && rows.some((row) => NUMBER_CELL.test(textOf(row[at]))),
  );
  return headed > 0 ? rows.map((row) => [...row.slice(headed, headed + 1), ...row.toSpliced(headed, 1)]) : rows;
}

/** The rows of a table of numbers and answers as lines, whether it runs down the page or across it. */
function tableLines(table: Line, cells: Cells): Line[] {
  if (table.block.node.type !== 'table') return [];
  const rows = numbersFirst(table.block.node.children.map((row) => row.children));
  const isNumber = (cell?: TableCell): boolean => cell !== undefined && NUMBER_CELL.test(nodeText(cell).trim());
  const across = rows.length % 2 === 0 && (rows[0]?.length ?? 0) > 2 && rows[0]?.slice(1).every(isNumber);
  const column = Math.max(1, rows[0]?.findIndex((cell) => /answer|key|solution|correct/i.test(nodeText(cell))) ?? 1);
  const pairs = across
    ? rows.flatMap((row, at) => (at % 2 ? [] : row.map((cell, index) => [cell, rows[at + 1]?.[index]])))
    : rows.flatMap((row) =>
        row.length % 2 === 0 && isNumber(row[2]) && row.length > 3
          ? row.flatMap((cell, at) => (at % 2 ? [] : [[cell, row[at + 1]]]))
          : [[row[0], row[column]]],
      );
  const numbered = pairs.flatMap(([number, cell]) => {
    const [, question, part, subPart] = (number && NUMBER_CELL.exec(nodeText(number).trim())) ?? [];
    return question && cell
      ? {
          question,
          cell,
          numbers: [`Question ${question}`, ...[part, subPart].flatMap((token) => (token ? `(${token})` : []))],
        }
      : [];
  });
  return numbered.flatMap(({ cell, numbers }) => {
    const lines = numbers.flatMap((number, at) =>
      linesOf(
        {
          number,
          where: table.block.where,
          node: { type: 'paragraph', children: at === numbers.length - 1 ? cell.children : [] },
        },
        table.index,
      ),
    );
    for (const line of lines) cells.set(line, { table, cell });
    return lines;
  });
}

export function readEntries(source: Line[]): { entries: Entry[]; cells: Cells } {
  const cells: Cells = new Map();
  // A table under a numbered entry is part of that answer.
  let numbered = false;
  const lines = source.flatMap((line) => {
    numbered = !opensSection(line) && (numbered || /^(?:word|digit|entry)$/.test(line.marker?.kind ?? ''));
    const rows = numbered ? [] : tableLines(line, cells);
    return rows.length > 0 ? rows : line;
  });
  let sectionCount = 0;
  const isHeading = (line: Line, at: number): boolean =>
    opensSection(line) && (sectionToken(line.text) !== undefined || lines[at + 1]?.marker?.token === '1');
  const sections = Map.groupBy(lines, (line, at) => (isHeading(line, at) ? ++sectionCount : sectionCount));
  const starts = new Set([...sections.values()].flatMap(entryStarts));
  const entries: Entry[] = [];
  let [section, open]: [string?, Entry?] = [];
  lines.forEach((line, at) => {
    if (starts.has(line)) entries.push((open = { head: line, body: [], section }));
    else if (opensSection(line) && (sectionToken(line.text) !== undefined || starts.has(lines[at + 1]!)))
      [section, open] = [sectionToken(line.text), undefined];
    else if (line.echo ?? (line.label?.kind !== 'furniture' && line.label?.kind !== 'end')) open?.body.push(line);
  });
  return { entries, cells };
}

/** Whether the label at `at` stands alone after "Question 2" or a later one, and "Question 1" comes again below it. */
function headsRestart(lines: Line[], at: number): boolean {
  const [{ text, label }, next] = [lines[at]!, lines[at + 1]?.marker];
  if (label?.length !== text.length || next?.kind !== 'word') return false;
  const earlier = lines.slice(0, at).filter(({ marker }) => marker?.shape === next.shape);
  return earlier.length > 1 && earlier[0]!.marker!.token === next.token;
}

/** The stretches of a paper that are answer lists: each from its heading to the next section of questions. */
export function answerListSpans(lines: Line[]): [from: number, to: number][] {
  const isNumbered = (line: Line): boolean => /^(?:word|digit|entry|dotted)$/.test(line.marker?.kind ?? '');
  const first = lines.findIndex((line) => isNumbered(line) || line.text.endsWith('?'));
  const firstKey = lines.findIndex(isKeyLine);
  const headings = lines.flatMap((line, at) => {
    if (at === firstKey && headsRestart(lines, at)) return at;
    if (first < 0 || at <= first || line.block.literal || line.marker || !headsAnswerList(line.text)) return [];
    const next = lines.slice(at + 1, at + 5).find((each) => each.marker || each.block.node.type === 'table');
    return next && (isNumbered(next) || tableLines(next, new Map()).length > 0) ? at : [];
  });
  const spans: [number, number][] = [];
  for (const [index, from] of headings.entries()) {
    if (from < (spans.at(-1)?.[1] ?? 0)) continue;
    const line = lines[from];
    const later = headings[index + 1];
    const to =
      later === undefined
        ? lines.length
        : lines.findIndex((each, at) => at > from + 1 && at < later && opensSection(each));
    // "Marking guide:" and "Key:" also stand under single questions, above a list of points.
    const ambiguous = /^(?:mark|key|solutions:)/i.test(line?.text ?? '') && !line?.heading;
    const alone = headings.length === 1 && !lines.some((each, at) => at !== from && isKeyLine(each));
    if (
      to > 0 &&
      (!ambiguous ||
        (alone && !/^mark.*:$/i.test(line?.text ?? '')) ||
        (alone && readEntries(lines.slice(from)).entries.length === entryStarts(lines.slice(0, from)).length))
    )
      spans.push([from, to]);
  }
  return spans;
}

export function entryCuts({ head, body, from }: Entry): Cut[] {
  const cuts = [head, ...body].map((line) => {
    // Respondus repeats the number for each accepted answer.
    const numbered =
      line === head || (line.marker?.token === head.marker?.token && line.marker?.shape === head.marker?.shape);
    const cut = line === head && from ? whole(line, from) : numbered ? afterMarker(line) : whole(line);
    return /^[^,;]{1,5}[,;]$/.test(line.text.slice(cut.from)) ? { ...cut, to: cut.to - 1 } : cut;
  });
  // A mark scheme's column of marks is no part of the answer.
  const last = cuts.at(-1)!;
  const note = cuts.length > 1 && !last.line.block.literal && noteAt('end', last.line.text, 0, last.to);
  if (note && note.from === 0 && cuts.slice(0, -1).some((cut) => !isBlank(cut))) cuts.pop();
  const [own] = cuts as [Cut];
  const marks = !head.block.literal && noteAt('start', head.text, own.from, own.to);
  if (marks && !/^\[\d+\]$/.test(cutText({ ...own, to: marks.to }))) cuts[0] = trimCut({ ...own, from: marks.to });
  const first = cuts.find((cut) => !isBlank(cut));
  const label = first && !first.line.block.literal ? readLabel(first.line.text.slice(first.from)) : undefined;
  if (first && label && ['answer', 'model', 'accepted'].includes(label.kind)) first.from += label.length;
  return cuts;
}

export function entryContent(entry: Entry): Content {
  return contentOf(entryCuts(entry), entry.head);
}

/** Where an entry's number comes again before a later part, as the second "1" of "1a) … 1b) …". */
export function repeatsOf({ head, body }: Entry): Line[] {
  return body.filter(
    (line, at) => line.marker?.token === head.marker?.token && isBlank(afterMarker(line)) && body[at + 1]?.marker,
  );
}

/** The entry of this item and of each part under it, the outer ones first. */
function entriesOfItems(entry: Entry, item: Answerable): [Answerable, Entry][] {
  const tokens = (item.items ?? []).map(({ label }) => (/\(([^()]+)\)$/.exec(label)?.[1] ?? label).toLowerCase());
  const repeats = new Set(repeatsOf(entry));
  const parts: [Answerable, Entry][] = [];
  let next = 0;
  for (const line of entry.body.filter((each) => !repeats.has(each))) {
    const at = line.marker ? tokens.indexOf(line.marker.token.toLowerCase(), next) : -1;
    const part = item.items?.[at];
    if (part) {
      parts.push([part, { head: line, body: [] }]);
      next = at + 1;
    } else parts.at(-1)?.[1].body.push(line);
  }
  return [[item, entry], ...parts.flatMap(([part, own]) => entriesOfItems(own, part))];
}

/** The entry of each question that this entry answers: its own, or those of its parts. */
export function entriesOfParts(entry: Entry, item: Answerable): [id: string, entry: Entry][] {
  return entriesOfItems(entry, item).flatMap(([{ id, items }, own]) => (items ? [] : [[id, own]]));
}

/** The entry of each question and stem that a list answers. */
export function listedIn(entries: Entry[], exam: Exam): Map<string, Entry> {
  const matched = [...matchEntries(entries, numberedItems(exam.items))];
  return new Map(matched.flatMap(([entry, item]) => entriesOfItems(entry, item)).map(([{ id }, own]) => [id, own]));
}

/** "Answer: (a) … (b) …" after the last part, as an entry. Its lines are copies, which are never edited. */
export function sharedEntry([label, ...rest]: Line[]): Entry | undefined {
  if (!label) return undefined;
  const children = sliceLeaves(label.leaves, label.label?.length ?? 0).map(({ node }) => node);
  const own = readMarker(label.text.slice(label.label?.length))
    ? linesOf({ where: label.block.where, node: { type: 'paragraph', children } }, label.index)
    : [];
  return { head: label, body: [...own, ...rest] };
}
