import type { RootContent } from 'mdast';
import type { Opaque } from './content.ts';

export const TAGS = { sup: 'superscript', sub: 'subscript', u: 'underline', em: 'emphasis', strong: 'strong' } as const;

/** A stretch of the source that the Markdown parser must not see. With no `node` it is plain text, or a tag. */
export interface Span {
  source: string;
  node?: RootContent;
}

/** Stands for a span. Its brackets are punctuation, as `$` is, so the parser reads an `*` beside it the same way. */
export const PLACEHOLDER = /⸨(\d+)⸩/g;

const MATHS_SIGN = /[\\^_=]/;
const SPANS = [
  /(?<fence>`{3,}(?=[^`\n]*$)|(?<=^[ >]{0,40})~{3,})/,
  /(?<code>(?<ticks>`+)(?!`)(?:(?!\n\n)[^]){1,1000}?(?<!`)\k<ticks>(?!`)|`+)/,
  /\$\$(?<display>(?:[^$\\]|\\[^]){1,5000})\$\$/,
  /\\\[(?<bracketed>(?:[^\\]|\\[^[\]]){1,5000})\\\]/,
  /\\\((?<round>(?:[^\\]|\\[^()]){1,5000})\\\)/,
  /\$(?<dollar>(?:[^$\\\n`]|\\.|\n(?!\n)){1,1000})\$/,
  /(?<escape>\\[!-/:-@[-`{-~])/,
  /(?<br><br ?\/?>)/,
  // A picture's bytes, which the parser would go through one by one.
  /;base64,[A-Za-z\d+/]+/,
  // Tags; then blanks to fill in, names such as __init__ and products such as 2*3*4, none of which is emphasis.
  /<\/?(?:sup|sub|u|em|strong)>|⸨|_{3,}|\*{7,}|\b__[a-z]+__\b|(?<=[A-Za-z0-9])\*(?=[A-Za-z0-9])/,
]
  .map((pattern) => pattern.source)
  .join('|');

/** Tells `$x$` from the dollars of "$4 and $6" or "$a+$b". */
function isMaths(value: string, after: string): boolean {
  if (/\d/.test(after) || (/\w/.test(after) && /[\s+\-*/=,:(]$/.test(value))) return false;
  if (/^\d[\d.,]* [a-z]{2,} /.test(value) && !MATHS_SIGN.test(value)) return false;
  return value === value.trim() || (MATHS_SIGN.test(value) && !/^\d/.test(value));
}

/** Without the indentation or quotation marks that its container gives each further line. */
function unindented(value: string, markdown: string, at: number): string {
  const before = markdown.slice(Math.max(0, at - 80), at);
  const prefix = before.slice(before.lastIndexOf('\n') + 1);
  const margin = new RegExp(`\\n[ ${prefix.includes('>') ? '>' : ''}]{0,${prefix.length}}`, 'g');
  return value.replace(margin, '\n').trim();
}

function mathsOf(match: RegExpExecArray): RootContent | undefined {
  const { display, bracketed, round, dollar } = match.groups ?? {};
  const raw = display ?? bracketed ?? round ?? dollar ?? '';
  const value = unindented(raw, match.input, match.index);
  if (!value) return undefined;
  if (dollar && !isMaths(dollar, match.input.charAt(match.index + match[0].length))) return undefined;
  // Other programs write \[2 marks\] for plain brackets.
  if (bracketed && !MATHS_SIGN.test(bracketed) && !/^\s/.test(bracketed)) return undefined;
  return { type: display || bracketed ? 'math' : 'inlineMath', value };
}

function fenceEnd(markdown: string, fence: string, from: number): number {
  const closing = new RegExp(`\\n[ \\t>]*${fence[0]}{${fence.length},}[ \\t]*$`, 'gm');
  closing.lastIndex = from;
  return closing.test(markdown) ? closing.lastIndex : markdown.length;
}

/** The source with a placeholder for each span. `prose` is the same without its code. */
export function hideSpans(markdown: string, opaques: Opaque[]): { text: string; prose: string; spans: Span[] } {
  const waiting = Map.groupBy(opaques, (node) => node.value);
  const values = [...waiting.keys()].filter(Boolean).sort((a, b) => b.length - a.length);
  const kept = values.map((value) => value.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('|');
  const pattern = new RegExp(`(?<opaque>${kept || '(?!)'})|${SPANS}`, 'gm');
  const spans: Span[] = [];
  let [text, prose, done] = ['', '', 0];
  for (let match = pattern.exec(markdown); match; match = pattern.exec(markdown)) {
    const { opaque, fence, code, escape, br, display, bracketed, round, dollar } = match.groups ?? {};
    if (escape) continue;
    let node: RootContent | undefined = br ? { type: 'break' } : undefined;
    if (opaque) {
      // Opaque nodes with the same value are put back in their original order.
      const alike = waiting.get(opaque) ?? [];
      node = alike.length > 1 ? alike.shift() : alike[0];
    } else if (display ?? bracketed ?? round ?? dollar) {
      node = mathsOf(match);
      if (!node) {
        pattern.lastIndex = match.index + (dollar ? 1 : 2);
        continue;
      }
    }
    if (fence) pattern.lastIndex = fenceEnd(markdown, fence, pattern.lastIndex);
    const source = markdown.slice(match.index, pattern.lastIndex);
    const hidden = (part: string): string => `⸨${spans.push({ source: part, node }) - 1}⸩`;
    text += markdown.slice(done, match.index) + (fence || code ? source.replaceAll('⸨', hidden) : hidden(source));
    prose += `${markdown.slice(done, match.index)}x`;
    done = pattern.lastIndex;
  }
  return { text: text + markdown.slice(done), prose: prose + markdown.slice(done), spans };
}
