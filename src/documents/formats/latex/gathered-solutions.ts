import { secretsOf } from './secrets.ts';
import { settingIn } from './settings.ts';
import type { Entry } from './sites.ts';
import type { Macros, TexNode } from './tree.ts';

function allNodesOf({ nodes, parts }: Entry): (TexNode | null)[] {
  return [...nodes, ...parts.flatMap(allNodesOf)];
}

function without(entry: Entry, moved: Set<TexNode | null>, end: number): void {
  entry.nodes = entry.nodes.filter((node) => !moved.has(node));
  entry.span.end = Math.min(entry.span.end, end);
  for (const part of entry.parts) without(part, moved, end);
}

/** Solutions may be gathered after the last question. Each goes to the one that it names, or else they go in order. */
export function shareOutSolutions(entries: Entry[], macros: Macros): void {
  const last = entries.at(-1);
  if (!last || entries.length < 2) return;
  const isSolution = (node: TexNode | null): node is TexNode =>
    node?.type === 'environment' && secretsOf(node, macros).length > 0;
  const gathered = allNodesOf(last)
    .filter(isSolution)
    .sort((a, b) => a.start - b.start);
  const inOrder =
    gathered.length === entries.length &&
    !entries.slice(0, -1).flatMap(allNodesOf).some(isSolution) &&
    last.parts.slice(0, -1).every((part) => !allNodesOf(part).some(isSolution));
  const labelled = new Map(entries.map((entry) => [settingIn(entry.marker?.args[0], 'label')?.source.trim(), entry]));
  const moves = gathered.flatMap((node, at) => {
    const label = settingIn(node.args[0], 'ref')?.source.trim();
    const owner = label ? labelled.get(label) : inOrder ? entries[at] : undefined;
    return owner ? { node, owner } : [];
  });
  without(last, new Set(moves.map(({ node }) => node)), moves[0]?.node.start ?? Infinity);
  for (const { node, owner } of moves) owner.nodes.push(node);
}
