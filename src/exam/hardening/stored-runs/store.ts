import type { z } from 'zod';
import { UserError } from '../../../platform/errors.ts';
import { all, atomically, change, type Database, one } from '../../../platform/storage/database.ts';
import type { Trust } from '../engine/environment.ts';
import {
  type Limits,
  limitsSchema,
  type ModelRoles,
  modelRolesSchema,
  type Settings,
  settingsSchema,
} from '../settings.ts';
import { parsed, progressSchema, trustSchema } from '../stored.ts';
import type { Redraws, RunKind, RunView } from '../views.ts';
import { isHeld, unsavedEndings } from './lease.ts';

export type StoredProgress = z.output<typeof progressSchema>;

export interface Run {
  id: string;
  examId: string;
  /** A hash of the plan, models and settings. Unlike `id`, it is the same in a copy of the exam. */
  fingerprint: string;
  kind: RunKind;
  models: ModelRoles;
  settings: Settings;
  limits: Limits;
  promptVersion: number;
  state: RunView['state'];
  reason: string | null;
  trust: Trust | null;
  progress: StoredProgress;
  startedAt: number;
  recorded: boolean;
}

type RunRow = Record<'id' | 'exam_id' | 'fingerprint' | 'models' | 'settings' | 'limits' | 'progress', string> &
  Pick<Run, 'kind' | 'state' | 'reason'> & {
    trust: string | null;
    owner: string | null;
    lease_until: number | null;
    prompt_version: number;
    started_at: number;
    recorded: number;
  };

/** The model's confidence failed its test, so nothing that the run found is evidence. */
export function isDemonstration({ trust }: Run): boolean {
  return trust?.confidence === false;
}

/** Its calls are carried to a chatbot by copy and paste. */
export function isPasted({ models }: Pick<Run, 'models'>): boolean {
  return models.answer.kind === 'pasted';
}

export function noRedraws(): Redraws {
  return { unreadable: 0, refused: 0, cutOff: 0 };
}

/** The kinds of run whose answers are evidence about a question. */
export function isMeasuring({ kind }: Pick<Run, 'kind'>): boolean {
  return kind === 'audit' || kind === 'harden' || kind === 'measure';
}

/** Whether the run drew any answer that is evidence. */
export function hasAnswers(db: Database, runId: string): boolean {
  return (
    one(db, `SELECT 1 FROM samples WHERE run_id = ? AND purpose != 'search' AND answer != ''`, runId) !== undefined
  );
}

function runOf(row: RunRow): Run {
  const abandoned = row.state === 'running' && !isHeld(row);
  const progress = parsed(progressSchema, row.progress);
  return {
    id: row.id,
    examId: row.exam_id,
    fingerprint: row.fingerprint,
    kind: row.kind,
    models: parsed(modelRolesSchema, row.models),
    settings: parsed(settingsSchema, row.settings),
    limits: parsed(limitsSchema, row.limits),
    promptVersion: row.prompt_version,
    state: abandoned ? 'paused' : row.state,
    reason: abandoned
      ? (unsavedEndings.get(row.owner) ?? 'Thistle was closed while this was running. Nothing was lost.')
      : row.reason,
    trust: row.trust ? parsed(trustSchema, row.trust) : null,
    progress: isHeld(row) ? progress : { ...progress, delay: null },
    startedAt: row.started_at,
    recorded: row.recorded === 1,
  };
}

export function loadRun(db: Database, id: string): Run {
  const row = one<RunRow>(db, 'SELECT * FROM runs WHERE id = ?', id);
  if (!row) throw new UserError('That run is no longer here.');
  return runOf(row);
}

/** Newest first. With no exam, those that are running now. */
export function loadRuns(db: Database, examId?: string): Run[] {
  if (examId) return all<RunRow>(db, 'SELECT * FROM runs WHERE exam_id = ? ORDER BY rowid DESC', examId).map(runOf);
  const claimed = all<RunRow>(db, `SELECT * FROM runs WHERE state = 'running' ORDER BY rowid DESC`).map(runOf);
  return claimed.filter(({ state }) => state === 'running');
}

export function setLimits(db: Database, runId: string, limits: Limits): void {
  change(db, 'UPDATE runs SET limits = ? WHERE id = ?', JSON.stringify(limits), runId);
}

/** A run that got no answer at all has no verdict to keep, so it is tried again: the server may have been put right. */
export function reopenIfUnanswered(db: Database, runId: string): void {
  const sql = `UPDATE runs SET state = 'paused' WHERE id = ? AND state = 'done' AND kind IN ('audit', 'harden', 'measure')
    AND NOT EXISTS (SELECT 1 FROM samples WHERE run_id = runs.id)
    AND EXISTS (SELECT 1 FROM run_questions WHERE run_id = runs.id AND finished_by IS NULL)`;
  atomically(db, () => {
    if (change(db, sql, runId))
      change(
        db,
        `UPDATE run_questions SET state = 'waiting', outcome = NULL WHERE run_id = ? AND finished_by IS NULL`,
        runId,
      );
  });
}
