import { diffArrays } from 'diff';

import type { Edits, NewBlock } from '../../paper/block.ts';
import { child, childElements, findAll, type XmlElement } from '../../xml.ts';
import { attribute } from '../markup.ts';
import { plainText } from '../atoms.ts';
import type { SourceBlock } from '../read/body.ts';
import { isShaded, type Paragraph } from '../read/paragraphs.ts';
import { type Line, linesOf } from '../write/lines.ts';
import { addTo, type Draft } from './draft.ts';
import { insertionXml, kindOf } from './insertion.ts';
import { removeFlow, removeRow } from './removal.ts';
import { reword } from './wording.ts';

interface Slot {
  draft: Draft;
  sources: SourceBlock[];
  index: number;
}

function rewordAs({ draft, sources, index }: Slot, paragraph: Paragraph, { block, pieces }: Line): void {
  const unmark = sources[index]!.block.marked && !block.marked;
  reword(draft, paragraph, pieces, { isOption: block.role === 'option', unmark });

  const shading = child(paragraph.cell, 'tcPr', 'shd');
  if (unmark && shading && isShaded(child(paragraph.cell, 'tcPr')) && !draft.trackedAt)
    draft.replaced.set(shading, () => '');
}

/** Changes a listing line by line, or as one paragraph where it is held together by line breaks. */
function editListing(slot: Slot, lines: Line[]): void {
  const { draft, sources, index } = slot;
  const paragraphs = sources[index]!.flows as Paragraph[];
  const textOf = (some: { pieces: Line['pieces'] }[]): string[] => some.map(({ pieces }) => plainText(pieces));
  if (paragraphs.length === 1) {
    return reword(draft, paragraphs[0]!, [{ text: textOf(lines).join('\n'), emphases: ['code'] }], { isCode: true });
  }
  let [inOld, inNew] = [0, 0];
  for (const { added, removed, count } of diffArrays(
    paragraphs.map(({ atoms }) => plainText(atoms)),
    textOf(lines),
  )) {
    if (removed) for (const paragraph of paragraphs.slice(inOld, inOld + count)) removeFlow(draft, paragraph);
    if (added) {
      const xml = lines.slice(inNew, inNew + count).map((line) => insertionXml(draft, line, sources[index]!));
      addTo(inOld > 0 ? draft.after : draft.before, paragraphs[Math.max(inOld - 1, 0)]!.element, xml.join(''));
    }
    if (!added) inOld += count;
    if (!removed) inNew += count;
  }
}

function editSlot(slot: Slot, entries: (NewBlock | number)[]): void {
  const { draft, sources, index } = slot;
  const source = sources[index]!;
  const [first] = source.flows;
  const blocks = entries.map((entry): NewBlock =>
    typeof entry === 'number' ? { ...sources[entry]!.block, role: 'text', like: entry } : entry,
  );
  const takesOver = (block: NewBlock): boolean => {
    const lines = linesOf(block);
    const isAlike =
      first.kind === 'paragraph' &&
      lines.every(({ kind }) => kind === kindOf(source)) &&
      (lines.length === 1 || block.node.type === 'code');
    return (
      isAlike &&
      (block.like ?? index) === index &&
      Boolean(block.number) === Boolean(source.block.number) &&
      Boolean(block.literal) === Boolean(source.block.literal)
    );
  };
  // The block that stays, or the one that is written into its paragraph. The others go before and after it.
  const heir = [
    entries.indexOf(index),
    blocks.findIndex((block) => block.like === index && takesOver(block)),
    blocks.findIndex(takesOver),
  ].find((at) => at >= 0);
  draft.writer.where = source.block.where;
  blocks.forEach((block, at) => {
    if (entries[at] === index && at === heir) return;
    const lines = linesOf(block);
    if (at === heir)
      return block.node.type === 'code' ? editListing(slot, lines) : rewordAs(slot, first as Paragraph, lines[0]!);
    const xml = lines.map((line) => insertionXml(draft, line, sources[block.like ?? index] ?? source)).join('');
    if (heir !== undefined && at < heir) addTo(draft.before, first.element, xml);
    else addTo(draft.after, source.flows.at(-1)!.element, xml);
  });
  if (heir === undefined) for (const flow of source.flows) removeFlow(draft, flow);
}

export function applyEdits(draft: Draft, sources: SourceBlock[], edits: Edits): void {
  for (const [index, entries] of edits) editSlot({ draft, sources, index }, entries);

  // In a table that lays questions out, a row goes with the last thing in it.
  const inUse = new Map<XmlElement, boolean>();
  sources.forEach(({ flows: [{ row }] }, index) => {
    if (row) inUse.set(row, inUse.get(row) === true || edits.get(index)?.length !== 0);
  });
  for (const [row, used] of inUse) if (!used) removeRow(draft, row);

  // When an answer list at the end is removed, so is the page break before it.
  const last = sources.findLastIndex((_, index) => edits.get(index)?.length !== 0);
  if (draft.trackedAt || last === sources.length - 1) return;
  const end = sources[last]?.flows.at(-1)!.element.end ?? 0;
  for (const element of childElements(child(draft.document.root, 'body'), 'p').filter(({ start }) => start >= end)) {
    const breaks = findAll(element, 'br').filter((found) => attribute(found, 'type') === 'page');
    for (const found of breaks) draft.replaced.set(found, () => '');
  }
}
