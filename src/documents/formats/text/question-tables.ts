/** Reads a table of questions as a block for each cell, and writes changes back into the cells. */
import type { Table } from 'mdast';
import { nodeText } from '../../questions/text.ts';
import type { Block, Edits, NewBlock } from '../paper/block.ts';
import { paragraphOf } from '../paper/content.ts';
import { leavesText, sliceLeaves, textLeaves, toLeaves, toNodes } from '../paper/leaves.ts';
import { type CellReading, isWithinItem, questionCells } from '../paper/question-table.ts';
import { type Edit, type Span, splice } from '../splice.ts';
import { lineFinder } from '../xml.ts';
import type { Dialect } from './dialect.ts';
import { cellSpans, type TextBlock } from './scan.ts';

/** A block of the paper, and the index of the scanned block that it is, or is a cell of. */
interface PaperBlock extends Block {
  scanned: number;
  cell?: CellReading & Span & { row: Span };
}

function cellBlocks(
  text: string,
  table: TextBlock,
  scanned: number,
  lineAt: (offset: number) => number,
): PaperBlock[] | undefined {
  if (table.node.type !== 'table' || table.literal) return undefined;
  const rows = table.node.children;
  const readings = questionCells(rows.map((row) => row.children.map((cell) => nodeText(cell).trim())));
  if (!readings) return undefined;
  const lines = [...text.slice(table.start, table.end).matchAll(/(?:^|\r\n?|\n)([^\r\n]*)/g)];
  // A comment may hold a bar or a line break, and the cells would then not be where they seem.
  if (lines.length !== rows.length + 1 || lines.some(([line]) => line.includes('<!--'))) return undefined;
  return rows.flatMap(({ children: cells }, at) => {
    // The rule stands under the first row.
    const { 0: withBreak, 1: line = '', index } = lines[at === 0 ? 0 : at + 1]!;
    const row = { start: table.start + index, end: table.start + index + withBreak.length };
    const [spans, offset] = [cellSpans(line), row.end - line.length];
    return cells.flatMap(({ children }, column) => {
      const reading = readings[at]![column];
      if (!reading) return [];
      const { before = '', after = '', number } = reading;
      return {
        node: paragraphOf([...textLeaves(before), ...toLeaves(children), ...textLeaves(after)]),
        number,
        level: table.level,
        gap: true,
        inCell: true,
        where: `line ${lineAt(row.end)}`,
        scanned,
        cell: { ...reading, start: offset + spans[column]!.start, end: offset + spans[column]!.end, row },
      };
    });
  });
}

export function withQuestionTables(text: string, scanned: TextBlock[]): PaperBlock[] {
  const blocks: PaperBlock[] = [];
  const lineAt = lineFinder(text);
  scanned.forEach((block, index) => {
    const cells = cellBlocks(text, block, index, lineAt);
    for (const each of cells && !isWithinItem(blocks) ? cells : [{ ...block, scanned: index }]) blocks.push(each);
  });
  return blocks;
}

/** The cell's text, without what its column implies. */
function cellSource(block: NewBlock | undefined, { before = '', after = '' }: CellReading, dialect: Dialect): string {
  if (block?.node.type !== 'paragraph') return ' ';
  const leaves = toLeaves(block.node.children);
  const text = leavesText(leaves);
  // A marks cell is only read as one while it holds nothing else.
  const isImplied = text.startsWith(before) && text.endsWith(after) && !(before === 'Marks: ' && text.includes('\n'));
  const children = toNodes(isImplied ? sliceLeaves(leaves, before.length, text.length - after.length) : leaves);
  const table: Table = { type: 'table', children: [{ type: 'tableRow', children: [{ type: 'tableCell', children }] }] };
  return dialect.write({ node: table, role: 'text' }).split('\n')[0]!.slice(1, -1);
}

/** Makes the edits to cells. Gives the new text, and the other edits by the indexes of its scanned blocks. */
export function applyToCells(
  text: string,
  blocks: PaperBlock[],
  edits: Edits,
  dialect: Dialect,
): { text: string; rest: Edits } {
  const splices: Edit[] = [];
  const rest: Edits = new Map();
  const scannedAt = (index: number): number => blocks[index]!.scanned;
  for (const [index, entries] of edits) {
    const [{ cell }, [first]] = [blocks[index]!, entries];
    if (!cell)
      rest.set(
        scannedAt(index),
        entries.map((entry) =>
          typeof entry === 'number' ? scannedAt(entry) : { ...entry, like: entry.like && scannedAt(entry.like) },
        ),
      );
    else if (typeof first !== 'number')
      splices.push({ start: cell.start, end: cell.end, text: cellSource(first, cell, dialect) });
  }
  for (const [row, own] of Map.groupBy(blocks.keys(), (index) => blocks[index]!.cell?.row)) {
    // The first row stays, since a table needs it above the rule.
    const isGone = row && /[\r\n]/.test(text[row.start]!) && own.every((index) => edits.get(index)?.length === 0);
    if (isGone) splices.push({ ...row, text: '' });
  }
  return { text: splice(text, splices), rest };
}
