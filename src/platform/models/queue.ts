import { setTimeout as sleep } from 'node:timers/promises';
import { ModelError } from './model.ts';

const ATTEMPTS = { passing: 9, busy: 14 };
/** A server that has never answered is more likely misnamed than unlucky. */
const FIRST_CONTACT_ATTEMPTS = 5;
const FIRST_WAIT_MS = 200;
const LONGEST_WAIT_MS = 30_000;
/** A call that times out has taken minutes already, and is not tried as often as one that fails at once. */
const LONGEST_TRYING_MS = 10 * 60_000;
const LONGEST_RETRY_AFTER_MS = 10 * 60_000;

export interface Queue {
  /** Runs `attempt` when a slot is free, lowest priority first, and again after a failure that may pass. */
  run<T>(priority: number, attempt: () => Promise<T>): Promise<T>;
  /** Like `run`, but it retries only after a rate limit. */
  once<T>(priority: number, attempt: () => Promise<T>): Promise<T>;
  /** Resolves once no attempt is under way. */
  idle(): Promise<unknown>;
}

/**
 * Keeps up to `most` attempts going. A rate limit halves that number, and successes raise it again. Once `halt` aborts,
 * all that wait are rejected.
 */
export function createQueue(most: number, halt: AbortSignal): Queue {
  /** Ordered so that the next to go is last. */
  const waiting: { priority: number; go: () => void }[] = [];
  const active = new Set<Promise<unknown>>();
  let [limit, taken, cuts] = [most, 0, 0];
  let everAnswered = false;

  function dispatch(): void {
    while (waiting.length > 0 && (halt.aborted || taken < Math.floor(limit))) {
      taken++;
      waiting.pop()!.go();
    }
  }
  halt.addEventListener('abort', dispatch);

  function takeSlot(priority: number): Promise<void> {
    return new Promise((go) => {
      // A large bank queues tens of thousands of calls at once, so this is a binary search.
      let [low, high] = [0, waiting.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (waiting[middle]!.priority > priority) low = middle + 1;
        else high = middle;
      }
      waiting.splice(low, 0, { priority, go });
      setImmediate(dispatch);
    });
  }

  function waitAfter(error: unknown, attempts: number, mayPass: boolean): number {
    if (!(error instanceof ModelError) || error.failure === 'request' || error.failure === 'fatal') throw error;
    if (error.failure === 'passing' && !mayPass) throw error;
    const allowed = error.failure === 'passing' && !everAnswered ? FIRST_CONTACT_ATTEMPTS : ATTEMPTS[error.failure];
    if (attempts >= allowed || (error.retryAfterMs ?? 0) > LONGEST_RETRY_AFTER_MS) throw error;
    return error.retryAfterMs ?? Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (attempts - 1)) * (0.5 + Math.random());
  }

  async function run<T>(priority: number, attempt: () => Promise<T>, retries = true): Promise<T> {
    let triedMs = 0;
    for (let attempts = 1; ; attempts++) {
      await takeSlot(priority);
      const cutsAtStart = cuts;
      const started = performance.now();
      let wait: number;
      try {
        halt.throwIfAborted();
        const pending = attempt();
        active.add(pending);
        const result = await pending.finally(() => active.delete(pending));
        everAnswered = true;
        limit = Math.min(most, limit + 1 / Math.sqrt(limit) / 2);
        return result;
      } catch (error) {
        triedMs += performance.now() - started;
        wait = waitAfter(error, attempts, retries && (attempts === 1 || triedMs < LONGEST_TRYING_MS));
        if (error instanceof ModelError && error.failure === 'busy') {
          // The limit is halved once for all the attempts that were under way together.
          if (cuts === cutsAtStart) [limit, cuts] = [Math.max(1, limit / 2), cuts + 1];
          // The slot is held, or the next call would run straight into the same limit.
          await pause(wait);
          wait = 0;
        }
      } finally {
        // Deferred, so that the call that follows from this reply can join the queue before the slot is filled.
        taken--;
        setImmediate(dispatch);
      }
      await pause(wait);
    }
  }

  function pause(milliseconds: number): Promise<void> {
    return sleep(milliseconds, undefined, { signal: halt }).catch(() => halt.throwIfAborted());
  }

  return { run, once: (priority, attempt) => run(priority, attempt, false), idle: () => Promise.allSettled(active) };
}
