/** Changes to the marks and options of a paper in any class, and removals. */
import type { Question } from '../../questions/exam.ts';
import { optionsShown } from '../paper/layout.ts';
import { formatMarks } from '../paper/notation.ts';
import type { Edit, Span } from '../splice.ts';
import { isAside } from './content.ts';
import { guarded, type Writer, toLatex } from './markup.ts';
import type { Tex } from './open.ts';
import { contains, nodesIn } from './ranges.ts';
import type { Entry } from './sites.ts';
import { allNodes, isBlank, optionalArgument } from './syntax.ts';
import type { TexNode } from './tree.ts';
import { LEVELS, LISTS } from './vocabulary.ts';
import { listedOptions, marksMarkup } from './write.ts';

export function replace({ start, end }: Span, text = ''): Edit {
  return { start, end, text };
}

export function insert(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

export function isExamItem({ type, name }: TexNode): boolean {
  return type === 'command' && LEVELS.has(name);
}

/** Takes out what lies wholly in the span, but no definition, which later text may need. */
export function removal(span: Span, { body }: Tex): Edit[] {
  return nodesIn(body, span).flatMap((node) => (node && node.type !== 'definition' ? replace(node) : []));
}

export function marksEdits(
  { marker, typed, opening }: Entry,
  marks: number | undefined,
  tex: Tex,
  writer: Writer,
): Edit[] {
  if (typed.marks) {
    if (marks === undefined) return removal(typed.marks, tex);
    const amount = /\d+(?:[.,]\d+)?(?=\D*$)/.exec(tex.project.text.slice(typed.marks.start, typed.marks.end));
    const start = typed.marks.start + (amount?.index ?? 0);
    if (!amount) writer.lose('Its marks are in the definition of a macro.');
    return amount ? [replace({ start, end: start + amount[0].length }, String(marks))] : [];
  }
  const old = marker && LEVELS.has(marker.name) && optionalArgument(marker);
  if (old) return [replace({ start: old.start - 1, end: old.end + 1 }, marksMarkup(marks) || ' ')];
  if (marker && isExamItem(marker)) return [insert(marker.end, marksMarkup(marks))];
  return marks === undefined ? [] : [insert(opening, `{} ${formatMarks(marks)} `)];
}

/** The list that holds a question's options and nothing else. */
function optionList({ typed: { options }, span }: Entry, { body }: Tex): TexNode | undefined {
  const [first, last] = [options[0]?.all.start ?? -1, options.at(-1)?.all.start ?? -1];
  const own = nodesIn(body, span).filter((node) => node !== null);
  return [...allNodes(own)].findLast(
    (node) => node.type === 'environment' && LISTS.has(node.name) && contains(node, { start: first, end: last }),
  );
}

export function optionsEnd(entry: Entry, tex: Tex): number {
  const last = entry.typed.options.at(-1);
  return last ? (optionList(entry, tex)?.end ?? nodesIn(tex.body, last.all).findLast(Boolean)?.end ?? 0) : 0;
}

/** Writes the options anew, with nothing to show which is right. */
export function optionEdits(entry: Entry, question: Question, tex: Tex, writer: Writer): Edit[] {
  const { options } = entry.typed;
  const wanted = question.type === 'matching' ? [] : optionsShown(question);
  const list = optionList(entry, tex);
  const { macros } = tex.contextFor();
  // The source of a formula may include the colour that marks it.
  const originals = new Map(
    [...writer.originals].filter(([, source]) => !/^\{?\s*\\(?:text)?(?:color|bf)|^\\hl/.test(source)),
  );
  const plain = { ...writer, originals };
  if (wanted.length !== options.length) {
    const markup = listedOptions(question, plain);
    if (list) return [replace(list, markup)];
    return [insert(options[0]!.all.start, `${markup}\n`), ...options.flatMap(({ all }) => removal(all, tex))];
  }
  return options.flatMap(({ text }, at) => {
    const span = { start: text.start, end: Math.min(text.end, list?.inner.end ?? text.end) };
    const nodes = nodesIn(tex.body, span).filter((node): node is TexNode => node !== null && !isBlank(node));
    const [first, ...rest] = nodes.filter(
      (node) => node.name === 'color' || !(isAside(node, macros) || node.name === '\\'),
    );
    const markup = ` ${guarded(toLatex(wanted[at]!, plain))} `;
    return first ? [replace(first, markup), ...rest.map((node) => replace(node))] : [insert(span.start, markup)];
  });
}
