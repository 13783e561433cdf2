/** Maps the lines that the shared paper reader saw back to the source. */
import { type Cut, type Line, linesOf } from '../paper/lines.ts';
import type { Span } from '../splice.ts';
import type { Page } from './page.ts';
import type { TexNode } from './tree.ts';

/** Indexes into a page's origins. */
export type Run = { from: number; to: number };

function printedLength(text: string): number {
  return text.replace(/\s/g, '').length;
}

export function runFinder({ blocks }: Page): { ofLine: (line: Line) => Run; ofCut: (cut: Cut) => Run } {
  const starts = new Map<number, number[]>();
  const textStart = ({ index, piece }: Line): number => {
    const { block, firstOfText } = blocks[index]!;
    if (piece === 0) return firstOfText;
    let next = firstOfText;
    if (!starts.has(index))
      starts.set(
        index,
        linesOf(block, index).map(({ text }) => (next += printedLength(text))),
      );
    return starts.get(index)![piece - 1] ?? firstOfText;
  };
  const ofCut = ({ line, from, to }: Cut): Run => {
    const [start, end] = [textStart(line), blocks[line.index]!.last];
    const at = (offset: number): number => Math.min(end, start + printedLength(line.text.slice(0, offset)));
    return { from: at(from), to: line.text ? at(to) : end };
  };
  return {
    ofCut,
    ofLine(line) {
      const { from, to } = ofCut({ line, from: 0, to: line.text.length });
      return { from: line.piece === 0 ? blocks[line.index]!.first : from, to };
    },
  };
}

/** The runs in order, with those that touch or overlap merged. */
export function joined(runs: Run[]): Run[] {
  const result: Run[] = [];
  for (const { from, to } of runs.filter((run) => run.to > run.from).sort((a, b) => a.from - b.from)) {
    const last = result.at(-1);
    if (last && from <= last.to) last.to = Math.max(last.to, to);
    else result.push({ from, to });
  }
  return result;
}

/** The source of a run, and all that prints nothing after it. With `before`, also what prints nothing before it. */
export function spanOf({ origins }: Page, { from, to }: Run, end: number, before = false): Span {
  const [previous, first, last, next] = [origins[from - 1], origins[from]!, origins[to - 1]!, origins[to]];
  return {
    start: before && previous ? Math.min(previous.end, first.start) : first.start,
    end: Math.max(last.end, next?.start ?? end),
  };
}

export function contains(outer: Span, { start, end }: Span): boolean {
  return outer.start <= start && end <= outer.end;
}

/**
 * The nodes within a span. Of one that lies partly in it, or that `opens`, only what is inside counts, and a `null`
 * stands for each of its edges.
 */
export function nodesIn(nodes: TexNode[], span: Span, opens?: (node: TexNode) => boolean): (TexNode | null)[] {
  let [low, high] = [0, nodes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (nodes[middle]!.end <= span.start) low = middle + 1;
    else high = middle;
  }
  const found: (TexNode | null)[] = [];
  for (let node = nodes[low]; node && node.start < span.end; node = nodes[++low]) {
    const [start, end] = [Math.max(node.start, span.start), Math.min(node.end, span.end)];
    if (contains(span, node) && !opens?.(node)) found.push(node);
    else if (node.type === 'text')
      found.push({ ...node, start, end, source: node.source.slice(start - node.start, end - node.start) });
    else {
      // An environment's arguments are settings, unless the span starts or ends in one.
      const isPrinted = (argument: Span): boolean => node.type !== 'environment' || !contains(span, argument);
      for (const { children } of [...node.args.filter(isPrinted), node])
        for (const inner of children.length > 0 ? [null, ...nodesIn(children, span, opens)] : []) found.push(inner);
      found.push(null);
    }
  }
  return found;
}
