import type { BlockContent, ListItem, Nodes, PhrasingContent, TableCell, TableRow } from 'mdast';
import type { Content } from '../../questions/content.ts';
import { optionLetter } from '../../questions/exam.ts';
import { childElements, findAll, outerSource, parseHtml, type XmlElement, type XmlNode } from '../xml.ts';
import type { HtmlContext } from './context.ts';
import { embeddedNode, isEmbedded } from './embedded.ts';
import { identityOf } from './originals.ts';
import { onDisplay, splitFields, textNodes, trimSpaces } from './text.ts';

type Scope = HtmlContext & { source: string };
type Style = 'strong' | 'emphasis' | 'underline' | 'delete' | 'superscript' | 'subscript';

const BLOCKS = new Set(
  'p div section article header footer center address figure figcaption fieldset h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table tr td th pre blockquote hr'.split(
    ' ',
  ),
);
const KEPT_WHOLE = /^(p|h\d|table|pre|[uo]l)$/;
const UNSEEN = new Set(['style', 'head', 'title', 'xml', 'template']);
const CODE = new Set(['code', 'tt', 'kbd', 'samp']);
const STYLES: [Style, tags: string[], css: RegExp][] = [
  ['strong', ['b', 'strong'], /font-weight:\s*(bold|[6-9]00)/],
  ['emphasis', ['i', 'em', 'cite', 'var'], /font-style:\s*italic/],
  ['underline', ['u', 'ins'], /underline/],
  ['delete', ['s', 'del', 'strike'], /line-through|txt-strike/],
  ['superscript', ['sup'], /vertical-align:\s*super/],
  ['subscript', ['sub'], /vertical-align:\s*sub/],
];

export function readHtml(html: string, context: HtmlContext): Content {
  return readMarkup(/[<&]/.test(html) ? parseHtml(html) : [html], html, context);
}

/** For XHTML that is already parsed. `source` is the text that the nodes' offsets refer to. */
export function readMarkup(nodes: XmlNode[], source: string, context: HtmlContext): Content {
  return { type: 'root', children: blocks(nodes, { ...context, source }) };
}

function isUnseen({ local, attributes }: XmlElement): boolean {
  // Canvas follows each equation with a hidden copy for screen readers.
  return (
    UNSEEN.has(local) ||
    /hidden-readable/.test(attributes.class ?? '') ||
    /display:\s*none/.test(attributes.style ?? '')
  );
}

function holdsBlock(node: XmlNode): boolean {
  return typeof node !== 'string' && !isEmbedded(node) && (BLOCKS.has(node.local) || node.children.some(holdsBlock));
}

function remember<Node extends Nodes>(node: Node, element: XmlElement, scope: Scope): Node {
  scope.originals?.set(identityOf(node), outerSource(scope.source, element));
  return node;
}

function blocks(nodes: XmlNode[], scope: Scope): BlockContent[] {
  const found: BlockContent[] = [];
  let run: XmlNode[] = [];
  for (const node of nodes) {
    if (typeof node === 'string' || !holdsBlock(node)) run.push(node);
    else if (!isUnseen(node)) {
      found.push(...paragraph(run, scope));
      run = [];
      const made = block(node, scope);
      if (made.length === 1 && KEPT_WHOLE.test(node.local) && node.end > node.innerEnd) remember(made[0]!, node, scope);
      for (const each of made) found.push(each);
    }
  }
  found.push(...paragraph(run, scope));
  return found;
}

function paragraph(nodes: XmlNode[], scope: Scope): BlockContent[] {
  if (nodes.length === 0) return [];
  const children = trimSpaces(phrasing(nodes, scope));
  const [first] = children;
  if (!first) return [];
  if (children.length === 1 && first.type === 'inlineMath' && onDisplay.has(first)) {
    return [{ type: 'math', value: first.value }];
  }
  return [{ type: 'paragraph', children }];
}

function block(element: XmlElement, scope: Scope): BlockContent[] {
  switch (element.local) {
    case 'pre':
      return preformatted(element, scope);
    case 'table':
      return table(element, scope);
    case 'ul':
    case 'ol':
      return list(element, scope);
    case 'blockquote': {
      const children = blocks(element.children, scope);
      return children.length > 0 ? [{ type: 'blockquote', children }] : [];
    }
    default:
      return blocks(element.children, scope);
  }
}

function literalText(node: XmlNode): string {
  if (typeof node === 'string') return node.replaceAll('\u00a0', ' ');
  const inner = node.children.map(literalText).join('');
  return node.local === 'br' || node.local === 'div' || node.local === 'p' ? `${inner}\n` : inner;
}

function codeSpans(text: string, scope: Scope): PhrasingContent[] {
  const pieces = splitFields(text, scope.fields).filter(Boolean);
  return pieces.map((piece) => (typeof piece === 'string' ? { type: 'inlineCode', value: piece } : piece));
}

