import type { RootContent, TableRow } from 'mdast';
import { type Block, BULLET } from '../paper/block.ts';
import { checkNumbering } from '../paper/count.ts';
import { readMarker } from '../paper/markers.ts';
import { readLabel } from '../paper/notation.ts';
import type { Span } from '../splice.ts';
import { type Dialect, HIDDEN, type Taken } from './dialect.ts';

export interface TextBlock extends Block {
  /** From the start of its first line to the end of its last. */
  start: number;
  end: number;
  /** The indentation and bullet, as typed. */
  margin: string;
}

const BULLETED = /^(?:[-+•] +|\* +(?![a-zA-Z][.)] ))(?=\S)/;
const FENCE = /^(`{3,}(?=[^`]*$)|~{3,})\s*(\S*)\s*(.*)/;
const TABLE_RULE = /^\|? ?:?-+:? ?(?:\|[-:| ]*)$/;
/** A bar within maths or code, or after a backslash, does not end a cell. */
const CELL_TOKEN = /\\\(.{1,500}?\\\)|\\.|`[^`]{1,500}`|\$[^\s$](?:[^$]{0,500}[^\s$])?\$(?!\d)|[^\\`$|]+|./gsu;
const MAX_FORMULA_LINES = 200;

export function indentOf(line: string): number {
  return line.slice(0, line.length - line.trimStart().length).replaceAll('\t', '    ').length;
}

export function dedent(lines: string[], width: number): string {
  const margin = new RegExp(`^(?: {1,4}|\\t){0,${Math.ceil(width / 4)}}`);
  return lines
    .map((line) => line.replace(margin, (found) => (found.includes('\t') ? '' : found.slice(width))))
    .join('\n');
}

/** The index of the first line from `at` that ends something, or the number of lines. */
export function findFrom(lines: string[], at: number, ends: (line: string, index: number) => boolean): number {
  let index = at;
  while (index < lines.length && !ends(lines[index] ?? '', index)) index++;
  return index;
}

/** Whether a line opens with a number, a letter, a bullet or a label, be it in bold. */
export function opensStructure(line: string): boolean {
  const bare = line
    .trim()
    .slice(0, 200)
    .replace(/\*\*|^__?(?=\p{L})|\\/gu, '');
  return BULLETED.test(bare) || readMarker(bare) !== undefined || readLabel(bare.replace(/^\*/, '')) !== undefined;
}

function takeListing(lines: string[], at: number): Taken | undefined {
  const first = lines[at] ?? '';
  const [, fence, lang, meta] = FENCE.exec(first.trim()) ?? [];
  if (!fence) return undefined;
  const end = findFrom(lines, at + 1, (line) => line.trim().startsWith(fence) && /^(?:`+|~+)$/.test(line.trim()));
  const value = dedent(lines.slice(at + 1, end), indentOf(first));
  return { count: end + 1 - at, node: { type: 'code', ...(lang && { lang }), ...(meta && { meta }), value } };
}

function takeFormula(lines: string[], at: number): Taken | undefined {
  if (!/^\s*(?:\$\$|\\\[)/.test(lines[at] ?? '')) return undefined;
  const ahead = lines.slice(at, at + MAX_FORMULA_LINES);
  const match =
    /^\s*(?:\$\$((?:[^$\\]|\\[^])+)\$\$|\\\[(?=\s|.*[\\^_=].*\\\])((?:[^\\]|\\[^\]])+)\\\])[ \t]*(?=\n|$)/.exec(
      dedent(ahead, indentOf(ahead[0] ?? '')),
    );
  const value = (match?.[1] ?? match?.[2])?.trim();
  return match && value ? { count: match[0].split('\n').length, node: { type: 'math', value } } : undefined;
}

function opensTable(lines: string[], at: number): boolean {
  return Boolean(lines[at]?.includes('|')) && TABLE_RULE.test(lines[at + 1]?.trim() ?? '');
}

/** Where each cell of a table's row stands in its line, between the bars. */
export function cellSpans(line: string): Span[] {
  const start = /^\s*\|?/.exec(line)![0].length;
  const spans = [{ start, end: start }];
  for (const { 0: token, index } of line.slice(start).trimEnd().matchAll(CELL_TOKEN)) {
    const end = start + index + token.length;
    if (token === '|') spans.push({ start: end, end });
    else spans.at(-1)!.end = end;
  }
  return spans.at(-1)!.start === spans.at(-1)!.end ? spans.slice(0, -1) : spans;
}

function cellsOf(line: string): string[] {
  const unescaped = (token: string): string => (/^(?:`|\\\|)/.test(token) ? token.replaceAll('\\|', '|') : token);
  return cellSpans(line).map(({ start, end }) => line.slice(start, end).replace(CELL_TOKEN, unescaped).trim());
}

