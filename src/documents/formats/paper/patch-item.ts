import type { Table } from 'mdast';
import { type Group, optionLetter, type Question } from '../../questions/exam.ts';
import { sameValue } from '../changes.ts';
import type { Edition } from '../format.ts';
import { type Cells, entryCuts } from './answer-list.ts';
import type { Entry } from './match-entries.ts';
import type { NewBlock } from './block.ts';
import { contentBlocks, feedbackBlocks, keyBlocks, keyContent, ledBlocks, type Manner, typeBlock } from './compose.ts';
import { cellLeaves, paragraphOf } from './content.ts';
import { editOf, type Editor, insertAfter, removeCut, removeLines, replaceContent, replaceCut } from './editor.ts';
import type { ItemLines } from './item.ts';
import { optionsShown } from './layout.ts';
import { sliceLeaves, textLeaves, toLeaves, toNodes, withoutStandingOut } from './leaves.ts';
import { afterMarker, cutText, isBlank, levelOf, type Line, whole } from './lines.ts';
import { isCapital } from './markers.ts';
import { matchingTable, scrambled } from './matching.ts';
import { formatMarks } from './notation.ts';
import { type Option, textCuts } from './options.ts';

interface ItemPatch {
  editor: Editor;
  itemLines: ItemLines;
  explicit: boolean;
  edition: Edition;
  entry?: Entry;
  cells: Cells;
  /** Its key was in one answer shared by all the parts. That is being removed, so it needs an answer of its own. */
  unshared?: boolean;
  /** Whether a Type: line may be written. */
  statesTypes: boolean;
}

function mannerOf({ itemLines, explicit }: ItemPatch): Manner {
  const inner = itemLines.lines.find((line) => line.block !== itemLines.head.block);
  return { level: levelOf(inner ?? itemLines.head), explicit };
}

function lastOwnLine({ lines, head, strays }: ItemLines): Line {
  return (
    lines.findLast(
      (line) => !strays.includes(line) && line.label?.kind !== 'furniture' && line.label?.kind !== 'type',
    ) ?? head
  );
}

function lastWordingLine({ wording, head }: ItemLines): Line {
  return wording.cuts.at(-1)?.line ?? head;
}

function patchNotes({ editor, itemLines, explicit }: ItemPatch, marks: number | undefined, retyped: boolean): void {
  const changed = marks !== itemLines.item.marks;
  for (const note of itemLines.wording.notes) {
    const own = note.marks === undefined || marks === undefined ? '' : formatMarks(marks);
    if (note.type && retyped) replaceCut(editor, note, textLeaves(own));
    else if (note.marks !== undefined && changed) {
      const typed = cutText(note)
        .replace(/[\d.,½]*[\d½](?=\D*$)/, `${marks}`)
        .replace(/(mark|point)s?/, marks === 1 ? '$1' : '$1s');
      const wrappers = sliceLeaves(note.line.leaves, note.from)[0]?.wrappers ?? [];
      replaceCut(
        editor,
        note,
        textLeaves(own && typed).map((leaf) => ({ ...leaf, wrappers })),
      );
    }
  }
  // Marks that came from the steps of the old wording, or a rule in the old stem, have gone with it.
  if ((changed || explicit) && marks !== undefined && !itemLines.wording.notes.some((note) => note.marks !== undefined))
    replaceCut(editor, whole(itemLines.head, itemLines.head.text.length), textLeaves(` ${formatMarks(marks)}`));
}

/** Marks that ended the old wording go to the end of the new one. `last` is the block that was added there. */
function moveClosingMarks({ editor, itemLines, explicit }: ItemPatch, last: NewBlock | undefined): void {
  const end = itemLines.wording.cuts.findLast((cut) => !isBlank(cut));
  const note = itemLines.wording.notes.find(({ line, from, marks }) => marks && line === end?.line && from >= end.to);
  if (!last || !end || !note || note.to === 0 || note.type || explicit) return;
  const { splices } = editOf(editor, end.line);
  const changed = splices.findIndex(({ from, to }) => from === note.from && to === note.to);
  const marks = changed < 0 ? sliceLeaves(end.line.leaves, note.from, note.to) : splices.splice(changed, 1)[0]!.leaves;
  replaceCut(editor, { line: end.line, from: end.to, to: note.to }, []);
  if (last.node.type === 'paragraph' && !last.literal && !last.number)
    last.node = paragraphOf([
      ...toLeaves(last.node.children),
      ...sliceLeaves(end.line.leaves, end.to, note.from),
      ...marks,
    ]);
  else {
    const { after } = [...editor.values()].find((edit) => edit.after.includes(last))!;
    after.splice(after.indexOf(last) + 1, 0, { node: paragraphOf(marks), role: 'text', level: last.level });
  }
}

