import { createHash } from 'node:crypto';
import { isAmc } from './amc.ts';
import { allNodes, optionalArgument, splitAt } from './syntax.ts';
import type { Macros, TexNode } from './tree.ts';
import { CORRECT_CHOICES, WRONG_CHOICES } from './vocabulary.ts';

/** A macro that opens with one of the commands, such as `\CC` for `\CorrectChoice`, counts as that command. */
function commandName({ type, name }: TexNode, macros: Macros): string {
  if (type !== 'command') return '';
  return /^\s*\\(choice|CorrectChoice|correctchoice)\b/.exec(macros.get(name)?.body ?? '')?.[1] ?? name;
}

export function isCorrectChoice(node: TexNode, macros: Macros): boolean {
  return CORRECT_CHOICES.has(commandName(node, macros));
}

export function isChoice(node: TexNode, macros: Macros): boolean {
  return WRONG_CHOICES.has(commandName(node, macros)) || isCorrectChoice(node, macros);
}

/** A list of choices, or the author's own name for one. */
export function isChoiceList({ type, name, children }: TexNode, macros: Macros): boolean {
  const holdsMore = /^(?:document|question|(?:sub)*parts)/.test(name);
  return type === 'environment' && !holdsMore && children.some((child) => isChoice(child, macros));
}

const REORDERED = 'choices:reordered';
const FEWEST_TO_TELL = 3;

/** AMC shuffles as it prints, so an author may always type the right choice first. That order is not kept. */
export function noteTellingOrder(body: TexNode[], macros: Macros): void {
  const lists = isAmc(macros)
    ? [...allNodes(body)].filter((node) => isChoiceList(node, macros) && isShuffled(node))
    : [];
  if (
    lists.length >= FEWEST_TO_TELL &&
    lists.every((list) => isCorrectChoice(choicesOf(list, macros)[0]!.marker, macros))
  )
    macros.set(REORDERED, { arity: 0, body: '' });
}

function isShuffled(list: TexNode): boolean {
  return optionalArgument(list)?.source !== 'o';
}

export function isReordered(list: TexNode, macros: Macros): boolean {
  return macros.has(REORDERED) && isShuffled(list);
}

/** How many choices follow AMC's `\lastchoices`, and so stay at the end. */
export function countFixed({ children }: TexNode, macros: Macros): number {
  const at = children.findIndex(({ name }) => name === 'lastchoices' || name === 'alafin');
  return at < 0 ? 0 : children.slice(at).filter((node) => isChoice(node, macros)).length;
}

export function choicesOf(list: TexNode, macros: Macros): ReturnType<typeof splitAt> {
  // A macro's argument may be the text of its choice.
  const runs = splitAt(list.children, (node) => isChoice(node, macros)).map(({ marker, nodes }) => ({
    marker,
    nodes: macros.get(marker.name)?.arity ? [marker, ...nodes] : nodes,
  }));
  if (!isReordered(list, macros)) return runs;
  const fixed = runs.length - countFixed(list, macros);
  const rank = ({ nodes }: (typeof runs)[number]): string =>
    createHash('sha256')
      .update(nodes[0]?.source ?? '')
      .digest('hex');
  return [...runs.slice(0, fixed).sort((a, b) => rank(a).localeCompare(rank(b))), ...runs.slice(fixed)];
}
