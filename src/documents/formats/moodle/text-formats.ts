import { micromark } from 'micromark';
import { gfmTable, gfmTableHtml } from 'micromark-extension-gfm-table';
import { descendants, type Content } from '../../questions/content.ts';
import { plainText } from '../bank/writing.ts';
import type { HtmlContext } from '../html/context.ts';
import { readHtml } from '../html/read.ts';
import { mathsSpans } from '../html/text.ts';
import { escapeHtml, writeBare, writeHtml, type HtmlStyle } from '../html/write.ts';

/** The four ways in which Moodle keeps a text, by their names in GIFT. `moodle` is HTML in which line breaks count. */
export type TextFormat = 'html' | 'moodle' | 'plain' | 'markdown';

export function readText(text: string, format: TextFormat, context: HtmlContext): Content {
  return readHtml(asHtml(text.trim(), format), context);
}

/** Text with no markup at all, in which an LMS still typesets maths. */
export function readPlain(text: string): Content {
  return readText(text, 'plain', { picture: () => undefined, report: () => {} });
}

function asHtml(text: string, format: TextFormat): string {
  if (format === 'html') return text;
  if (format === 'markdown') {
    const options = { allowDangerousHtml: true, allowDangerousProtocol: true };
    return micromark(withMathsEscaped(text), {
      ...options,
      extensions: [gfmTable()],
      htmlExtensions: [gfmTableHtml()],
    });
  }
  // People type "a<b" and "List<String>" into such text, so only HTML's own tags count as markup.
  const html = format === 'plain' ? escapeHtml(text) : text.replace(NOT_A_TAG, '&lt;');
  if (!html.includes('\n')) return html;
  return html.replace(/(<[^<>]*>\s*(?=<)|<[^<>]*>)|\n\n+|\n */g, (match, markup?: string) => {
    if (markup) return markup;
    return match.startsWith('\n\n') ? '<p></p>' : `<br>${'\u00a0'.repeat(match.length - 1)}`;
  });
}

const TAGS =
  'a|abbr|audio|b|big|blockquote|br|caption|center|cite|code|col|colgroup|dd|del|div|dl|dt|em|embed|figcaption|figure|font|h[1-6]|hr|i|iframe|img|ins|kbd|li|math|m[ions]|mrow|mfrac|msub|msup|msubsup|msqrt|mroot|mtext|mspace|mstyle|mtable|mtr|mtd|mover|munder|munderover|mfenced|menclose|mpadded|annotation|semantics|object|ol|p|pre|s|samp|script|small|source|span|strike|strong|style|sub|sup|svg|table|tbody|td|tfoot|th|thead|tr|tt|u|ul|var|video';
const NOT_A_TAG = new RegExp(`<(?!!--|/?(?:${TAGS})(?: ?/?>|\\s+[\\w-]+(?:\\s*=|[\\s>][^<>]{0,200}=)))`, 'gi');

/** Markdown would take the `_`, `*` and `\` of LaTeX for its own. A doubled backslash shows that the author knew. */
function withMathsEscaped(markdown: string): string {
  const pieces = markdown.split(/(```[^]*?```|`[^`\n]*`)/).map((piece, index) => {
    if (index % 2 === 1) return piece;
    let from = 0;
    const spans = mathsSpans(piece).filter(([start]) => piece[start - 1] !== '\\');
    const escaped = spans.map(([start, end]) => {
      const prose = piece.slice(from, start);
      from = end;
      return prose + piece.slice(start, end).replace(/[\\_*<[\]|]/g, (mark) => `&#${mark.charCodeAt(0)};`);
    });
    return escaped.join('') + piece.slice(from);
  });
  return pieces.join('');
}

const PLAIN_NODES = new Set(['root', 'paragraph', 'text', 'break', 'inlineMath', 'math']);

/** The format stays as it was, unless it is plain text and the content needs more. `bare` leaves off a lone `<p>`. */
export function writeText(
  content: Content,
  format: TextFormat,
  style: HtmlStyle,
  bare = false,
): { text: string; format: TextFormat } {
  if (format === 'plain') {
    const isPlain = [...descendants(content)].every(({ type }) => PLAIN_NODES.has(type));
    return isPlain ? { text: plainText(content), format } : writeText(content, 'html', style, bare);
  }
  if (format === 'markdown') {
    // HTML blocks pass through every Markdown dialect untouched, so whatever is more than plain words is written so.
    const blocks = content.children.map((block) =>
      writeHtml(block, style).replace(/^<p>(\p{L}[\p{L}\p{N} ,.;:?!'"()%/-]*)<\/p>$/u, '$1'),
    );
    return { text: blocks.join('\n\n'), format };
  }
  const html = bare || format === 'moodle' ? writeBare(content, style) : writeHtml(content, style);
  return {
    text:
      format === 'moodle'
        ? html.replace(/(<pre[^]*?<\/pre>)|\n/g, (_, pre?: string) => pre?.replaceAll('\n', '<br/>') ?? ' ')
        : html,
    format,
  };
}
