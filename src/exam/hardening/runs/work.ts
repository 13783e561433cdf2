import { one } from '../../../platform/storage/database.ts';
import { runIdOf } from '../../library/copy.ts';
import { kindNamed } from '../kinds/index.ts';
import { openItems, type Plan } from '../kinds/kind.ts';
import type { OpenExam } from '../review/open-exam.ts';
import { fingerprintOf } from './create.ts';
import { withFinished } from './finished.ts';
import { planFor } from './plan.ts';
import type { RunRequest } from './request.ts';

export interface Work {
  request: RunRequest;
  plan: Plan;
  /** All of it has been done before, so starting it makes no call. */
  isDone: boolean;
}

/** What a request leaves to do. If that is nothing and it asks to start afresh, it takes the next seed that leaves some. */
export function workFor(opened: OpenExam, request: RunRequest, whole = planFor(opened, request)): Work {
  const { db } = opened;
  const plan = withFinished(opened, request, whole);
  const id = runIdOf(request.examId, fingerprintOf(db, request, whole));
  const isDone =
    (plan.finished !== undefined && openItems(plan).length === 0) ||
    one(db, `SELECT 1 FROM runs WHERE id = ? AND state = 'done'`, id) !== undefined;
  if (!isDone || !request.afresh || kindNamed(plan.kind).isSeedless) return { request, plan, isDone };
  return workFor(opened, { ...request, settings: { ...request.settings, seed: request.settings.seed + 1 } }, whole);
}
