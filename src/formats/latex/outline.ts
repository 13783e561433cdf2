import type { Macros } from './macros.ts';
import { branches, secretsOf } from './secrets.ts';
import { allNodes, isCommand, lastArgument, type TexNode } from './syntax.ts';
import { CHOICE_LISTS, HEADINGS, LEVEL_LISTS, LEVELS } from './vocabulary.ts';

/** A question or a part, as it stands in the source. */
export interface Entry {
  marker: TexNode;
  level: number;
  /** Its own nodes, without those of its parts. A `null` stands where something else comes between them. */
  nodes: (TexNode | null)[];
  parts: Entry[];
  /** Environments that open and close within it, such as its list of parts. */
  wrappers: TexNode[];
}

export interface Outline {
  /** The questions, and between them the nodes that belong to none. */
  flow: (Entry | TexNode)[];
  /** The last list of questions. */
  list?: TexNode;
  broken: TexNode[];
  /** There is no `\question`, so the items of `enumerate` were taken. */
  byEnumerate: boolean;
}

export function isEntry(item: Entry | TexNode): item is Entry {
  return 'marker' in item;
}

/** The heading itself, whether or not it is set across the page. */
export function headingIn(node: TexNode): TexNode | undefined {
  const nodes = isAcross(node) ? (lastArgument(node)?.children ?? []) : [node];
  return nodes.find((inner) => inner.type === 'command' && HEADINGS.has(inner.name));
}

/** Text that is set outside the question before it, and introduces what follows. */
export function isAcross(node: TexNode): boolean {
  return isCommand(node, 'uplevel') || isCommand(node, 'fullwidth') || /^Env(Uplevel|FullWidth)$/.test(node.name);
}

function hasQuestion(body: TexNode[]): boolean {
  for (const node of allNodes(body)) if (node.type === 'command' && LEVELS.get(node.name) === 0) return true;
  return false;
}

export function outlineOf(body: TexNode[], macros: Macros): Outline {
  const byEnumerate = !hasQuestion(body);
  const outline: Outline = { flow: [], broken: [], byEnumerate };
  const open: Entry[] = [];
  const isList = ({ type, name }: TexNode): boolean =>
    type === 'environment' && (byEnumerate ? name === 'enumerate' : LEVEL_LISTS.includes(name));
  const known = new Map<TexNode, boolean>();
  const holdsStructure = (node: TexNode): boolean => {
    if (node.children.length === 0 || CHOICE_LISTS.has(node.name) || secretsOf(node, macros).length > 0) return false;
    const isStructure = (child: TexNode): boolean =>
      CHOICE_LISTS.has(child.name) ||
      (child.type === 'command' && LEVELS.has(child.name)) ||
      (child.type === 'environment' && secretsOf(child, macros).length > 0) ||
      holdsStructure(child);
    if (!known.has(node))
      known.set(
        node,
        isList(node) || (node.name === 'iffalse' ? branches(node).otherwise : node.children).some(isStructure),
      );
    return known.get(node) ?? false;
  };

  const start = (marker: TexNode, level: number): void => {
    while ((open.at(-1)?.level ?? -1) >= level) open.pop();
    const entry: Entry = { marker, level, nodes: [], parts: [], wrappers: [] };
    open.at(-1)?.nodes.push(null);
    (open.at(-1)?.parts ?? outline.flow).push(entry);
    open.push(entry);
  };

  const visit = (nodes: TexNode[], listLevel: number, parent?: TexNode): void => {
    for (const node of nodes) {
      const isItem = isCommand(node, 'item') && parent && isList(parent);
      const level = isItem ? listLevel : node.type === 'command' ? LEVELS.get(node.name) : undefined;
      // Outside a question, \part is a heading.
      if (level !== undefined && (level === 0 || open.length > 0)) start(node, level);
      else if (holdsStructure(node)) enter(node, listLevel);
      else {
        if (headingIn(node) && listLevel <= 0) open.length = 0;
        if (isAcross(node)) while ((open.at(-1)?.level ?? -1) >= Math.max(0, listLevel)) open.pop();
        (open.at(-1)?.nodes ?? outline.flow).push(node);
      }
    }
  };

  const enter = (node: TexNode, outerLevel: number): void => {
    const level = !isList(node) ? outerLevel : byEnumerate ? outerLevel + 1 : LEVEL_LISTS.indexOf(node.name);
    const owner = open.at(-1);
    if (node.broken) outline.broken.push(node);
    owner?.nodes.push(null);
    visit(node.name === 'iffalse' ? branches(node).otherwise : node.children, level, node);
    if (isList(node)) while ((open.at(-1)?.level ?? -1) >= level) open.pop();
    if (isList(node) && level === 0) outline.list = node;
    if (owner === open.at(-1)) owner?.wrappers.push(node);
    open.at(-1)?.nodes.push(null);
  };

  visit(body, -1);
  return outline;
}
