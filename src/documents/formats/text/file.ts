import type { Exam } from '../../questions/exam.ts';
import { decodeText, encodeLike } from '../encoding.ts';
import type { Edition, SourceFile, Written } from '../format.ts';
import type { PaperFile } from '../paper/block.ts';
import { layOut } from '../paper/layout.ts';
import type { Dialect } from './dialect.ts';
import { applyToText, printBlock } from './print.ts';
import { applyToCells, withQuestionTables } from './question-tables.ts';
import { scan } from './scan.ts';

const INDENT = '   ';

/** `forStudents` takes out what the blocks do not show, such as comments, and sets a title that they do not hold. */
export function openInDialect(
  file: SourceFile,
  dialect: Dialect,
  forStudents: (text: string, title?: string) => string = (text) => text,
): PaperFile {
  const text = decodeText(file.bytes);
  const scanned = scan(text, file.name, dialect);
  const blocks = withQuestionTables(text, scanned);
  return {
    blocks,
    assets: new Map(),
    problems: [],
    rewrite(edits, { edition, title }): Promise<Written> {
      const { text: filled, rest } = applyToCells(text, blocks, edits, dialect);
      const edited = applyToText(filled, filled === text ? scanned : scan(filled, file.name, dialect), rest, dialect);
      const final = edition === 'student' ? forStudents(edited, title) : edited;
      return Promise.resolve({ bytes: final === text ? file.bytes : encodeLike(final, file.bytes), problems: [] });
    },
  };
}

/** `maxLevel` is the deepest indentation that the dialect can take. */
export function writeInDialect(exam: Exam, edition: Edition, dialect: Dialect, maxLevel: number): Written {
  const { blocks, problems } = layOut(exam, edition);
  const text = blocks
    .map((block) => printBlock(block, INDENT.repeat(Math.min(block.level ?? 0, maxLevel)), dialect))
    .join('\n\n');
  return { bytes: new TextEncoder().encode(`${text}\n`), problems };
}
