import type { Literal, Nodes, Parent, PhrasingContent, Root } from 'mdast';
// Adds the `math` and `inlineMath` nodes, which hold LaTeX, to the tree's type.
import type {} from 'mdast-util-math';

/** Everything a question, option or model answer is made of. */
export type Content = Root;

/**
 * Something that must survive untouched although Thistle cannot work with it: a cloze field, a `{x}` variable, an
 * embedded object. `value` is what a reader (and the model) is shown; `source` is what `format` writes back.
 */
export interface Opaque extends Literal {
  type: 'opaque';
  role: 'field' | 'figure' | 'markup';
  format: string;
  source: string;
}

export interface Styled<Type extends string> extends Parent {
  type: Type;
  children: PhrasingContent[];
}

interface InlineExtensions {
  opaque: Opaque;
  superscript: Styled<'superscript'>;
  subscript: Styled<'subscript'>;
  underline: Styled<'underline'>;
}

declare module 'mdast' {
  interface PhrasingContentMap extends InlineExtensions {}
  interface RootContentMap extends InlineExtensions {}
  interface TableCellData {
    /** Cells that a span covers are left out, as in HTML. */
    colSpan?: number;
    rowSpan?: number;
  }
}

/** An image whose `url` starts with this names one of the exam's assets. No other address is ever fetched. */
export const ASSET_SCHEME = 'asset:';

export function emptyContent(): Content {
  return { type: 'root', children: [] };
}

/** Text taken literally: blank lines separate paragraphs, and nothing is markup. */
export function plainContent(text: string): Content {
  const paragraphs = text.split(/\n\s*\n/).map((paragraph) => paragraph.trim());
  return {
    type: 'root',
    children: paragraphs.filter(Boolean).map((value) => ({ type: 'paragraph', children: [{ type: 'text', value }] })),
  };
}

export function* descendants(node: Nodes): Generator<Nodes> {
  yield node;
  if ('children' in node) for (const child of node.children) yield* descendants(child);
}

export const isFigure = (node: Nodes): boolean =>
  node.type === 'image' || (node.type === 'opaque' && node.role === 'figure');

export function hasFigure(content: Content): boolean {
  return [...descendants(content)].some(isFigure);
}
