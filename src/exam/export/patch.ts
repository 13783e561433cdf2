/** Puts an exam's changes into the file that it came in, so that each question there is wholly new or wholly old. */
import { changesBetween, sameValue } from '../../documents/formats/changes.ts';
import type { Edition, Format, Problem, Written } from '../../documents/formats/format.ts';
import { changedQuestions, withoutOldFeedback } from '../../documents/formats/outdated.ts';
import { isRefusal, problemWith, refusalOf } from '../../documents/formats/problems.ts';
import {
  type Exam,
  type Item,
  mapQuestions,
  type QuestionType,
  questionsOf,
  walkItems,
} from '../../documents/questions/exam.ts';
import type { ExamDraft } from '../library/store.ts';

export interface PatchRequest {
  draft: ExamDraft;
  format: Format;
  edition: Edition;
  trackChanges: boolean;
  onlyChangedIn?: string;
}

export interface Patched extends Written {
  /** What the file now holds: the exam without the changes that it could not take. */
  exam: Exam;
  /** The questions whose feedback and worked solutions no longer hold. */
  outdated: Set<string>;
}

export function clearedProblems(exam: Exam, ids: string[]): Problem[] {
  const cleared = new Set(ids);
  return questionsOf(exam)
    .filter(({ id }) => cleared.has(id))
    .map((question) => problemWith(question, 'Its feedback was written for the old question, so it was taken out.'));
}

const TYPED: (QuestionType | undefined)[] = ['numeric', 'short-answer'];

export function hasOwnKeys(imported: Exam): boolean {
  return questionsOf(imported).some(({ key, solutionPlace }) => key.kind !== 'unknown' && !solutionPlace);
}

/**
 * A paper that came without its keys may be the one that students get, so none is ever written into it: not one typed
 * in the app, nor one from the solutions file. Nor is new feedback.
 */
export function withKeysOfPaper(imported: Exam, exam: Exam): Exam {
  const before = new Map(questionsOf(imported).map((question) => [question.id, question]));
  const hasKeys = hasOwnKeys(imported);
  return mapQuestions(exam, (question) => {
    const was = before.get(question.id);
    if (hasKeys && !(was ?? question).solutionPlace) return question;
    const { feedback: _, optionFeedback: __, ...rest } = question;
    const keepsFeedback = sameValue([was?.feedback, was?.optionFeedback], [question.feedback, question.optionFeedback]);
    // Without its key, a numeric or short-answer question would need a line that states its type, so it is written as
    // an essay.
    const isUnstated = !was?.solutionPlace && TYPED.includes(question.type) && !TYPED.includes(was?.type);
    return {
      ...(keepsFeedback ? question : rest),
      ...(isUnstated && { type: 'essay' }),
      key: { kind: 'unknown' },
      ...(was?.solutionPlace && { solutionPlace: was.solutionPlace }),
    };
  });
}

/**
 * Takes off the marks that the convener gave to questions that had none in the file, so that they are not printed in
 * it.
 */
export function withMarksOfPaper(imported: Exam, exam: Exam): Exam {
  const kept = new Set(questionsOf(exam).map(({ id }) => id));
  const unmarked = new Set(
    questionsOf(imported).flatMap(({ id, marks }, at, all) => {
      const next = all[at + 1];
      const isJoined = next?.marks !== undefined && !kept.has(next.id);
      return marks === undefined && !isJoined ? id : [];
    }),
  );
  return mapQuestions(exam, (question) => (unmarked.has(question.id) ? { ...question, marks: undefined } : question));
}

function unwrittenKeys({ source, imported }: ExamDraft, exam: Exam): Problem[] {
  const labels = changesBetween(imported, exam)
    .questions.filter(({ fields }) => fields.has('key'))
    .map(({ after }) => after.label);
  if (labels.length === 0 || source?.solutions || hasOwnKeys(imported)) return [];
  const message = 'This paper came without its keys, so none was written into it. Export the marking guide for them.';
  return [{ where: `Question${labels.length > 1 ? 's' : ''} ${labels.join(', ')}`, message }];
}

async function patchOnce({ draft, format, ...options }: PatchRequest, wanted: Exam): Promise<Patched> {
  // Only rewrites outdate feedback. The convener's own corrections, which are in `current`, do not.
  const changed = changedQuestions(draft.imported, wanted);
  const outdated = new Set([...changedQuestions(draft.current, wanted)].filter((id) => changed.has(id)));
  const { exam, cleared } = withoutOldFeedback(draft.imported, wanted, outdated);
  let [source, imported, current] = [draft.source!.file, draft.imported, exam];
  const questions = questionsOf(imported).filter(({ id }) => outdated.has(id));
  const bank = questions.length > 0 ? await format.clearFeedback?.(source, questions) : undefined;
  if (bank?.ids.length) {
    source = { ...source, bytes: bank.bytes };
    imported = (await format.read(source)).exam;
  }
  const guardsKeys = format.kind === 'paper' && options.edition === 'guide';
  if (guardsKeys) [imported, current] = [withKeysOfPaper(imported, imported), withKeysOfPaper(imported, current)];
  const written = await format.patch!({ ...options, source, imported, current, assets: draft.assets });
  const problems = [
    ...written.problems,
    ...(options.edition === 'guide' ? clearedProblems(exam, [...cleared, ...(bank?.ids ?? [])]) : []),
    ...(guardsKeys ? unwrittenKeys(draft, exam) : []),
  ];
  return { bytes: written.bytes, problems, exam, outdated };
}

/** Reverts the items whose change the format refused. A changed stem is reverted together with all its parts. */
function putBack(items: Item[], old: Map<string, Item>, refused: Set<string | undefined>, problems: Problem[]): Item[] {
  return items.map((item) => {
    const was = old.get(item.id);
    if (item.kind === 'question') return refused.has(item.id) && was ? was : item;
    const family = [...walkItems([item])];
    const hasNewStem = item.kind === 'group' && was?.kind === 'group' && !sameValue(item.stem, was.stem);
    if (!hasNewStem || !family.some(({ id }) => refused.has(id)))
      return { ...item, items: putBack(item.items, old, refused, problems) } as Item;
    const message = 'A new stem and its parts go together, so all of this question stays as it was.';
    problems.push(refusalOf(item, message));
    return was;
  });
}

export async function patchSource(patching: PatchRequest, exam: Exam): Promise<Patched> {
  const { imported } = patching.draft;
  const old = new Map(Array.from(walkItems(imported.items), (item) => [item.id, item]));
  const refusals: Problem[] = [];
  let wanted = exam;
  for (;;) {
    const patched = await patchOnce(patching, wanted);
    const refused = patched.problems.filter(isRefusal);
    const ties: Problem[] = [];
    const items = putBack(wanted.items, old, new Set(refused.map(({ questionId }) => questionId)), ties);
    if (sameValue(items, wanted.items)) {
      const all = new Map([...refusals, ...patched.problems].map((problem) => [JSON.stringify(problem), problem]));
      return { ...patched, problems: [...all.values()] };
    }
    refusals.push(...refused, ...ties);
    wanted = { ...wanted, items };
  }
}
