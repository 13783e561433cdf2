/** Word keeps the whole of a cropped picture, and what was cropped away may be the answer. */
import type { SourceFile } from '../format.ts';
import type { Crop } from '../pdf/crop-picture.ts';
import { child, findAll, tag, type XmlElement } from '../xml.ts';
import { unzip, type ZipEntries } from '../zip.ts';
import { rewritePart } from './markup.ts';
import {
  addParts,
  type NewPart,
  type Part,
  readPart,
  RELATIONSHIP_TYPES,
  relationshipsOf,
  writePart,
} from './package.ts';

/** What shows of each cropped picture, as PNG, by `cropKey`. */
export type CroppedPictures = Map<string, Uint8Array>;

export const HAS_CROP = /<a:srcRect [^>]*"[1-9]| crop(?:left|top|right|bottom)="[.\d]*[1-9]/;
const SIDES = ['left', 'top', 'right', 'bottom'] as const;

/** The element that names a picture's file: `blipFill`, or `imagedata` in a document from Word 2003. */
export function isPictureFill({ local }: XmlElement): boolean {
  return local === 'blipFill' || local === 'imagedata';
}

/** A side is a percentage, a count of 65,536ths ending in "f", or a bare number in the element's own unit. */
function shareOf(typed = '0', unit: number): number {
  return parseFloat(typed) / (typed.endsWith('%') ? 100 : typed.endsWith('f') ? 65_536 : unit) || 0;
}

function cropOf(fill: XmlElement): Crop {
  const shares = SIDES.map((side) => [
    side,
    fill.local === 'imagedata'
      ? shareOf(fill.attributes[`crop${side}`], 1)
      : shareOf(child(fill, 'srcRect')?.attributes[side[0]!], 100_000),
  ]);
  return Object.fromEntries(shares) as Crop;
}

/** `target` is the entry that holds the whole picture. */
export function cropKey(target: string, fill: XmlElement): string {
  return JSON.stringify([target, cropOf(fill)]);
}

function* croppedFills(entries: ZipEntries): Generator<{ part: Part; fills: { fill: XmlElement; target: string }[] }> {
  for (const [name, bytes] of entries) {
    if (!/^word\/[^/]+\.xml$/.test(name) || !HAS_CROP.test(Buffer.from(bytes).toString())) continue;
    const part = readPart(entries, name)!;
    const targets = new Map(relationshipsOf(entries, name).map(({ id, target }) => [id, target]));
    const fills = findAll(part.root, isPictureFill).flatMap((fill) => {
      const target = targets.get(child(fill, 'blip')?.attributes['r:embed'] ?? fill.attributes['r:id'] ?? '');
      return target && entries.has(target) && Object.values(cropOf(fill)).some((share) => share > 0)
        ? { fill, target }
        : [];
    });
    yield { part, fills };
  }
}

export async function drawCroppedPictures(file: SourceFile): Promise<CroppedPictures> {
  const entries = unzip(file);
  const pictures: CroppedPictures = new Map();
  for (const { fills } of croppedFills(entries))
    for (const { fill, target } of fills) {
      const key = cropKey(target, fill);
      const { cropPicture } = await import('../pdf/crop-picture.ts');
      const png = pictures.get(key) ?? (await cropPicture(entries.get(target)!, cropOf(fill)));
      if (png) pictures.set(key, png);
    }
  return pictures;
}

function fillXml({ name, local }: XmlElement, id: string): string {
  const namespace = { 'xmlns:r': RELATIONSHIP_TYPES };
  if (local === 'imagedata') return tag(name, { ...namespace, 'r:id': id });
  const drawingml = { 'xmlns:a': 'http://schemas.openxmlformats.org/drawingml/2006/main' };
  return tag(name, drawingml, tag('a:blip', { ...namespace, 'r:embed': id }), '<a:stretch><a:fillRect/></a:stretch>');
}

/** Points each cropped picture at a file of only what shows. The whole picture is left in the package, unused. */
export function applyCrops(entries: ZipEntries, pictures: CroppedPictures): void {
  let count = 0;
  for (const { part, fills } of croppedFills(entries)) {
    const added: NewPart[] = [];
    const replaced = new Map<XmlElement, string>();
    for (const { fill, target } of fills) {
      const bytes = pictures.get(cropKey(target, fill));
      if (!bytes) continue;
      while (entries.has(`word/media/cropped${++count}.png`));
      const relationship = { id: `rIdCropped${count}`, type: `${RELATIONSHIP_TYPES}/image` };
      added.push({ name: `word/media/cropped${count}.png`, contentType: 'image/png', relationship, bytes });
      replaced.set(fill, fillXml(fill, relationship.id));
    }
    writePart(
      entries,
      part.name,
      rewritePart(part, (element) => replaced.get(element)),
    );
    addParts(entries, part.name, added);
  }
}