/** Takes away the star or the bold of a correct option. `replaced` means that its text is being written anew. */
function unmark(editor: Editor, option: Option, replaced: boolean): void {
  const { tick, emphasised, head } = option;
  if (tick)
    replaceCut(
      editor,
      tick,
      textLeaves(tick.from === 0 && /^\[x\]/i.test(cutText(tick)) ? '[ ] ' : /^[☒☑]/.test(cutText(tick)) ? '☐ ' : ''),
    );
  if (!emphasised) return;
  editOf(editor, head).unmarked = true;
  const [text] = textCuts(option);
  const marker = { line: head, from: head.marker?.star ?? 0, to: head.marker?.length ?? 0 };
  for (const cut of replaced || !text ? [marker] : [marker, text])
    replaceCut(editor, cut, withoutStandingOut(sliceLeaves(head.leaves, cut.from, cut.to)));
}

function patchOptions(patch: ItemPatch, before: Question, after: Question): Set<Option> {
  const { editor, itemLines } = patch;
  const [old, wanted] = [optionsShown(before), optionsShown(after)];
  const replaced = new Set<Option>();
  if (sameValue(old, wanted)) return replaced;
  itemLines.options.forEach((option, at) => {
    const content = wanted[at];
    if (!content)
      removeLines(
        editor,
        [...option.cuts, ...option.secrets].map(({ line }) => line),
      );
    else if (!sameValue(content, old[at])) {
      const [first, ...more] = content.children;
      const staysBold =
        option.emphasised &&
        !option.head.block.marked &&
        patch.edition === 'guide' &&
        sameValue(before.key, after.key) &&
        before.type === after.type;
      const bold = staysBold &&
        first?.type === 'paragraph' && { ...first, children: [{ type: 'strong' as const, children: first.children }] };
      replaceContent(
        editor,
        option.head,
        textCuts(option),
        bold ? { ...content, children: [bold, ...more] } : content,
        'option',
        mannerOf(patch),
      );
      replaced.add(option);
    }
  });
  const last = itemLines.options.at(-1);
  const marker = last?.head.marker;
  const manner = { ...mannerOf(patch), ...(last && { level: levelOf(last.head) }) };
  const blocks = wanted.slice(itemLines.options.length).flatMap((content, offset) => {
    const at = itemLines.options.length + offset;
    const token =
      marker?.kind === 'digit'
        ? `${at + 1}`
        : !marker || isCapital(marker)
          ? optionLetter(at)
          : optionLetter(at).toLowerCase();
    const number = marker?.kind === 'bullet' ? marker.token : (marker?.shape ?? '#.').replace('#', token);
    const [head, ...rest] = ledBlocks({ number }, content, 'option', manner);
    if (head?.node.type !== 'paragraph') return [];
    const typed = {
      ...head,
      number: undefined,
      node: paragraphOf([...textLeaves(`${number} `), ...toLeaves(head.node.children)]),
    };
    return [{ ...(last?.head.block.number ? head : typed), like: last?.head.index }, ...rest];
  });
  insertAfter(editor, (last?.secrets.at(-1) ?? last?.cuts.at(-1))?.line ?? lastWordingLine(itemLines), blocks);
  return replaced;
}

/** Writes a key into the entry of an answer list, be it a line or the cell of a table. */
export function patchEntry(editor: Editor, entry: Entry, cells: Cells, question: Question): void {
  const content = keyContent(question);
  const source = cells.get(entry.head);
  if (!source) {
    const cuts = entryCuts(entry);
    const empty = afterMarker(entry.head);
    if (isBlank(empty) && entry.head.text && cuts.every(isBlank)) replaceCut(editor, empty, textLeaves(' '));
    replaceContent(
      editor,
      cuts.find((cut) => cut.from > 0 && !isBlank(cut))?.line ?? entry.head,
      cuts,
      content,
      'key',
      { level: levelOf(entry.head) + 1, explicit: false },
    );
    return;
  }
  const edit = editOf(editor, source.table);
  const table = (edit.after[0]?.node ?? source.table.block.node) as Table;
  const rows = table.children.map((row) => ({
    ...row,
    children: row.children.map((cell) =>
      cell === source.cell ? { ...cell, children: toNodes(cellLeaves(content)) } : cell,
    ),
  }));
  Object.assign(edit, {
    removed: true,
    after: [{ node: { ...table, children: rows }, role: 'key', like: source.table.index }],
  });
}

function patchKey(patch: ItemPatch, before: Question, after: Question): void {
  const { editor, itemLines, entry } = patch;
  const { key } = after;
  const tick = itemLines.options.find((option) => option.tick && !option.hinted)?.tick;
  const correct =
    key.kind === 'choice'
      ? key.correct
      : key.kind === 'boolean' && before.type === after.type
        ? [key.value ? 0 : 1]
        : [];
  const ticked = correct.flatMap((at) => itemLines.options[at] ?? []);
  const [label] = itemLines.answerLines;
  if (label && key.kind === 'open' && before.key.kind === 'open' && !entry && (!patch.explicit || !label.marker)) {
    replaceContent(editor, label, itemLines.answer, key.guide, 'key', mannerOf(patch));
    return;
  }
  removeLines(editor, itemLines.answerLines);
  if (entry) patchEntry(editor, entry, patch.cells, after);
  else if (
    tick &&
    ticked.length > 0 &&
    ticked.length === correct.length &&
    (tick.line.marker?.star || tick.to === tick.line.text.length)
  ) {
    for (const { head, cuts } of ticked) {
      const end = cuts.at(-1) ?? whole(head);
      replaceCut(
        editor,
        tick.from === 0 ? { line: head, from: 0, to: 0 } : { ...end, from: end.to },
        textLeaves(cutText(tick)),
      );
    }
  } else
    insertAfter(
      editor,
      itemLines.answerLines.at(-1) ?? lastOwnLine(itemLines),
      keyBlocks(after, mannerOf(patch)),
      label,
    );
}

