import Papa from 'papaparse';
import { decodeText, encodeLike } from '../encoding.ts';
import { MAX_QUESTIONS } from '../limits.ts';
import { layoutOf, layoutScore } from '../records/fields.ts';
import { HEADER_SEARCH_ROWS, type Row } from '../sheet/read.ts';
import type { Span } from '../splice.ts';

/** A spreadsheet runs a cell that starts so as a formula, unless an apostrophe comes first. */
const FORMULA = /^'*[=+\-@\t\r]/;

interface CsvRow extends Row, Span {
  /** The cells as they are in the file, apostrophes and all. */
  stored: string[];
}

function parseRows(text: string, delimiter: string, limit: number): CsvRow[] {
  const rows: CsvRow[] = [];
  let [number, start] = [0, 0];
  Papa.parse<string[]>(text, {
    delimiter,
    // Files that were edited on two systems mix their line endings.
    newline: /^[^\r\n]*\r(?!\n)/.test(text) ? '\r' : '\n',
    step({ data, errors, meta }, parser) {
      const stored = data.map((cell, index) => (index === data.length - 1 ? cell.replace(/\r$/, '') : cell));
      const cells = stored.map((cell) => (FORMULA.test(cell) ? cell.replace(/^'/, '') : cell));
      const fault =
        errors.length > 0
          ? 'A quotation mark is not closed or not doubled, so its cells, and the rows after it, may have run together.'
          : undefined;
      number++;
      if (cells.some((cell) => cell.trim())) rows.push({ number, cells, stored, fault, start, end: meta.cursor });
      start = meta.cursor;
      if (rows.length >= limit) parser.abort();
    },
  });
  return rows;
}

/** The separator under which a header shows best or, with none, the rows are evenly divided. */
function delimiterOf(text: string, headerScore: (cells: string[]) => number): string {
  const head = text.slice(0, 200_000);
  const scored = [',', ';', '\t', '|'].map((delimiter) => {
    const rows = parseRows(head, delimiter, HEADER_SEARCH_ROWS);
    const body = rows.slice(
      Math.max(
        0,
        rows.findIndex(({ cells }) => cells.length > 1),
      ),
    );
    const even = body.every(({ cells }) => cells.length > 1 && cells.length === body[0]?.cells.length);
    return {
      delimiter,
      score: Math.max(0, ...rows.map(({ cells }) => headerScore(cells))) + (even ? body.length / (rows.length + 1) : 0),
    };
  });
  return scored.reduce((best, next) => (next.score > best.score ? next : best)).delimiter;
}

interface Csv {
  rows: CsvRow[];
  delimiter: string;
}

/** The rows that are not empty, up to the limit. `headerScore` says how much a row looks like the expected header. */
export function parseCsvWith(text: string, headerScore: (cells: string[]) => number, limit: number): Csv {
  const delimiter = delimiterOf(text, headerScore);
  return { rows: parseRows(text, delimiter, limit), delimiter };
}

/** A table of questions, up to a few rows past the limit on them. */
export function parseCsv(text: string): Csv {
  return parseCsvWith(text, (cells) => layoutScore(layoutOf(cells)), MAX_QUESTIONS + 2 * HEADER_SEARCH_ROWS);
}

export function guardFormula(cell: string): string {
  return FORMULA.test(cell) ? `'${cell}` : cell;
}

/** Cells that hold any usual separator are quoted, so that no program splits them and finds a formula inside. */
export function csvLine(cells: (string | number)[], delimiter = ','): string {
  return Papa.unparse([cells], { delimiter, quotes: (cell) => typeof cell === 'string' && /[,;\t]/.test(cell) });
}

/** With the byte order mark that Excel needs to read UTF-8. */
export function csvFile(grid: (string | number)[][], delimiter = ','): Uint8Array {
  const lines = grid.map((row) =>
    csvLine(
      row.map((cell) => (typeof cell === 'string' ? guardFormula(cell) : cell)),
      delimiter,
    ),
  );
  return new TextEncoder().encode(`\uFEFF${lines.join('\r\n')}\r\n`);
}

/** A file that has to become UTF-8 gains the byte order mark, or Excel would take it for the system's code page. */
export function encodeCsv(text: string, original: Uint8Array): Uint8Array {
  const bytes = encodeLike(text, original);
  const becameUtf8 = original.length === decodeText(original).length && bytes.length > text.length;
  return becameUtf8 ? Buffer.from(`\uFEFF${text}`) : bytes;
}