function takeTable(lines: string[], at: number, dialect: Dialect): Taken | undefined {
  if (!opensTable(lines, at)) return undefined;
  const end = findFrom(lines, at + 2, (line) => !line.includes('|'));
  const [header = [], rule = [], ...rest] = lines.slice(at, end).map(cellsOf);
  const align = rule.map((cell) =>
    cell.endsWith(':') ? (cell.startsWith(':') ? 'center' : 'right') : cell.startsWith(':') ? 'left' : null,
  );
  const children = [header, ...rest].map((cells): TableRow => ({
    type: 'tableRow',
    children: cells.map((cell) => ({
      type: 'tableCell',
      children: cell
        .split(/(?<!\\)<br>/)
        .flatMap((part, line) => [...(line > 0 ? [{ type: 'break' as const }] : []), ...dialect.inline(part)]),
    })),
  }));
  return { count: end - at, node: { type: 'table', ...(align.some(Boolean) && { align }), children } };
}

function takeParagraph(lines: string[], at: number, margin: string, dialect: Dialect): Taken {
  const end = findFrom(lines, at + 1, (line, index) => {
    const text = line.trim();
    return (
      !text ||
      opensStructure(text) ||
      FENCE.test(text) ||
      dialect.interrupts(text) ||
      opensTable(lines, index) ||
      takeFormula(lines, index) !== undefined
    );
  });
  const [first = '', ...more] = lines.slice(at, end);
  const shared = more.reduce(
    (least, line) => Math.min(least, indentOf(line)),
    opensStructure(first) ? 100 : indentOf(first),
  );
  const text = `${first.slice(margin.length)}\n${dedent(more, shared)}`.trimEnd();
  const node: RootContent = { type: 'paragraph', children: dialect.inline(text) };
  return { count: end - at, node };
}

export function scan(text: string, fileName: string, dialect: Dialect): TextBlock[] {
  const parts = dialect.mask(text).split(/(\r\n?|\n)/);
  const [lines, starts, ends]: [string[], number[], number[]] = [[], [], []];
  for (let [at, offset] = [0, 0]; at < parts.length; at += 2) {
    const line = parts[at] ?? '';
    lines.push(line.replaceAll(HIDDEN, ''));
    starts.push(offset);
    ends.push(offset + line.length);
    offset += line.length + (parts[at + 1]?.length ?? 0);
  }
  checkNumbering(fileName, lines);
  const blocks: TextBlock[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const trimmed = line.trimStart();
    if (!trimmed) continue;
    const special =
      takeListing(lines, at) ?? takeFormula(lines, at) ?? dialect.take(lines, at) ?? takeTable(lines, at, dialect);
    const bullet = special ? '' : (BULLETED.exec(trimmed)?.[0] ?? '');
    const margin = line.slice(0, line.length - trimmed.length) + bullet;
    const { count, node, literal } = special ?? takeParagraph(lines, at, margin, dialect);
    const [start, end] = [starts[at] ?? 0, ends[at + count - 1] ?? text.length];
    const gap = !lines[at - 1]?.trim();
    if (node)
      blocks.push({
        node,
        literal,
        ...(bullet && { number: BULLET }),
        level: indentOf(line),
        gap,
        ...(gap && at > 1 && !lines[at - 2]!.trim() && { spaceAbove: true }),
        where: `line ${at + 1}`,
        start,
        end,
        margin,
      });
    at += count - 1;
  }
  return blocks;
}
