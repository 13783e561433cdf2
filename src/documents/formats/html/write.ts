import type { Image, Nodes, Parent, Table } from 'mdast';
import type { Opaque } from '../../questions/content.ts';
import { latexToMathml2 } from '../maths.ts';
import { escapeXml, tag } from '../xml.ts';
import { identityOf, type Originals } from './originals.ts';

export interface HtmlStyle {
  /** The address to write for a picture; without one it is written as its description. */
  picture(image: Image): string | undefined;
  opaque(node: Opaque): string;
  /** The XHTML of QTI 2.1: maths is MathML, and there is no `<u>` or `<del>`. */
  strict?: boolean;
  originals?: Originals;
}

const TAGS: Record<string, string> = {
  paragraph: 'p',
  heading: 'h4',
  blockquote: 'blockquote',
  strong: 'strong',
  emphasis: 'em',
  superscript: 'sup',
  subscript: 'sub',
};

/** A picture on the web is written back as it came: Thistle cannot show it, but the LMS can. */
const WEB_PICTURE = /^<img\s[^<>]*\bsrc="https?:[^<>]*>$/i;

export function escapeHtml(text: string): string {
  return escapeXml(text).replaceAll('&quot;', '"');
}

/** The result is also well-formed XML, except for markup that is copied from the source file. */
export function writeHtml(node: Nodes, style: HtmlStyle): string {
  const original = node.type === 'text' ? undefined : style.originals?.get(identityOf(node));
  if (original !== undefined) return original;
  const inner = (parent: Parent): string => parent.children.map((next) => writeHtml(next, style)).join('');
  switch (node.type) {
    case 'text':
      return escapeHtml(node.value).replace(/\n( *)/g, (_, indent: string) => `<br/>${'\u00a0'.repeat(indent.length)}`);
    case 'break':
      return '<br/>';
    case 'thematicBreak':
      return '<hr/>';
    case 'inlineCode':
      return tag('code', {}, escapeHtml(node.value));
    case 'code':
      return tag(
        'pre',
        {},
        tag('code', { class: node.lang ? `language-${node.lang}` : undefined }, escapeHtml(node.value)),
      );
    case 'inlineMath':
      return maths(node.value, false, style);
    case 'math':
      return tag('p', {}, maths(node.value, true, style));
    case 'image': {
      const src = style.picture(node);
      return src
        ? tag('img', { src, alt: node.alt ?? '' })
        : escapeHtml(node.alt ? `[Picture: ${node.alt}]` : '[Picture]');
    }
    case 'opaque':
      return !style.strict && node.format === 'html' && WEB_PICTURE.test(node.source)
        ? node.source
        : style.opaque(node);
    case 'link':
      return tag('a', { href: node.url }, inner(node));
    case 'underline':
      return style.strict ? tag('span', { class: 'txt-underline' }, inner(node)) : tag('u', {}, inner(node));
    case 'delete':
      return style.strict ? tag('span', { class: 'txt-strike' }, inner(node)) : tag('del', {}, inner(node));
    case 'list':
      return tag(
        node.ordered ? 'ol' : 'ul',
        { start: !style.strict && (node.start ?? 1) > 1 ? node.start! : undefined },
        inner(node),
      );
    case 'listItem':
      return tag('li', {}, writeBare(node, style));
    case 'table':
      return table(node, style);
    default: {
      if (!('children' in node)) return 'value' in node ? escapeHtml(node.value) : '';
      const name = TAGS[node.type];
      return name ? tag(name, {}, inner(node)) : inner(node);
    }
  }
}

/** For an option or a list item: a single paragraph is written without its `<p>`. */
export function writeBare(parent: Parent, style: HtmlStyle): string {
  const [first, ...rest] = parent.children;
  const nodes = first?.type === 'paragraph' && rest.length === 0 ? first.children : parent.children;
  return nodes.map((node) => writeHtml(node, style)).join('');
}

function maths(latex: string, display: boolean, style: HtmlStyle): string {
  const mathml = style.strict ? latexToMathml2(latex, display) : null;
  return mathml ?? escapeHtml(display ? `\\[${latex}\\]` : `\\(${latex}\\)`);
}

function table(node: Table, style: HtmlStyle): string {
  const rows = node.children.map((row, index) => {
    const cells = row.children.map((cell) =>
      tag(
        index === 0 ? 'th' : 'td',
        { colspan: cell.data?.colSpan, rowspan: cell.data?.rowSpan },
        writeHtml(cell, style),
      ),
    );
    return tag('tr', {}, ...cells);
  });
  return tag('table', { border: style.strict ? undefined : 1 }, tag('tbody', {}, rows.join('')));
}
