import type { Span } from '../splice.ts';
import { argumentsFor } from './macros.ts';
import type { Origin } from './page.ts';
import { innerSource } from './syntax.ts';
import type { Macro, TexNode } from './tree.ts';

/** From a span of the text that is being read to its origin in the source. */
export type Locate = (span: Span) => Origin;

export const inSource: Locate = ({ start, end }) => ({ start, end });

/** The text of a call of the author's own macro or environment, and the way back from it to the source. */
export function expand(node: TexNode, macro: Macro, locate: Locate): { text: string; locate: Locate } {
  const given = argumentsFor(macro, node);
  const { body, fallback = '', closing } = macro;
  const inner = { ...node.inner, source: innerSource(node) };
  const template =
    node.type === 'command' || body.includes('\\BODY')
      ? body
      : `${body.slice(0, closing)}\n\\BODY\n${body.slice(closing)}`;
  const copies: (Span & { from: number })[] = [];
  let text = '';
  for (const [at, piece] of template.split(/(?<!\\)(#\d|\\BODY\b)/).entries()) {
    const argument = at % 2 === 0 ? undefined : piece === '\\BODY' ? inner : given[Number(piece[1]) - 1];
    // A command's name must not run on into its neighbour.
    if (/\\[a-zA-Z]+$/.test(text.slice(-40)) && /^[a-zA-Z]/.test(argument?.source ?? piece)) text += ' ';
    if (argument) copies.push({ start: text.length, end: text.length + argument.source.length, from: argument.start });
    text += argument?.source ?? (at % 2 === 0 ? piece : piece === '#1' ? fallback : '');
  }
  const call = locate(node);
  const head = node.type === 'command' ? call : locate({ start: node.start, end: node.inner.start });
  const tail = node.type === 'command' ? call : locate({ start: node.inner.end, end: node.end });
  const contents = node.type === 'command' ? undefined : copies.find(({ from }) => from === inner.start);
  return {
    text,
    locate({ start, end }) {
      const copy = copies.find((each) => each.start <= start && end <= each.end);
      if (copy) return locate({ start: copy.from + start - copy.start, end: copy.from + end - copy.start });
      const edge = contents && start >= contents.end ? tail : head;
      return { start: edge.start, end: edge.end, call: edge.call ?? edge };
    },
  };
}
