import { toText } from '../../questions/text.ts';
import { type CellReading, questionCells } from '../paper/question-table.ts';
import { type Context, contentOf, gridOf, isAside } from './content.ts';
import type { TexNode } from './tree.ts';

const RULES = /^(?:[hc]line|(?:top|mid|bottom)rule)$/;

type Cell = CellReading & { nodes: TexNode[] };

/** The cells to read, if this `tabular` is a table of questions. */
export function cellsToRead(table: TexNode, context: Context): Cell[] | undefined {
  const quiet = { ...context, secrets: [], allowance: { ...context.allowance } };
  const rows = gridOf(table)
    .map((cells) => cells.map((nodes) => ({ nodes, text: toText(contentOf(nodes, quiet)) })))
    .filter((row) => row.length > 1 || row[0]!.text);
  const readings = questionCells(rows.map((row) => row.map(({ text }) => text)));
  return readings?.flatMap((row, y) =>
    row.flatMap((reading, x) => (reading ? { ...reading, nodes: rows[y]![x]!.nodes } : [])),
  );
}

/** Turns the rest of the table (each `&` and `\\`, its rules, headings and tags) into definitions, which are never read or patched. */
export function setFrameAside(table: TexNode, cells: Cell[], { macros }: Context): void {
  const read = new Set(cells.flatMap(({ nodes }) => nodes));
  for (const node of table.children)
    if (RULES.test(node.name) || !(read.has(node) || isAside(node, macros)))
      Object.assign(node, { type: 'definition', name: '', args: [], children: [] });
}
