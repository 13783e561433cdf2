/** What follows for the other parts of a question when the convener accepts a rewrite that changes their stem. */
import { all, type Database, one } from '../../../platform/storage/database.ts';
import { loadKey, loadRevision } from '../revisions.ts';
import { basisOf, changedStem, type Placed } from '../task.ts';

const WITH_STEM_CHANGES = 'SELECT DISTINCT question_id FROM alternatives WHERE exam_id = :examId AND changes_stem';

/** A cache key that changes whenever the result of `withAcceptedStems` might. */
export function stemsCacheKey(db: Database, examId: string): string {
  if (!one(db, WITH_STEM_CHANGES, { examId })) return '';
  const sql = `SELECT (SELECT count(*) FROM decisions WHERE exam_id = :examId), (SELECT count(*) FROM approvals WHERE exam_id = :examId)`;
  return JSON.stringify(one(db, sql, { examId }));
}

/**
 * Gives the other parts the accepted stem. Their old figures then no longer apply, and they have no key until the
 * convener confirms one.
 */
export function withAcceptedStems(db: Database, examId: string, placed: Placed[]): Placed[] {
  const ownerIds = new Set(
    all<{ question_id: string }>(db, WITH_STEM_CHANGES, { examId }).map((row) => row.question_id),
  );
  const latest = (table: string, column: string, { task }: Placed): string | null | undefined =>
    one<{ value: string | null }>(
      db,
      `SELECT ${column} AS value FROM ${table} WHERE exam_id = ? AND question_id = ? AND basis = ?
        ${table === 'approvals' ? 'AND wording_id = basis' : ''} ORDER BY rowid DESC`,
      examId,
      task.id,
      basisOf(task),
    )?.value;

  let result = placed;
  for (const owner of placed.filter(({ task }) => ownerIds.has(task.id))) {
    const wordingId = latest('decisions', 'wording_id', owner);
    const stem = wordingId && changedStem(owner.task.revision, loadRevision(db, examId, wordingId));
    if (!stem || !result.includes(owner)) continue;
    result = result.map((part) => {
      const at = part.stemIds.indexOf(owner.groupId ?? '');
      if (part === owner || at < 0) return part;
      const task = {
        ...part.task,
        revision: { ...part.task.revision, stems: part.task.revision.stems.with(at, stem) },
      };
      const guideId = latest('approvals', 'guide_id', { ...part, task });
      const key = guideId ? loadKey(db, examId, guideId) : ({ kind: 'unknown' } as const);
      return { ...part, task: { ...task, key }, stemChange: { byId: owner.task.id, byLabel: owner.task.label } };
    });
  }
  return result;
}

/** Whether its key was written for a stem that has since been replaced. */
export function awaitsKey({ question, task, stemChange }: Placed): boolean {
  return stemChange !== undefined && question.key.kind !== 'unknown' && task.key.kind === 'unknown';
}
