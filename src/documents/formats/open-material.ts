import { extname } from 'node:path';
import type { SourceFile } from './format.ts';
import { checkFileSize } from './limits.ts';
import { markdownFormat } from './markdown/index.ts';
import type { Material } from './paper/block.ts';
import { namingFile } from './problems.ts';
import { textFormat } from './text/index.ts';
import { refuseUnreadable } from './unreadable.ts';

async function open(file: SourceFile): Promise<Material | undefined> {
  const extension = extname(file.name).toLowerCase();
  if (extension === '.docx') return (await import('./docx/open.ts')).openDocxProse(file);
  if (extension === '.pptx') return (await import('./pptx/open.ts')).openPptx(file);
  if (extension === '.pdf') return (await import('./pdf/read.ts')).openPdfProse(file);
  if (extension === '.tex') return (await import('./latex/prose.ts')).openLatexProse(file);
  if (markdownFormat.extensions.includes(extension))
    return (await import('./markdown/prose.ts')).openMarkdownProse(file);
  return textFormat.extensions.includes(extension) ? (await import('./text/plain.ts')).openText(file) : undefined;
}

/** Notes or slides as the blocks that students see; undefined for a file of any other kind. */
export async function openMaterial(file: SourceFile): Promise<Material | undefined> {
  checkFileSize(file.name, file.bytes.length);
  refuseUnreadable(file);
  return namingFile(file, () => open(file));
}
