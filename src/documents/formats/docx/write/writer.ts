import { randomUUID } from 'node:crypto';
import { imageSize } from 'image-size';
import type { Image, Nodes } from 'mdast';
import { assetAt, extensionForMime } from '../../assets.ts';
import type { Asset, Assets, Problem } from '../../format.ts';
import { escapeXml, tag } from '../../xml.ts';
import { objectKey, type Piece, stretches } from '../atoms.ts';
import { latexToOmml } from '../maths/to-omml.ts';
import { type NewPart, RELATIONSHIP_TYPES } from '../package.ts';
import { safeAddress } from '../read/fields.ts';
import { LITERAL_BOOKMARK } from '../read/paragraphs.ts';
import { type Properties, propertiesXml, restyled } from './properties.ts';

/** What writing content needs, and what it leaves to be added to the package. */
export interface Writer {
  assets: Assets;
  /** The XML that the source file has for a picture, an equation or an opaque node, by `objectKey`. */
  originals: Map<string, string>;
  /** By the picture's address. */
  media: Map<string, NewPart>;
  problems: Problem[];
  where: string;
  /** The last id given to a drawing, a bookmark or a revision. */
  lastId: number;
  /** Marks new runs as inserted, when changes are tracked. */
  inserted(runs: string): string;
}

export function newWriter(assets: Assets, lastId = 0): Writer {
  return { assets, originals: new Map(), media: new Map(), problems: [], where: '', lastId, inserted: (runs) => runs };
}

export function textXml(text: string, name = 'w:t'): string {
  const special: Record<string, string> = { '\t': '<w:tab/>', '\n': '<w:br/>' };
  return text
    .split(/([\t\n])/)
    .map((part) =>
      /^[\t\n]$/.test(part) ? special[part] : part && `<${name} xml:space="preserve">${escapeXml(part)}</${name}>`,
    )
    .join('');
}

export function runXml(content: string, properties: Properties = {}): string {
  return `<w:r>${propertiesXml('rPr', properties)}${content}</w:r>`;
}

export function fieldXml(code: string, result: string): string {
  const mark = (type: string): string => runXml(`<w:fldChar w:fldCharType="${type}"/>`);
  return mark('begin') + runXml(textXml(` ${code} `, 'w:instrText')) + mark('separate') + result + mark('end');
}

export function literalMark(writer: Writer): string {
  const id = ++writer.lastId;
  return `<w:bookmarkStart w:id="${id}" w:name="${LITERAL_BOOKMARK}${id}"/><w:bookmarkEnd w:id="${id}"/>`;
}

const LINK: Properties = { color: '<w:color w:val="1F4E8C"/>', u: '<w:u w:val="single"/>' };

/** `propertiesFor` gives the formatting of each piece; without it, a piece has its emphases and nothing more. */
export function piecesXml(
  writer: Writer,
  pieces: Piece[],
  propertiesFor = (piece: Piece): Properties => restyled({}, [], piece.emphases),
): string {
  const written = stretches(pieces, (piece) => safeAddress(piece.url)).map((linked) => {
    const address = safeAddress(linked[0].url);
    const runs = stretches(linked, (piece) => (piece.node ? piece : piece.emphases.join())).map((same) => {
      const [first] = same;
      const properties = { ...propertiesFor(first), ...(address && LINK) };
      if (first.node) return objectXml(writer, first.node, properties);
      const text = textXml(same.map((piece) => piece.text).join(''));
      return text && runXml(text, properties);
    });
    return address
      ? fieldXml(`HYPERLINK "${address.replace(/["\s]/g, encodeURIComponent)}"`, runs.join(''))
      : runs.join('');
  });
  return writer.inserted(written.join(''));
}

function objectXml(writer: Writer, node: Nodes, properties: Properties): string {
  const asText = (text: string, message?: string): string => {
    if (message) writer.problems.push({ where: writer.where, message });
    return runXml(textXml(text), properties);
  };
  // Word requires each drawing to have its own id, even a copy of another.
  const original = writer.originals
    .get(objectKey(node))
    ?.replace(/(?<=<wp:docPr [^>]{0,200}?\bid=")\d+/g, () => `${++writer.lastId}`);
  if (node.type === 'math' || node.type === 'inlineMath') {
    const equation = original ?? latexToOmml(node.value, node.type === 'math');
    if (equation) return node.type === 'math' ? tag('m:oMathPara', {}, equation) : equation;
    return asText(
      `$${node.value}$`,
      `The formula ${node.value} could not be made into a Word equation, so it is written as LaTeX.`,
    );
  }
  if (original) return original;
  if (node.type === 'image') {
    const asset = assetAt(writer.assets, node.url);
    if (asset) return runXml(pictureXml(writer, node, asset));
    return asText(
      node.alt ? `[Picture: ${node.alt}]` : '[Picture]',
      'A picture is not stored with the exam, so its place is marked in the text.',
    );
  }
  if (node.type !== 'opaque') return '';
  const lost = `${node.value} cannot be carried into a new Word document, so its place is marked in the text. Copy it in from the original.`;
  return asText(node.value, node.role === 'figure' ? lost : undefined);
}

const EMU_PER_PIXEL = 9525;
/** Fits an indented line of an A4 or Letter page. */
const LARGEST = { width: 520, height: 480 };

function extentOf({ bytes }: Asset): { cx: number; cy: number } {
  let size = { width: 400, height: 300 };
  try {
    size = imageSize(bytes);
  } catch {
    // Windows metafiles have no size in pixels.
  }
  const scale = Math.min(1, LARGEST.width / size.width, LARGEST.height / size.height) * EMU_PER_PIXEL;
  return { cx: Math.round(size.width * scale), cy: Math.round(size.height * scale) };
}

function pictureXml(writer: Writer, { url, alt }: Image, asset: Asset): string {
  if (!writer.media.has(url)) {
    const key = randomUUID().slice(0, 13).replace('-', '');
    const relationship = { id: `rId${key}`, type: `${RELATIONSHIP_TYPES}/image` };
    writer.media.set(url, {
      name: `word/media/${key}${extensionForMime(asset.mime)}`,
      contentType: asset.mime,
      relationship,
      bytes: asset.bytes,
    });
  }
  const drawingml = 'http://schemas.openxmlformats.org/drawingml/2006';
  const [id, extent] = [++writer.lastId, extentOf(asset)];
  const blip = tag('a:blip', { 'xmlns:r': RELATIONSHIP_TYPES, 'r:embed': writer.media.get(url)!.relationship.id });
  const picture = `<pic:pic xmlns:pic="${drawingml}/picture"><pic:nvPicPr><pic:cNvPr id="0" name="Picture"/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill>${blip}<a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/>${tag('a:ext', extent)}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic>`;
  const graphic = `<a:graphic xmlns:a="${drawingml}/main"><a:graphicData uri="${drawingml}/picture">${picture}</a:graphicData></a:graphic>`;
  const label = tag('wp:docPr', { id, name: `Picture ${id}`, descr: alt || undefined });
  return `<w:drawing><wp:inline xmlns:wp="${drawingml}/wordprocessingDrawing">${tag('wp:extent', extent)}${label}${graphic}</wp:inline></w:drawing>`;
}
