import { setMaxListeners } from 'node:events';
import { messageOf, UserError } from '../../../platform/errors.ts';
import { knownModel } from '../../../platform/models/catalogue.ts';
import type { Model } from '../../../platform/models/model.ts';
import type { Spawn } from '../../../platform/processes/child.ts';
import { modelName } from '../../../platform/models/spec.ts';
import { change, type Database } from '../../../platform/storage/database.ts';
import { explained } from '../../../platform/storage/faults.ts';
import { log } from '../../../platform/storage/log.ts';
import { whenUnlocked } from '../../../platform/storage/write-lock.ts';
import { execute } from '../kinds/execute.ts';
import type { Environment, ModelRole } from '../engine/environment.ts';
import { workByPasting } from '../pasting/rounds.ts';
import { PROMPT_VERSION } from '../prompts.ts';
import type { Limits } from '../settings.ts';
import { type Calls, concurrencyFor, openCalls, PAST_DEADLINE, specFor } from './calls.ts';
import { requireConsent } from './consent.ts';
import { outputTokensPerCall } from './estimate.ts';
import { openForecast } from './forecast.ts';
import { acquire, release, renew, RENEW_MS, requestHalt, unsavedEndings } from '../stored-runs/lease.ts';
import { createModelPool, type ModelPool } from './model-pool.ts';
import { pictureFinder } from './pictures.ts';
import { openJournal } from './recorder.ts';
import { startingProgress } from './create.ts';
import { loadPlan } from '../stored-runs/plan.ts';
import { isPasted, loadRun, reopenIfUnanswered, type Run, setLimits } from '../stored-runs/store.ts';

/**
 * How long a halted run waits for replies that are being paid for. A paused run waits longer, since it will use them on
 * resuming.
 */
const GRACE_MS = { hurried: 8000, paused: 120_000, longest: 600_000 };
const ON_REQUEST = new Error('Halted on request.');

export interface Runner {
  /** Resolves once the run is under way, or at once if it is already, or is done. */
  start(runId: string, limits?: Limits): Promise<void>;
  /** The convener's request, to whichever process owns the run. A pause waits for the replies that are on their way, unless it is hurried. */
  halt(runId: string, state: 'paused' | 'stopped', isHurried?: boolean): Promise<void>;
  /** Ends this process's work on the run, which pauses it unless another has taken it over. */
  leave(runId: string, isHurried?: boolean): Promise<void>;
  /** Resolves when this process is no longer working on the run. */
  ended(runId: string): Promise<void>;
  /** Pauses the runs that this process is working on. */
  pauseAll(): Promise<void>;
  close(): Promise<void>;
}

interface Resources {
  db: Database;
  pool: ModelPool;
}

interface Controls {
  halt: AbortController;
  /** Cuts short the wait for replies after a halt. */
  hurry: AbortController;
}

function delayOf({ services }: Calls, halt: AbortSignal): string | null {
  if (!halt.aborted) return services.map((service) => service.trouble()).find(Boolean) ?? null;
  const count = services.reduce((total, service) => total + service.underWay(), 0);
  if (count === 0) return null;
  const why = halt.reason === ON_REQUEST ? '' : `${messageOf(halt.reason)} `;
  return `${why}Waiting for ${count === 1 ? 'a reply that is' : `${count} replies that are`} already being paid for.`;
}

/** Lets the calls under way finish, for as long as this service's replies may take, and then gives them up. */
async function drain(calls: Calls, { halt, hurry }: Controls, abandon: AbortController): Promise<void> {
  const slowest = Math.max(0, ...calls.services.map((service) => service.slowestMs()));
  const least = halt.signal.reason === ON_REQUEST ? GRACE_MS.paused : GRACE_MS.hurried;
  const timers: NodeJS.Timeout[] = [];
  const giveUpAfter = (milliseconds: number): unknown => timers.push(setTimeout(() => abandon.abort(), milliseconds));
  const inHaste = (): unknown => giveUpAfter(GRACE_MS.hurried);
  giveUpAfter(calls.services.length === 0 ? 0 : Math.min(GRACE_MS.longest, Math.max(least, 3 * slowest)));
  if (hurry.signal.aborted) inHaste();
  hurry.signal.addEventListener('abort', inHaste);
  await calls.idle();
  hurry.signal.removeEventListener('abort', inHaste);
  timers.forEach(clearTimeout);
}

