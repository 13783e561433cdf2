import type { Nodes, PhrasingContent } from 'mdast';
import type { XmlElement } from '../xml.ts';
import { EMPHASES, type Emphasis, type RunLook } from './read/styles.ts';

/** Stands in the text for a picture, an equation or an opaque node. */
export const OBJECT = '\ufffc';

/** A stretch of text with one look, or one object. Word's runs are flat in this way, where content is nested. */
export interface Piece {
  /** A line break is "\n". */
  text: string;
  node?: Nodes;
  emphases: Emphasis[];
  url?: string;
}

/** A field's code and its `begin`, `separate` and `end` marks, which stand or fall together. */
export interface Field {
  code: string;
  runs: XmlElement[];
  hasResult: boolean;
}

/** A piece read from the file. One with no `element` is implied by the layout or computed by a field. */
export interface Atom extends Piece {
  element?: XmlElement;
  /** Absent for an equation, which stands between runs. */
  run?: XmlElement;
  look?: RunLook;
  field?: Field;
  /** It is highlighted in the file, and was given `strong` to show that. */
  boldForHighlight?: boolean;
}

export function implied(text: string): Atom {
  return { text, emphases: [] };
}

export function plainText(pieces: Piece[]): string {
  return pieces.map((piece) => piece.text).join('');
}

/** The same for nodes that are the same object, whether a formula is displayed or in the line. */
export function objectKey(node: Nodes): string {
  if (node.type === 'image') return `image ${node.url}`;
  if (node.type === 'math' || node.type === 'inlineMath') return `maths ${node.value}`;
  return node.type === 'opaque' ? `opaque ${node.value}` : JSON.stringify(node);
}

export function toPieces(node: Nodes, emphases: Emphasis[] = [], url?: string): Piece[] {
  const adding = (name: Emphasis): Emphasis[] => EMPHASES.filter((known) => known === name || emphases.includes(known));
  switch (node.type) {
    case 'image':
    case 'math':
    case 'inlineMath':
    case 'opaque':
      return [{ text: OBJECT, node, emphases }];
    case 'break':
      return [{ text: '\n', emphases }];
    case 'code':
    case 'inlineCode':
      return [{ text: node.value, emphases: adding('code'), url }];
    default: {
      if ('value' in node) return [{ text: node.value.replaceAll('\n', ' '), emphases, url }];
      const own = EMPHASES.find((name) => name === node.type);
      const link = node.type === 'link' ? node.url : url;
      return 'children' in node
        ? node.children.flatMap((inner) => toPieces(inner, own ? adding(own) : emphases, link))
        : [];
    }
  }
}

/** Groups consecutive items that have the same key. */
export function stretches<T>(items: T[], keyOf: (item: T) => unknown): [T, ...T[]][] {
  const groups: [T, ...T[]][] = [];
  let previous: unknown;
  for (const item of items) {
    const key = keyOf(item);
    if (groups.length > 0 && key === previous) groups.at(-1)!.push(item);
    else groups.push([item]);
    previous = key;
  }
  return groups;
}

export function toPhrasing(pieces: Piece[]): PhrasingContent[] {
  return stretches(pieces, (piece) => piece.url).flatMap((group): PhrasingContent[] => {
    const [{ url }] = group;
    return url ? [{ type: 'link', url, children: nested(group, 0) }] : nested(group, 0);
  });
}

function nested(pieces: Piece[], depth: number): PhrasingContent[] {
  const type = EMPHASES[depth]!;
  if (type === 'code') return leaves(pieces);
  return stretches(pieces, (piece) => piece.emphases.includes(type) && piece.text !== '\n').flatMap((group) => {
    const children = nested(group, depth + 1);
    // Bold that covers only a space or a picture cannot be seen, but an underlined space is a blank to fill in.
    const shows = /[^\s\ufffc]/.test(plainText(group)) || (type === 'underline' && plainText(group).length > 2);
    return group[0].emphases.includes(type) && shows ? [{ type, children } as PhrasingContent] : children;
  });
}

function leaves(pieces: Piece[]): PhrasingContent[] {
  const kindOf = (piece: Piece): unknown =>
    piece.node || piece.text === '\n' ? piece : piece.emphases.includes('code');
  return stretches(pieces, kindOf).map((group): PhrasingContent => {
    const [{ node, emphases }] = group;
    const value = plainText(group);
    if (node) return node as PhrasingContent;
    if (value === '\n') return { type: 'break' };
    return { type: emphases.includes('code') && value.trim() ? 'inlineCode' : 'text', value };
  });
}
