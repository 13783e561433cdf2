/** A deleted exam can be brought back for a week, and is then erased. */
import { UserError } from '../../platform/errors.ts';
import type { Spawn } from '../../platform/processes/child.ts';
import { startOfWait, surelyPast } from '../../platform/storage/backups/clock.ts';
import { eraseForGood } from '../../platform/storage/backups/index.ts';
import { all, change, type Database } from '../../platform/storage/database.ts';
import { UNFINISHED } from './copy.ts';
import type { DeletedExam } from './views.ts';

const KEPT_MS = 7 * 24 * 3600 * 1000;

export function setDeleted(db: Database, id: string, deleted: boolean): void {
  const changed = change(db, 'UPDATE exams SET deleted_at = ? WHERE id = ?', deleted ? startOfWait(db.name) : null, id);
  if (changed === 0 && !deleted) throw new UserError('That exam has been deleted for good.');
}

export function listDeleted(db: Database): DeletedExam[] {
  const sql = `SELECT id, title, question_count AS questions, deleted_at + ? AS erasedAt
    FROM exams WHERE deleted_at != ${UNFINISHED} ORDER BY deleted_at DESC`;
  return all(db, sql, KEPT_MS);
}

function unfinishedCopies(db: Database, begunBy: number): string[] {
  const sql = `SELECT id FROM exams WHERE deleted_at = ${UNFINISHED} AND created_at <= ?`;
  return all<{ id: string }>(db, sql, begunBy).map(({ id }) => id);
}

/** Any unfinished copy goes too, since it may be of this exam. */
export async function eraseExam(db: Database, spawn: Spawn, id: string): Promise<void> {
  if (!listDeleted(db).some((exam) => exam.id === id))
    throw new UserError('That exam is not among the recently deleted ones.');
  await eraseForGood({ db, spawn }, 'exams', [id, ...unfinishedCopies(db, Infinity)]);
}

export async function eraseExpired(db: Database, spawn: Spawn): Promise<void> {
  const past = surelyPast(db.name);
  const ids = listDeleted(db).flatMap(({ id, erasedAt }) => (erasedAt <= past ? id : []));
  await eraseForGood({ db, spawn }, 'exams', [...ids, ...unfinishedCopies(db, past)]);
}
