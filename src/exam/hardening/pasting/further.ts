import { UserError } from '../../../platform/errors.ts';
import { idOf } from '../../../platform/hash.ts';
import type { Database } from '../../../platform/storage/database.ts';
import { openExam } from '../review/open-exam.ts';
import { requireConsent } from '../runs/consent.ts';
import { withSuppliedMaterial, ensureRun } from '../runs/create.ts';
import { loadPlan } from '../stored-runs/plan.ts';
import { isPasted, type Run } from '../stored-runs/store.ts';
import type { Further } from '../settings.ts';

/**
 * The run that goes one step further than a finished one. It has the same plan, so it replays all that was pasted
 * before, and the earlier run's results stand until it has finished.
 */
export function furtherRun(db: Database, run: Run, step: Further): string {
  const { examId, models, limits } = run;
  if (!isPasted(run) || run.state !== 'done')
    throw new UserError('Only a finished run by copy and paste can go further.');
  if (run.kind !== 'harden' && !(run.kind === 'audit' && step === 'sitting'))
    throw new UserError(`That kind of run has no further ${step}.`);
  requireConsent(db, examId, models);
  // `finished` is dropped: the further step is for every question, including those that an earlier run finished.
  const { finished: _, ...plan } = loadPlan(db, run.id);
  const given = (material: typeof plan.material): string =>
    idOf(withSuppliedMaterial(db, examId, { ...plan, material }));
  if (step === 'generation' && given(plan.material) !== given(openExam(db, examId).material()))
    throw new UserError(
      'The material has changed since this run. Harden the paper again, so that the rewrites rest on it as it is now.',
    );
  const settings = { ...run.settings, further: [...(run.settings.further ?? []), step] };
  return ensureRun(db, { examId, models, settings, limits }, plan);
}
