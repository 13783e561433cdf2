import type { BlockRole, GivenOutline } from '../../questions/roles.ts';
import { nodeText } from '../../questions/text.ts';
import type { ReadBlock } from '../format.ts';
import type { Block } from './block.ts';
import { toNodes } from './leaves.ts';
import { isKeyLine, type Line, lookOf, nameOf } from './lines.ts';
import type { Parsed } from './parse.ts';

/** The blocks with the given roles written on them, so that a role follows its block through a patch. */
export function withRoles(blocks: Block[], given: GivenOutline | undefined): Block[] {
  const told = Map.groupBy(Object.entries(given?.roles ?? {}), ([name]) => parseInt(name));
  return blocks.map((block, index) => {
    const roles = told.get(index)?.map(([name, role]) => [Number(name.split('.')[1] ?? 0), role] as const);
    return roles ? { ...block, told: Object.fromEntries(roles) } : block;
  });
}

/** Every line of the paper, with the role that it got. */
export function readBlocksOf({ lines, itemLines, sections, answerLists, strays }: Parsed): ReadBlock[] {
  const roles = new Map<Line, BlockRole>(sections.map((line) => [line, 'section']));
  const [owners, depths] = [new Map<Line, string>(), new Map<string, number>()];
  for (const line of answerLists) roles.set(line, 'answer');
  for (const { item, head, lines: own, parts, options, answerLines } of itemLines.values()) {
    const depth = depths.get(item.id) ?? 0;
    for (const part of parts) depths.set(part.item.id, depth + 1);
    for (const line of own) owners.set(line, item.id);
    for (const option of options) roles.set(option.head, 'option');
    for (const line of answerLines.filter((each, at) => at === 0 || isKeyLine(each))) roles.set(line, 'answer');
    roles.set(head, depth === 0 ? 'question' : depth === 1 ? 'part' : 'subpart');
  }
  for (const line of strays) owners.delete(line);
  // Closing matter has a heading, and no questions.
  for (const line of lines) if (line.given === 'section') roles.set(line, 'section');
  return lines.map((line) => {
    const text = nodeText(line.text ? { type: 'paragraph', children: toNodes(line.leaves) } : line.block.node);
    return {
      name: nameOf(line),
      where: line.block.where,
      text: line.block.number && !line.joint ? `${line.block.number} ${text}` : text,
      role: roles.get(line) ?? 'text',
      look: lookOf(line),
      ...(line.heading > 0 && { heading: line.heading }),
      ...(owners.has(line) && { itemId: owners.get(line) }),
    };
  });
}
