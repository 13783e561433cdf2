import { extname, join } from 'node:path';
import { ModelError, type Model, type ModelHost, type ModelRequest, type Reply } from '../model.ts';
import { locate, type Weights } from './locate.ts';
import type { FromWorker, ToWorker } from './protocol.ts';

/** The worker is a .ts file in a checkout and a .js file once built. */
const WORKER_PATH = join(import.meta.dirname, `worker${extname(import.meta.filename)}`);

interface Worker {
  loaded: Promise<void>;
  isRunning(): boolean;
  complete(request: ModelRequest, signal: AbortSignal): Promise<Reply>;
  /** Rejects all that is pending with the reason, and resolves when the process has gone. */
  stop(reason: unknown): Promise<void>;
}

function startWorker({ path, title }: Weights, spawn: ModelHost['spawn'], onLoading?: (done: number) => void): Worker {
  const child = spawn(WORKER_PATH);
  const send = (message: ToWorker): void => child.send(message);
  const pending = new Map<number, PromiseWithResolvers<Reply>>();
  const loaded = Promise.withResolvers<void>();
  const exited = Promise.withResolvers<void>();
  let isRunning = true;
  let lastId = 0;

  function fail(reason: unknown): void {
    isRunning = false;
    for (const waiting of [loaded, ...pending.values()]) waiting.reject(reason);
  }

  function stop(reason: unknown): Promise<void> {
    if (isRunning) child.kill();
    fail(reason);
    return exited.promise;
  }

  async function complete(request: ModelRequest, signal: AbortSignal): Promise<Reply> {
    const id = ++lastId;
    const call = Promise.withResolvers<Reply>();
    const abort = (): void => {
      if (isRunning) send({ type: 'abort', id });
      call.reject(signal.reason);
    };
    const ownSignal = AbortSignal.any([signal]);
    ownSignal.addEventListener('abort', abort);
    pending.set(id, call);
    send({ type: 'complete', id, request });
    try {
      return await call.promise;
    } finally {
      pending.delete(id);
      ownSignal.removeEventListener('abort', abort);
    }
  }

  child.onMessage((data) => {
    const message = data as FromWorker;
    if (message.type === 'loading') onLoading?.(message.done);
    else if (message.type === 'loaded') loaded.resolve();
    else if (message.type === 'unloadable')
      void stop(new ModelError('fatal', `${title} could not be loaded from ${path}: ${message.message}`));
    else if (message.type === 'reply') pending.get(message.id)?.resolve(message.reply);
    else pending.get(message.id)?.reject(new ModelError(message.failure, message.message));
  });
  child.onExit(() => {
    fail(
      new ModelError(
        'fatal',
        `${title} stopped unexpectedly, perhaps for lack of memory: close other programs and carry on, or choose a smaller model.`,
      ),
    );
    exited.resolve();
  });
  // After a restart nobody waits for the load itself: its failure reaches the calls.
  loaded.promise.catch(() => {});
  send({ type: 'load', path });
  return { loaded: loaded.promise, isRunning: () => isRunning, complete, stop };
}

export async function openBuiltInModel(name: string, host: ModelHost): Promise<Model> {
  const weights = await locate(name, host);
  host.signal.throwIfAborted();
  host.onProgress({ stage: 'loading', done: 0 });
  let worker = startWorker(weights, host.spawn, (done) => host.onProgress({ stage: 'loading', done }));
  const cancel = (): void => void worker.stop(host.signal.reason);
  host.signal.addEventListener('abort', cancel);
  await worker.loaded.finally(() => host.signal.removeEventListener('abort', cancel));

  let closed: ModelError | undefined;
  return {
    identity: weights.identity,
    async complete(request, signal) {
      signal.throwIfAborted();
      if (closed) throw closed;
      if (request.messages.some(({ images }) => images?.length)) {
        throw new ModelError(
          'request',
          `${weights.title} cannot see pictures: this question needs a server whose model can.`,
        );
      }
      if (!worker.isRunning()) worker = startWorker(weights, host.spawn);
      return worker.complete(request, signal);
    },
    notices: () => [],
    close: () => worker.stop((closed = new ModelError('fatal', `${weights.title} has been closed.`))),
  };
}
