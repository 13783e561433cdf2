import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../platform/errors.ts';
import { idOf } from '../../platform/hash.ts';
import { sum } from '../../platform/stats.ts';
import {
  all,
  atomically,
  change,
  type Database,
  insert,
  one,
  restoreMark,
  type Row,
} from '../../platform/storage/database.ts';
import { causeOf } from '../../platform/storage/faults.ts';

/**
 * The tables that a copy takes. Not consent, which is given for one copy only, nor the pasted messages, which a replay
 * writes again.
 */
const TABLES = [
  'files',
  'readings',
  'anchors',
  'sendings',
  'revisions',
  'runs',
  'plans',
  'replies',
  'run_questions',
  'samples',
  'marks',
  'evaluations',
  'alternatives',
  'key_drafts',
  'approvals',
  'decisions',
  'levels',
  'safeguards',
];

export function runIdOf(examId: string, fingerprint: string): string {
  return idOf([examId, fingerprint]);
}

/** The `deleted_at` of a copy that is still being made, or was interrupted. Nothing lists it. */
export const UNFINISHED = 0;
const TURN_MS = 15;
/** Longer than another writer takes to notice that the lock is free. */
const REST_MS = 8;

/** Copies a row at each step. The last step makes the copy visible. */
function* copySteps(from: Database, examId: string, to: Database, id: string, title?: string): Generator<void> {
  const rowsOf = (table: string, key: string): Iterable<Row> => {
    // The columns are those of our own schema, whatever the other database claims to have.
    const columns = all<{ name: string }>(to, 'SELECT name FROM pragma_table_info(?)', table).map(({ name }) => name);
    return from
      .prepare<[string], Row>(`SELECT ${columns.join(', ')} FROM ${table} WHERE ${key} = ? ORDER BY rowid`)
      .iterate(examId);
  };
  const runIds = new Map(
    Array.from(rowsOf('runs', 'exam_id'), (run) => [run.id, runIdOf(id, String(run.fingerprint))]),
  );
  for (const exam of rowsOf('exams', 'id'))
    insert(to, 'exams', { ...exam, ...(title && { title }), id, created_at: Date.now(), deleted_at: UNFINISHED });
  for (const table of TABLES) {
    for (const row of rowsOf(table, 'exam_id')) {
      const runColumn = table === 'runs' ? 'id' : 'run_id';
      const runId = runIds.get(row[runColumn]);
      if (table === 'runs')
        Object.assign(row, { owner: null, lease_until: null }, row.state === 'running' && { state: 'paused' });
      insert(to, table, { ...row, exam_id: id, ...(runId ? { [runColumn]: runId } : {}) });
      yield;
    }
  }
  change(to, 'UPDATE exams SET deleted_at = NULL WHERE id = ?', id);
}

/** Copies an exam with all its evidence from one connection to another, and returns the copy's id. */
export function copyExam(from: Database, examId: string, to: Database): string {
  const id = randomUUID();
  atomically(to, () => copySteps(from, examId, to, id).forEach(() => {}));
  return id;
}

/** Like `copyExam`, but in short transactions, so that other saves are not kept waiting. */
export async function copyInTurns(
  from: Database,
  examId: string,
  to: Database,
  onProgress: (text: string) => void,
  title?: string,
): Promise<string> {
  const id = randomUUID();
  const counts = TABLES.map(
    (table) => one<{ n: number }>(from, `SELECT count(*) AS n FROM ${table} WHERE exam_id = ?`, examId)!.n,
  );
  const steps = copySteps(from, examId, to, id, title);
  const restored = restoreMark(to);
  let copied = 0;
  const takeTurn = (): boolean => {
    if (restoreMark(to) !== restored) throw new UserError('A backup was restored meanwhile, so no copy was made.');
    for (const until = performance.now() + TURN_MS; performance.now() < until; copied++)
      if (steps.next().done) return true;
    return false;
  };
  try {
    while (!atomically(to, takeTurn)) {
      onProgress(`Copying the evidence: ${Math.floor((100 * copied) / sum(counts))}%`);
      await sleep(REST_MS);
    }
  } catch (error) {
    // After a storage fault, such as a full disk, the half copy is deleted now. Otherwise `eraseExpired` does it later.
    if (causeOf(error)) change(to, 'DELETE FROM exams WHERE id = ?', id);
    throw error;
  } finally {
    // A query that is left open would keep its database from closing.
    steps.return(undefined);
  }
  return id;
}
