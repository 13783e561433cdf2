/** Checks that an exported paper has the exam's numbers and marks, and finds the text that changing them made stale. */
import { sameValue } from '../../documents/formats/changes.ts';
import type { Problem } from '../../documents/formats/format.ts';
import { isRefusal, problemWith } from '../../documents/formats/problems.ts';
import { type Exam, type Group, type Question, questionsOf, walkItems } from '../../documents/questions/exam.ts';
import { numberedItems, totalMarks } from '../../documents/questions/labels.ts';
import { toText } from '../../documents/questions/text.ts';
import { citedNumbers } from '../hardening/context.ts';

/** A stem's only part reads back as part of the stem, so it is not compared. */
function outlineOf(items: (Question | Group)[]): { label: string; marks?: number }[] {
  return items.flatMap((item) => {
    const parts = item.kind === 'group' ? item.items : [];
    return parts.length === 1
      ? [{ label: item.label }]
      : [{ label: item.label, marks: item.marks }, ...outlineOf(parts)];
  });
}

export function hasNewOutline(imported: Exam, exam: Exam): boolean {
  const outline = ({ items }: Exam): unknown =>
    [...walkItems(items)].flatMap((item) => (item.kind === 'section' ? [] : [[item.id, item.label, item.marks]]));
  return !sameValue(outline(imported), outline(exam));
}

/** The label of the first question whose number or marks differ once the written paper is read back. */
export function firstDisagreement(wanted: Exam, readBack: Exam): string | undefined {
  const [expected, found] = [wanted, readBack].map(({ items }) => outlineOf(numberedItems(items)));
  const lone = new Set(
    [...walkItems(wanted.items)].flatMap((item) =>
      item.kind === 'group' && item.items.length === 1 ? item.label : [],
    ),
  );
  const shown = found!.filter(({ label }) => ![...lone].some((stem) => label.startsWith(`${stem}(`)));
  const wrong = expected!.find(
    ({ label, marks }, at) => label !== shown[at]?.label || (marks !== undefined && marks !== shown[at].marks),
  );
  return (wrong ?? shown[expected!.length])?.label;
}

/**
 * The label of a question that was split or joined, where the file took only half of that change. Its text would be
 * lost, or appear twice.
 */
export function halfRegrouped(imported: Exam, exam: Exam, problems: Problem[]): string | undefined {
  const refused = new Set(problems.filter(isRefusal).map(({ questionId }) => questionId));
  const [before, after] = [questionsOf(imported), questionsOf(exam)];
  const beforeGap = (own: Question[], other: Question[]): Question | undefined => {
    const ids = new Set(other.map(({ id }) => id));
    return own.find(
      ({ id }, at) =>
        own[at + 1] &&
        !ids.has(own[at + 1]!.id) &&
        (refused.has(id) || (own[at + 1]!.place && refused.has(own[at + 1]!.id))),
    );
  };
  return (beforeGap(before, after) ?? beforeGap(after, before))?.label;
}

/** Thistle does not rewrite a cover's total, or a question that names another by its old number. */
export function staleProblems(imported: Exam, exam: Exam): Problem[] {
  const labels = new Map(numberedItems(exam.items).map(({ id, label }) => [id, label]));
  const moved = new Map(
    numberedItems(imported.items).flatMap(({ id, label }) =>
      labels.get(id) === label ? [] : [[label, labels.get(id)]],
    ),
  );
  const citations = [...walkItems(exam.items)].flatMap((item) => {
    const content = item.kind === 'question' ? item.wording : item.kind === 'group' ? item.stem : item.intro;
    const number =
      moved.size > 0 && content ? citedNumbers(toText(content)).find((cited) => moved.has(cited)) : undefined;
    if (!number) return [];
    const message = `It names question ${number}, and the one that had that number is ${moved.get(number) ? `now ${moved.get(number)}` : 'gone'}.`;
    return item.kind === 'section' ? { where: item.title, message } : problemWith(item, message);
  });
  const [before, after] = [imported, exam].map(({ items }) => totalMarks(numberedItems(items)));
  const saysTotal =
    before &&
    before !== after &&
    exam.intro &&
    toText(exam.intro)
      .match(/\d+(?:\.\d+)?/g)
      ?.includes(`${before}`);
  return [
    ...(saysTotal ? [{ where: 'Cover', message: `It says ${before}, but the marks now add up to ${after}.` }] : []),
    ...citations,
  ];
}
