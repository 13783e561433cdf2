/** A stored question keeps its id from one version of its file to the next, while reading a file numbers them anew. */
import type { Problem } from '../../../documents/formats/format.ts';
import { type Exam, mapItems, walkItems } from '../../../documents/questions/exam.ts';
import type { ExamDraft } from '../store.ts';
import { suspectsOf } from '../suspects.ts';

/** From the stored ids to those of the file, where they differ. */
export function fileIdsOf({ items }: Exam): Map<string, string> {
  return new Map([...walkItems(items)].flatMap(({ id, fileId }) => (fileId ? [[id, fileId]] : [])));
}

export function withIds(exam: Exam, ids: ReadonlyMap<string, string>): Exam {
  return mapItems(exam, ({ fileId: _, ...item }) => ({ ...item, id: ids.get(item.id) ?? item.id }));
}

export function withProblemIds(problems: Problem[], ids: ReadonlyMap<string, string>): Problem[] {
  return problems.map((problem) => {
    const questionId = ids.get(problem.questionId ?? '');
    return questionId ? { ...problem, questionId } : problem;
  });
}

/** Writes with the ids that reading the file gives, since patching it reads it again. */
export async function underFileIds<
  Writing extends { draft: ExamDraft; exam: Exam },
  Output extends { problems: Problem[] },
>(writing: Writing, write: (writing: Writing) => Promise<Output>): Promise<Output> {
  const ids = fileIdsOf(writing.draft.imported);
  if (ids.size === 0) return write(writing);
  // An item that is not in the file must not pass for one that is.
  const inFile = new Set(ids.values());
  for (const { id } of walkItems(writing.exam.items)) if (inFile.has(id) && !ids.has(id)) ids.set(id, `${id}-added`);
  const renamed = (exam: Exam): Exam => withIds(exam, ids);
  const exam = renamed(writing.exam);
  const draft = {
    ...writing.draft,
    imported: renamed(writing.draft.imported),
    current: renamed(writing.draft.current),
  };
  // A suspect is named after its question, so the verdicts are renamed too.
  const judged = suspectsOf(writing.draft, writing.exam);
  draft.settled = Object.fromEntries(
    suspectsOf(draft, exam).flatMap(({ id }, at) => (judged[at]?.verdict ? [[id, judged[at].verdict]] : [])),
  );
  const output = await write({ ...writing, draft, exam });
  const back = new Map(Array.from(ids, ([id, fileId]) => [fileId, id]));
  return { ...output, problems: withProblemIds(output.problems, back) };
}
