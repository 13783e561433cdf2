import type { PhrasingContent, Table } from 'mdast';
import { hasFigure } from '../../questions/content.ts';
import { type Exam, walkItems } from '../../questions/exam.ts';
import { hideSpans, PLACEHOLDER } from '../../questions/markdown-spans.ts';
import { nodeText } from '../../questions/text.ts';
import type { Edition, SourceFile, Written } from '../format.ts';
import type { NewBlock, PaperFile } from '../paper/block.ts';
import { toLeaves, toNodes } from '../paper/leaves.ts';
import { problemWith } from '../problems.ts';
import type { Dialect, Taken } from './dialect.ts';
import { openInDialect, writeInDialect } from './file.ts';
import { findFrom } from './scan.ts';

const UNDERLINES = '=-^';
const QUOTED = /^\s*>(?: |$)/;
/** What the scanner would take for more than text, at the start of a line. */
const BLOCK_SIGN = /^\s*(?:[-+•*>](?:\s|$)|```|~~~|\$\$|\\\[|[-=^:| ]+$)/m;

/** Only `$maths$` and `code` are markup. */
function inline(source: string): PhrasingContent[] {
  if (!/[$`\\]/.test(source)) return source ? [{ type: 'text', value: source }] : [];
  const { text, spans } = hideSpans(source, []);
  const nodes = text.split(PLACEHOLDER).flatMap((part, at): PhrasingContent[] => {
    const span = at % 2 ? spans[Number(part)] : undefined;
    if (span?.node?.type === 'math' || span?.node?.type === 'inlineMath')
      return [{ type: 'inlineMath', value: span.node.value }];
    if (span) return [{ type: 'text', value: span.source }];
    return part.split(/`([^`\n]+)`/).map((value, index) => ({ type: index % 2 ? 'inlineCode' : 'text', value }));
  });
  return toNodes(toLeaves(nodes.filter((node) => node.type !== 'text' || node.value)));
}

function take(lines: string[], at: number): Taken | undefined {
  const [line, next] = [lines[at]?.trim() ?? '', lines[at + 1]?.trim() ?? ''];
  if (QUOTED.test(line)) {
    const end = findFrom(lines, at, (each) => !QUOTED.test(each));
    const text = lines
      .slice(at, end)
      .map((each) => each.replace(QUOTED, ''))
      .join('\n');
    return { count: end - at, node: { type: 'paragraph', children: inline(text) }, literal: true };
  }
  if (/^(?:-{3,}|={3,})$/.test(line)) return { count: 1, node: { type: 'thematicBreak' } };
  // A rule underlines a heading only if it is about as long. Otherwise it separates questions.
  const underlined =
    /^(?:={3,}|-{3,}|\^{3,})$/.test(next) && Math.abs(next.length - line.length) < 4 && !lines[at - 1]?.trim();
  const depth = (UNDERLINES.indexOf(next.charAt(0)) + 1) as 1 | 2 | 3;
  return underlined ? { count: 2, node: { type: 'heading', depth, children: inline(line) } } : undefined;
}

function writeTable({ children }: Table): string {
  const rows = children.map((row) =>
    row.children.map((cell) =>
      nodeText(cell)
        .replaceAll('\n', '<br>')
        .replace(/\$[^\s$][^$]*\$|\|/g, (found) => (found === '|' ? '\\|' : found)),
    ),
  );
  const [header = [], ...rest] = rows;
  return [header, header.map(() => '---'), ...rest].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function write({ node, literal, number, role }: NewBlock): string {
  if (node.type === 'table') return writeTable(node);
  if (node.type === 'math') return `$$\n${node.value}\n$$`;
  const text = nodeText(node);
  if (node.type === 'code') return node.value.includes('```') ? `~~~~${node.lang ?? ''}\n${node.value}\n~~~~` : text;
  if (node.type === 'heading' && !literal)
    return `${text}\n${UNDERLINES.charAt(Math.min(node.depth, 3) - 1).repeat(Math.max(3, text.length))}`;
  return literal || (role !== 'question' && role !== 'option' && !number && BLOCK_SIGN.test(text))
    ? text.replace(/^/gm, '> ')
    : text;
}

const PLAIN: Dialect = {
  inline,
  take,
  write,
  mask: (text) => text,
  interrupts: (line) => /^(?:> |[-=]{3,}$)/.test(line),
};

export function openText(file: SourceFile): PaperFile {
  return openInDialect(file, PLAIN);
}

export function writeText(exam: Exam, edition: Edition): Written {
  const { bytes, problems } = writeInDialect(exam, edition, PLAIN, 4);
  for (const item of walkItems(exam.items)) {
    if (item.kind === 'section') continue;
    const contents =
      item.kind === 'group' ? [item.stem] : [item.wording, ...(item.options ?? []), ...(item.prompts ?? [])];
    if (contents.some(hasFigure))
      problems.push(problemWith(item, 'Plain text cannot hold its picture, which is only named.'));
  }
  return { bytes, problems };
}
