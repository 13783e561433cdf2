import { idOf } from '../../../platform/hash.ts';
import { atomically, type Database, insert, one } from '../../../platform/storage/database.ts';
import { runIdOf } from '../../library/copy.ts';
import { plannedCalls } from '../kinds/cost.ts';
import type { Plan } from '../kinds/kind.ts';
import { caseState } from '../material/store.ts';
import { PROMPT_VERSION } from '../prompts.ts';
import { saveRevision } from '../revisions.ts';
import type { Settings } from '../settings.ts';
import { basisOf, contextIdOf } from '../task.ts';
import type { RunRequest } from './request.ts';
import { noRedraws, type StoredProgress } from '../stored-runs/store.ts';

export function startingProgress(plan: Plan, settings: Settings): StoredProgress {
  return {
    preparation: null,
    questions: { done: plan.finished?.length ?? 0, total: plan.items.length },
    plannedCalls: plannedCalls(plan, settings),
    usage: { calls: 0, inputTokens: 0, outputTokens: 0 },
    left: null,
    delay: null,
    cost: null,
    secondsLeft: null,
    redraws: noRedraws(),
    notices: [],
  };
}

/**
 * The plan with only the material that the convener supplied. The anchors and case that a run adds are left out, so
 * that asking again finds the same run.
 */
export function withSuppliedMaterial(
  db: Database,
  examId: string,
  { finished: _, ...plan }: Plan,
): { material: unknown } {
  const { files, anchors, openBook } = plan.material;
  if (plan.items.length === 0) return plan;
  const { edited } = caseState(db, examId);
  const given = files.flatMap(({ name, kind, text }) => (kind !== 'case' || edited ? [[name, kind, text]] : []));
  const struck = anchors.flatMap(({ id, struck: isStruck }) => (isStruck ? id : []));
  return { ...plan, material: plan.kind === 'harden' ? [given, struck, openBook] : given };
}

export function fingerprintOf(db: Database, { examId, models, settings }: Omit<RunRequest, 'job'>, plan: Plan): string {
  return idOf([withSuppliedMaterial(db, examId, plan), models, settings, PROMPT_VERSION]);
}

/** Stores a run, unless the same one is there already, and returns its id. */
export function ensureRun(db: Database, request: Omit<RunRequest, 'job'>, plan: Plan): string {
  const { examId, models, settings, limits } = request;
  const fingerprint = fingerprintOf(db, request, plan);
  const id = runIdOf(examId, fingerprint);
  atomically(db, () => {
    if (one(db, 'SELECT 1 FROM runs WHERE id = ?', id)) return;
    insert(db, 'runs', {
      id,
      exam_id: examId,
      fingerprint,
      kind: plan.kind,
      models: JSON.stringify(models),
      settings: JSON.stringify(settings),
      limits: JSON.stringify(limits),
      prompt_version: PROMPT_VERSION,
      state: 'paused',
      progress: JSON.stringify(startingProgress(plan, settings)),
      started_at: Date.now(),
    });
    insert(db, 'plans', { exam_id: examId, run_id: id, body: JSON.stringify(plan) });
    const finished = new Map(plan.finished);
    for (const { task } of plan.items) {
      insert(db, 'run_questions', {
        exam_id: examId,
        run_id: id,
        question_id: task.id,
        label: task.label,
        basis: basisOf(task),
        context_id: contextIdOf(task),
        wording_id: saveRevision(db, examId, task.revision),
        guide_id: saveRevision(db, examId, task.key),
        state: finished.has(task.id) ? 'done' : 'waiting',
        finished_by: finished.get(task.id) ?? null,
      });
    }
  });
  return id;
}
