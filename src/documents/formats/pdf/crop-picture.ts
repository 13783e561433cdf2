import { imageSize } from 'image-size';
import { drawFirstPage, SCALE } from './crop.ts';
import { pictureAsPdf } from './typeset/document.ts';

/** The share of a picture that is cut from each side. Less than 0 adds a margin. */
export type Crop = Record<'left' | 'top' | 'right' | 'bottom', number>;

/** In pixels: enough to print across a page at 300 dots an inch. */
const LONGEST_SIDE = 2000;

/**
 * What is left of a picture, as PNG; undefined for a kind that cannot be drawn, such as a Windows metafile.
 * It goes by way of a PDF, since the typesetter and the PDF renderer between them decode every usual kind.
 */
export async function cropPicture(
  bytes: Uint8Array,
  { left, top, right, bottom }: Crop,
): Promise<Uint8Array | undefined> {
  try {
    const { orientation = 1, ...stored } = imageSize(bytes);
    // A photograph may be stored on its side.
    const [across, down] = orientation > 4 ? [stored.height, stored.width] : [stored.width, stored.height];
    const [keptAcross, keptDown] = [across * (1 - left - right), down * (1 - top - bottom)];
    if (!(keptAcross >= 1 && keptDown >= 1)) return undefined;
    const points = (pixels: number): string =>
      `${((pixels / SCALE) * Math.min(1, LONGEST_SIDE / Math.max(keptAcross, keptDown))).toFixed(2)}pt`;
    const layout = (path: string): string =>
      `#set page(width: ${points(keptAcross)}, height: ${points(keptDown)}, margin: 0pt)
       #place(dx: ${points(-left * across)}, dy: ${points(-top * down)}, box(width: ${points(across)}, height: ${points(down)}, image(${path}, width: 100%, height: 100%, fit: "stretch")))`;
    return await drawFirstPage(pictureAsPdf(bytes, layout));
  } catch {
    return undefined;
  }
}
