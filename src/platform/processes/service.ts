/** Calls into a supervised child process. Its module calls `offer`; what passes between the two is cloned. */
import { extname, join } from 'node:path';
import { messageOf, UserError } from '../errors.ts';
import { type Failure, ModelError } from '../models/model.ts';
import type { Child, Spawn } from './child.ts';
import { isAboutProxy } from '../models/proxy.ts';
import { parentPort } from './parent-port.ts';

export interface Watch<Progress = never> {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
}

export type Methods = Record<string, (input: never, watch: never) => unknown>;
type WatchOf<Method> = Method extends (input: never, watch: infer Given) => unknown ? Partial<Given> : never;

type ToChild = { id: number; method: string; input: unknown } | { id: number; abort: true };
type FromChild = { id: number } & (
  { progress: unknown } | { value: unknown } | { error: string; failure: Failure | 'user' | 'unforeseen' }
);

export interface Service<Offered extends Methods> {
  /** Rejects as soon as the signal aborts, or the process goes. */
  call<Name extends keyof Offered & string>(
    method: Name,
    input: Parameters<Offered[Name]>[0],
    watch?: WatchOf<Offered[Name]>,
  ): Promise<Awaited<ReturnType<Offered[Name]>>>;
  isRunning(): boolean;
  /** Resolves when the process has gone, for whatever reason. */
  ended: Promise<void>;
  /** Kills the process. Calls under way reject with the reason. */
  stop(reason?: unknown): Promise<void>;
}

/** The path of a neighbouring module, which is a .ts file in a checkout and a .js file once built. */
export function moduleBeside(meta: ImportMeta, name: string): string {
  return join(meta.dirname, `${name}${extname(meta.filename)}`);
}

function errorFrom({ error, failure }: Extract<FromChild, { error: string }>): Error {
  if (failure === 'unforeseen') return new Error(error);
  return failure === 'user' ? new UserError(error) : new ModelError(failure, error);
}

/** `crash` is what the calls under way reject with if the process dies. */
export function startService<Offered extends Methods>(spawn: Spawn, path: string, crash: Error): Service<Offered> {
  const child: Child = spawn(path);
  const send = (message: ToChild): void => child.send(message);
  const pending = new Map<number, PromiseWithResolvers<unknown> & Partial<Watch<unknown>>>();
  const ended = Promise.withResolvers<void>();
  let halted: { reason: unknown } | undefined;
  let lastId = 0;

  function halt(reason: unknown): void {
    halted ??= { reason };
    for (const call of pending.values()) call.reject(reason);
  }

  child.onMessage((data) => {
    const message = data as FromChild;
    const call = pending.get(message.id);
    if ('progress' in message) call?.onProgress?.(message.progress);
    else if ('error' in message) call?.reject(errorFrom(message));
    else call?.resolve(message.value);
  });
  child.onExit(() => {
    halt(crash);
    ended.resolve();
  });

  async function call(method: string, input: unknown, watch: Partial<Watch<unknown>> = {}): Promise<unknown> {
    watch.signal?.throwIfAborted();
    if (halted) throw halted.reason;
    const id = ++lastId;
    const waiting = { ...Promise.withResolvers<unknown>(), onProgress: watch.onProgress };
    const abort = (): void => {
      if (!halted) send({ id, abort: true });
      waiting.reject(watch.signal?.reason);
    };
    // A signal of its own, so that listeners never pile up on the caller's.
    const signal = watch.signal && AbortSignal.any([watch.signal]);
    signal?.addEventListener('abort', abort);
    pending.set(id, waiting);
    send({ id, method, input });
    try {
      return await waiting.promise;
    } finally {
      pending.delete(id);
      signal?.removeEventListener('abort', abort);
    }
  }

  return {
    call: call as Service<Offered>['call'],
    isRunning: () => !halted,
    ended: ended.promise,
    stop(reason = new UserError('It was stopped.')) {
      if (!halted) child.kill();
      halt(reason);
      return ended.promise;
    },
  };
}

/** Uses a process for one piece of work and then ends it, which frees all its memory. */
export async function withService<Offered extends Methods, Result>(
  service: Service<Offered>,
  work: (service: Service<Offered>) => Promise<Result>,
): Promise<Result> {
  try {
    return await work(service);
  } finally {
    await service.stop();
  }
}

/** Kills this process, since an orderly exit would wait for native code to finish what it is computing. */
function die(): void {
  process.kill(process.pid, 'SIGKILL');
}

/** Serves the parent, as a child of plain Node or as an Electron utility process, and ends with it. */
export function offer(methods: Methods): void {
  const calls = new Map<number, AbortController>();
  const send = (message: FromChild): void => {
    if (parentPort) parentPort.postMessage(message);
    else process.send?.(message, (error: Error | null) => error && die());
  };

  async function receive(message: ToChild): Promise<void> {
    const { id } = message;
    if ('abort' in message) return calls.get(id)?.abort();
    const call = new AbortController();
    calls.set(id, call);
    const watch: Watch<unknown> = { signal: call.signal, onProgress: (progress) => send({ id, progress }) };
    try {
      send({ id, value: await methods[message.method]!(message.input as never, watch as never) });
    } catch (error) {
      const failure = error instanceof ModelError ? error.failure : error instanceof UserError ? 'user' : 'unforeseen';
      send({ id, error: messageOf(error), failure });
    } finally {
      calls.delete(id);
    }
  }

  // Chromium ends a utility process when the process that started it goes.
  if (parentPort) return parentPort.on('message', ({ data }) => isAboutProxy(data) || void receive(data as ToChild));
  process.on('message', (message) => void receive(message as ToChild));
  process.on('disconnect', die);
  // Ctrl-C reaches the whole process group, and what it means is the parent's to decide.
  process.on('SIGINT', () => {});
}
