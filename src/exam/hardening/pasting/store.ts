/** The messages that runs have given out. They are kept, so that a reply to an earlier one can still be taken. */
import { z } from 'zod';
import { all, change, type Database, insert } from '../../../platform/storage/database.ts';
import type { Run } from '../stored-runs/store.ts';
import { parsed } from '../stored.ts';

const STEPS = [
  'answer',
  'open-book',
  'solve',
  'anchors',
  'case',
  'propose',
  'rephrase',
  'guide',
  'check',
  'mark',
  'follow-up',
] as const;

const bodySchema = z.object({
  chat: z.enum(['alone', 'sources', 'staff']),
  tasks: z.array(z.object({ key: z.string(), step: z.enum(STEPS), form: z.enum(['json', 'answer', 'text']) })),
  text: z.string(),
  pictures: z.array(z.object({ name: z.string(), url: z.string().startsWith('data:image/') })),
  left: z.number(),
});
export type PasteBody = z.output<typeof bodySchema>;
export type PasteTask = PasteBody['tasks'][number];

export interface Paste extends PasteBody {
  runId: string;
  code: string;
  answered: boolean;
}

function load(db: Database, where: string, ...values: string[]): Paste[] {
  const sql = `SELECT run_id AS runId, code, answered, body FROM pastes WHERE ${where} ORDER BY rowid`;
  return all<{ runId: string; code: string; answered: number; body: string }>(db, sql, ...values).map(
    ({ body, answered, ...row }) => ({ ...row, answered: answered === 1, ...parsed(bodySchema, body) }),
  );
}

/** Oldest first. */
export const pastesOfRun = (db: Database, { examId, id }: Run): Paste[] =>
  load(db, 'exam_id = ? AND run_id = ?', examId, id);

export const pasteNamed = (db: Database, examId: string, code: string): Paste | undefined =>
  load(db, 'exam_id = ? AND code = ?', examId, code).at(-1);

export function savePaste(db: Database, run: Run, code: string, body: PasteBody): void {
  const row = { exam_id: run.examId, run_id: run.id, code, answered: 0, body: JSON.stringify(body) };
  insert(db, 'pastes', row, 'REPLACE');
}

export function markAnswered(db: Database, examId: string, code: string): void {
  change(db, 'UPDATE pastes SET answered = 1 WHERE exam_id = ? AND code = ?', examId, code);
}
