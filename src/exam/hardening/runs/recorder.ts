import { UserError } from '../../../platform/errors.ts';
import { all, atomically, change, type Database, insert, restoreMark } from '../../../platform/storage/database.ts';
import type { Recorder, Sample } from '../engine/environment.ts';
import { expectedCalls } from '../kinds/cost.ts';
import type { Plan } from '../kinds/kind.ts';
import { saveAnchors, saveDraftedCase } from '../material/store.ts';
import { PROMPT_VERSION } from '../prompts.ts';
import { type Owner, saveRewrite, saveKeyDraft, saveMark } from '../revisions.ts';
import type { Task } from '../task.ts';
import type { Redraws } from '../views.ts';
import { ownerOf } from '../stored-runs/lease.ts';
import { noRedraws, type StoredProgress, type Run } from '../stored-runs/store.ts';

export interface Journal {
  record: Recorder;
  /** Writes what has gathered, in one transaction with `also`. All of it could be rebuilt from the stored replies. */
  flush(also?: () => void): void;
}

function saveSample(db: Database, owner: Owner, sample: Sample): void {
  const { id, purpose, model, style, confidence, unscored, answer, mark } = sample;
  const row = {
    ...owner,
    id,
    purpose,
    model,
    style,
    confidence,
    unscored,
    answer,
    position: sample.index,
    prompt_version: PROMPT_VERSION,
  };
  insert(
    db,
    'samples',
    { ...row, wording_id: sample.wordingId, with_readings: Number(sample.withReadings) },
    'REPLACE',
  );
  if (mark) saveMark(db, owner, id, mark);
}

/** Stores what the engine finds, and keeps `progress` up to date. A question that was finished before is left alone. */
export function openJournal(db: Database, run: Run, plan: Plan, progress: StoredProgress): Journal {
  const restored = restoreMark(db);
  const holder = ownerOf(db, run.id);
  const rows = all<{ id: string }>(
    db,
    `SELECT question_id AS id FROM run_questions WHERE run_id = ? AND state = 'done'`,
    run.id,
  );
  const done = new Set(rows.map(({ id }) => id));
  const expected = new Map(plan.items.map((item) => [item.task.id, expectedCalls(plan, item, run.settings)]));
  const redraws = new Map<string, Redraws>();
  progress.questions.done = done.size;

  // Unfinished questions are about to be replayed, perhaps by a model whose file has changed, so their old rows are
  // deleted.
  const unfinished = `run_id = ? AND question_id IN (SELECT question_id FROM run_questions WHERE run_id = ? AND state != 'done')`;
  let pending = ['samples', 'evaluations'].map(
    (table) => (): unknown => change(db, `DELETE FROM ${table} WHERE ${unfinished}`, run.id, run.id),
  );
  const later = (task: Task, write: (owner: Owner) => unknown): void => {
    if (!done.has(task.id)) pending.push(() => write({ exam_id: run.examId, run_id: run.id, question_id: task.id }));
  };

  progress.checkpoint = run.progress.checkpoint;
  const record: Recorder = {
    checkpoint: (checkpoint) => void (progress.checkpoint = checkpoint),
    trust: (trust) =>
      void pending.push(() => change(db, 'UPDATE runs SET trust = ? WHERE id = ?', JSON.stringify(trust), run.id)),
    started: (task) =>
      later(task, () =>
        change(db, `UPDATE run_questions SET state = 'working' WHERE run_id = ? AND question_id = ?`, run.id, task.id),
      ),
    sample: (task, sample) => later(task, (owner) => saveSample(db, owner, sample)),
    mark: (task, sampleId, mark) => later(task, (owner) => saveMark(db, owner, sampleId, mark)),
    draftedKey: (task, draft) =>
      later(task, () => saveKeyDraft(db, run.examId, task, run.models.rewrite ?? run.models.answer, draft)),
    anchors: (file, anchors) => void pending.push(() => saveAnchors(db, run.examId, file, anchors)),
    draftedCase: (file, anchors) => void pending.push(() => saveDraftedCase(db, run.examId, file, anchors)),
    evaluation: (task, { moves, verbs, parents, ...evaluation }) =>
      later(task, (owner) =>
        insert(
          db,
          'evaluations',
          {
            ...owner,
            ...evaluation,
            moves: JSON.stringify(moves),
            verbs: JSON.stringify(verbs),
            parents: JSON.stringify(parents),
          },
          'REPLACE',
        ),
      ),
    rewrite: (task, rewrite) => later(task, () => saveRewrite(db, run.examId, run.id, task, rewrite)),
    redraw(task, reason) {
      if (!redraws.has(task.id)) redraws.set(task.id, noRedraws());
      redraws.get(task.id)![reason]++;
      progress.redraws[reason]++;
    },
    finished(task, outcome, calls) {
      progress.plannedCalls += calls - expected.get(task.id)!;
      if (!done.has(task.id)) progress.questions.done++;
      const sql = `UPDATE run_questions SET state = 'done', outcome = ?, redraws = ? WHERE run_id = ? AND question_id = ?`;
      later(task, () =>
        change(db, sql, JSON.stringify(outcome), JSON.stringify(redraws.get(task.id) ?? noRedraws()), run.id, task.id),
      );
    },
  };

  return {
    record,
    flush(also) {
      atomically(db, () => {
        // What this run has stored since that backup is gone, and the rest alone would give wrong figures.
        if (restoreMark(db) !== restored) throw new UserError('A backup was restored, so this run was paused.');
        // Once another process has taken the run over, these would undo what it has stored since.
        if (ownerOf(db, run.id) === holder) for (const write of pending) write();
        also?.();
      });
      pending = [];
    },
  };
}
