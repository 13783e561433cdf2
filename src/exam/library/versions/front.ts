/** Most changes to the front of a paper are to a date or a room, so the questions keep their figures. */
import { sameValue } from '../../../documents/formats/changes.ts';
import { change } from '../../../platform/storage/database.ts';
import { withFrontOf } from '../../hardening/context.ts';
import type { OpenExam } from '../../hardening/review/open-exam.ts';
import { contextIdOf, type Task } from '../../hardening/task.ts';

/** A key that changes with the front suggests a changed constant, and the old answers would then be marked unfairly. */
const keepsFigures = (was: Task, now: Task): boolean => was.key.kind === 'unknown' || sameValue(was.key, now.key);

/** The task that the figures of `was` count for from now on. */
export const carriedOver = (was: Task, now: Task): Task =>
  keepsFigures(was, now) ? withFrontOf(was, now.context) : was;

export function carryFiguresOver(before: OpenExam, { db, examId, questions }: OpenExam): void {
  const sql = 'UPDATE run_questions SET context_id = ? WHERE exam_id = ? AND question_id = ? AND context_id = ?';
  for (const [id, { task }] of questions) {
    const was = before.questions.get(id)?.task;
    if (!was) continue;
    const [from, to] = [contextIdOf(was), contextIdOf(carriedOver(was, task))];
    if (from !== to) change(db, sql, to, examId, id, from);
  }
}
