/** A question that an earlier run finished is not worked on again, whatever has changed in the rest of the paper. */
import { idOf } from '../../../platform/hash.ts';
import { all, type Database } from '../../../platform/storage/database.ts';
import type { QuestionOutcome } from '../engine/environment.ts';
import { kindNamed } from '../kinds/index.ts';
import type { Plan } from '../kinds/kind.ts';
import { PROMPT_VERSION } from '../prompts.ts';
import type { OpenExam } from '../review/open-exam.ts';
import { outcomeSchema, parsed } from '../stored.ts';
import { contextIdOf } from '../task.ts';
import { withSuppliedMaterial, fingerprintOf } from './create.ts';
import { loadPlan } from '../stored-runs/plan.ts';
import type { RunRequest } from './request.ts';
import { loadRuns } from '../stored-runs/store.ts';

/** One that failed with no answer at all is tried again, since the server may have been put right. */
function outcomesOf(db: Database, runId: string): Map<string, { outcome: QuestionOutcome; contextId: string | null }> {
  const sql = `SELECT question_id AS id, outcome, context_id AS contextId FROM run_questions AS own
    WHERE run_id = ? AND state = 'done' AND finished_by IS NULL AND (outcome ->> 'kind' NOT IN ('failed', 'set-aside')
      OR EXISTS (SELECT 1 FROM samples WHERE run_id = own.run_id AND question_id = own.question_id))`;
  const rows = all<{ id: string; outcome: string; contextId: string | null }>(db, sql, runId);
  return new Map(
    rows.map(({ id, outcome, contextId }) => [id, { outcome: parsed(outcomeSchema, outcome), contextId }]),
  );
}

function withoutTexts(plan: Plan): Plan {
  const files = plan.material.files.map((file) => ({ ...file, text: '' }));
  return { ...plan, material: { ...plan.material, files } };
}

/** The plan, with the questions that other runs of the same models, settings and material have finished. */
export function withFinished(opened: OpenExam, request: RunRequest, plan: Plan): Plan {
  const { db } = opened;
  const { examId, models, settings } = request;
  const kind = kindNamed(plan.kind);
  if (!kind.identity || plan.items.length === 0) return plan;
  const materialOf = (of: Plan): string => idOf(withSuppliedMaterial(db, examId, of).material);
  const [own, material, asked] = [fingerprintOf(db, request, plan), materialOf(plan), idOf([models, settings])];
  const items = new Map(plan.items.map((item) => [item.task.id, item]));
  const finished = new Map<string, string>();
  for (const run of loadRuns(db, examId)) {
    const isAlike =
      run.kind === plan.kind && run.promptVersion === PROMPT_VERSION && idOf([run.models, run.settings]) === asked;
    // This very run is skipped while it is unfinished: it will be resumed, with its own finished questions.
    if (!isAlike || (run.fingerprint === own && run.state !== 'done') || finished.size === items.size) continue;
    const earlier = loadPlan(db, run.id);
    const isEdited = materialOf(earlier) !== material;
    if (isEdited && materialOf(withoutTexts(earlier)) !== materialOf(withoutTexts(plan))) continue;
    const outcomes = outcomesOf(db, run.id);
    for (const was of earlier.items) {
      const { id } = was.task;
      const [item, ended] = [items.get(id), outcomes.get(id)];
      if (!item || ended?.contextId !== contextIdOf(item.task) || finished.has(id)) continue;
      if (isEdited && !kind.outlivesMaterialEdit?.(opened, id, run.id)) continue;
      // The row's context counts and not the plan's, since figures are carried over a change to the front of the paper.
      const then = { ...was, task: { ...was.task, context: item.task.context } };
      if (idOf(kind.identity(item, ended.outcome)) === idOf(kind.identity(then, ended.outcome)))
        finished.set(id, run.fingerprint);
    }
  }
  return finished.size > 0 ? { ...plan, finished: [...finished] } : plan;
}
