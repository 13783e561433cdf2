import type { OpenCore } from '../api/core.ts';
import { UserError } from '../platform/errors.ts';
import { readingNames } from '../exam/hardening/material/store.ts';
import { runView } from '../exam/hardening/review/run-view.ts';
import type { RunRequest } from '../exam/hardening/runs/request.ts';
import { loadRun, type Run } from '../exam/hardening/stored-runs/store.ts';
import type { Estimate } from '../exam/hardening/views.ts';
import { askConsent } from './consent.ts';
import type { RunOptions } from './options.ts';
import { progressBar, runProgress } from './progress.ts';
import { interrupted } from './serve.ts';
import { duration, note } from './terminal.ts';
import { count } from '../platform/text/counts.ts';

export function describeEstimate(estimate: Estimate): string {
  const { calls, likelyCalls, seconds, timed, cost, costWithoutThinking, costAtMostCalls, downloadBytes } = estimate;
  if (calls === 0) return 'All of this has been done before, so it takes no call.';
  const parts = [
    `About ${count(likelyCalls, 'call')}`,
    `${timed ? 'about' : 'very roughly'} ${duration(seconds)}`,
    cost === null ? 'cost unknown (see --price)' : cost === 0 ? 'no cost' : `about $${cost.toFixed(2)}`,
    downloadBytes > 0 && `after a download of ${Math.round(downloadBytes / 1e6)} MB`,
  ];
  return [
    `${parts.filter(Boolean).join(', ')}.`,
    estimate.finished > 0 && `That leaves out ${count(estimate.finished, 'question')} that an earlier run finished.`,
    costWithoutThinking !== null &&
      `That allows for thinking: a model that does none would cost about $${costWithoutThinking.toFixed(2)}.`,
    calls > 1.25 * likelyCalls &&
      `If the AI wavers, the search may take up to ${count(calls, 'call')}${costAtMostCalls ? `, about $${costAtMostCalls.toFixed(2)}` : ''}.`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** Starts or resumes a run, and follows it until it ends or pauses. */
export async function followRun(core: OpenCore, request: RunRequest, options: RunOptions): Promise<Run> {
  const estimate = await core.handlers.estimateRun(request);
  const names = readingNames(core.db, request.examId);
  const what = names.length > 0 ? `the exam and its course material (${names.join(', ')})` : 'the exam';
  for (const host of estimate.hostsToAllow) {
    await askConsent(what, host, options.allowHost);
    await core.handlers.allowHost({ examId: request.examId, host });
  }
  note(describeEstimate(estimate));

  const { runId } = await core.handlers.startRun(request);
  const bar = progressBar();
  const stopWatching = core.subscribe(() => bar.show(runProgress(runView(loadRun(core.db, runId)))));
  await Promise.race([core.runner.ended(runId), interrupted()]);
  // A second interruption gives up on the replies that are on their way.
  await Promise.race([core.runner.leave(runId), interrupted()]);
  await core.runner.leave(runId, true);
  stopWatching();
  bar.clear();
  await core.screener.screenAll();
  return loadRun(core.db, runId);
}

export function requireDone({ state, reason, progress: { questions } }: Run): void {
  if (state === 'done') return;
  if (state === 'running')
    throw new UserError('Another Thistle window or command has taken this run over, and goes on with it.');
  const kept =
    questions.done > 0
      ? ` ${questions.done} of ${count(questions.total, 'question')} ${questions.done === 1 ? 'is' : 'are'} finished, and can be reviewed in the app.`
      : '';
  throw new UserError(`${reason ?? 'Paused. The same command goes on from here.'}${kept}`);
}
