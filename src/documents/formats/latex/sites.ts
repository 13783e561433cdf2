/** Where each question that the shared paper reader found stands in the source. */
import type { Group, Question } from '../../questions/exam.ts';
import type { ItemLines } from '../paper/item.ts';
import type { Line } from '../paper/lines.ts';
import type { Span } from '../splice.ts';
import { isAmc, scoredMarks } from './amc.ts';
import { isChoiceList } from './choices.ts';
import { holdsFigure, isAside } from './content.ts';
import type { Page } from './page.ts';
import { contains, joined, nodesIn, type Run, runFinder, spanOf } from './ranges.ts';
import { secretsOf } from './secrets.ts';
import { settingIn } from './settings.ts';
import { conditionalOf } from './switches.ts';
import { isBlank } from './syntax.ts';
import type { Macros, TexNode } from './tree.ts';

/** A question or a part, as it stands in the source. */
export interface Entry {
  item: Question | Group;
  /** The command or environment that numbers it, unless that lies in a macro. */
  marker?: TexNode;
  /** All of it, with its parts. */
  span: Span;
  /** Where its number ends. */
  opening: number;
  /** Its wording, choices and solutions. A `null` stands where something else comes between them. */
  nodes: (TexNode | null)[];
  /** Some of its wording is in the definition of the macro that it is set with. */
  isInMacro: boolean;
  /** A title follows its number, and is no part of its nodes. */
  isTitled: boolean;
  /** What is typed as ordinary text: its marks, each option with and without its letter, and its answer and feedback. */
  typed: {
    marks?: Span;
    options: { all: Span; text: Span }[];
    answers: Span[];
    /** The right option is in bold, in colour or ticked. */
    isKeyShown: boolean;
    isMatching: boolean;
  };
  parts: Entry[];
  /** What follows the end of its list, and so is not its own. */
  after: (TexNode | null)[];
}

export interface Source {
  page: Page;
  body: TexNode[];
  macros: Macros;
  /** Text after a question's end may be its answer. */
  holdsSolutions: boolean;
}

