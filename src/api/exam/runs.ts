import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { expectedPastes } from '../../exam/hardening/pasting/rounds.ts';
import { openExam } from '../../exam/hardening/review/open-exam.ts';
import { modelIdOf, showModel } from '../../exam/hardening/review/models.ts';
import { removeRun } from '../../exam/hardening/stored-runs/remove.ts';
import { runDetail, runView, scopeOf } from '../../exam/hardening/review/run-view.ts';
import { allowHost, requireConsent } from '../../exam/hardening/runs/consent.ts';
import { estimate } from '../../exam/hardening/runs/estimate.ts';
import { runRequestSchema } from '../../exam/hardening/runs/request.ts';
import { ensureRun } from '../../exam/hardening/runs/create.ts';
import { workFor } from '../../exam/hardening/runs/work.ts';
import { isPasted, loadRun, loadRuns } from '../../exam/hardening/stored-runs/store.ts';
import { infoOf, MOVES } from '../../exam/hardening/moves/index.ts';
import { limitsSchema } from '../../exam/hardening/settings.ts';
import { action, call } from '../calls.ts';
import { startsRun } from '../effects.ts';
import { exam, none } from '../fields.ts';

const PAUSE_WAIT_MS = 3000;
const run = z.object({ runId: z.string() });

export const runCalls = {
  listMoves: call(none, () => MOVES.map(({ id }) => infoOf(id))),
  estimateRun: call(runRequestSchema, async (request, { examDb }) => {
    const work = workFor(openExam(examDb, request.examId), request);
    const pastes = !isPasted(request) ? null : work.isDone ? 0 : expectedPastes(work.plan);
    return { ...(await estimate(examDb, work)), pastes, repeats: work.request !== request };
  }),
  allowHost: action(exam.extend({ host: z.string() }), ({ examId, host }, { examDb }) =>
    allowHost(examDb, examId, host),
  ),
  /** Returns at once. The same request again resumes, or finds, the same run. */
  startRun: startsRun(
    call(runRequestSchema, async (request, { examDb, runner }) => {
      requireConsent(examDb, request.examId, request.models);
      const { request: fresh, plan } = workFor(openExam(examDb, request.examId), request);
      const runId = ensureRun(examDb, fresh, plan);
      // The screens then show this model's figures.
      if (plan.kind === 'audit' || plan.kind === 'harden') showModel(examDb, request.examId, modelIdOf(request));
      await runner.start(runId, request.limits);
      return { runId };
    }),
    (_, { runId }) => runId,
  ),
  /** Does not wait for slow replies, which are kept when they come. */
  pauseRun: action(run, ({ runId }, { runner }) =>
    Promise.race([runner.halt(runId, 'paused'), sleep(PAUSE_WAIT_MS, undefined, { ref: false })]),
  ),
  resumeRun: startsRun(
    action(run.extend({ limits: limitsSchema.optional() }), ({ runId, limits }, { runner }) =>
      runner.start(runId, limits),
    ),
    ({ runId }) => runId,
  ),
  stopRun: action(run, ({ runId }, { runner }) => runner.halt(runId, 'stopped')),
  removeRun: action(run, ({ runId }, { examDb }) => removeRun(examDb, runId)),
  /** Newest first. With no `examId`, those running now, of every exam. */
  listRuns: call(z.object({ examId: z.string().optional() }), ({ examId }, { examDb }) =>
    loadRuns(examDb, examId).map((one) => ({ ...runView(one), scope: scopeOf(examDb, one) })),
  ),
  getRun: call(run, ({ runId }, { examDb }) => {
    const run = loadRun(examDb, runId);
    return runDetail(openExam(examDb, run.examId), run);
  }),
};
