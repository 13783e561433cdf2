/** The process that runs the built-in model: a child of plain Node, or an Electron utility process. */
import { messageOf } from '../../errors.ts';
import { ModelError, type ModelRequest } from '../model.ts';
import type { Engine } from './engine.ts';
import type { FromWorker, ToWorker } from './protocol.ts';

interface ParentPort {
  postMessage(message: unknown): void;
  on(event: 'message', listener: (event: { data: unknown }) => void): void;
}

const { parentPort } = process as { parentPort?: ParentPort };
const calls = new Map<number, AbortController>();
let engine: Promise<Engine>;
let turn: Promise<unknown>;

/** An orderly exit would wait for llama.cpp to finish what it is computing, and there is nothing to save. */
function die(): void {
  process.kill(process.pid, 'SIGKILL');
}

function send(message: FromWorker): void {
  if (parentPort) parentPort.postMessage(message);
  else process.send?.(message, (error: Error | null) => error && die());
}

async function load(path: string): Promise<Engine> {
  const { loadEngine } = await import('./engine.ts');
  return loadEngine(path, (done) => send({ type: 'loading', done }));
}

async function serve(id: number, request: ModelRequest, signal: AbortSignal): Promise<void> {
  try {
    signal.throwIfAborted();
    send({ type: 'reply', id, reply: await (await engine).complete(request, signal) });
  } catch (error) {
    const { failure, message } =
      error instanceof ModelError ? error : new ModelError('fatal', `The built-in model failed: ${messageOf(error)}`);
    send({ type: 'failure', id, failure, message });
  } finally {
    calls.delete(id);
  }
}

function receive(message: ToWorker): void {
  if (message.type === 'load') {
    engine = load(message.path);
    turn = engine.then(
      () => send({ type: 'loaded' }),
      (error: unknown) => send({ type: 'unloadable', message: messageOf(error) }),
    );
  } else if (message.type === 'complete') {
    const call = new AbortController();
    calls.set(message.id, call);
    turn = turn.then(() => serve(message.id, message.request, call.signal));
  } else {
    calls.get(message.id)?.abort();
  }
}

if (parentPort) {
  // Chromium ends a utility process when the process that started it goes.
  parentPort.on('message', ({ data }) => receive(data as ToWorker));
} else {
  process.on('message', (message) => receive(message as ToWorker));
  process.on('disconnect', die);
  // Ctrl-C reaches the whole process group, and what it means is the parent's to decide.
  process.on('SIGINT', () => {});
}
