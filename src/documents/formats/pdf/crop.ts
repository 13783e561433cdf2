import { PDFiumLibrary, type PDFiumPage } from '@hyzyla/pdfium';
import { encode } from 'fast-png';
import { addAsset } from '../assets.ts';
import type { Assets } from '../format.ts';
import type { Box, PageLine } from './read-lines.ts';

/** Twice the page's own size, which is 144 dots an inch. */
export const SCALE = 2;
const LONGEST_SIDE = 4000;
/** In points. The labels of axes and nodes are text, and so no part of the drawing. */
const BORDER = { side: 54, top: 24, end: 14 };
const LABEL_REACH = 50;
/** Past this many pages with figures, the rest keep only a placeholder. */
const MOST_PAGES = 100;

interface Bitmap {
  width: number;
  height: number;
  /** Four bytes a pixel. */
  data: Uint8Array;
}

/** A label is set in under its figure. The next line of the paper, which may be an answer, starts further left. */
function withLabels(box: Box, lines: PageLine[]): Box {
  const below = lines
    .filter(({ text, y }) => text && y > box.bottom && y < box.bottom + LABEL_REACH)
    .toSorted((a, b) => a.y - b.y);
  const margin = Math.min(...lines.filter(({ text }) => text).map(({ x }) => x));
  const end = below.findIndex(({ x }) => x < Math.max(box.left - BORDER.end, margin + BORDER.side));
  const last = (end < 0 ? below : below.slice(0, end)).at(-1);
  return last ? { ...box, bottom: last.y + 4 - BORDER.end } : box;
}

function cropped({ width, height, data }: Bitmap, box: Box, scale: number): Uint8Array | null {
  const [left, top] = [box.left - BORDER.side, box.top - BORDER.top].map((edge) =>
    Math.max(0, Math.floor(edge * scale)),
  ) as [number, number];
  const across = Math.min(width, Math.ceil((box.right + BORDER.side) * scale)) - left;
  const down = Math.min(height, Math.ceil((box.bottom + BORDER.end) * scale)) - top;
  if (across <= 0 || down <= 0) return null;
  const pixels = new Uint8Array(4 * across * down);
  for (let row = 0; row < down; row++) {
    const start = 4 * ((top + row) * width + left);
    pixels.set(data.subarray(start, start + 4 * across), 4 * row * across);
  }
  return encode({ width: across, height: down, data: pixels });
}

async function drawn(page: PDFiumPage): Promise<Bitmap & { scale: number }> {
  const { originalWidth, originalHeight } = page.getOriginalSize();
  const scale = Math.min(SCALE, LONGEST_SIDE / Math.max(originalWidth, originalHeight));
  return { ...(await page.render({ scale, render: 'bitmap' })), scale };
}

/** A picture that is kept as a PDF, as PNG. */
export async function drawFirstPage(bytes: Uint8Array): Promise<Uint8Array> {
  const library = await PDFiumLibrary.init();
  try {
    const document = await library.loadDocument(bytes);
    const { width, height, data } = await drawn(document.getPage(0));
    document.destroy();
    return encode({ width, height, data });
  } finally {
    library.destroy();
  }
}

/** Gives each figure a picture of its part of the page, so that it can be shown, and sent to a model that can see. */
export async function cropFigures(bytes: Uint8Array, pages: PageLine[][], assets: Assets): Promise<void> {
  const library = await PDFiumLibrary.init();
  try {
    const document = await library.loadDocument(bytes);
    for (const lines of pages.filter((page) => page.some(({ box }) => box)).slice(0, MOST_PAGES)) {
      const { scale, ...bitmap } = await drawn(document.getPage(lines[0]!.page - 1));
      for (const line of lines) {
        const png = line.box && cropped(bitmap, withLabels(line.box, lines), scale);
        if (png) line.picture = addAsset(assets, png, 'image/png');
      }
    }
    document.destroy();
  } finally {
    library.destroy();
  }
}
