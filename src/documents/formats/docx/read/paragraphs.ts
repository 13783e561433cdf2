import type { Heading, RootContent } from 'mdast';
import type { Block } from '../../paper/block.ts';
import { child, childElements, findAll, type XmlElement } from '../../xml.ts';
import { type Atom, plainText, toPhrasing } from '../atoms.ts';
import { attribute, switchAt, valueAt } from '../markup.ts';
import { type Context, whereNow } from './context.ts';
import type { ListPosition } from './numbering.ts';
import { readRuns } from './runs.ts';
import { headingLevel, inherited, isColourful, paragraphLayers } from './styles.ts';

/** Names the hidden bookmark on a paragraph or a table that only looks like a question, an option or a key. */
export const LITERAL_BOOKMARK = '_Literal';
const TAB_WIDTH = 720;

export interface Paragraph {
  kind: 'paragraph';
  element: XmlElement;
  atoms: Atom[];
  /** Whether text boxes hang on it; their paragraphs follow it. */
  holdsBoxes: boolean;
  style: string;
  heading?: number;
  list?: ListPosition;
  /** The list's label, or one that stands in a table cell of its own. */
  number?: string;

  /** In twentieths of a point: where its first line starts, and where the others do. */
  indent: { first: number; rest: number };
  shaded: boolean;
  literal: boolean;
  /** The colour that the paper gives its options, which a key takes when it stops standing out. */
  optionColour?: string;
  /** The row and cell, in a table that only lays questions out. */
  row?: XmlElement;
  cell?: XmlElement;
  where: string;
}

export function isShaded(properties: XmlElement | undefined): boolean {
  return isColourful(attribute(child(properties, 'shd'), 'fill'));
}

/** A paragraph whose end was deleted with tracking on runs on into the next. */
export function runsOn(element: XmlElement): boolean {
  const mark = child(element, 'pPr', 'rPr');
  return Boolean(child(mark, 'del') ?? child(mark, 'moveFrom'));
}

export function readParagraph(context: Context, element: XmlElement): { paragraph: Paragraph; boxes: XmlElement[] } {
  context.paragraphCount++;
  const { atoms, boxes } = readRuns(context, element);
  const isHidden = switchAt(element, 'pPr', 'rPr', 'vanish') && atoms.every((atom) => atom.look?.hidden);
  const list = runsOn(element) || isHidden ? undefined : context.numberOf(element);
  const paragraph: Paragraph = {
    kind: 'paragraph',
    element,
    atoms,
    holdsBoxes: boxes.length > 0,
    style: context.styles.nameOf(valueAt(element, 'pPr', 'pStyle')),
    heading: headingLevel(element, context.styles),
    list,
    number: list?.label || undefined,
    indent: indentOf(context, element, list),
    shaded: isShaded(child(element, 'pPr')),
    literal: childElements(element, 'bookmarkStart').some((mark) =>
      attribute(mark, 'name')?.startsWith(LITERAL_BOOKMARK),
    ),
    where: whereNow(context),
  };
  return { paragraph, boxes };
}

function indentOf(context: Context, element: XmlElement, list: ListPosition | undefined): Paragraph['indent'] {
  const layers = paragraphLayers(element, context.styles);
  if (list?.properties) layers.splice(child(element, 'pPr') ? 1 : 0, 0, list.properties);
  const measure = (...names: string[]): number =>
    Number(inherited(layers, (layer) => names.map((name) => attribute(child(layer, 'ind'), name)).find(Boolean))) || 0;
  const rest = measure('left', 'start');
  return { first: rest - measure('hanging'), rest };
}

function visibleLength(atoms: Atom[]): number {
  return plainText(atoms).replace(/\s/g, '').length;
}

export function isBlank({ atoms, number }: Paragraph): boolean {
  return !number && !plainText(atoms).trim();
}

/** Whether a paragraph may hold several options, of which its formatting could mark just one. */
function holdsSeveral(atoms: Atom[]): boolean {
  const text = plainText(atoms).trim();
  return text.includes('\n') || /\s\(?[b-e][.)]\s|\btrue\W+(or\W+)?false\b/i.test(text);
}

function isMarked({ atoms, element, number, shaded, style }: Paragraph): boolean {
  const coloured = atoms.filter((atom) => atom.look?.highlight);
  if (shaded || /\bcorrect/.test(style)) return true;
  // An automatic letter is highlighted through the paragraph's mark.
  if (number && switchAt(element, 'pPr', 'rPr', 'highlight')) return true;
  if (holdsSeveral(atoms)) return false;
  return (
    visibleLength(coloured) * 2 > visibleLength(atoms) ||
    visibleLength(coloured.filter((atom) => atom.look?.highlight === 'pen')) > 0
  );
}

/** `Block.marked` covers a whole paragraph. Where one holds several options, bold shows which is highlighted. */
export function withHighlightAsBold(atoms: Atom[]): Atom[] {
  if (!holdsSeveral(atoms) || atoms.every((atom) => atom.look?.highlight || !atom.text.trim())) return atoms;
  return atoms.map((atom) =>
    atom.look?.highlight
      ? { ...atom, emphases: [...new Set(['strong' as const, ...atom.emphases])], boldForHighlight: true }
      : atom,
  );
}

function nodeOf({ atoms, element, heading, number }: Paragraph): RootContent {
  const shown = atoms.filter((atom) => atom.text.trim());
  const only = shown.length === 1 ? shown[0]!.node : undefined;
  if (only?.type === 'inlineMath' && !number && findAll(element, 'oMathPara').length > 0) {
    return { type: 'math', value: only.value };
  }
  const children = toPhrasing(trimmed(atoms));
  return heading
    ? { type: 'heading', depth: Math.min(heading, 6) as Heading['depth'], children }
    : { type: 'paragraph', children };
}

export function trimmed(atoms: Atom[]): Atom[] {
  const shows = (atom: Atom): boolean => atom.text.trim() !== '';
  const kept = atoms.slice(Math.max(atoms.findIndex(shows), 0), atoms.findLastIndex(shows) + 1);
  return kept.map((atom, index) => {
    const text = index === 0 ? atom.text.trimStart() : atom.text;
    return { ...atom, text: index === kept.length - 1 ? text.trimEnd() : text };
  });
}

export function paragraphBlock(paragraph: Paragraph): Block {
  const { atoms, literal, number, indent, list, where } = paragraph;
  const lead = /^[\t ]*/.exec(plainText(atoms))![0].replaceAll('\t', ' '.repeat(8)).length;
  return {
    node: nodeOf(paragraph),
    level: Math.max(indent.first, 0) + (lead > 1 ? (lead * TAB_WIDTH) / 8 : 0) + (list?.depth ?? 0),
    where,
    ...(number && { number }),
    ...(isMarked(paragraph) && { marked: true }),
    ...(literal && { literal }),
  };
}
