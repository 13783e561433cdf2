import type { Group, Question } from '../questions/exam.ts';
import { anchorOf } from './anchor.ts';
import type { Problem } from './format.ts';
import { isPrompt } from './paper/cues.ts';
import { excerpt } from './problems.ts';

const SOLUTIONS_LABEL =
  /(?:^|[-–—:|(,[] ?|\t|\d |\b(?:with|and|exam|paper|test|quiz) )(?:(?:model|worked|sample|suggested) )?(?:solutions|answers|answer key|mark(?:ing)? (?:guide|scheme|key)|memorandum)\s*(?:$|[-–—|)\](]|\t|for\b|to\b|page\b)/im;
/** Text that is coloured to catch a student's eye, such as "Hint" or "NOT", and is not an answer. */
const NOTICE =
  /^\W*(?:(?:hint|note|n\.?b|warning|important|remember|please|show (?:all|your)|do not|answer (?:all|any|only|either|one|two|three)|you (?:may|must|should|will|have)|end of|total|turn over|continued|section|figure|table|source)\b|(?:not|except|never|always|only|all|both|best|most|least|either|or|compulsory|bonus)\W*$|[[(]?[\d.]+ ?(?:marks?|points?|pts?)\W*$)|^\s*[[(][\d.]+[\])]\s*$|^[^\p{L}\p{N}\ufffc]*$/iu;

export function isNotice(coloured: string): boolean {
  return NOTICE.test(coloured.slice(0, 200));
}

export function solutionsLabel(lines: string[]): string | undefined {
  return lines.find((line) => line.length < 150 && SOLUTIONS_LABEL.test(line));
}

export function solutionsLabelProblems(where: string, lines: string[]): Problem[] {
  const label = solutionsLabel(lines);
  return label
    ? [{ where, message: `The student paper still says ${excerpt(label)}. Change that before you hand it out.` }]
    : [];
}

/** Colour within a sentence that asks something is emphasis. Anywhere else, it may be the answer. */
export function mayBeAnswer(coloured: string, wording: string): boolean {
  const at = wording.lastIndexOf(coloured);
  if (at < 0 || isNotice(coloured)) return false;
  const [before, after] = [wording.slice(0, at), wording.slice(at + coloured.length)];
  if (/_\s?$/.test(before.slice(-2))) return true;
  if (!before.trim() && !after.trim()) return false;
  const opening = before.split(/[.?!:=]\s|\n/).at(-1) ?? '';
  const closing = /[.?!]$/.test(coloured) ? '' : (/^[^.?!\n]*[.?!]?/.exec(after)?.[0] ?? '');
  if (opening.trim() || closing.length > 1) return !isPrompt((opening + coloured + closing).trim());
  // A whole sentence: the question itself, unless one has been asked already.
  return !coloured.endsWith('?') && (isPrompt(before) || !isPrompt(coloured));
}

/** Notes on the item words that the file sets apart in a way that the exam does not show, such as by colour. */
export function markSuspect(item: Question | Group, words: string): void {
  const suspect = [anchorOf(item).suspect, words].filter(Boolean).join('\n');
  item.place = { where: item.place?.where ?? '', anchor: { ...anchorOf(item), suspect } };
}
