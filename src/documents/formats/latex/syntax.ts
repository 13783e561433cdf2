import { FilePartError } from '../problems.ts';
import type { Span } from '../splice.ts';
import { lineFinder } from '../xml.ts';
import { readDeclaration } from './declarations.ts';
import { attachArguments, readDefinition } from './macros.ts';
import type { Argument, Macro, Macros, TexNode } from './tree.ts';
import { DEFINITIONS, MATHS_ENVIRONMENTS, VERBATIM_ENVIRONMENTS } from './vocabulary.ts';

const MAX_DEPTH = 100;
const LONGEST_MATHS = 20_000;
const TOKEN =
  /(?<mark>[\uFDD0\uFDD2]\d+\uFDD1)|(?<comment>%[^\r\n\uFDD2]*(?:(?:\r\n?|\n)[ \t]*(?![ \t\r\n]))?)|(?<par>(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]\s*)|\\(?<edge>begin|end)\s?\{(?<environment>[\w*@ -]{1,60})\}|(?<maths>\$\$?|\\[([])|\\(?<command>[a-zA-Z]+\*?|\\\*|\r\n|[^])|[{}[\]&]|\r\n|[\r\n]|[^\\%${}[\]&\r\n\uFDD0\uFDD2]+|[^]/y;
const EDGE = /^\s*\\(?<edge>begin|end)\{(?<environment>enumerate|itemize|parts|questions|center)\}\s*$/;
const INLINE_CODE = /(?:\[[^\]\n]{0,200}\])?(?:\{([^\n]{0,2000}?)\}|([^\w\s{])([^\n]{0,2000}?)\2)/dy;
const CLOSERS: Record<string, string> = { $: '$', $$: '$$', '\\(': '\\)', '\\[': '\\]' };
/** These look like conditionals, but have no `\fi`. */
const NOT_CONDITIONAL = /^if(?:f|thenelse|def|undef|bool|toggle|strequal|strempty|blank|num[a-z]+)?$/;

export function innerSource(node: TexNode): string {
  return node.source.slice(node.inner.start - node.start, node.inner.end - node.start);
}

/** Where the maths that starts at `from` is closed; -1 if its paragraph ends first. */
function mathsEnd(text: string, from: number, closer: string): number {
  const piece = text.slice(from, from + LONGEST_MATHS);
  let depth = 0;
  for (const { 0: token, index } of piece.matchAll(/\\question\b|\\[^]|%.*|\n[ \t]*\r?\n|[{}$]/g)) {
    if (depth <= 0 && piece.startsWith(closer, index)) return from + index;
    if (token[0] === '\n' || token === '\\question' || token === '\\[' || (token === '\\(' && depth <= 0)) break;
    depth += Number(token === '{') - Number(token === '}');
  }
  return -1;
}

/** Never fails on a mistake in the source: what is left open is closed by its parent, and marked. Definitions join `macros`. */
export function parseTex(text: string, macros: Macros): TexNode[] {
  const make = (
    type: TexNode['type'],
    name: string,
    start: number,
    end: number,
    inner: Span = { start: end, end },
  ): TexNode => ({
    type,
    name,
    start,
    end,
    inner,
    source: text.slice(start, end),
    args: [],
    children: [],
  });
  const root = make('group', '', 0, 0);
  const open = [root];
  const add = (node: TexNode): number => (open.at(-1)?.children.push(node), node.end);
  const begin = (node: TexNode): number => {
    if (open.push(node) <= MAX_DEPTH) return node.end;
    throw new FilePartError(
      `The LaTeX is nested more than ${MAX_DEPTH} levels deep at line ${lineFinder(text)(node.start)}.`,
    );
  };
  const closeDownTo = (depth: number, start: number, end: number): number => {
    while (open.length > depth) {
      const node = open.pop() as TexNode;
      node.broken = open.length > depth || start === end;
      [node.inner.end, node.end] = [start, node.broken ? start : end];
      node.source = text.slice(node.start, node.end);
      attachArguments(node, text, macros);
      add(node);
    }
    return end;
  };
  const neverEnded = new Set<string>();

  const environment = (name: string, start: number, end: number): number => {
    const isVerbatim = VERBATIM_ENVIRONMENTS.has(name) || macros.get(`begin:${name}`)?.verbatim;
    if ((isVerbatim || MATHS_ENVIRONMENTS.test(name)) && !neverEnded.has(name)) {
      const at = text.indexOf(`\\end{${name}}`, end);
      if (at >= 0)
        return add(make(isVerbatim ? 'verbatim' : 'maths', name, start, at + name.length + 6, { start: end, end: at }));
      neverEnded.add(name);
    }
    return begin(make('environment', name, start, end));
  };

  const command = (name: string, start: number, end: number): number => {
    if (['verb', 'lstinline', 'mintinline', 'url'].includes(name)) {
      INLINE_CODE.lastIndex = name === 'mintinline' ? end + text.slice(end, end + 40).indexOf('}') + 1 : end;
      const spans = INLINE_CODE.exec(text)?.indices;
      const [from, to] = spans?.[1] ?? spans?.[3] ?? [];
      if (from && to)
        return add(make('verbatim', name === 'url' ? name : 'verb', start, to + 1, { start: from, end: to }));
    }
    const definition: { name: string; macro?: Macro; end: number } | null =
      DEFINITIONS.has(name) || name === 'let'
        ? readDefinition(text, start, end)
        : readDeclaration(name, text, end, macros);
    if (definition) {
      if (definition.macro) macros.set(definition.name, definition.macro);
      return add(make('definition', definition.name, start, definition.end));
    }
    if (name.startsWith('if') && !NOT_CONDITIONAL.test(name) && !macros.has(name))
      return begin(make('if', name, start, end));
    if (name === 'fi' && open.at(-1)?.type === 'if') return closeDownTo(open.length - 1, start, end);
    return add(make('command', name, start, end));
  };

  for (let at = 0; at < text.length;) {
    TOKEN.lastIndex = at;
    const match = TOKEN.exec(text) as RegExpExecArray;
    const [token, end] = [match[0], TOKEN.lastIndex];
    const { mark, comment, par, maths, command: typed } = match.groups ?? {};
    // The author's `\be` may stand for `\begin{enumerate}`.
    const alias = typed ? EDGE.exec(macros.get(typed)?.arity === 0 ? macros.get(typed)!.body : '') : null;
    const { edge, environment: name = '' } = (alias ?? match).groups ?? {};
    const called = alias ? undefined : typed;
    if (mark) at = add(make('definition', '', at, end));
    else if (comment ?? par) at = add(make(comment ? 'comment' : 'par', '', at, end));
    else if (edge === 'begin') at = environment(name, at, end);
    else if (maths) {
      const closer = CLOSERS[maths] ?? '';
      const last = mathsEnd(text, end, closer);
      at = add(
        last < 0
          ? { ...make('text', '', at, end), broken: true }
          : make('maths', maths, at, last + closer.length, { start: end, end: last }),
      );
    } else if (called) {
      const bare = called.replace(/(?<=.)\*$/, '').replace(/^[\r\n]+/, '\n');
      // An item ends a brace that the one before it left open.
      while (bare === 'question' && open.length > 1 && open.at(-1)?.type === 'group')
        closeDownTo(open.length - 1, at, at);
      at = command(bare, at, end);
    } else if (token === '{') at = begin(make('group', '', at, end));
    else if (token === '}' || edge) {
      const depth = open.findLastIndex((node) =>
        edge ? node.type === 'environment' && node.name === name : node.type !== 'if',
      );
      const matches = depth > 0 && (edge || open[depth]?.type === 'group');
      at = matches ? closeDownTo(depth, at, end) : add({ ...make('command', 'relax', at, end), broken: true });
    } else at = add(make('text', '', at, end));
  }
  closeDownTo(1, text.length, text.length);
  attachArguments(root, text, macros);
  return root.children;
}

export function isBlank(node: TexNode): boolean {
  return node.type === 'par' || (node.type === 'text' && !node.source.trim());
}

export function isCommand(node: TexNode | undefined, name: string): boolean {
  return node?.type === 'command' && node.name === name;
}

export function lastArgument(node: TexNode): Argument | undefined {
  return node.args.findLast((argument) => !argument.optional);
}

export function optionalArgument(node: TexNode): Argument | undefined {
  return node.args.find((argument) => argument.optional);
}

export function* allNodes(nodes: TexNode[]): Generator<TexNode> {
  for (const node of nodes) {
    yield node;
    for (const argument of node.args) yield* allNodes(argument.children);
    if (node.children.length > 0) yield* allNodes(node.children);
  }
}

/** The runs of nodes that each start with a marker. What comes before the first is left out. */
export function splitAt(
  nodes: TexNode[],
  isMarker: (node: TexNode) => boolean,
): { marker: TexNode; nodes: TexNode[] }[] {
  const runs: { marker: TexNode; nodes: TexNode[] }[] = [];
  for (const node of nodes) {
    if (isMarker(node)) runs.push({ marker: node, nodes: [] });
    else runs.at(-1)?.nodes.push(node);
  }
  return runs;
}
