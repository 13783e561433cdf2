import { extname } from 'node:path';
import { UserError } from '../../platform/errors.ts';
import { questionsOf } from '../questions/exam.ts';
import type { GivenOutline } from '../questions/roles.ts';
import { aikenFormat } from './aiken/index.ts';
import { blackboardFormat } from './blackboard/index.ts';
import { withCommonChecks } from './common-checks.ts';
import { csvFormat } from './csv/index.ts';
import { docxFormat } from './docx/index.ts';
import type { Doubt, Format, Reading, SourceFile } from './format.ts';
import { giftFormat } from './gift/index.ts';
import { jsonFormat } from './json/index.ts';
import { latexFormat } from './latex/index.ts';
import { checkFileSize, checkQuestionCount } from './limits.ts';
import { markdownFormat } from './markdown/index.ts';
import { moodleFormat } from './moodle/index.ts';
import { notebookFormat } from './notebook/index.ts';
import { pdfFormat } from './pdf/index.ts';
import { namingFile } from './problems.ts';
import { qti12Format } from './qti12/index.ts';
import { qti21Format } from './qti21/index.ts';
import { textFormat } from './text/index.ts';
import { text2qtiFormat } from './text2qti/index.ts';
import { refuseUnreadable } from './unreadable.ts';
import { xlsxFormat } from './xlsx/index.ts';

/** Where formats share an extension, the first is the one written under it. */
export const FORMATS: Format[] = [
  docxFormat,
  markdownFormat,
  textFormat,
  csvFormat,
  xlsxFormat,
  jsonFormat,
  latexFormat,
  notebookFormat,
  pdfFormat,
  moodleFormat,
  giftFormat,
  aikenFormat,
  text2qtiFormat,
  qti12Format,
  qti21Format,
  blackboardFormat,
].map(withCommonChecks);

export function formatById(id: string): Format {
  const format = FORMATS.find((candidate) => candidate.id === id.toLowerCase());
  if (format) return format;
  throw new UserError(`There is no format called “${id}”. Choose from ${FORMATS.map((each) => each.id).join(', ')}.`);
}

function formatsWithExtension(fileName: string): Format[] {
  return FORMATS.filter((format) => format.extensions.includes(extname(fileName).toLowerCase()));
}

function extensionList(): string {
  return [...new Set(FORMATS.map((format) => format.extensions[0]))].join(', ');
}

/** The format that a file of this name is written in. */
export function formatForName(fileName: string): Format {
  const candidates = formatsWithExtension(fileName);
  const extension = extname(fileName).toLowerCase();
  const format = candidates.find((each) => each.extensions[0] === extension) ?? candidates[0];
  const write = format?.writers?.[extension];
  if (format && write) {
    // A patch would give the source's kind of file, whatever this one is called.
    const { patch: _, ...afresh } = format;
    return withCommonChecks({ ...afresh, write });
  }
  if (format) return format;
  throw new UserError(
    `Thistle cannot tell which format to write from the name ${fileName}. End it in ${extensionList()}.`,
  );
}

/**
 * Among the formats with the file's extension: one that recognises it, or else one that takes anything. Failing
 * that, the file may be misnamed, so any format that recognises it.
 */
function detectFormat(file: SourceFile): Format {
  const candidates = formatsWithExtension(file.name);
  const recognises = (format: Format): boolean => format.recognises?.(file) ?? false;
  const format =
    candidates.find(recognises) ??
    candidates.find((candidate) => !candidate.recognises) ??
    FORMATS.find((other) => !candidates.includes(other) && recognises(other)) ??
    candidates[0];
  if (format) return format;
  throw new UserError(`Thistle cannot tell what kind of file ${file.name} is. It reads ${extensionList()}.`);
}

export type CheckedReading = Reading & { format: Format; doubts: Doubt[]; trusted: boolean };

export async function readExam(file: SourceFile, outline?: GivenOutline): Promise<CheckedReading> {
  checkFileSize(file.name, file.bytes.length);
  refuseUnreadable(file);
  const format = detectFormat(file);
  const reading = await namingFile(file, () => format.read(file, outline));
  checkQuestionCount(file.name, questionsOf(reading.exam).length);
  // A bank states its own outline, so the only doubt is over what did not become a question.
  const doubts = reading.doubts ?? reading.problems.filter(({ questionId }) => !questionId);
  return { ...reading, format, doubts, trusted: doubts.length === 0 };
}
