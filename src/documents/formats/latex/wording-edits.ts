/** Puts a new wording in the place of the old. A paragraph, figure or table that is the same keeps its source. */
import type { RootContent } from 'mdast';
import { sameValue } from '../changes.ts';
import type { Edit, Span } from '../splice.ts';
import { type Context, contentOf, isAside } from './content.ts';
import { insert, replace } from './edits.ts';
import { guarded, type Writer, toLatex } from './markup.ts';
import type { Tex } from './open.ts';
import type { Site } from './question.ts';
import { isBlank, isCommand } from './syntax.ts';
import type { TexNode } from './tree.ts';

interface Paragraph {
  /** Between the things that stay: comments, spacing, choices and solutions. */
  spans: Span[];
  nodes: TexNode[];
}

function quiet(tex: Tex): Context {
  return { ...tex.contextFor(), originals: new Map(), report: () => {}, allowance: { characters: 100_000 } };
}

function paragraphsOf({ entry, choices }: Site, tex: Tex): Paragraph[] {
  const context = quiet(tex);
  const stays = (node: TexNode): boolean =>
    node === choices ||
    isCommand(node, 'item') ||
    isAside(node, context.macros) ||
    (node.type === 'command' && context.macros.has(node.name) && contentOf([node], context).children.length === 0);
  const paragraphs: Paragraph[] = [];
  let [open, span]: [Paragraph?, Span?] = [];
  for (const node of entry.nodes) {
    const standsApart =
      node?.type === 'environment' ||
      (node?.type === 'command' && !stays(node) && contentOf([node], context).children.length > 1);
    if (!node || node.type === 'par' || isCommand(node, 'item') || standsApart) open = span = undefined;
    if (!node || stays(node)) span = undefined;
    // A line break at either end is layout.
    else if (isBlank(node) || isCommand(node, '\\') || isCommand(node, 'newline')) open?.nodes.push(node);
    else {
      const [lead, trail] =
        node.type === 'text' ? [node.source.search(/\S/), node.source.length - node.source.trimEnd().length] : [0, 0];
      if (!open) paragraphs.push((open = { spans: [], nodes: [] }));
      if (!span) open.spans.push((span = { start: node.start + lead, end: 0 }));
      open.nodes.push(node);
      span.end = node.end - trail;
      if (standsApart) open = span = undefined;
    }
  }
  return paragraphs;
}

export function wordingEnd(site: Site, tex: Tex): number {
  return paragraphsOf(site, tex).at(-1)?.spans.at(-1)?.end ?? site.entry.opening;
}

/** `anew` keeps no paragraph, as when the answers within them change. */
export function wordingEdits(site: Site, blocks: RootContent[], tex: Tex, writer: Writer, anew = false): Edit[] {
  if (site.entry.isInMacro) writer.lose('Some of its wording is in the definition of a macro.');
  const { text } = tex.project;
  const edits: Edit[] = [];
  let [old, done]: [Span[], number] = [[], 0];
  let kept: Span | undefined;
  const writeUpTo = (end: number, next?: Span): void => {
    const markup = guarded(toLatex({ type: 'root', children: blocks.slice(done, end) }, writer));
    // Skip a span that ends inside the number's \textbf{…}, or the whole new wording would be bold.
    const first = old.find((span) => !/^\s*\}/.test(text.slice(span.end, span.end + 9))) ?? old[0];
    // A command just before the wording must not run on into it.
    const gap = /[a-z]/i.test(text[((first ?? next)?.start ?? 0) - 1] ?? '') ? ' ' : '';
    if (first) edits.push(...old.map((span) => replace(span, span === first ? gap + markup : '')));
    else if (markup && next) edits.push(insert(next.start, `${gap}${markup}\n\n`));
    else if (markup) edits.push(kept ? insert(kept.end, `\n\n${markup}`) : insert(site.entry.opening, ` ${markup}\n`));
  };
  // Read again, so that each formula keeps its own source and not that of an equal one elsewhere.
  const paragraphs = paragraphsOf(site, tex).map(({ spans, nodes }) => {
    const context = { ...quiet(tex), originals: writer.originals };
    return { spans, own: contentOf(nodes, context).children, secrets: context.secrets };
  });
  for (const { spans, own, secrets } of paragraphs) {
    if (own.length + secrets.length === 0) continue;
    const standsAt = (_: unknown, at: number): boolean =>
      at >= done && own.every((block, step) => sameValue(block, blocks[at + step]));
    const at = anew || secrets.length > 0 ? -1 : blocks.findIndex(standsAt);
    if (at < 0) old.push(...spans);
    else {
      writeUpTo(at, spans[0]);
      [old, done, kept] = [[], at + own.length, spans.at(-1)];
    }
  }
  writeUpTo(blocks.length);
  return edits;
}