export function locator(source: Source): {
  entryOf: (itemLines: ItemLines) => Entry;
  spansOf: (lines: Line[]) => Span[];
  isInMacro: (line: Line) => boolean;
} {
  const { page, body, macros } = source;
  const runs = runFinder(page);
  const end = body.at(-1)?.end ?? 0;
  const spansOf = (lines: Line[]): Span[] => joined(lines.map(runs.ofLine)).map((run) => spanOf(page, run, end));
  const isKept = (node: TexNode): boolean => isChoiceList(node, macros) || isAside(node, macros);
  const wraps = (node: TexNode): boolean =>
    !isKept(node) &&
    !conditionalOf(node, macros) &&
    !/itemize|enumerate|tabular/.test(node.name) &&
    node.children.some((child) => (child.type === 'environment' && isKept(child)) || wraps(child));
  const isChoice = ({ index }: Line): boolean => page.blocks[index]?.block.known === 'option';
  const tight = ({ from, to }: Run): Span => ({ start: page.origins[from]!.start, end: page.origins[to - 1]!.end });

  const entryOf = (itemLines: ItemLines, isPart = false): Entry => {
    const { head, wording } = itemLines;
    const { opener } = head.piece === 0 ? page.blocks[head.index]! : {};
    const own = joined(itemLines.lines.map(runs.ofLine));
    const span = spanOf(page, { from: runs.ofLine(head).from, to: own.at(-1)!.to }, end);
    const parts = itemLines.parts.map((part) => entryOf(part, true));
    // The numbers of a list within the wording are part of it.
    const worded = joined(
      wording.cuts.map((cut) => {
        const run = runs.ofCut(cut);
        return cut.line === head || cut.from > 0 ? run : { ...run, from: runs.ofLine(cut.line).from };
      }),
    );
    const spans = worded.map((run, at) => spanOf(page, run, end, at === 0));
    const within = (inner: Span): (TexNode | null)[] => nodesIn(body, inner, wraps);
    // The answers and spacing that lie outside the wording are its own too.
    const edges = [
      span.start,
      ...[...spans, ...parts.map((part) => part.span)]
        .sort((a, b) => a.start - b.start)
        .flatMap((each) => [each.start, each.end]),
      span.end,
    ];
    const isFree = (node: TexNode): boolean => !isKept(node) && !conditionalOf(node, macros);
    const between = edges.flatMap((start, at) =>
      at % 2 === 0 && start < edges[at + 1]!
        ? [
            nodesIn(body, { start, end: edges[at + 1]! }, isFree).map((node) =>
              node && !isFree(node) && isKept(node) ? node : null,
            ),
          ]
        : [],
    );
    const startOf = (nodes: (TexNode | null)[]): number => nodes.find(Boolean)?.start ?? 0;
    const seen = new Set<TexNode | null>();
    const all = [...spans.map(within), ...between, ...parts.map((part) => part.after)]
      .sort((a, b) => startOf(a) - startOf(b))
      .flatMap((nodes) => [...nodes.filter((node) => !node || (!seen.has(node) && seen.add(node))), null]);

    const limit = opener?.limit ?? Infinity;
    const cut = all.findIndex((node) => node && node.start >= limit);
    const says = (node: TexNode | null): node is TexNode => node !== null && !isBlank(node) && !isAside(node, macros);
    const next = cut < 0 ? undefined : all.slice(cut).find(says);
    const goesOn =
      parts.some((part) => part.span.start >= limit) ||
      (parts.length === 0 && !all.slice(0, cut).some(says)) ||
      (!isPart && (!next || source.holdsSolutions || next.name === 'proof' || holdsFigure(next)));
    // A solution that follows a question's end is still its own.
    const split = cut < 0 || goesOn ? all.length : isPart ? cut : all.indexOf(next!);
    const nodes = all.slice(0, split);
    const isSolution = (node: TexNode | null): boolean => node !== null && secretsOf(node, macros).length > 0;
    const after = all.slice(split);
    // A marker inside a macro's argument has offsets into the expansion, so it cannot be edited in the source.
    const marker = opener && !opener.origin.call && opener.node.start === opener.origin.start ? opener.node : undefined;
    const note = wording.notes.find(({ marks }) => marks !== undefined);
    const noted = note && runs.ofCut(note);
    const numberEnd = runs.ofCut({ line: head, from: 0, to: head.marker?.length ?? 0 });
    return {
      item: itemLines.item,
      marker,
      span: { start: span.start, end: Math.min(span.end, after.find(Boolean)?.start ?? Infinity) },
      opening: page.origins[(head.text ? numberEnd.to : numberEnd.from) - 1]?.end ?? span.start,
      nodes: isPart ? nodes : [...nodes, ...after.filter(isSolution)],
      isTitled: wording.title !== undefined,
      isInMacro: worded.some(({ from, to }, at) =>
        page.origins
          .slice(from, to)
          .some(
            ({ call, says: speaks }) =>
              speaks && call && (!contains(spans[at]!, call) || (page.origins[from - 1]?.end ?? 0) > call.start),
          ),
      ),
      typed: {
        marks:
          noted && noted.to > noted.from
            ? tight(noted)
            : marker && isAmc(macros)
              ? scoredMarks(marker)
              : settingIn(marker?.args[0], 'points|marks'),
        options: itemLines.options.flatMap((option) => {
          const [lines, text] = [option.cuts.map(({ line }) => runs.ofLine(line)), option.cuts.map(runs.ofCut)].map(
            (each) => joined(each)[0],
          );
          if (isChoice(option.head) || !lines) return [];
          return {
            all: spanOf(page, lines, end),
            text: spanOf(page, { from: (text ?? lines).from, to: lines.to }, end, true),
          };
        }),
        isKeyShown: itemLines.options.some(
          ({ head: line, tick, emphasised }) => !isChoice(line) && (tick ?? emphasised),
        ),
        isMatching: itemLines.columns.length > 0,
        answers: spansOf([...itemLines.answerLines, ...itemLines.feedbackLines]),
      },
      parts,
      after,
    };
  };
  const isInMacro = (line: Line): boolean => {
    const { from, to } = runs.ofLine(line);
    return page.origins.slice(from, to).some(({ call }) => call);
  };
  return { entryOf: (itemLines) => entryOf(itemLines), spansOf, isInMacro };
}
