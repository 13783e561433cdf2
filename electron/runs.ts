import { powerSaveBlocker } from 'electron';
import type { ApiClient } from '../src/api/client.ts';
import type { RunView } from '../src/exam/hardening/views.ts';

export interface Activity {
  /** Of the runs, from 0 to 1, or null when there are none. */
  progress: number | null;
  /** Whether a student site is on. */
  isServing: boolean;
}

export interface RunWatch {
  checkSoon(): void;
  checkNow(): Promise<Activity>;
}

export interface RunListeners {
  /** After every check. */
  activity(activity: Activity): void;
  /** Never holds exam text, since systems keep notifications and show them on a locked screen. */
  news(title: string, body: string): void;
}

const CHECK_GAP_MS = 1000;

/** Follows the runs and student sites: keeps the computer awake while there are any, and tells how each ended. */
export function watchRuns(call: ApiClient, on: RunListeners): RunWatch {
  let running: RunView[] = [];
  let failedSites = 0;
  let blocker: number | null = null;
  let timer: NodeJS.Timeout | null = null;

  function checkSoon(): void {
    timer ??= setTimeout(() => {
      timer = null;
      void checkNow();
    }, CHECK_GAP_MS);
  }

  async function checkSites(): Promise<boolean> {
    const states = await call('listSiteStates', {}).catch(() => []);
    const failed = states.filter((state) => state === 'failed').length;
    if (failed > failedSites) on.news('The student site has stopped', 'Nothing is lost. Open Thistle to see why.');
    failedSites = failed;
    return states.some((state) => state === 'on' || state === 'starting');
  }

  async function checkNow(): Promise<Activity> {
    const isServing = await checkSites();
    // These calls fail while the core restarts, or once a run's exam is deleted. There is then nothing to report.
    const now = await call('listRuns', {}).catch(() => []);
    const ended = running.filter(({ id }) => !now.some((run) => run.id === id));
    running = now;
    keepAwake(now.length > 0 || isServing);
    for (const { id } of ended)
      await call('getRun', { runId: id }).then(
        ({ run }) => report(run),
        () => undefined,
      );
    const activity = { progress: running.length > 0 ? shareDone(running) : null, isServing };
    on.activity(activity);
    // If another process's run is killed, nothing is written and no change is announced, so this keeps checking.
    if (running.length > 0) checkSoon();
    return activity;
  }

  function keepAwake(awake: boolean): void {
    if (awake) blocker ??= powerSaveBlocker.start('prevent-app-suspension');
    else if (blocker !== null) {
      powerSaveBlocker.stop(blocker);
      blocker = null;
    }
  }

  function report({ state, reason }: RunView): void {
    if (state === 'done') on.news('Thistle has finished', 'The results are ready for you to read.');
    if (state === 'paused' && reason) on.news('Thistle has paused', 'Nothing is lost. Open Thistle to see why.');
  }

  return { checkSoon, checkNow };
}

function shareDone(runs: RunView[]): number {
  const calls = runs.reduce((sum, run) => sum + run.usage.calls, 0);
  const planned = runs.reduce((sum, run) => sum + (run.likely?.calls ?? run.plannedCalls), 0);
  return Math.min(1, calls / Math.max(1, planned));
}