function patchQuestion(patch: ItemPatch, before: Question, current: Question): void {
  const { editor, itemLines, explicit } = patch;
  const student = patch.edition === 'student';
  const isElsewhere = current.solutionPlace !== undefined;
  const retyped = isElsewhere
    ? itemLines.declared !== undefined && itemLines.declared !== current.type
    : patch.statesTypes || current.type !== before.type;
  // "Answer: B. Jupiter, since…" repeats an option, and gives a reason.
  const restated =
    (itemLines.answerLines.length > 0 || patch.entry !== undefined) &&
    ['choice', 'boolean'].includes(before.key.kind) &&
    !sameValue([before.options, before.feedback], [current.options, current.feedback]);
  const rekeyed =
    !isElsewhere && (!sameValue(before.key, current.key) || current.type !== before.type || restated || patch.unshared);
  const givesAway =
    itemLines.columns.length > 0 &&
    before.key.kind === 'matching' &&
    itemLines.answerLines.length === 0 &&
    !patch.entry;
  const newColumns =
    (givesAway && (student || rekeyed)) ||
    ([before, current].some(({ type }) => type === 'matching') &&
      !sameValue([before.prompts, before.options], [current.prompts, current.options]));
  const after = newColumns ? scrambled(current) : current;
  const added =
    explicit || !sameValue(before.wording, after.wording)
      ? replaceContent(editor, itemLines.head, itemLines.wording.cuts, after.wording, 'text', mannerOf(patch))
      : undefined;
  patchNotes(patch, after.marks, retyped);
  moveClosingMarks(patch, added);
  const replaced = patchOptions(patch, before, after);
  if (newColumns) {
    removeLines(editor, itemLines.columns);
    if (after.type === 'matching')
      insertAfter(
        editor,
        itemLines.columns.at(-1) ?? lastWordingLine(itemLines),
        contentBlocks([matchingTable(after)], 'text', mannerOf(patch)),
      );
  }
  if (student || rekeyed) for (const option of itemLines.options) unmark(editor, option, replaced.has(option));
  if (student || retyped)
    removeLines(
      editor,
      itemLines.preamble.filter(({ label }) => label?.kind === 'type' || (student && label?.kind === 'title')),
    );
  if (student) {
    removeLines(editor, [...itemLines.answerLines, ...itemLines.feedbackLines]);
    for (const cut of itemLines.options.flatMap(({ secrets }) => secrets)) removeCut(editor, cut);
    return;
  }
  if (patch.statesTypes && !isElsewhere)
    editOf(editor, itemLines.head).before.push(typeBlock(after, levelOf(itemLines.head)));
  if (rekeyed || newColumns) patchKey(patch, before, after);
  itemLines.options.forEach(({ secrets }, at) => {
    if (!after.optionFeedback?.[at] && before.optionFeedback?.[at]) for (const cut of secrets) removeCut(editor, cut);
  });
  // Feedback that was typed on the old key's line was removed with it, so it is written again.
  const isLost = rekeyed && itemLines.feedbackLines.length === 0;
  if (isLost || !sameValue(before.feedback, after.feedback)) {
    removeLines(editor, itemLines.feedbackLines);
    insertAfter(editor, lastOwnLine(itemLines), feedbackBlocks(after.feedback, mannerOf(patch)));
  }
}

/** Edits the lines of an item, but not those of its parts, so that they read as `after`. */
export function patchItem(patch: ItemPatch, after: Question | Group): void {
  const { editor, itemLines } = patch;
  const before = itemLines.item;
  if (before.kind === 'question' && after.kind === 'question') return patchQuestion(patch, before, after);
  if (before.kind !== 'group' || after.kind !== 'group') return;
  if (patch.edition === 'student') removeLines(editor, [...itemLines.answerLines, ...itemLines.feedbackLines]);
  patchNotes(patch, after.marks, false);
  if (sameValue(before.stem, after.stem)) return;
  const keepsTitle =
    itemLines.wording.title !== undefined && sameValue(before.stem.children[0], after.stem.children[0]);
  replaceContent(
    editor,
    itemLines.head,
    itemLines.wording.cuts,
    { ...after.stem, children: after.stem.children.slice(keepsTitle ? 1 : 0) },
    'text',
    mannerOf(patch),
  );
}
