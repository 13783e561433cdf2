import { randomUUID } from 'node:crypto';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { UserError } from '../../../platform/errors.ts';
import {
  GREETING,
  type Model,
  ModelError,
  type ModelSpec,
  PromptCut,
  type Reply,
  UnexplainedRefusal,
} from '../../../platform/models/model.ts';
import { createQueue, type Queue } from '../../../platform/models/queue.ts';
import { outsideHost } from '../../../platform/models/servers.ts';
import { likelyPromptTokens, likelyTokens, type Tokens } from '../../../platform/models/tokens.ts';
import type { Database } from '../../../platform/storage/database.ts';
import { whenUnlocked } from '../../../platform/storage/write-lock.ts';
import type { ModelCall, Environment, ModelRole } from '../engine/environment.ts';
import type { Limits, ModelRoles } from '../settings.ts';
import type { Forecast } from './forecast.ts';
import type { Journal } from './recorder.ts';
import { billedTo, costOf, findReply, saveReply } from '../stored-runs/replies.ts';
import { type ServiceWatch, watchService } from './service-watch.ts';
import { openSpending } from './spending.ts';
import type { StoredProgress, Run } from '../stored-runs/store.ts';

/** Replaying never waits for I/O, so it yields to the event loop this often, to keep the app responsive. */
const REPLAYS_BETWEEN_YIELDS = 100;
const PREVIEWED_QUESTIONS = 12;
const CALLS_TO_FORESEE = 3;
const URGENT = -2;
export const PAST_DEADLINE = 'The run reached its deadline. Set a later one to go on from here.';

export function specFor(models: ModelRoles, role: ModelRole): ModelSpec {
  return models[role] ?? models.answer;
}

export function concurrencyFor(spec: ModelSpec, limits: Limits): number {
  return spec.kind === 'built-in' ? 1 : (limits.concurrency ?? (outsideHost(spec) ? 8 : 4));
}

export interface CallContext {
  db: Database;
  run: Run;
  journal: Journal;
  progress: StoredProgress;
  forecast: Forecast;
  models: Record<ModelRole, Model>;
  /** No call starts after this. */
  halt: AbortController;
  /** The calls under way are given up after this. */
  abandon: AbortSignal;
}

export interface Calls {
  call: Environment['call'];
  idle(): Promise<unknown>;
  /** One for each server. */
  services: ServiceWatch[];
  /** Updates the forecast of the calls, tokens and time that are left. */
  updateForecast(): void;
}

const mayBeOneRequest = (error: unknown): error is ModelError =>
  error instanceof UnexplainedRefusal || (error instanceof ModelError && error.failure === 'passing');