/** A code block cannot hold a blank, so a listing with blanks becomes lines of inline code. */
function preformatted(element: XmlElement, scope: Scope): BlockContent[] {
  const pictures = paragraph(findAll(element, isEmbedded), scope);
  const value = literalText(element).replace(/^\n/, '').trimEnd();
  if (!value) return pictures;
  if (codeSpans(value, scope).some((node) => node.type === 'opaque')) {
    const lines = value
      .split('\n')
      .flatMap((line): PhrasingContent[] => [{ type: 'break' }, ...codeSpans(line, scope)]);
    return [{ type: 'paragraph', children: lines.slice(1) }, ...pictures];
  }
  const classes = [element, ...childElements(element)].map(({ attributes }) => attributes.class).join(' ');
  const lang = /\blang(?:uage)?-([\w+#-]+)/.exec(classes)?.[1];
  return [{ type: 'code', ...(lang && { lang }), value }, ...pictures];
}

const ROMAN = ['', 'i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix'];

/** Options often cite a list ("i and iii only"), so letters and numerals, which a list node lacks, become text. */
function listMarker({ attributes }: XmlElement): ((position: number) => string) | undefined {
  const [, letterCase, kind] = /(lower|upper)-(alpha|latin|roman)/.exec(attributes.style ?? '') ?? [];
  const type = attributes.type ?? '';
  if (!kind && !/^[ai]$/i.test(type)) return undefined;
  const isRoman = kind ? kind === 'roman' : type.toLowerCase() === 'i';
  const isUpper = kind ? letterCase === 'upper' : type < 'a';
  return (position) => {
    const marker = isRoman ? 'x'.repeat(position / 10) + ROMAN[position % 10]! : optionLetter(position - 1);
    return isUpper ? marker.toUpperCase() : marker.toLowerCase();
  };
}

function list(element: XmlElement, scope: Scope): BlockContent[] {
  const items = element.children.map((node) => blocks([node], scope)).filter((item) => item.length > 0);
  const start = Math.min(Math.max(Number.parseInt(element.attributes.start ?? '', 10) || 1, 1), 9999);
  const marker = listMarker(element);
  if (marker) {
    return items.flatMap((item, index): BlockContent[] => {
      const [first, ...rest] = item;
      const label: PhrasingContent = { type: 'text', value: `${marker(start + index)}. ` };
      if (first?.type === 'paragraph') return [{ type: 'paragraph', children: [label, ...first.children] }, ...rest];
      return [{ type: 'paragraph', children: [label] }, ...item];
    });
  }
  const children = items.map((item): ListItem => ({ type: 'listItem', children: item }));
  const ordered = element.local === 'ol';
  return children.length > 0 ? [{ type: 'list', ordered, ...(ordered && { start }), children }] : [];
}

function table(element: XmlElement, scope: Scope): BlockContent[] {
  const rows = findAll(element, 'tr').map((row): TableRow => {
    const cells = findAll(row, ({ local }) => local === 'td' || local === 'th');
    return { type: 'tableRow', children: cells.map((cell) => tableCell(cell, scope)) };
  });
  const children = rows.filter((row) => row.children.length > 0);
  if (children.length === 0) return blocks(element.children, scope);
  return [...blocks(childElements(element, 'caption'), scope), { type: 'table', children }];
}

function tableCell(cell: XmlElement, scope: Scope): TableCell {
  const [colSpan, rowSpan] = [Number(cell.attributes.colspan), Number(cell.attributes.rowspan)];
  const data = {
    ...(colSpan > 1 && { colSpan: Math.min(colSpan, 1000) }),
    ...(rowSpan > 1 && { rowSpan: Math.min(rowSpan, 1000) }),
  };
  const children = trimSpaces(phrasing(cell.children, scope));
  return { type: 'tableCell', children, ...(Object.keys(data).length > 0 && { data }) };
}

function phrasing(nodes: XmlNode[], scope: Scope): PhrasingContent[] {
  const found: PhrasingContent[] = [];
  // Text is gathered across line breaks and plain spans, since an editor scatters those through maths.
  let text = '';
  let atLineStart = true;
  const flush = (...next: PhrasingContent[]): void => {
    const spaced = text.replace(/(?<![ \u00a0])\u00a0(?![ \u00a0])| {2,}/g, ' ');
    if (spaced) for (const node of textNodes(spaced, scope.fields, scope.originals)) found.push(node);
    found.push(...next);
    if (next.length > 0) atLineStart = false;
    text = '';
  };
  const endLine = (): void => {
    text += '\n';
    atLineStart = true;
  };
  const visit = (node: XmlNode): void => {
    if (typeof node === 'string') {
      text += node.replace(/[\t\n\r\f]/g, ' ');
      if (node.trim()) atLineStart = false;
    } else if (isUnseen(node)) return;
    else if (node.local === 'br') endLine();
    else if (isEmbedded(node)) flush(remember(embeddedNode(node, scope.source, scope), node, scope));
    else if (CODE.has(node.local) && childElements(node).every(({ local }) => local === 'span')) {
      flush(...codeSpans(literalText(node), scope));
    } else {
      // A block gets here only inside a table cell, where it becomes a line. So does each of Moodle's translations.
      const isLine = BLOCKS.has(node.local) || node.attributes.class === 'multilang';
      if (isLine && !atLineStart) endLine();
      const styled = styledNode(node, scope);
      if (styled) flush(styled);
      else if (node.local === 'pre') flush(...codeSpans(literalText(node), scope));
      else node.children.forEach(visit);
      if (isLine && !atLineStart) endLine();
    }
  };
  nodes.forEach(visit);
  flush();
  return found;
}

function styledNode({ local, attributes, children }: XmlElement, scope: Scope): PhrasingContent | undefined {
  const look = local === 'span' ? `${attributes.style ?? ''}${attributes.class ?? ''}` : attributes.style;
  const styles = STYLES.filter(([, tags, css]) => tags.includes(local) || (look && css.test(look)));
  const url = local === 'a' && !/^\s*(javascript|data|vbscript):/i.test(attributes.href ?? '') && attributes.href;
  if (styles.length === 0 && !url) return undefined;
  const inner = styles.reduceRight(
    (nested, [type]): PhrasingContent[] => [{ type, children: nested }],
    phrasing(children, scope),
  );
  return url ? { type: 'link', url, children: inner } : inner[0];
}
