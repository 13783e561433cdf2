import type { ModelSpec, Reply, Step } from '../../../platform/models/model.ts';
import { modelName } from '../../../platform/models/spec.ts';
import type { Tokens } from '../../../platform/models/tokens.ts';
import { type Database, insert, one } from '../../../platform/storage/database.ts';
import type { Limits } from '../settings.ts';

export function costOf({ inputTokens, outputTokens }: Tokens, price: Limits['price']): number {
  return price ? (inputTokens * price.input + outputTokens * price.output) / 1e6 : 0;
}

const labelOf = (spec: ModelSpec): string =>
  spec.kind === 'server' ? `${spec.baseUrl} ${modelName(spec)}` : spec.name;

export function findReply(db: Database, examId: string | null, key: string): Reply | undefined {
  const sql = `SELECT text, finish, thought, input_tokens AS inputTokens, output_tokens AS outputTokens
    FROM replies WHERE exam_id IS ? AND key = ? ORDER BY rowid`;
  const row = one<Omit<Reply, 'thought'> & { thought: number }>(db, sql, examId, key);
  return row && { ...row, thought: row.thought === 1 };
}

export interface Receipt {
  examId: string | null;
  key: string;
  runId: string;
  spec: ModelSpec;
  step: Step;
  milliseconds: number;
}

export function saveReply(db: Database, { examId, key, runId, spec, step, milliseconds }: Receipt, reply: Reply): void {
  const row = {
    exam_id: examId,
    key,
    run_id: runId,
    model: labelOf(spec),
    billable: Number(spec.kind === 'server'),
    step,
    finish: reply.finish,
    thought: Number(reply.thought),
    input_tokens: reply.inputTokens,
    output_tokens: reply.outputTokens,
    milliseconds: Math.round(milliseconds),
    text: reply.text,
  };
  insert(db, 'replies', row, 'IGNORE');
}

/** The tokens that servers have charged this run for. */
export function billedTo(db: Database, runId: string): Tokens {
  return one(
    db,
    'SELECT total(input_tokens) AS inputTokens, total(output_tokens) AS outputTokens FROM replies WHERE run_id = ? AND billable',
    runId,
  )!;
}

/** A model's average call, over its latest replies about an exam. */
export function usualCall(db: Database, spec: ModelSpec): { outputTokens: number; milliseconds: number } | null {
  const sql = `SELECT count(*) AS calls, avg(output_tokens) AS outputTokens, avg(milliseconds) AS milliseconds
    FROM (SELECT * FROM replies WHERE model = ? AND exam_id IS NOT NULL ORDER BY rowid DESC LIMIT 300)`;
  const row = one<{ outputTokens: number; milliseconds: number; calls: number }>(db, sql, labelOf(spec))!;
  return row.calls >= 10 ? row : null;
}

/** Whether a model has been seen to think before it replies. Null until it has replied. */
export function isKnownToThink(db: Database, spec: ModelSpec): boolean | null {
  const sql = `SELECT max(thought) AS thought FROM (SELECT thought FROM replies WHERE model = ? AND finish = 'complete' LIMIT 300)`;
  const { thought } = one<{ thought: number | null }>(db, sql, labelOf(spec))!;
  return thought === null ? null : thought === 1;
}