async function work({ db, pool }: Resources, run: Run, owner: string, controls: Controls): Promise<void> {
  const { halt } = controls;
  const plan = loadPlan(db, run.id);
  const progress = startingProgress(plan, run.settings);
  const journal = openJournal(db, run, plan, progress);
  const abandon = new AbortController();
  setMaxListeners(0, halt.signal, abandon.signal);
  let models: Model[] = [];
  let finished = false;
  let calls: Calls | undefined;

  const save = (also: () => void): void =>
    journal.flush(() => {
      progress.notices = [...new Set([...run.progress.notices, ...models.flatMap((model) => model.notices())])];
      // Until the replay has caught up, the stored counts are the right ones.
      const { usage, left, redraws } = progress.usage.calls < run.progress.usage.calls ? run.progress : progress;
      const cost = progress.cost ?? run.progress.cost;
      change(
        db,
        'UPDATE runs SET progress = ? WHERE id = ? AND owner = ?',
        JSON.stringify({ ...progress, usage, left, redraws, cost: run.limits.price ? cost : null }),
        run.id,
        owner,
      );
      also();
    });
  let isBeating = false;
  async function beat(): Promise<void> {
    isBeating = true;
    try {
      if (Date.now() >= (run.limits.until ?? Infinity)) halt.abort(new UserError(PAST_DEADLINE));
      calls?.updateForecast();
      progress.delay = calls ? delayOf(calls, halt.signal) : null;
      if (progress.delay) progress.secondsLeft = null;
      await whenUnlocked(db, () => save(() => renew(db, run.id, owner) || halt.abort(ON_REQUEST)));
    } catch (error) {
      halt.abort(error);
    }
    isBeating = false;
  }
  const heartbeat = setInterval(() => isBeating || void beat(), RENEW_MS / 2);

  const loan = new AbortController();
  const halted = new Promise<never>((_, reject) =>
    halt.signal.addEventListener('abort', () => reject(halt.signal.reason as Error)),
  );
  const borrow = (role: ModelRole): Promise<Model> =>
    pool.borrow(
      specFor(run.models, role),
      loan.signal,
      (preparation) =>
        (progress.preparation = preparation.stage === 'loading' && preparation.done === 1 ? null : preparation),
    );
  try {
    halt.signal.throwIfAborted();
    const [answer, rewrite, mark] = (models = await Promise.race([
      halted,
      Promise.all((['answer', 'rewrite', 'mark'] as const).map(borrow)),
    ])) as [Model, Model, Model];
    progress.preparation = null;
    const forecast = openForecast(plan, run.settings, outputTokensPerCall(db, run.models.answer));
    calls = openCalls({
      db,
      run,
      journal,
      progress,
      forecast,
      models: { answer, rewrite, mark },
      halt,
      abandon: abandon.signal,
    });
    const named = (role: ModelRole, { identity }: Model): Environment['models'][ModelRole] => {
      const spec = specFor(run.models, role);
      const { kind, name } = spec;
      // The catalogue's models answer at once, and the small ones would fill any room that they were given to think in.
      return {
        identity,
        name: kind === 'server' ? modelName(spec) : name,
        mayThink: kind === 'server' || !knownModel(name),
      };
    };
    await execute(plan, {
      settings: run.settings,
      models: { answer: named('answer', answer), rewrite: named('rewrite', rewrite), mark: named('mark', mark) },
      call: calls.call,
      slots: concurrencyFor(run.models.answer, run.limits),
      checkpoint: run.progress.checkpoint,
      record: {
        ...journal.record,
        sample(task, sample) {
          forecast.sampled(task.id, sample);
          journal.record.sample(task, sample);
        },
        finished(task, outcome, spent) {
          forecast.finished(task.id);
          journal.record.finished(task, outcome, spent);
        },
      },
      image: pictureFinder(db, run.examId),
    });
    finished = true;
    // So that `save` stores the counts of this replay, even if they are below the stored ones.
    run.progress.usage.calls = 0;
    progress.plannedCalls = progress.usage.calls;
  } catch (error) {
    halt.abort(error);
  }
  finished ||= plan.items.length > 0 && progress.questions.done === progress.questions.total;
  if (calls) await drain(calls, controls, abandon);
  calls?.updateForecast();
  clearInterval(heartbeat);
  loan.abort();

  Object.assign(
    progress,
    { preparation: null, secondsLeft: null, delay: null },
    finished && { left: null, checkpoint: undefined },
  );
  const reason = finished || halt.signal.reason === ON_REQUEST ? null : messageOf(explained(halt.signal.reason));
  if (reason) log(`${run.kind} paused`, halt.signal.reason);
  await whenUnlocked(db, () => save(() => release(db, run.id, owner, finished ? 'done' : 'paused', reason)));
}

