import { getDocumentProxy } from 'unpdf';
import { UserError } from '../../../platform/errors.ts';
import { log } from '../../../platform/storage/log.ts';
import type { Assets, Problem, Reading, SourceFile } from '../format.ts';
import type { GivenOutline } from '../../questions/roles.ts';
import type { PaperFile, Material } from '../paper/block.ts';
import { readPaper } from '../paper/read.ts';
import { blocksOf } from './read-blocks.ts';
import { type PageLine, pageLines } from './read-lines.ts';

const MAX_PAGES = 2000;
const USE_THE_ORIGINAL = 'Import the Word or LaTeX file that it was made from';

async function pagesOf({ name, bytes }: SourceFile): Promise<PageLine[][]> {
  try {
    // PDF.js takes over the buffer that it is given, and names its fonts only when asked.
    const document = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, fontExtraProperties: true });
    try {
      if (document.numPages > MAX_PAGES)
        throw new UserError(
          `${name} has more than ${MAX_PAGES.toLocaleString('en')} pages, which is the most that Thistle reads. Split it.`,
        );
      const pages: PageLine[][] = [];
      for (let number = 1; number <= document.numPages; number++) {
        const page = await document.getPage(number);
        pages.push(await pageLines(page));
        page.cleanup();
      }
      return pages;
    } finally {
      await document.loadingTask.destroy();
    }
  } catch (error) {
    if (error instanceof UserError) throw error;
    const locked = error instanceof Error && error.name === 'PasswordException';
    const advice = locked
      ? 'is locked with a password. Open it, save a copy without the password, and import that.'
      : `is damaged, or is not a PDF. ${USE_THE_ORIGINAL}.`;
    throw new UserError(`${name} ${advice}`, { cause: error });
  }
}

/** Refuses a scan, and lists the pages that are only a picture. */
function scannedPages(file: SourceFile, pages: PageLine[][]): Problem[] {
  // A scanner's stamp or a page number is no text layer.
  const hasText = (lines: PageLine[]): boolean =>
    lines.reduce((sum, { text }) => sum + text.length, 0) > (lines.some(({ text }) => !text) ? 30 : 0);
  if (!pages.some(hasText))
    throw new UserError(
      `${file.name} is a scan: it holds pictures of pages, and no text. ${USE_THE_ORIGINAL}, or run text recognition (OCR) on it first.`,
    );
  return pages.flatMap((lines, at): Problem[] =>
    !hasText(lines) && lines.length > 0
      ? [
          {
            where: `page ${at + 1}`,
            message: 'This page is a picture with no text, so nothing on it was read.',
          },
        ]
      : [],
  );
}

/** Slides that build up step by step have a page for each step. Only the last holds it all. */
function withoutSteps(pages: PageLine[][]): PageLine[][] {
  return pages.filter((lines, at) => {
    const next = Map.groupBy(pages[at + 1] ?? [], ({ y }) => Math.round(y));
    const body = lines.filter(({ text, depth }) => text && depth < 0.9);
    return (
      body.length === 0 ||
      !body.every(({ text, y }) => next.get(Math.round(y))?.some((line) => line.text.startsWith(text)))
    );
  });
}

export async function openPdfProse(file: SourceFile): Promise<Material> {
  const pages = await pagesOf(file);
  return { problems: scannedPages(file, pages), blocks: blocksOf(withoutSteps(pages)) };
}

export async function openPdf(file: SourceFile): Promise<Omit<PaperFile, 'rewrite'>> {
  const pages = await pagesOf(file);
  const scanned = scannedPages(file, pages);
  const message =
    'A PDF keeps the look of a page but not its structure. Check each question against it, above all formulas, tables and code.';
  const assets: Assets = new Map();
  if (pages.some((lines) => lines.some(({ box }) => box))) {
    const { cropFigures } = await import('./crop.ts');
    // Without its picture a figure keeps a placeholder, which sets its question aside.
    await cropFigures(file.bytes, pages, assets).catch((error: unknown) =>
      log('a PDF’s figures were not drawn', error),
    );
  }
  return { blocks: blocksOf(pages), assets, problems: [{ where: file.name, message }, ...scanned] };
}

export async function readPdf(file: SourceFile, outline?: GivenOutline): Promise<Reading> {
  return readPaper(await openPdf(file), file.name, outline);
}
