import type { Course } from '../../course.ts';
import { UserError } from '../../../platform/errors.ts';
import { readColumns } from '../../../documents/formats/columns.ts';
import type { Problem, SourceFile } from '../../../documents/formats/format.ts';
import { atomically } from '../../../platform/storage/database.ts';
import { noteImported, saveTerm, termFault, wouldLoseDefinition } from '../glossary.ts';
import { KEPT, MAX_ROWS } from '../limits.ts';
import type { Imported } from '../views.ts';
import { isTable, type Line, linesOf, plainOf, tableAt } from './lines.ts';

const COLUMNS = {
  term: { names: ['word', 'keyword', 'concept', 'name', 'phrase', 'glossary', '术语', '词语'] },
  definition: { names: ['meaning', 'description', 'explanation', '定义', '释义'], optional: true },
};
const DEFINED = /^(?:\*\*(.+?)[:：.]?\*\*\s*[-–—:：]?|(.+?)(?::(?= )|：|\t| [-–—=] |$))\s*(.*)/;
const HAS_WORDS = /[\p{L}\p{N}]/u;
/** A longer line with no term before it goes on with the definition above. */
const MOST_TERM_WORDS = 6;

type Row = Record<keyof typeof COLUMNS | 'where', string>;

export interface GlossaryFile {
  rows: Row[];
  problems: Problem[];
}

/** A term a line, alone or before its definition; a heading with its definition below; or a table. */
function rowsIn(lines: Line[]): Row[] {
  const rows: Row[] = [];
  let heading: Line | undefined;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    const table = tableAt(lines, at);
    const text = line.text.replace(/^\s*(?:[-*+•]|\d+[.)])\s+/, '').trim();
    const [, bold, plain = '', definition = ''] = DEFINED.exec(text) ?? [];
    const term = bold ?? plain;
    const isProse =
      line.isCode || text.startsWith(':') || /[.。]$/.test(term) || term.split(/\s+/).length > MOST_TERM_WORDS;
    if (line.depth) heading = line;
    else if (table) {
      for (const { cells, where } of table.rows.slice(1))
        rows.push({ term: plainOf(cells[0]!), definition: cells[1] ?? '', where });
      at += table.length - 1;
    } else if (!HAS_WORDS.test(text)) continue;
    else if (!isProse) rows.push({ term: plainOf(term), definition, where: line.where });
    else if (heading && (heading.depth! > 1 || rows.length > 0))
      rows.push({ term: plainOf(heading.text), definition: text, where: heading.where });
    else if (rows.length > 0)
      rows.at(-1)!.definition = `${rows.at(-1)!.definition} ${text.replace(/^:\s*/, '')}`.trim();
    if (!line.depth) heading = undefined;
  }
  return rows;
}

export async function readGlossaryFile(file: SourceFile): Promise<GlossaryFile> {
  const { rows, problems } = isTable(file)
    ? readColumns(file, COLUMNS, MAX_ROWS)
    : await linesOf(file, 'CSV, Excel (.xlsx), Markdown, Word (.docx) or plain text').then((read) => ({
        ...read,
        rows: rowsIn(read.lines),
      }));
  if (rows.length > MAX_ROWS)
    throw new UserError(`${file.name} has more than ${MAX_ROWS.toLocaleString('en')} terms: split it.`);
  const defined = new Map<string, Row>();
  const kept = rows.filter(({ term, definition, where }) => {
    // A rule or a code fence, in a table that was pasted from elsewhere.
    if (!definition && !HAS_WORDS.test(term)) return false;
    const earlier = defined.get(term.trim().toLowerCase());
    const isRedefined = earlier && definition.trim() && earlier.definition !== definition;
    const fault = isRedefined ? `It defines the term of ${earlier.where} differently.` : termFault(term, definition);
    if (!fault && !earlier && definition.trim()) defined.set(term.trim().toLowerCase(), { term, definition, where });
    if (fault) problems.push({ where, message: `${fault} It was left out.` });
    return !fault;
  });
  if (kept.length === 0) throw new UserError(`${file.name} holds no terms. Put one on each line.`);
  return { rows: kept, problems };
}

export function storeGlossary(course: Course, { rows, problems }: GlossaryFile, replace: boolean): Imported {
  const kept: Problem[] = [];
  const store = ({ term, definition, where }: Row): string => {
    const isKept = !replace && wouldLoseDefinition(course, term, definition);
    if (isKept) kept.push({ where, message: `The definition of “${term}” ${KEPT}` });
    const outcome = isKept ? 'unchanged' : saveTerm(course, term, definition);
    noteImported(course, term, definition);
    return outcome;
  };
  const outcomes = atomically(course.db, () => rows.map(store));
  const count = (wanted: string): number => outcomes.filter((outcome) => outcome === wanted).length;
  return { imported: rows.length, added: count('added'), updated: count('updated'), removed: 0, kept, problems };
}
