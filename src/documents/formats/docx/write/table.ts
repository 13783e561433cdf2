import type { Table, TableCell } from 'mdast';
import { nodeText } from '../../../questions/text.ts';
import { tag } from '../../xml.ts';
import { toPieces } from '../atoms.ts';
import { literalMark, type Writer, piecesXml } from './writer.ts';

/** In twentieths of a point. */
const [TEXT_WIDTH, CHARACTER_WIDTH, PADDING] = [9026, 135, 115];

interface Slot {
  /** Absent under a cell that spans rows. */
  cell?: TableCell;
  column: number;
  columns: number;
  merge?: 'restart' | 'continue';
}

/** Word wants a cell in every row that a span covers, where content leaves them out. */
function slotsOf(table: Table): Slot[][] {
  const covered = new Map<number, { columns: number; until: number }>();
  return table.children.map((row, index) => {
    const [slots, waiting]: [Slot[], TableCell[]] = [[], row.children.toReversed()];
    const lastCovered = Math.max(-1, ...[...covered].filter(([, { until }]) => until > index).map(([at]) => at));
    for (let column = 0; waiting.length > 0 || column <= lastCovered; column += slots.at(-1)!.columns) {
      const above = covered.get(column);
      if (above && above.until > index) {
        slots.push({ column, columns: above.columns, merge: 'continue' });
        continue;
      }
      const cell = waiting.pop();
      const { colSpan = 1, rowSpan = 1 } = cell?.data ?? {};
      const columns = Math.min(Math.max(colSpan, 1), 63);
      covered.set(column, { columns, until: index + rowSpan });
      slots.push({ cell, column, columns, merge: rowSpan > 1 ? 'restart' : undefined });
    }
    return slots;
  });
}

function columnWidths(rows: Slot[][], available: number): number[] {
  const lengths: number[] = [];
  for (const { cell, column, columns } of rows.flat()) {
    const length = Math.min(cell ? nodeText(cell).length / columns : 0, 45);
    for (let at = column; at < column + columns; at++) lengths[at] = Math.max(lengths[at] ?? 8, length);
  }
  const natural = lengths.map((length) => length * CHARACTER_WIDTH + 2 * PADDING);
  const scale = Math.min(1, available / natural.reduce((sum, width) => sum + width, 0));
  return natural.map((width) => Math.round(width * scale));
}

const BORDERS = ['top', 'left', 'bottom', 'right', 'insideH', 'insideV']
  .map((side) => `<w:${side} w:val="single" w:sz="4" w:space="0" w:color="A6A6A6"/>`)
  .join('');
const MARGINS = `<w:left w:w="${PADDING}" w:type="dxa"/><w:right w:w="${PADDING}" w:type="dxa"/>`;

/** Formatted directly, so that it looks right in any document. `rowMark` gives a tracked insertion's mark. */
export function tableXml(writer: Writer, table: Table, indent: number, rowMark = (): string => ''): string {
  const rows = slotsOf(table).filter((slots) => slots.length > 0);
  if (rows.length === 0) return '';
  const widths = columnWidths(rows, Math.max(TEXT_WIDTH - indent, TEXT_WIDTH / 2));
  const widthOf = (from: number, count: number): number =>
    widths.slice(from, from + count).reduce((sum, width) => sum + width, 0);
  const cellXml = ({ cell, column, columns, merge }: Slot, row: number): string => {
    const properties = [
      `<w:tcW w:w="${widthOf(column, columns)}" w:type="dxa"/>`,
      columns > 1 ? `<w:gridSpan w:val="${columns}"/>` : '',
      merge ? `<w:vMerge w:val="${merge}"/>` : '',
      row === 0 && rows.length > 1 ? '<w:shd w:val="clear" w:color="auto" w:fill="F2F2F2"/>' : '',
    ];
    const align = table.align?.[column];
    const keep = row < Math.min(rows.length - 1, 15) ? '<w:keepNext/>' : '';
    const format = `<w:pPr>${keep}<w:spacing w:before="50" w:after="50"/>${align ? tag('w:jc', { 'w:val': align }) : ''}</w:pPr>`;
    return `<w:tc><w:tcPr>${properties.join('')}</w:tcPr><w:p>${format}${row + column === 0 ? literalMark(writer) : ''}${cell ? piecesXml(writer, toPieces(cell)) : ''}</w:p></w:tc>`;
  };
  const rowsXml = rows.map((slots, row) => {
    const properties = `<w:cantSplit/>${row === 0 ? '<w:tblHeader/>' : ''}${rowMark()}`;
    return `<w:tr><w:trPr>${properties}</w:trPr>${slots.map((slot) => cellXml(slot, row)).join('')}</w:tr>`;
  });
  const properties = `<w:tblW w:w="${widthOf(0, widths.length)}" w:type="dxa"/><w:tblInd w:w="${indent}" w:type="dxa"/><w:tblBorders>${BORDERS}</w:tblBorders><w:tblCellMar>${MARGINS}</w:tblCellMar>`;
  const grid = widths.map((width) => `<w:gridCol w:w="${width}"/>`).join('');
  return `<w:tbl><w:tblPr>${properties}</w:tblPr><w:tblGrid>${grid}</w:tblGrid>${rowsXml.join('')}</w:tbl>`;
}