/** Gives the engine its replies: from the store if they are there, else from the model, within the run's limits. */
export function openCalls(context: CallContext): Calls {
  const { db, run, journal, progress, forecast, halt, abandon } = context;
  const { price, maxCost = Infinity, until = Infinity } = run.limits;
  const queues = new Map<Model, Queue>();
  const services = new Map<Model, ServiceWatch>();
  const inFlight = new Map<string, Promise<Reply>>();
  const greetings = new Map<Model, Promise<unknown>>();
  const spending = openSpending(run.limits, billedTo(db, run.id));
  const pace = { since: performance.now(), calls: 0 };
  /**
   * The longest reply so far, and the most that one has exceeded its limit: some servers do not count thinking towards
   * it.
   */
  const output = { longest: 0, overrun: 0 };
  let replays = 0;
  if (price) progress.cost = spending.spent();

  const previewed = new Set<string>();
  const previews = price && costOf(forecast.left(), price) < 2 * maxCost ? PREVIEWED_QUESTIONS : 0;
  /**
   * Questions differ tenfold in the thinking that they take. So in a priced run, the first few questions each get one
   * early call, which makes the forecast right sooner. Not if the cap would stop the run well short.
   */
  function priorityOf({ questionId, priority }: ModelCall): number {
    if (!questionId || previewed.has(questionId) || previewed.size >= previews) return priority;
    previewed.add(questionId);
    return Math.min(priority, -0.5);
  }

  /** Syncing to disk is most of the cost of storing a reply, so those that arrive together are committed together. */
  const unsaved: (() => void)[] = [];
  let committing: Promise<void> | undefined;
  function commit(write: () => void): Promise<void> {
    const flush = (): void => {
      committing = undefined;
      journal.flush(() => unsaved.splice(0).forEach((each) => each()));
    };
    unsaved.push(write);
    return (committing ??= yieldToEventLoop().then(() => whenUnlocked(db, flush, abandon)));
  }

  async function keep({ role, key, request, isProbe }: ModelCall, reply: Reply, milliseconds: number): Promise<void> {
    const spec = specFor(run.models, role);
    const receipt = { examId: isProbe ? null : run.examId, key, runId: run.id, spec, step: request.step, milliseconds };
    await commit(() => saveReply(db, receipt, reply));
    if (spec.kind === 'server') spending.add(reply);
    if (price) progress.cost = spending.spent();
  }

  /** Records tokens that were charged for but gave no usable reply. The key is random, so it is never replayed. */
  function keepCharge(call: ModelCall, used: Tokens): Promise<void> {
    return keep(
      { ...call, key: randomUUID(), isProbe: true },
      { text: '', finish: 'cut-off', thought: false, ...used },
      0,
    );
  }

  async function complete(call: ModelCall): Promise<Reply> {
    const { role, request } = call;
    const model = context.models[role];
    if (Date.now() >= until) halt.abort(new UserError(PAST_DEADLINE));
    halt.signal.throwIfAborted();
    const service = services.get(model);
    if (!service) return model.complete(request, abandon);
    try {
      const reply = await service.watch(() => model.complete(request, abandon));
      output.longest = Math.max(output.longest, reply.outputTokens);
      output.overrun = Math.max(output.overrun, reply.outputTokens - request.maxTokens);
      return reply;
    } catch (error) {
      if (error instanceof PromptCut) await keepCharge(call, error.used);
      // A server finishes, and charges for, a call that nobody waits for.
      else if (abandon.aborted) {
        const outputTokens = Math.min(request.maxTokens, output.longest || request.maxTokens);
        await keepCharge(call, { inputTokens: likelyPromptTokens(request.messages), outputTokens });
      }
      throw error;
    }
  }

  function attempt(call: ModelCall): Promise<Reply> {
    const { request } = call;
    const inputTokens = likelyPromptTokens(request.messages);
    const obtainAndKeep = async (): Promise<Reply> => {
      const started = performance.now();
      const given = await complete(call);
      // A server that reports no usage would otherwise look free, and never reach the cap.
      const reply = {
        ...given,
        inputTokens: given.inputTokens || inputTokens,
        outputTokens: given.outputTokens || likelyTokens(given.text),
      };
      await keep(call, reply, performance.now() - started);
      progress.preparation = null;
      pace.calls++;
      count(call, reply);
      return reply;
    };
    if (specFor(run.models, call.role).kind !== 'server') return obtainAndKeep();
    const atMost = { inputTokens: 2 * inputTokens, outputTokens: request.maxTokens + output.overrun };
    return spending.within(atMost, obtainAndKeep);
  }

  function queueFor(role: ModelRole): Queue {
    const [model, spec] = [context.models[role], specFor(run.models, role)];
    if (!queues.has(model)) {
      queues.set(model, createQueue(concurrencyFor(spec, run.limits), halt.signal));
      if (spec.kind === 'server') services.set(model, watchService(new URL(spec.baseUrl).host));
    }
    return queues.get(model)!;
  }

  /** Sends a greeting with no exam text, and rejects if the server cannot answer even that. */
  function greet({ role, request: { step } }: ModelCall): Promise<unknown> {
    const model = context.models[role];
    const call = { role, key: randomUUID(), request: { ...GREETING, step }, priority: URGENT, isProbe: true };
    if (!greetings.has(model)) {
      const greeting = queueFor(role).once(URGENT, () => attempt(call));
      greetings.set(
        model,
        greeting.finally(() => greetings.delete(model)),
      );
    }
    return greetings.get(model)!;
  }

  /** A request that keeps failing while the server answers others is at fault itself, and must not hold up the run. */
  async function send(call: ModelCall): Promise<Reply> {
    const queue = queueFor(call.role);
    try {
      return await queue.run(priorityOf(call), () => attempt(call));
    } catch (error) {
      if (call.isProbe || !mayBeOneRequest(error)) throw error;
      await greet(call);
      return queue
        .once(URGENT, () => attempt(call))
        .catch((again: unknown) => {
          throw mayBeOneRequest(again) ? new ModelError('request', again.message) : again;
        });
    }
  }

  async function obtain(call: ModelCall): Promise<Reply> {
    const stored = findReply(db, call.isProbe ? null : run.examId, call.key);
    if (stored) {
      if (++replays % REPLAYS_BETWEEN_YIELDS === 0) await yieldToEventLoop();
      count(call, stored);
      return stored;
    }
    // Two parts of a question ask for the same answer to the part before them.
    if (!inFlight.has(call.key))
      inFlight.set(
        call.key,
        send(call).finally(() => inFlight.delete(call.key)),
      );
    return inFlight.get(call.key)!;
  }

  const counted = new Set<string>();
  let aboutQuestions = 0;
  function count(call: ModelCall, reply: Reply): void {
    if (counted.has(call.key)) return;
    counted.add(call.key);
    const { usage } = progress;
    usage.calls++;
    usage.inputTokens += reply.inputTokens;
    usage.outputTokens += reply.outputTokens;
    aboutQuestions += Number(!call.isProbe);
    forecast.count(call, reply);
  }

  return {
    async call(call) {
      halt.signal.throwIfAborted();
      try {
        const reply = await obtain(call);
        halt.signal.throwIfAborted();
        return reply;
      } catch (error) {
        if (error instanceof ModelError && error.failure === 'request') return { unsendable: error.message };
        halt.abort(error);
        throw halt.signal.reason;
      }
    },
    idle: () => Promise.all([...queues.values()].map((queue) => queue.idle())),
    get services() {
      return [...services.values()];
    },
    updateForecast() {
      if (aboutQuestions < CALLS_TO_FORESEE) return;
      const left = (progress.left = forecast.left());
      if (pace.calls >= 10)
        progress.secondsLeft = Math.round((left.calls * (performance.now() - pace.since)) / pace.calls / 1000);
    },
  };
}
