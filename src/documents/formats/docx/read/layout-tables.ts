import { implied, plainText } from '../atoms.ts';
import { type Column, columnsOf, isProse, LABEL, MARKS, TOKEN } from '../../paper/question-table.ts';
import { child } from '../../xml.ts';
import { isBlank, isShaded, type Paragraph } from './paragraphs.ts';
import { type Cell, cellAtoms, type Flow, type Grid } from './tables.ts';

const STARTS_WITH_LABEL = new RegExp(String.raw`^\*?(?:q(?:uestion)?\.? ?\d{1,4}\b|\(?${TOKEN}[.)]\s)`, 'i');
const STARTS_WITH_LETTER = /^\*?\(?[a-h][.)]\s+\S/i;
const FORM_LABEL = /^(question|(correct |model )?answer|solution|feedback):?$/i;

function cellText(cell: Cell): string {
  return plainText(cellAtoms(cell)).trim();
}

function isLayout(rows: string[][], hasHeadings: boolean): boolean {
  const filled = rows.map((texts) => texts.filter(Boolean)).filter((texts) => texts.length > 0);
  const [first] = filled;
  // An empty table is a box to write in.
  if (!first) return true;
  if (rows.every((texts) => texts.length === 1)) {
    return rows.length === 1 || filled.some(([text]) => isProse(text!) || STARTS_WITH_LABEL.test(text!));
  }
  if (filled.flat().every((text) => STARTS_WITH_LETTER.test(text))) return true;
  const isLettered = (texts: string[]): boolean =>
    texts.length % 2 === 0 && texts.every((text, index) => index % 2 === 1 || /^\*?\(?[a-h][.)]?$/i.test(text));
  if (filled.every(isLettered) && /a/i.test(first[0]!) && (first.length === 2 || /[.)]/.test(first[0]!))) return true;
  // Two lists side by side are a matching exercise.
  if (filled.every((texts) => texts.length === 2 && /^\d/.test(texts[0]!) && STARTS_WITH_LETTER.test(texts[1]!)))
    return false;
  const isNumbered = ([text]: string[]): boolean =>
    LABEL.test(text!) || STARTS_WITH_LABEL.test(text!) || FORM_LABEL.test(text!);
  // A question may have a table to itself, with its number in the first row.
  if (/^q\w* ?\d/i.test(first[0]!) && first.slice(1).every((text) => MARKS.test(text)) && filled.flat().some(isProse))
    return true;
  const asksAt = filled.findIndex((texts) => isNumbered(texts) && texts.some(isProse));
  // Above the first question there may be titles across the table, but not the headings of other columns.
  return (
    asksAt >= 0 && (hasHeadings || filled.slice(0, asksAt).every((texts) => texts.length === 1 || isNumbered(texts)))
  );
}

/** The paragraphs of a table that only lays questions or options out, in reading order; nothing for a table of data. */
export function layoutFlows({ rows }: Grid): Flow[] | undefined {
  const corner = rows[0]?.cells[0]?.content[0];
  if (corner?.kind === 'paragraph' && corner.literal) return undefined;
  const texts = rows.map((row) => row.cells.map(cellText));
  const columns = columnsOf(texts[0] ?? []);
  const skipped = columns ? 1 : 0;
  if (!isLayout(texts.slice(skipped), columns !== undefined)) return undefined;
  const flows = rows.slice(skipped).flatMap((row, index) => {
    for (const { element, content } of row.cells) {
      for (const flow of content) {
        Object.assign(flow, { row: flow.row ?? row.element, cell: flow.cell ?? element });
        if (flow.kind === 'paragraph') flow.shaded ||= isShaded(child(element, 'tcPr'));
      }
    }
    return rowFlows(row.cells, texts[index + skipped]!, columns ?? [], texts[0]!);
  });
  // Options are often set down the columns: a and c above, b and d below.
  const letters = flows.map((flow) => (flow.kind === 'paragraph' ? letterOf(flow) : undefined));
  if (letters.includes(undefined) || new Set(letters).size < letters.length) return flows;
  return (flows as Paragraph[]).toSorted((a, b) => letterOf(a)!.localeCompare(letterOf(b)!));
}

function letterOf({ number, atoms }: Paragraph): string | undefined {
  return /^\*?\(?([a-h])(?:[.)]|$)/i.exec(number ?? plainText(atoms).trim())?.[1];
}

/** A number in a cell of its own is read as if it began the next cell. */
function takeLabel(paragraph: Paragraph, label: Paragraph): void {
  if (label.number) paragraph.number = label.number;
  else paragraph.atoms = [...label.atoms, implied(' '), ...paragraph.atoms];
}

function rowFlows(cells: Cell[], texts: string[], columns: (Column | undefined)[], headings: string[]): Flow[] {
  const flows: Flow[] = [];
  const last = texts.findLastIndex(Boolean);
  let label: Paragraph | undefined;
  cells.forEach((cell, index) => {
    const content = cell.content.filter((flow) => flow.kind === 'table' || !isBlank(flow));
    const [first] = content;
    const [text, column] = [texts[index]!, cells.length === columns.length ? columns[index] : undefined];
    if (column === 'tag') return;
    if (first?.kind !== 'paragraph') return void flows.push(...content);
    const previous = flows.at(-1);
    if (MARKS.test(text) && previous?.kind === 'paragraph' && /^total:?$/i.test(plainText(previous.atoms).trim())) {
      return void previous.atoms.splice(
        0,
        Infinity,
        implied('['),
        ...previous.atoms,
        implied(' '),
        ...first.atoms,
        implied(']'),
      );
    }
    if (MARKS.test(text) && previous && (column === 'marks' || (index === last && !column && !label))) {
      if (/^[\d.,]+$/.test(text)) first.atoms = [implied('['), ...first.atoms, implied(']')];
      // Marks belong to the row's question, and not to the last of the options in its cell.
      const options = flows.findIndex((flow, at) => at > 0 && flow.kind === 'paragraph' && letterOf(flow));
      return void flows.splice(options < 0 ? flows.length : options, 0, first);
    }
    const isLabel =
      (LABEL.test(text) || FORM_LABEL.test(text)) && index < last && !(label && !/^\(|\)$|^[a-z]+\.?$/.test(text));
    if (column === 'answer') first.atoms = [implied('Answer: '), ...first.atoms];
    else if (column === 'option') first.number ??= `${headings[index]!.replace(/\W/g, '').at(-1)}.`;
    else if (isLabel) {
      if (!first.number && /\w$/.test(plainText(first.atoms)))
        first.atoms = [...first.atoms, implied(FORM_LABEL.test(text) ? ':' : '.')];
    } else if (label && !first.number) takeLabel(first, flows.pop() as Paragraph);
    label = isLabel && column !== 'option' ? first : undefined;
    flows.push(...content);
  });
  return flows;
}
