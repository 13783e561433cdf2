/** Finding the stored exam that a file is, or is a new version of. */
import { sameValue } from '../../../documents/formats/changes.ts';
import { all, type Database } from '../../../platform/storage/database.ts';
import { currentExam, type ExamDraft, hashOf } from '../store.ts';
import { fileIdsOf, withIds } from './file-ids.ts';
import { knownIn, matchQuestions } from './match.ts';

interface Candidate {
  id: string;
  name: string | null;
  hash: string | null;
  pathId: string | null;
  solutions: string | null;
}

/** The oldest first, so that an exam comes before its copies. */
function candidates(db: Database): Candidate[] {
  const sql = `SELECT id, source_name AS name, source_hash AS hash, path_id AS pathId, solutions_hash AS solutions
    FROM exams WHERE deleted_at IS NULL ORDER BY created_at, rowid`;
  return all(db, sql);
}

/** The share of the questions, of whichever has more, that the two have in common. A quiz is no version of its bank. */
function shared(db: Database, id: string, { current }: ExamDraft, exactly = false): number {
  const [stored, fresh] = [knownIn(currentExam(db, id).items), knownIn(current.items)];
  const texts = new Set(stored.map(({ text }) => text));
  const common = exactly ? fresh.filter(({ text }) => texts.has(text)).length : matchQuestions(stored, fresh).size;
  return common / Math.max(1, stored.length, fresh.length);
}

/** The exam with which it shares most, and at least half. The convener is asked before it is taken for one. */
export function likelyEarlier(db: Database, draft: ExamDraft): string | undefined {
  const scored = candidates(db).map(({ id, name }) => {
    const isNamesake = name === draft.source?.file.name;
    const share = shared(db, id, draft, !isNamesake);
    return { id, score: share < 0.5 ? 0 : share + Number(isNamesake) };
  });
  return scored.filter(({ score }) => score > 0).toSorted((a, b) => b.score - a.score)[0]?.id;
}

/**
 * For the command line, which cannot ask: the exam that was read from this path, or from these very bytes, or in the
 * app from a file of this name. A file that now holds another paper altogether is another exam.
 */
export function earlierAt(db: Database, draft: ExamDraft, pathId: string): string | undefined {
  const { file, solutions } = draft.source!;
  const [stored, hash] = [candidates(db), hashOf(file)];
  // A command with no --solutions must not match an exam that has some, or it would export them.
  const isReadAlike = (one: Candidate): boolean =>
    (solutions !== null || one.solutions === null) &&
    sameValue(currentExam(db, one.id).outline?.oneTask, draft.imported.outline?.oneTask);
  return (
    stored.find((one) => one.pathId === pathId && isReadAlike(one) && shared(db, one.id, draft) > 0) ??
    stored.find((one) => one.hash === hash && isReadAlike(one)) ??
    stored.find((one) => !one.pathId && one.name === file.name && isReadAlike(one) && shared(db, one.id, draft) >= 0.5)
  )?.id;
}

/** Whether the stored exam is this very file, read in the same way or as the convener has outlined it. */
export function isUpToDate(stored: ExamDraft, read: ExamDraft): boolean {
  const filesOf = ({ source }: ExamDraft): unknown => [hashOf(source?.file), hashOf(source?.solutions)];
  const { imported } = stored;
  if (!sameValue(filesOf(stored), filesOf(read))) return false;
  return (
    Boolean(imported.outline && !read.imported.outline) ||
    sameValue(withIds(imported, fileIdsOf(imported)), read.imported)
  );
}
