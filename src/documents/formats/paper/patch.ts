import { type Exam, type Group, type Item, type Question, questionsOf, walkItems } from '../../questions/exam.ts';
import { nodeText } from '../../questions/text.ts';
import { changesBetween, keepsOldTitle, sameValue } from '../changes.ts';
import type { Edition, PatchRequest, Problem, Written } from '../format.ts';
import { refusalOf } from '../problems.ts';
import { solutionsLabelProblems } from '../suspects.ts';
import { listedIn, readEntries } from './answer-list.ts';
import type { Edits, NewBlock, PaperFile } from './block.ts';
import { textBlock, typeBlock } from './compose.ts';
import { applyEdits, editOf, type Editor, editsOf, insertAfter, removeLines, replaceCut } from './editor.ts';
import type { ItemLines } from './item.ts';
import { itemBlocks } from './layout.ts';
import { unsafeStrays } from './leaks.ts';
import { textLeaves } from './leaves.ts';
import { levelOf, whole } from './lines.ts';
import { type Parsed, parseBlocks, strayProblems } from './parse.ts';
import { patchItem } from './patch-item.ts';
import { numberedLike, numberLike, relist, renumber } from './renumber.ts';
import { withRoles } from './roles.ts';
import { misread } from './verify.ts';

/** What is to be written, and the items that do not read back until their type is stated, or all is spelt out. */
interface Attempt {
  exam: Exam;
  typed: Set<string>;
  explicit: Set<string>;
}

/** A `trial` is read back to check the edits, and never saved. It is the guide, plus "Type:" lines and given roles. */
type Purpose = Edition | 'trial';

/** A question that the file does not have, after the one that it follows. */
function addedBlocks(question: Question, { head }: ItemLines, attempt: Attempt, purpose: Purpose): NewBlock[] {
  const number = numberLike(head, question.label);
  const plan = { edition: purpose === 'student' ? purpose : ('guide' as const), explicit: attempt.explicit };
  const blocks = itemBlocks(question, number, levelOf(head), plan);
  const start = blocks.findIndex(({ role }) => role === 'question');
  const [first, ...rest] = numberedLike(blocks.slice(start), head, number);
  if (purpose !== 'trial') return [first!, ...rest];
  const depth = question.label.split('(').length - 1;
  const role = head.marker?.kind === 'dotted' ? undefined : depth === 0 ? 'question' : depth === 1 ? 'part' : 'subpart';
  return [
    ...(attempt.typed.has(question.id) ? [typeBlock(question, levelOf(head))] : []),
    { ...first!, told: role && { 0: role } },
    ...rest,
  ];
}

function retitle(editor: Editor, { exam: old, lines, titleLine }: Parsed, exam: Exam): void {
  if (exam.title === old.title) return;
  const below: NewBlock[] = keepsOldTitle(old, exam) ? [textBlock(old.title, 'text', 0)] : [];
  // With no line of its own, the title is in the file's metadata, which its format changes.
  if (!titleLine) return void editOf(editor, lines[0]!).before.unshift(...below);
  const { wrappers } = titleLine.leaves[0]!;
  replaceCut(
    editor,
    whole(titleLine),
    textLeaves(exam.title).map((leaf) => ({ ...leaf, wrappers })),
  );
  insertAfter(editor, titleLine, below, titleLine);
}

function plan(parsed: Parsed, attempt: Attempt, purpose: Purpose): Edits {
  const edition = purpose === 'student' ? purpose : 'guide';
  const showsTypes = purpose === 'trial' || parsed.lines.some(({ label }) => label?.kind === 'type');
  const editor: Editor = new Map();
  const kept = new Set(Array.from(walkItems(attempt.exam.items), ({ id }) => id));
  const isAnsweredAnew = ({ id, key, options, feedback }: Question): boolean => {
    const was = parsed.itemLines.get(id)?.item;
    return was?.kind === 'question' && !sameValue([was.key, was.options, was.feedback], [key, options, feedback]);
  };
  const listed = listedIn(readEntries(parsed.answerLists).entries, parsed.exam);
  const relistIn = (target: Editor): Set<string> | undefined =>
    edition === 'guide' && parsed.cells.size === 0 ? relist(target, listed, parsed.exam, attempt.exam) : undefined;
  const inList = relistIn(new Map());
  const visit = (items: Item[], outer?: ItemLines, unshared = false): ItemLines | undefined => {
    let previous = outer;
    for (const item of items) {
      const itemLines = parsed.itemLines.get(item.id);
      if (itemLines && item.kind !== 'section') {
        renumber(editor, itemLines.head, itemLines.item.label, item.label, purpose === 'trial');
        patchItem(
          {
            editor,
            itemLines,
            edition,
            explicit: attempt.explicit.has(item.id),
            entry: parsed.entries.get(item.id),
            cells: parsed.cells,
            unshared,
            statesTypes: showsTypes && attempt.typed.has(item.id),
          },
          item,
        );
        if (item.kind === 'group') {
          // One answer for all the parts cannot be changed in part, so each gets its own.
          const splits = itemLines.answerLines.length > 0 && questionsOf(item).some(isAnsweredAnew);
          if (splits) removeLines(editor, itemLines.answerLines);
          visit(item.items, undefined, unshared || splits);
        }
        previous = itemLines;
      } else if (item.kind !== 'question') previous = visit(item.items, previous);
      else if (previous)
        insertAfter(
          editor,
          previous.lines.at(-1) ?? previous.head,
          addedBlocks(inList?.has(item.id) ? { ...item, key: { kind: 'unknown' } } : item, previous, attempt, purpose),
        );
    }
    return previous;
  };
  visit(attempt.exam.items);
  // The answer list is renumbered last, so that a new entry follows any lines added to the entry above.
  relistIn(editor);
  for (const [id, itemLines] of parsed.itemLines) {
    if (kept.has(id)) continue;
    removeLines(editor, [...itemLines.lines, ...itemLines.preamble.filter(({ label }) => label?.kind !== 'points')]);
  }
  if (edition === 'student') {
    removeLines(editor, [...parsed.answerLists, ...unsafeStrays(parsed)]);
    retitle(editor, parsed, attempt.exam);
  }
  return editsOf(editor, parsed.lines);
}