export function createRunner(db: Database, spawn: Spawn, announce: () => void): Runner {
  const pool = createModelPool(spawn);
  const active = new Map<string, Controls & { ended: Promise<void> }>();
  const ended = async (runId: string): Promise<void> => active.get(runId)?.ended;

  function leave(runId: string, isHurried = false): Promise<void> {
    if (isHurried) active.get(runId)?.hurry.abort();
    active.get(runId)?.halt.abort(ON_REQUEST);
    return ended(runId);
  }

  async function halt(runId: string, state: 'paused' | 'stopped', isHurried = state === 'stopped'): Promise<void> {
    await Promise.all([leave(runId, isHurried), whenUnlocked(db, () => requestHalt(db, runId, state))]);
  }

  async function start(runId: string, limits?: Limits): Promise<void> {
    if (active.get(runId)?.halt.signal.aborted) await ended(runId);
    reopenIfUnanswered(db, runId);
    const stored = loadRun(db, runId);
    if (stored.state === 'done' || active.has(runId)) return;
    const run = { ...stored, limits: limits ?? stored.limits };
    if (run.promptVersion !== PROMPT_VERSION) {
      throw new UserError(
        'This run was started by a version of Thistle that asked its questions differently. Its results stay; start a new run for the rest.',
      );
    }
    if (run.limits.maxCost && !run.limits.price)
      throw new UserError('A spending cap needs the model’s price, in dollars for a million tokens.');
    requireConsent(db, run.examId, run.models);

    const controls = { halt: new AbortController(), hurry: new AbortController() };
    const acquired = acquire(db, runId);
    const working = acquired.then(async (owner) => {
      try {
        await whenUnlocked(db, () => setLimits(db, runId, run.limits));
        await (isPasted(run) ? workByPasting(db, run, owner) : work({ db, pool }, run, owner, controls));
      } catch (error) {
        unsavedEndings.set(owner, messageOf(explained(error)));
        announce();
        throw error;
      }
    });
    const over = working.finally(() => {
      active.delete(runId);
    });
    // A failure to save reaches whoever awaits `ended`. To everyone else the run appears paused.
    over.catch(() => undefined);
    active.set(runId, { ...controls, ended: over });
    await acquired;
  }

  async function pauseAll(): Promise<void> {
    await Promise.allSettled([...active.keys()].map((runId) => leave(runId, true)));
  }

  return {
    start,
    halt,
    leave,
    ended,
    pauseAll,
    async close() {
      await pauseAll();
      await pool.close();
    },
  };
}
