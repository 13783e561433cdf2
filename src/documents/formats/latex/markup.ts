import type { Nodes, Parent, Table } from 'mdast';
import type { Opaque } from '../../questions/content.ts';
import { nodeText } from '../../questions/text.ts';
import { identityOf, type Originals } from '../html/originals.ts';
import { latexToMathml } from '../maths.ts';
import { MATHS_SYMBOLS, TEXT_SYMBOLS } from './vocabulary.ts';

export interface Writer {
  /** What came from the file that is being patched, which is trusted and written as it was. */
  originals: Originals;
  /** The answers of the blanks that are still to be written. */
  answers: string[];
  /** Something could not be written as it is, and a stand-in was. */
  lose(message: string): void;
}

/** Commands that reach files or programs, change what others mean, or end what they stand in. */
const UNSAFE =
  /\^\^|\\(?:input|include(?!graphics)|write|read|open(?:in|out)|immediate|special|directlua|lua|csname|catcode|scantokens|expandafter|[gex]?def|let|futurelet|(?:re)?new|provide|usepackage|verb|href|url|lstinput|pdf|makeat|printanswers|question|part|choice|[cC]orrect|fillin|endinput)(?<!\\part(?=ial))(?<!\\let(?=[a-z]))(?<!\\def(?=[a-z]))(?<!\\new(?=line))|\\(?:begin|end)\s*\{(?:document|questions|parts|solution|filecontents)/;
const COMMANDS = new Map([...TEXT_SYMBOLS].reverse().map(([name, character]) => [character, name]));
const MATHS_COMMANDS = new Map(Array.from(MATHS_SYMBOLS, ([name, character]) => [character, name]));
const SCRIPTS = /[⁰⁴-⁹⁺⁻ⁿ₀-₉₊₋]/;
const STYLE_COMMANDS = {
  strong: 'textbf',
  emphasis: 'emph',
  underline: 'underline',
  superscript: 'textsuperscript',
  subscript: 'textsubscript',
};

function escapeCharacter(character: string): string {
  const [name, symbol] = [COMMANDS.get(character), MATHS_COMMANDS.get(character)];
  if (symbol) return `\\ensuremath{\\${symbol}}`;
  if (SCRIPTS.test(character))
    return `\\text${character < '₀' ? 'super' : 'sub'}script{${character.normalize('NFKC').replace('−', '-')}}`;
  if (character === '−') return '\\ensuremath{-}';
  if (!name || (character > '~' && character !== '✓')) return character;
  return name.length > 1 ? `\\${name}{}` : `\\${name}`;
}

export function escapeText(text: string): string {
  return text
    .replace(/[\0-\x08\x0e-\x1f\x7f]/g, '')
    .replace(/\s+/g, ' ')
    .replace(/[\\{}$&#%_~^<>|`]|[^ -~]/g, escapeCharacter)
    .replace(/([-'!?,])(?=\1)(?<![!?])/g, '$1{}');
}

/** After a command, a bracket or a star would be read as part of it. */
export function guarded(markup: string): string {
  return /^[[*]/.test(markup) ? `{}${markup}` : markup;
}

function maths(value: string, display: boolean, writer: Writer): string {
  const source = value
    .replace(/\\[^]|[%#]/g, (token) => (token.length === 1 ? `\\${token}` : token))
    .replace(/\n\s*\n/g, '\n')
    .trim();
  if (UNSAFE.test(source) || !latexToMathml(source, display)) {
    writer.lose(
      `The maths “${value.slice(0, 40)}” has a command that Thistle does not know, or that is not safe to run.`,
    );
    return `\\texttt{${escapeText(value)}}`;
  }
  const symbols = source.replace(/[^ -~]/g, (character) =>
    MATHS_COMMANDS.has(character) ? `\\${MATHS_COMMANDS.get(character)} ` : character,
  );
  if (!display) return source && `$${symbols}$`;
  return /^\\begin\{(?:equation|align|alignat|gather|multline)\*?\}/.test(source) ? symbols : `\\[ ${symbols} \\]`;
}

function figureBox(node: Nodes, writer: Writer): string {
  writer.lose('One LaTeX file cannot hold a picture, so a box stands in its place.');
  return `\\fbox{${escapeText(nodeText(node).slice(0, 60))}}`;
}

function opaque(node: Opaque, writer: Writer): string {
  if (node.role === 'field') {
    const isOurs = node.format === 'latex' && /^\\[a-zA-Z]+(?:\[[\w. ]*\]|\{[\w. ]*\})*$/.test(node.source);
    if (!isOurs && node.format !== 'latex' && !/^\[blank \d+\]$/.test(node.value)) return escapeText(node.value);
    const source =
      isOurs &&
      (writer.originals.size > 0 || node.source.startsWith('\\fillin')) &&
      !UNSAFE.test(node.source.replace('fillin', ''))
        ? node.source
        : '\\fillin';
    const answer = writer.answers.shift();
    if (!answer) return /[a-z]$/.test(source) ? `${source}{}` : source;
    return source.replace(/\[\]|\{\}|$/, (slot) => (slot === '{}' ? `{${answer}}` : `[{${answer}}]`));
  }
  if (node.role === 'markup') return escapeText(node.value);
  return node.format === 'latex' && !UNSAFE.test(node.source) ? node.source : figureBox(node, writer);
}

function table(node: Table, writer: Writer): string {
  const covered: number[] = [];
  let width = 1;
  const rows = node.children.map((row, top) => {
    const cells: string[] = [];
    let column = 0;
    for (const cell of row.children) {
      for (; (covered[column] ?? 0) > top; column++) cells.push('');
      const { colSpan = 1, rowSpan = 1 } = cell.data ?? {};
      const markup = guarded(
        cell.children.map((child) => (child.type === 'break' ? ' ' : toLatex(child, writer))).join(''),
      );
      cells.push(colSpan > 1 ? `\\multicolumn{${colSpan}}{|c|}{${markup}}` : markup);
      for (let across = 0; across < colSpan; across++) covered[column++] = top + rowSpan;
    }
    width = Math.max(width, column);
    return `${cells.join(' & ')} \\\\ \\hline`;
  });
  const isWide = node.children.some((row) => nodeText(row).length > 80);
  const columns = Array.from({ length: width }, (_, at) =>
    isWide ? `p{${(0.8 / width).toFixed(2)}\\linewidth}` : (node.align?.[at]?.[0] ?? 'l'),
  );
  return `\\begin{center}\n\\begin{tabular}{|${columns.join('|')}|}\n\\hline\n${rows.join('\n')}\n\\end{tabular}\n\\end{center}`;
}

export function environment(name: string, body: string): string {
  return `\\begin{${name}}\n${body}\n\\end{${name}}`;
}

function code(value: string, writer: Writer): string {
  if (!/\\end\s*\{verbatim|\\end\{solution/.test(value)) return environment('verbatim', value);
  return value
    .split('\n')
    .map((line) => toLatex({ type: 'inlineCode', value: line }, writer))
    .join('\\\\\n');
}

function inlines({ children }: Parent, writer: Writer): string {
  return children
    .map((child, at) => (children[at - 1]?.type === 'break' ? guarded(toLatex(child, writer)) : toLatex(child, writer)))
    .join('');
}

/** Text is escaped, and maths is checked, so that nothing a model wrote can run as a command. */
export function toLatex(node: Nodes, writer: Writer): string {
  const isField = node.type === 'opaque' && node.role === 'field';
  const original = node.type !== 'text' && !isField && writer.originals.get(identityOf(node));
  if (original) return /\\[a-zA-Z]+$/.test(original) ? `${original}{}` : original;
  switch (node.type) {
    case 'root':
    case 'listItem':
      return node.children
        .map((child) => toLatex(child, writer))
        .filter(Boolean)
        .join('\n\n');
    case 'blockquote':
      return environment('quote', toLatex({ type: 'root', children: node.children }, writer));
    case 'list':
      return environment(
        node.ordered ? 'enumerate' : 'itemize',
        node.children.map((item) => `\\item ${guarded(toLatex(item, writer))}`).join('\n'),
      );
    case 'heading':
      return `\\textbf{${inlines(node, writer)}}`;
    case 'table':
      return table(node, writer);
    case 'code':
      return code(node.value, writer);
    case 'inlineCode':
      return `\\texttt{${escapeText(node.value)}}`;
    case 'math':
    case 'inlineMath':
      return maths(node.value, node.type === 'math', writer);
    case 'image':
      return figureBox(node, writer);
    case 'opaque':
      return opaque(node, writer);
    case 'break':
      return '\\newline\n';
    case 'link':
      return inlines(node, writer) + (nodeText(node) === node.url ? '' : ` (${escapeText(node.url)})`);
    case 'strong':
    case 'emphasis':
    case 'underline':
    case 'superscript':
    case 'subscript':
      return `\\${STYLE_COMMANDS[node.type]}{${inlines(node, writer)}}`;
    default:
      return 'children' in node ? inlines(node, writer) : escapeText(nodeText(node));
  }
}
