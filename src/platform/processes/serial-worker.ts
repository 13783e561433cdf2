import type { Spawn } from './child.ts';
import { type Methods, type Service, startService } from './service.ts';

/** Long enough that the next of several exports need not wait for a process to start. */
const IDLE_MS = 30_000;
/** Work this long has taken much memory, which only ending the process gives back. */
const LONG_WORK_MS = 5000;

export interface SerialWorker<Offered extends Methods> {
  call: Service<Offered>['call'];
  close(): Promise<void>;
}

/**
 * Heavy work, one piece at a time, in a process that starts when it is needed and ends when it has been idle. Such work
 * cannot be interrupted, so cancelling it kills the process.
 */
export function openSerialWorker<Offered extends Methods>(
  spawn: Spawn,
  path: string,
  crash: Error,
): SerialWorker<Offered> {
  let service: Service<Offered> | undefined;
  let last: Promise<unknown> = Promise.resolve();
  let idle: NodeJS.Timeout | undefined;
  let isClosed = false;

  return {
    call(method, input, watch) {
      const { signal } = (watch ?? {}) as { signal?: AbortSignal };
      const turn = last.then(async () => {
        signal?.throwIfAborted();
        if (isClosed) throw crash;
        clearTimeout(idle);
        const own = (service = service?.isRunning() ? service : startService<Offered>(spawn, path, crash));
        const started = performance.now();
        try {
          return await own.call(method, input, watch);
        } finally {
          if (signal?.aborted || performance.now() - started > LONG_WORK_MS) await own.stop();
          else idle = setTimeout(() => void own.stop(), IDLE_MS).unref();
        }
      });
      // The result is dropped, since it may be a whole file.
      last = turn.then(
        () => undefined,
        () => undefined,
      );
      return turn as Promise<Awaited<typeof turn>>;
    },
    async close() {
      isClosed = true;
      clearTimeout(idle);
      await service?.stop();
    },
  };
}
