import type { PhrasingContent, RootContent } from 'mdast';
import { parseMarkdown, toMarkdown } from '../../questions/markdown.ts';
import { nodeText } from '../../questions/text.ts';
import type { NewBlock } from '../paper/block.ts';
import { sliceLeaves, textLeaves, toLeaves, toNodes } from '../paper/leaves.ts';
import { readMarker } from '../paper/markers.ts';
import { readLabel } from '../paper/notation.ts';
import { type Dialect, HIDDEN, type Taken } from '../text/dialect.ts';
import { dedent, findFrom, indentOf, opensStructure } from '../text/scan.ts';

/** Stands above a block that only looks like a number, an option or a key. */
const LITERAL = '<!-- as written -->';
const SOLUTION_OPENS =
  /^(?::{3,} ?\{?[^}\n]{0,60}\b(?:solution|answer)s?\b.*|<div class=["']?(?:solution|answer).*>|<details>.*|<summary>.*<\/summary>)$/i;
const WRAPPER =
  /^(?::{3,}(?: ?\{.*\}| [\w-]+)?|<\/(?:div|details)>|<div [^>]*>|\\(?:newpage|pagebreak|vspace\{.*\})|\{\{< pagebreak >\}\}|<br ?\/?>|&nbsp;)$/;
const HEADING = /^(#{1,6})[ \t]+(.*)/;
const RULE = /^(?:(?:- ?){3,}|(?:\* ?){3,}|={3,})$/;
/** Put before a line, so that the Markdown parser takes "1. Define…" for text and not for a list. */
const LEAD = 'x ';

export const FRONT_MATTER = /^---[ \t]*\r?\n(?=[\w-]+:)[^]{0,20000}?\n(?:---|\.\.\.)[ \t]*(?=\r|\n|$)/;

function inline(source: string): PhrasingContent[] {
  const text = source.replace(/\n[ \t]+/g, '\n');
  if (!/[\\`*_$<&]|\]\(| \n/.test(text)) return text ? [{ type: 'text', value: text }] : [];
  const starred = text.replace(/^\*(?=\(?[a-zA-Z][.)] )(?!.*[^*\s]\*$)/, '\\*');
  const leaves = parseMarkdown(LEAD + starred).children.flatMap((node, at) => [
    ...textLeaves(at > 0 ? '\n' : ''),
    ...(node.type === 'paragraph'
      ? toLeaves(node.children)
      : node.type === 'math'
        ? toLeaves([{ ...node, type: 'inlineMath' }])
        : textLeaves(nodeText(node))),
  ]);
  return toNodes(sliceLeaves(leaves, LEAD.length));
}

function paragraph(text: string): RootContent {
  return { type: 'paragraph', children: inline(text) };
}

function takeLiteral(lines: string[], at: number): Taken {
  const width = indentOf(lines[at] ?? '');
  const first = lines[at + 1]?.trim() ?? '';
  const isList = /^(?:[-*+]|\d+[.)])(?: |$)/.test(first);
  const closer = /^(?:`{3,}|\$\$$)/.exec(first)?.[0];
  const end = closer
    ? findFrom(lines, at + 2, (line) => line.trim() === closer) + 1
    : findFrom(lines, at + 1, (line, index) => !line.trim() && !(isList && indentOf(lines[index + 1] ?? '') > width));
  const { children } = parseMarkdown(dedent(lines.slice(at + 1, end), width));
  return {
    count: end - at,
    node: children.length > 1 ? { type: 'blockquote', children: children as [] } : children[0],
    literal: true,
  };
}

function takeQuote(lines: string[], at: number): Taken {
  const end = findFrom(lines, at, (line) => !line.trimStart().startsWith('>'));
  const quoted = lines.slice(at, end).map((line) => line.trimStart());
  const text = quoted
    .map((line) => line.replace(/^> ?/, ''))
    .join('\n')
    .replace(/\n\s*\n/g, '\n')
    .replace(/^\[feedback\]/i, 'Feedback:');
  if (readLabel(text.replace(/[*_]/g, '').split('\n')[0] ?? '')) return { count: end - at, node: paragraph(text) };
  // examark quotes an option's feedback directly under it.
  if (readMarker(lines[at - 1]?.trim() ?? '')?.shape === '#)') return { count: end - at, node: paragraph(`@ ${text}`) };
  return { count: end - at, node: parseMarkdown(quoted.join('\n')).children[0] };
}

function takeIndentedCode(lines: string[], at: number): Taken | undefined {
  const width = indentOf(lines[at] ?? '');
  if (width < 4 || lines[at - 1]?.trim() || opensStructure(lines[at] ?? '')) return undefined;
  const above = lines.slice(Math.max(0, at - 3), at).findLast((line) => line.trim()) ?? '';
  if (width < indentOf(above) + 4) return undefined;
  const end = findFrom(
    lines,
    at,
    (line, index) => indentOf(line.trim() ? line : (lines[index + 1] ?? '')) < width || opensStructure(line),
  );
  const value = dedent(lines.slice(at, end), width).trimEnd();
  // Under a list item, four spaces may be no more than its margin.
  const isCode =
    width >= indentOf(above) + 6 || !opensStructure(above) || (/[;{}=]|\w\(/.test(value) && !/[$`]|[.?]$/.test(value));
  return isCode ? { count: Math.max(1, value.split('\n').length), node: { type: 'code', value } } : undefined;
}

function take(lines: string[], at: number): Taken | undefined {
  const [line, next] = [lines[at]?.trim() ?? '', lines[at + 1]?.trim() ?? ''];
  if (line === LITERAL) return takeLiteral(lines, at);
  if (SOLUTION_OPENS.test(line)) return { count: next.startsWith('<summary') ? 2 : 1, node: paragraph('Solution:') };
  if (WRAPPER.test(line)) return { count: 1 };
  if (RULE.test(line)) return { count: 1, node: { type: 'thematicBreak' } };
  const code = takeIndentedCode(lines, at);
  if (code) return code;
  if (line.startsWith('>')) return takeQuote(lines, at);
  const [, hashes, title] = HEADING.exec(line) ?? [];
  if (hashes)
    return {
      count: 1,
      node: {
        type: 'heading',
        depth: hashes.length as 1,
        children: inline(title?.replace(/ (?:#{1,6}|\{[#.-][^}]{0,80}\})$/, '') ?? ''),
      },
    };
  const underlined =
    /^(?:={3,}|-{3,})$/.test(next) &&
    !lines[at - 1]?.trim() &&
    !(opensStructure(line) && next.length < line.length - 3);
  return underlined
    ? { count: 2, node: { type: 'heading', depth: next.startsWith('=') ? 1 : 2, children: inline(line) } }
    : undefined;
}

/** Each comment outside code, be it HTML's or Jekyll's, replaced. */
function replaceComments(text: string, replacement: (comment: string) => string): string {
  if (!/<!--|\{%/.test(text)) return text;
  const pattern =
    /^[ \t]*(`{3,}|~{3,})[^`\n]*$[^]*?(?:^[ \t]*\1|(?![^]))|`[^`\n]{1,500}`|\\<|<!--[^]*?(?:-->|(?![^]))|\{%-? ?comment ?-?%\}[^]*?(?:\{%-? ?endcomment ?-?%\}|(?![^]))/gm;
  return text.replace(pattern, (found) =>
    /^<!--[^]*-->$|^\{%[^]*endcomment ?-?%\}$/.test(found) && found !== LITERAL ? replacement(found) : found,
  );
}

function blanked(text: string): string {
  return text.replace(/[^\r\n]/g, HIDDEN);
}

/** Without comments, and without the closing tags of the solutions that were taken out. */
export function withoutHidden(text: string): string {
  const open = { ':::': 0, '</div>': 0, '</details>': 0 };
  const kept = replaceComments(text, () => '')
    .split(/(?<=\n)/)
    .filter((line) => {
      const tag = line.trim().replace(/^:{3,}/, ':::');
      if (/^::: ?\S/.test(tag)) open[':::']++;
      if (tag.includes('<div')) open['</div>']++;
      if (tag.includes('<details')) open['</details>']++;
      if (tag !== ':::' && tag !== '</div>' && tag !== '</details>') return true;
      open[tag]--;
      if (open[tag] >= 0) return true;
      open[tag] = 0;
      return false;
    });
  return kept.join('');
}

function write({ node, literal, number, role }: NewBlock): string {
  const markdown = (child: RootContent): string => toMarkdown({ type: 'root', children: [child] });
  if (literal) return `${LITERAL}\n${markdown(node)}`;
  if (node.type !== 'paragraph' || !(number ?? (role !== 'text' && readMarker(nodeText(node))))) return markdown(node);
  // `LEAD` stops the writer from escaping a question's own number as "1\.".
  const children = toNodes([...textLeaves(LEAD), ...toLeaves(node.children)]);
  return markdown({ ...node, children })
    .slice(LEAD.length)
    .replace(/^\\\*(?=\(?[a-zA-Z][.)] [^*]*$)/, '*');
}

export const MARKDOWN: Dialect = {
  inline,
  take,
  write,
  mask: (text) => replaceComments(text.replace(FRONT_MATTER, blanked), blanked),
  interrupts: (line) =>
    line.startsWith('>') ||
    line === LITERAL ||
    [HEADING, RULE, WRAPPER, SOLUTION_OPENS].some((pattern) => pattern.test(line)),
};
