import { UserError } from '../../../platform/errors.ts';
import { atomically, change, type Database, one } from '../../../platform/storage/database.ts';
import { hasAnswers, loadRun, type Run } from './store.ts';

/** Only a run that found nothing can go, so that no unwelcome result can be dropped from the report. */
export function isRemovable(db: Database, { id, examId, fingerprint, state, progress }: Run): boolean {
  const finished = `SELECT 1 FROM run_questions WHERE run_id = ? AND outcome ->> 'kind' NOT IN ('failed', 'set-aside')`;
  const isCited = `SELECT 1 FROM run_questions WHERE exam_id = ? AND finished_by = ?`;
  if (one(db, isCited, examId, fingerprint)) return false;
  const readMaterial = state === 'done' && progress.questions.total === 0;
  return state !== 'running' && !readMaterial && !hasAnswers(db, id) && !one(db, finished, id);
}

/** Its replies stay, so that none is paid for twice. */
export function removeRun(db: Database, runId: string): void {
  atomically(db, () => {
    const run = loadRun(db, runId);
    if (!isRemovable(db, run)) throw new UserError('Only a run that has stopped with no results can be removed.');
    for (const table of ['plans', 'run_questions', 'samples', 'evaluations', 'pastes'])
      change(db, `DELETE FROM ${table} WHERE run_id = ?`, runId);
    change(db, 'DELETE FROM runs WHERE id = ?', runId);
    change(db, 'UPDATE exams SET version = version + 1 WHERE id = ?', run.examId);
  });
}
