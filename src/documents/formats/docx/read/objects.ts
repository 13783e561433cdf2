import type { PhrasingContent } from 'mdast';
import type { Opaque } from '../../../questions/content.ts';
import { addAsset, mimeForName } from '../../assets.ts';
import { child, childElements, findAll, textOf, type XmlElement } from '../../xml.ts';
import { cropKey, isPictureFill } from '../crops.ts';
import { attribute, sourceOf } from '../markup.ts';
import { ommlToLatex } from '../maths/to-latex.ts';
import { type Context, count, report } from './context.ts';

/** Each is numbered, since a rewrite finds an opaque node again by its value. */
export function opaque(context: Context, element: XmlElement, role: Opaque['role'], kind: string, detail = ''): Opaque {
  const value = `[${kind} ${count(context, kind)}${detail && `: ${detail.replace(/\s+/g, ' ').trim()}`}]`;
  return { type: 'opaque', role, format: 'docx', value, source: sourceOf(context.document.xml, element) };
}

export function unreadable(context: Context, element: XmlElement, kind: string, advice: string, detail = ''): Opaque {
  const node = opaque(context, element, 'figure', kind, detail);
  report(context, `${node.value} is kept as it is, but cannot be read or shown to a model. ${advice}`);
  return node;
}

export const RETYPE_EQUATION = 'To have its question tested, type it again with Insert > Equation.';
const PASTE_AS_PICTURE = 'To have its question tested, paste it into the document as a PNG picture.';

export function readEquation(context: Context, equation: XmlElement): PhrasingContent | undefined {
  const value = ommlToLatex(equation);
  if (value === null) return unreadable(context, equation, 'Equation', RETYPE_EQUATION);
  return value ? { type: 'inlineMath', value } : undefined;
}

/** The words of each paragraph inside an element, without their formatting. */
function paragraphTexts(element: XmlElement | undefined): string[] {
  const runText = (inner: XmlElement): string =>
    inner.local === 't' ? textOf(inner) : `$${ommlToLatex(inner) ?? textOf(inner)}$`;
  return findAll(element, 'p')
    .map((paragraph) =>
      findAll(paragraph, ({ local }) => local === 't' || local === 'oMath')
        .map(runText)
        .join('')
        .trim(),
    )
    .filter(Boolean);
}

export function readNote(context: Context, reference: XmlElement): Opaque {
  const note = context.notes.get(`${reference.local} ${attribute(reference, 'id')}`);
  return opaque(context, reference, 'markup', 'Note', paragraphTexts(note).join(' '));
}

/** `AlternateContent` holds one thing in several markups. Word shows the first. */
export function preferred(element: XmlElement): XmlElement {
  return element.local === 'AlternateContent' ? (childElements(element)[0] ?? element) : element;
}

const SHAPES = /^(wps:wsp|pic:pic|v:(shape|rect|roundrect|oval|line|polyline|curve|arc|image))$/;
export const GRAPHICS = new Set(['drawing', 'pict', 'object', 'AlternateContent']);

function shapesIn(graphic: XmlElement): XmlElement[] {
  return findAll(preferred(graphic), ({ name }) => SHAPES.test(name));
}

/** The content of a graphic that is just one box of text. */
export function textBoxOf(graphic: XmlElement): XmlElement | undefined {
  const [shape, ...others] = shapesIn(graphic);
  return others.length === 0 ? findAll(shape, 'txbxContent')[0] : undefined;
}

/** Half a millimetre, in Word's units for drawings. */
const SPECK = 18_000;

/** A ruled line, an empty box to write in or a slip of the pen, which says nothing. */
export function isDecoration(graphic: XmlElement): boolean {
  const { cx, cy } = findAll(preferred(graphic), 'extent')[0]?.attributes ?? {};
  if (Math.max(Number(cx), Number(cy)) < SPECK && findAll(preferred(graphic), 'blip').length === 0) return true;
  const [shape, ...others] = shapesIn(graphic);
  if (!shape || others.length > 0 || graphic.local === 'object') return false;
  if (shape.attributes['o:hr'] === 't') return true;
  const outline = findAll(shape, 'prstGeom')[0]?.attributes.prst ?? shape.local;
  const hasContent = findAll(shape, ({ local }) => /^(t|blip|imagedata|(head|tail)End)$/.test(local)).length > 0;
  return /^(rect|line)$/.test(outline) && !hasContent;
}

export function readGraphic(context: Context, element: XmlElement): PhrasingContent {
  const graphic = preferred(element);
  const first = (name: string): XmlElement | undefined => findAll(graphic, name)[0];
  const shapes = shapesIn(element);
  const alt = first('docPr')?.attributes.descr ?? shapes[0]?.attributes.alt ?? '';
  const program = first('OLEObject')?.attributes.ProgID;
  if (program !== undefined) {
    const isEquation = /equation|math/i.test(program);
    return unreadable(
      context,
      element,
      isEquation ? 'Equation' : 'Object',
      isEquation ? RETYPE_EQUATION : PASTE_AS_PICTURE,
      alt,
    );
  }
  const picture = first('blip') ?? first('imagedata');
  if (!picture || shapes.length > 1) {
    const kind = child(first('graphicData'), 'chart') ? 'Chart' : 'Drawing';
    return unreadable(context, element, kind, PASTE_AS_PICTURE, alt || paragraphTexts(graphic).join(', '));
  }
  const link = context.relationships.get(picture.attributes['r:embed'] ?? picture.attributes['r:id'] ?? '');
  const bytes = link && !link.external ? context.entries.get(link.target) : undefined;
  if (!link || !bytes)
    return unreadable(context, element, 'Linked picture', `The picture is not in the file. ${PASTE_AS_PICTURE}`, alt);
  const [fill] = findAll(graphic, isPictureFill);
  const cropped = fill && context.cropped.get(cropKey(link.target, fill));
  return {
    type: 'image',
    url: addAsset(context.assets, cropped ?? bytes, cropped ? 'image/png' : mimeForName(link.target)),
    alt: alt.replace(/\s+/g, ' ').trim(),
  };
}
