/** Takes a changed file as a new version of a stored exam. All its evidence stays, under the same question ids. */
import { sameValue } from '../../../documents/formats/changes.ts';
import { type Exam, type Key, mapItems, mapQuestions, questionsOf } from '../../../documents/questions/exam.ts';
import { atomically, type Database } from '../../../platform/storage/database.ts';
import { frontOf, withContexts } from '../../hardening/context.ts';
import { askedOf } from '../../hardening/kinds/kind.ts';
import { markByRules } from '../../hardening/review/decisions.ts';
import { openExam } from '../../hardening/review/open-exam.ts';
import { evidenceOf } from '../../hardening/review/evidence.ts';
import { saveKeyDraft } from '../../hardening/revisions.ts';
import { type Placed, placeQuestions, type Task } from '../../hardening/task.ts';
import { renumbered } from '../numbering.ts';
import { type ExamDraft, loadDraft, replaceSource, retiredQuestions } from '../store.ts';
import type { VersionChanges } from '../views.ts';
import { acceptedRewrites, withOriginals } from './brought-back.ts';
import { withProblemIds } from './file-ids.ts';
import { carriedOver, carryFiguresOver } from './front.ts';
import { type KnownQuestion, knownIn, storedIds, textOf } from './match.ts';
import { hasSameShape, merged } from './merge.ts';

export interface Version {
  draft: ExamDraft;
  retired: KnownQuestion[];
  /** Keys that did not come from the new file, of questions that it has changed. The convener judges them again. */
  formerKeys: Map<string, Key>;
  changes: VersionChanges;
}

const placedById = (exam: Exam): Map<string, Placed> =>
  new Map(withContexts(exam, placeQuestions(exam), new Map()).map((placed) => [placed.task.id, placed]));

/** A paper that comes without its solutions file keeps the keys that came from it. */
function withKeptKeys(exam: Exam, old: ExamDraft, fresh: ExamDraft): Pick<Version, 'formerKeys'> & { exam: Exam } {
  const [before, after] = [placedById(old.current), placedById(exam)];
  const keysIn = (of: Exam): Map<string, Key> => new Map(questionsOf(of).map(({ id, key }) => [id, key]));
  const [read, readBefore] = [keysIn(fresh.current), keysIn(old.imported)];
  const formerKeys = new Map<string, Key>();
  const keyed = mapQuestions(exam, (question) => {
    const was = before.get(question.id);
    if (!was || read.get(question.id)?.kind !== 'unknown' || !hasSameShape(was.question, question)) return question;
    const { key, solutionPlace } = was.question;
    const isTakenOut = sameValue(readBefore.get(question.id), key) && (!solutionPlace || fresh.source?.solutions);
    if (key.kind === 'unknown' || isTakenOut) return question;
    if (sameValue(was.task.revision, after.get(question.id)!.task.revision)) return { ...question, key };
    formerKeys.set(question.id, key);
    return { ...question, key: { kind: 'unknown' } };
  });
  return { exam: keyed, formerKeys };
}

/** What the exam would become. Nothing is stored. With `asWritten`, an accepted rewrite in the file becomes the original. */
export function nextVersion(db: Database, examId: string, read: ExamDraft, asWritten = false): Version {
  const old = loadDraft(db, examId);
  const known = [...knownIn(old.current.items), ...knownIn(old.imported.items), ...retiredQuestions(db, examId)];
  const opened = openExam(db, examId);
  const accepted = acceptedRewrites(opened);
  const rewritten = [...accepted].map(([id, { revision }]) => ({ id, text: textOf(revision), around: '' }));
  const ids = storedIds([old.current, old.imported], [...known, ...rewritten], [read.imported, read.current]);
  const renamed = (exam: Exam): Exam =>
    mapItems(exam, ({ fileId: given, ...item }) => {
      const [id, fileId] = [ids.get(item.id)!, given ?? item.id];
      return { ...item, id, ...(id !== fileId && { fileId }) };
    });
  const fresh = { ...read, imported: renamed(read.imported), current: renamed(read.current) };
  const { exam: joined, overruled } = merged(old.imported, old.current, fresh.current);
  const back = withOriginals(joined, opened, asWritten ? new Map() : accepted);
  const { exam, formerKeys } = withKeptKeys(back.exam, old, fresh);
  const current = { ...renumbered(fresh.imported, exam), title: old.current.title };

  const [before, after] = [placedById(old.current), placedById(current)];
  const labelsOf = (placed: Iterable<Placed>, test: (task: Task, was: Task | undefined) => unknown): string[] =>
    [...placed].flatMap(({ task }) => (test(task, before.get(task.id)?.task) ? task.label : []));
  const isEdited = (task: Task, was: Task): boolean => !sameValue(askedOf(task), askedOf(carriedOver(was, task)));
  const isAccepted = ({ id }: Task): boolean => evidenceOf(opened, opened.questions.get(id)!.task).accepted !== null;
  const present = new Set([current, fresh.imported].flatMap(questionsOf).map(({ id }) => id));
  const gone = known.filter(({ id }) => !present.has(id));
  return {
    draft: { ...fresh, current, problems: withProblemIds(read.problems, ids) },
    retired: [...Map.groupBy(gone, ({ id }) => id).values()].map(([last]) => last!),
    formerKeys,
    changes: {
      isFrontChanged: frontOf(old.current) !== frontOf(current),
      unchanged: labelsOf(after.values(), (task, was) => was && !isEdited(task, was)).length,
      edited: labelsOf(after.values(), (task, was) => was && isEdited(task, was)),
      rekeyed: labelsOf(after.values(), (task, was) => was && !isEdited(task, was) && !sameValue(task.key, was.key)),
      added: labelsOf(after.values(), (_, was) => !was),
      removed: labelsOf(before.values(), ({ id }) => !after.has(id)),
      reopened: labelsOf(
        after.values(),
        (task, was) => was && !sameValue(task.revision, was.revision) && isAccepted(task),
      ),
      broughtBack: labelsOf(after.values(), ({ id }) => back.ids.has(id)),
      overruled: overruled
        .filter(({ id }) => !back.ids.has(id))
        .map((item) => (item.kind === 'section' ? item.title : item.label)),
    },
  };
}

export function updateExam(db: Database, examId: string, read: ExamDraft, asWritten = false): VersionChanges {
  return atomically(db, () => {
    const { draft, retired, formerKeys, changes } = nextVersion(db, examId, read, asWritten);
    const before = openExam(db, examId);
    replaceSource(db, examId, draft, retired);
    const opened = openExam(db, examId);
    carryFiguresOver(before, opened);
    const doubt = 'This was its key before the question was changed in the file.';
    for (const [id, key] of formerKeys)
      saveKeyDraft(db, examId, opened.questions.get(id)!.task, null, { key, doubt, attempts: [] });
    for (const id of opened.questions.keys()) markByRules(opened, id);
    return changes;
  });
}
