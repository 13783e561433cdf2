import { extname } from 'node:path';
import type { SourceFile } from './format.ts';
import { checkFileSize } from './limits.ts';
import { openMarkdown } from './markdown/file.ts';
import { markdownFormat } from './markdown/index.ts';
import type { PaperFile } from './paper/block.ts';
import { namingFile } from './problems.ts';
import { textFormat } from './text/index.ts';
import { openText } from './text/plain.ts';
import { refuseUnreadable } from './unreadable.ts';

/** A PDF cannot be rewritten. */
export type Document = Omit<PaperFile, 'rewrite'> & Partial<Pick<PaperFile, 'rewrite'>>;

/** A Word, PDF, Markdown or text file as blocks; undefined for any other kind. */
export async function openDocument(file: SourceFile): Promise<Document | undefined> {
  checkFileSize(file.name, file.bytes.length);
  refuseUnreadable(file);
  const extension = extname(file.name).toLowerCase();
  if (extension === '.docx') return namingFile(file, async () => (await import('./docx/open.ts')).openDocx(file));
  if (extension === '.pdf') return (await import('./pdf/read.ts')).openPdf(file);
  if (markdownFormat.extensions.includes(extension)) return openMarkdown(file);
  return textFormat.extensions.includes(extension) ? openText(file) : undefined;
}
