/** The convener's corrections to an import, kept so that they can be made again when the file is read afresh. */
import { type Exam, type Item, walkItems } from '../../documents/questions/exam.ts';
import { toMarkdown } from '../../documents/questions/markdown.ts';
import { UserError } from '../../platform/errors.ts';
import type { ItemCorrection } from './edit-schema.ts';
import { editItem, findItem } from './edit.ts';
import { renumbered } from './numbering.ts';
import { dropQuestion, mergeQuestion, splitQuestion } from './regroup.ts';

/**
 * Another outline changes the items' ids, so a correction finds its item again by its place in the file and its words.
 */
export interface Correction {
  edit: ItemCorrection;
  where: string | undefined;
  words: string;
}

function textOf(item: Item): string {
  if (item.kind === 'section') return '';
  return (item.kind === 'group' ? [item.stem] : [item.wording, ...(item.options ?? [])]).map(toMarkdown).join('\n');
}

export function correctionOf(current: Exam, edit: ItemCorrection): Correction {
  const item = findItem(current, edit.itemId);
  return { edit, where: item.place?.where, words: textOf(item) };
}

function edited(exam: Exam, edit: ItemCorrection): Exam {
  switch (edit.kind) {
    case 'correct':
      return editItem(exam, edit.itemId, edit.edit);
    case 'split':
      return splitQuestion(exam, edit.itemId, edit.at);
    case 'merge':
      return mergeQuestion(exam, edit.itemId);
    case 'remove':
      return dropQuestion(exam, edit.itemId);
  }
}

export function corrected(imported: Exam, current: Exam, edit: ItemCorrection): Exam {
  return renumbered(imported, edited(current, edit));
}

/** Makes each correction whose item is still read as it was, and gives those back as `kept`. */
export function correctedAgain(imported: Exam, corrections: Correction[]): { current: Exam; kept: Correction[] } {
  let current = imported;
  const kept = corrections.filter(({ edit, where, words }) => {
    const item = walkItems(current.items).find((each) => each.place?.where === where && textOf(each) === words);
    if (!item) return false;
    try {
      current = corrected(imported, current, { ...edit, itemId: item.id });
      return true;
    } catch (error) {
      if (error instanceof UserError) return false;
      throw error;
    }
  });
  return { current, kept };
}
