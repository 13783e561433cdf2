import { fileURLToPath } from 'node:url';
import { app, utilityProcess, type UtilityProcess } from 'electron';
import type { FromCore, ToCore } from './messages.ts';

export interface CoreHost {
  /** The link to the UI. Rejects with a sentence for the convener when the core cannot start. */
  ready: Promise<URL>;
  /** Pauses whatever is running, and resolves once the core has gone. */
  close(): Promise<void>;
}

const CORE_MODULE = fileURLToPath(new URL('./core-process.js', import.meta.url));
/** Longer than the core waits for replies that are being paid for. */
const CLOSE_TIMEOUT_MS = 15_000;

/** Starts the core in a utility process. `crashed` means that it had been ready, and went without being asked. */
export function startCore(dataDir: string, on: { changed(): void; crashed(): void }): CoreHost {
  const core = utilityProcess.fork(CORE_MODULE, [dataDir], { serviceName: 'Thistle core' });
  const workers = new Map<number, UtilityProcess>();
  const ready = Promise.withResolvers<URL>();
  const gone = Promise.withResolvers<void>();
  let serving = false;
  const tell = (message: ToCore): void => core.postMessage(message);

  function startWorker(worker: number, modulePath: string): void {
    const child = utilityProcess.fork(modulePath, [], { serviceName: 'Thistle model' });
    workers.set(worker, child);
    child.on('message', (message: unknown) => tell({ kind: 'message', worker, message }));
    child.once('exit', () => {
      workers.delete(worker);
      tell({ kind: 'exit', worker });
    });
  }

  core.on('message', (data: FromCore) => {
    switch (data.kind) {
      case 'ready':
        serving = true;
        return ready.resolve(new URL(data.url));
      case 'failed':
        ready.reject(new Error(data.message));
        return kill(core);
      case 'changed':
        return on.changed();
      case 'spawn':
        return startWorker(data.worker, data.modulePath);
      case 'send':
        return workers.get(data.worker)?.postMessage(data.message);
      case 'kill':
        return kill(workers.get(data.worker));
    }
  });

  void Promise.all([systemProxy(), ready.promise]).then(
    ([url]) => url && tell({ kind: 'proxy', url }),
    () => undefined,
  );

  core.once('exit', () => {
    for (const worker of workers.values()) kill(worker);
    ready.reject(new Error('A part of Thistle is missing or damaged. Installing it again should mend this.'));
    gone.resolve();
    if (serving) on.crashed();
  });

  return {
    ready: ready.promise,

    async close() {
      const impatience = setTimeout(() => kill(core), CLOSE_TIMEOUT_MS);
      await ready.promise.catch(() => undefined);
      serving = false;
      tell({ kind: 'close' });
      await gone.promise;
      clearTimeout(impatience);
    },
  };
}

/** The core looks for a proxy in its environment, where Windows and macOS do not put theirs. */
async function systemProxy(): Promise<string | null> {
  const [, kind, address] = /^(PROXY|HTTPS) ([^;\s]+)/.exec(await app.resolveProxy('https://huggingface.co')) ?? [];
  return address ? `${kind === 'HTTPS' ? 'https' : 'http'}://${address}` : null;
}

/** A utility process ignores `kill` until it has spawned. */
function kill(child: UtilityProcess | undefined): void {
  if (child && !child.kill()) child.once('spawn', () => child.kill());
}
