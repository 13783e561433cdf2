import type { PhrasingContent, Text } from 'mdast';
import type { Opaque } from '../../questions/content.ts';
import { escapeXml } from '../xml.ts';
import { identityOf, type Originals } from './originals.ts';

/** How a question marks its blanks or variables in running text. */
export interface FieldSyntax {
  /** It must have the `g` flag. */
  pattern: RegExp;
  /** Undefined where the match is only text. */
  nodeFor(match: string): Opaque | undefined;
  /** A variable may stand inside maths, which protects it already. A blank may not. */
  inMaths?: boolean;
}

/** Inline maths that the file set on display, which becomes a block when it has a paragraph to itself. */
export const onDisplay = new WeakSet<PhrasingContent>();

const CLOSERS: Record<string, string> = { '\\(': '\\)', '\\[': '\\]', $$: '$$' };

/** The start and end of each `\(…\)`, `\[…\]` and `$$…$$`. As in an LMS, a single dollar is a price. */
export function mathsSpans(text: string): [number, number][] {
  const spans: [number, number][] = [];
  if (!/[\\$]/.test(text)) return spans;
  const unclosed = new Set<string>();
  const opener = /\\[([]|\$\$/g;
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    const close = unclosed.has(match[0]) ? -1 : text.indexOf(CLOSERS[match[0]]!, opener.lastIndex);
    if (close < 0) unclosed.add(match[0]);
    else {
      if (text.slice(opener.lastIndex, close).trim()) spans.push([match.index, close + 2]);
      opener.lastIndex = close + 2;
    }
  }
  return spans;
}

export function splitFields(text: string, fields: FieldSyntax | undefined): (string | Opaque)[] {
  if (!fields) return [text];
  const pieces: (string | Opaque)[] = [];
  let from = 0;
  for (const match of text.matchAll(fields.pattern)) {
    const node = fields.nodeFor(match[0]);
    if (!node) continue;
    pieces.push(text.slice(from, match.index), node);
    from = match.index + match[0].length;
  }
  return [...pieces, text.slice(from)].filter(Boolean);
}

/** Running text, in which a line feed is a line break, with its maths and fields found. */
export function textNodes(text: string, fields: FieldSyntax | undefined, originals?: Originals): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  const addProse = (prose: string): void => {
    for (const piece of splitFields(prose, fields)) {
      if (typeof piece !== 'string') nodes.push(piece);
      else if (piece && !piece.includes('\n')) nodes.push({ type: 'text', value: piece });
      else {
        piece.split('\n').forEach((value, index) => {
          if (index > 0) nodes.push({ type: 'break' });
          if (value) nodes.push({ type: 'text', value });
        });
      }
    }
  };
  let from = 0;
  for (const [start, end] of mathsSpans(text)) {
    const value = text
      .slice(start + 2, end - 2)
      .replaceAll('\u00a0', ' ')
      .trim();
    if (!fields?.inMaths && splitFields(value, fields).some((piece) => typeof piece !== 'string')) continue;
    addProse(text.slice(from, start));
    const node: PhrasingContent = { type: 'inlineMath', value };
    if (text[start + 1] !== '(') onDisplay.add(node);
    originals?.set(identityOf(node), escapeXml(text.slice(start, end)));
    nodes.push(node);
    from = end;
  }
  addProse(text.slice(from));
  return nodes;
}

/** As a browser shows a paragraph: one space between words, none at the ends of lines, and no empty lines around it. */
export function trimSpaces(nodes: PhrasingContent[]): PhrasingContent[] {
  let atSpace = true;
  let trailing: Text[] = [];
  const endLine = (): void => {
    for (const text of trailing.reverse()) if ((text.value = text.value.trimEnd())) break;
    trailing = [];
    atSpace = true;
  };
  const visit = (node: PhrasingContent): void => {
    if ('children' in node) node.children.forEach(visit);
    else if (node.type === 'break') endLine();
    else if (node.type === 'text') {
      if (atSpace && node.value.startsWith(' ')) node.value = node.value.slice(1);
      if (node.value) atSpace = node.value.endsWith(' ');
      trailing.push(node);
    } else [atSpace, trailing] = [false, []];
  };
  nodes.forEach(visit);
  endLine();
  const kept = withoutEmpty(nodes);
  const isContent = (node: PhrasingContent): boolean => node.type !== 'break';
  return kept.slice(Math.max(0, kept.findIndex(isContent)), kept.findLastIndex(isContent) + 1);
}

function withoutEmpty(nodes: PhrasingContent[]): PhrasingContent[] {
  const kept: PhrasingContent[] = [];
  for (const node of nodes) {
    if ('children' in node) node.children = withoutEmpty(node.children);
    if ('children' in node && node.children.every((inner) => inner.type === 'break')) kept.push(...node.children);
    else if (node.type !== 'text' || node.value) kept.push(node);
  }
  return kept;
}
