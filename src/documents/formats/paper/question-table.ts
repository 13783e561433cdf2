/** Tells a table that lays questions out, a row each, from a table of data. */
import type { Block } from './block.ts';
import { headsAnswerList, isInstruction, isPrompt } from './cues.ts';
import { linesOf } from './lines.ts';
import { readMarker } from './markers.ts';
import { readLabel, UNIT } from './notation.ts';
import { opensSection } from './signs.ts';

export const TOKEN = String.raw`(?:\d{1,4}|[a-z]|[ivx]{1,5})`;
/** A cell that holds only a number: "3", "Q3.", "(b)", "3(b)(ii)", "3b", "1.2", "*c)". */
export const LABEL = new RegExp(
  String.raw`^\*?(?:q(?:uestion)?\.? ?)?(?:\(?${TOKEN}[.):]?|\d{1,3}[a-z][.)]?|\d{1,3}\.\d{1,2}\.?)(?: ?\(${TOKEN}\)){0,2}$`,
  'i',
);
export const MARKS = /^[[(]?\d{1,3}(?:[.,]\d)? ?(?:marks?|points?|pts?)?\.?[\])]?$/i;

export type Column = 'number' | 'question' | 'marks' | 'answer' | 'option' | 'tag';
const HEADINGS: [Column, RegExp][] = [
  ['number', /^(#|no|nr|num(ber)?|s(l|r)?\.? ?no|q(n|u)?|item|part|q(uestion)?\.? ?(no|number|#))\.?$/i],
  ['question', /^(questions?( text)?|stem|task|statement)$/i],
  ['marks', /^(max(imum)?\.? )?(marks?|points?|pts)( available)?\.?$/i],
  ['answer', /^((correct|model) )?(answers?|key|solution|option)( key)?$/i],
  ['tag', /^(c?los?|[cp]os?|r?btl?|bl|(bloom'?s? )?level|bloom'?s?|unit|module|topic|difficulty)$/i],
  ['option', /^((option|choice) )?\(?[a-h]\)?$/i],
];

export function isProse(text: string): boolean {
  return text.split(/\s+/, 5).length > 4 || /\p{L}.*[?:]$/u.test(text.slice(-80));
}

/** What each column holds, if the first row names the columns of a list of questions. */
export function columnsOf(texts: string[]): (Column | undefined)[] | undefined {
  const columns = texts.map((text) => HEADINGS.find(([, pattern]) => pattern.test(text))?.[0]);
  const has = (column: Column): boolean => columns.includes(column);
  if (texts.some(isProse)) return undefined;
  return has('question') || (has('number') && has('marks')) ? columns : undefined;
}

const NAMES_MARKS = new RegExp(`^(?=...)${UNIT}$`, 'i');

/** A cell is read as a paragraph, with what its column implies: "5" under "Marks" is "Marks: 5". */
export interface CellReading {
  before?: string;
  after?: string;
  /** As `Block.number`. */
  number?: string;
}

/** Where the headings do not say, a column is told by its cells. */
function columnOf(heading: string, cells: string[], at: number): Column | undefined {
  const named = HEADINGS.find(([, pattern]) => pattern.test(heading))?.[0];
  const filled = cells.filter(Boolean);
  if (at === 0 && filled.length > 0 && filled.every((cell) => LABEL.test(cell))) return 'number';
  if (named) return named;
  if (/^(?:answer|model|feedback)$/.test(readLabel(`${heading}:`)?.kind ?? '')) return 'answer';
  return (!heading || NAMES_MARKS.test(heading)) && filled.length > 0 && filled.every((cell) => MARKS.test(cell))
    ? 'marks'
    : undefined;
}

function cellReading(text: string, column: Column | undefined, heading: string): CellReading | undefined {
  if (!text || column === 'tag') return undefined;
  if (column === 'number') return /^(?:\d+|[a-z]+)$/i.test(text) ? { after: '.' } : {};
  if (column === 'marks') return /^[\d.,]+$/.test(text) ? { before: 'Marks: ' } : {};
  if (column === 'option') return { number: `${heading.replace(/\W/g, '').at(-1)}.` };
  if (column !== 'answer' || /^(?:answer|model|accepted|feedback)$/.test(readLabel(text)?.kind ?? '')) return {};
  return { before: readLabel(`${heading}:`) ? `${heading}: ` : 'Answer: ' };
}

/** For a table of questions, how to read each of its cells. Headings, tags, totals and empty cells are not read. */
export function questionCells(rows: string[][]): (CellReading | undefined)[][] | undefined {
  const [first = []] = rows;
  const isTotal = (row: string[]): boolean => row.some((cell) => /^total\W*$/i.test(cell));
  const headings = first.some(isProse) || /\d/.test(first[0] ?? '') ? undefined : first;
  const body = rows.slice(headings ? 1 : 0).filter((row) => !isTotal(row));
  if (body.length < 2) return undefined;
  const cellsAt = (at: number): string[] => body.map((row) => row[at] ?? '');
  const columns = first.map((_, at) => columnOf(headings?.[at] ?? '', cellsAt(at), at));
  const wording = columns.includes('question') ? columns.indexOf('question') : columns.indexOf(undefined);
  if (wording < 0 || !(columns[0] === 'number' || columns[wording] === 'question')) return undefined;
  const asks =
    cellsAt(wording).filter((cell) => isPrompt(cell.slice(readMarker(cell)?.length))).length * 2 >= body.length;
  const isAnswered =
    columns[wording] === 'question' &&
    cellsAt(wording).some(isProse) &&
    columns.some((column) => column === 'answer' || column === 'option');
  // An answer to the left of its question would be read as that of the question above.
  const isInOrder = columns
    .slice(0, wording)
    .every(
      (column, at) =>
        (at === 0 && column === 'number') ||
        column === 'tag' ||
        (column === 'marks' && columns[0] === 'number') ||
        !cellsAt(at).some(Boolean),
    );
  if (!(asks || isAnswered) || !isInOrder) return undefined;
  let count = 0;
  return rows.map((row) =>
    row.map((text, at) => {
      const reading =
        row === headings || isTotal(row) ? undefined : cellReading(text, columns[at], headings?.[at] ?? '');
      const needsNumber = reading && at === wording && columns[0] !== 'number' && !readMarker(text);
      return needsNumber ? { number: `${++count}.` } : reading;
    }),
  );
}

/** Whether a table after these blocks belongs to a numbered question or to an answer list, and so stays a table. */
export function isWithinItem(before: Block[]): boolean {
  for (let index = before.length - 1; index >= 0; index--)
    for (const line of before[index]!.inCell ? [] : linesOf(before[index]!, index).toReversed()) {
      if (headsAnswerList(line.text)) return true;
      if (opensSection(line)) return false;
      if (line.marker && line.marker.kind !== 'bullet' && !isInstruction(line.text)) return true;
    }
  return false;
}