/** A stem's first paragraph may be the title in its question's heading, which a new stem leaves standing. */
function withTitles<T extends Item>(items: T[], parsed: Parsed): T[] {
  return items.map((item) => {
    if (item.kind === 'question') return item;
    const inner = { ...item, items: withTitles<Item>(item.items, parsed) };
    const itemLines = parsed.itemLines.get(item.id);
    if (item.kind !== 'group' || itemLines?.item.kind !== 'group' || !itemLines.wording.title) return inner;
    const [title] = itemLines.item.stem.children;
    const body = item.stem.children.filter((node, at) => at > 0 || nodeText(node) !== itemLines.wording.title);
    return { ...inner, stem: { ...item.stem, children: [title!, ...body] } };
  });
}

/** The exam with these items as the file has them: added ones are left out, and changed or removed ones put back. */
function reverted(current: Item[], imported: Item[], ids: Set<string>): Item[] {
  const originals = new Map(imported.map((item) => [item.id, item]));
  const items = current.flatMap((item): Item | Item[] => {
    const original = originals.get(item.id);
    if (item.kind === 'question') return ids.has(item.id) ? (original ?? []) : item;
    const inner = reverted(item.items, original && original.kind !== 'question' ? original.items : [], ids);
    return { ...(ids.has(item.id) && original ? original : item), items: inner } as Item;
  });
  const present = new Set(current.map(({ id }) => id));
  return [...items, ...imported.filter(({ id }) => !present.has(id) && ids.has(id))];
}

/**
 * The paper with only what changed written anew. The result is read back first: a change that would not come back
 * the same is tried again with nothing left to inference, and failing that is reported and not made.
 */
export async function patchPaper(paper: PaperFile, request: PatchRequest): Promise<Written> {
  const { source, imported, edition } = request;
  const blocks = withRoles(paper.blocks, imported.outline);
  const parsed = parseBlocks(blocks, source.name, paper.title, imported.outline);
  const current = { ...request.current, items: withTitles(request.current.items, parsed) };
  const changes = changesBetween(imported, current);
  const changed = new Map<string, Question | Group>(
    [...changes.questions, ...changes.groups].map(({ after }) => [after.id, after]),
  );
  for (const question of changes.added) changed.set(question.id, question);
  const attempt: Attempt = { exam: current, typed: new Set(), explicit: new Set() };
  const problems: Problem[] = [];
  const refuse = (items: (Question | Group)[], message: string): void => {
    problems.push(...items.map((item) => refusalOf(item, message)));
    for (const { id } of items) changed.delete(id);
    for (const { id } of walkItems(items))
      if (!changed.has(id)) for (const set of [attempt.typed, attempt.explicit]) set.delete(id);
    attempt.exam = {
      ...current,
      items: reverted(attempt.exam.items, imported.items, new Set(items.map(({ id }) => id))),
    };
  };

  // A table of answers cannot be renumbered.
  if (edition === 'guide' && parsed.cells.size > 0)
    refuse(
      [...changes.removed.filter((item) => item.kind !== 'section'), ...changes.added],
      'Adding or removing it would renumber the questions but not the table of answers, so that was not done.',
    );
  // A stem's only remaining part is read back as wording. The page is right, so that is not counted as misread.
  const lone = new Set(
    [...walkItems(current.items)].flatMap((item) =>
      item.kind === 'group' && item.items.length === 1 ? questionsOf(item).map(({ id }) => id) : [],
    ),
  );

  for (let round = 0; changed.size > 0; round++) {
    const readBack = parseBlocks(
      applyEdits(blocks, plan(parsed, attempt, 'trial')),
      source.name,
      paper.title,
      imported.outline,
    );
    const wrong = new Set(misread(attempt.exam, readBack.exam).flatMap(({ id }) => (lone.has(id) ? [] : id)));
    const isWrong = (item: Question | Group): boolean => questionsOf({ items: [item] }).some(({ id }) => wrong.has(id));
    const all = [...changed.values()];
    const suspects = round < 4 ? all.filter(isWrong) : all;
    if (wrong.size === 0) break;
    const culprits = suspects.length > 0 ? suspects : all;
    // After a new stem, its parts may be taken for options.
    if (round < 2)
      for (const { id } of walkItems(culprits))
        for (const set of [attempt.typed, attempt.explicit].slice(0, round + 1)) set.add(id);
    else
      refuse(
        culprits,
        'The change cannot be written into this file without altering how it reads, so the question stays as it was. Export a new paper instead.',
      );
  }

  if (edition === 'student')
    problems.push(
      ...strayProblems(unsafeStrays(parsed), 'It was taken out, in case it gives an answer away.'),
      ...solutionsLabelProblems('Page header or footer', paper.headers ?? []),
    );
  const written = await paper.rewrite(plan(parsed, attempt, edition), { ...request, title: current.title });
  return { bytes: written.bytes, problems: [...problems, ...written.problems] };
}
