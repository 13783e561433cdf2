import { fileURLToPath } from 'node:url';
import { utilityProcess, type UtilityProcess } from 'electron';
import type { CallName, Input, Outputs } from '../src/api/contract.ts';
import type { FromCore, ToCore } from './messages.ts';

export interface CoreHost {
  /** The link to the UI. Rejects with a sentence for the convener when the core cannot start. */
  ready: Promise<URL>;
  call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Outputs[Name]>;
  /** Pauses whatever is running, and resolves once the core has gone. */
  close(): Promise<void>;
}

const CORE_MODULE = fileURLToPath(new URL('./core-process.js', import.meta.url));
const CLOSE_TIMEOUT_MS = 10_000;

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

  core.once('exit', () => {
    for (const worker of workers.values()) kill(worker);
    ready.reject(new Error('A part of Thistle is missing or damaged. Installing it again should mend this.'));
    gone.resolve();
    if (serving) on.crashed();
  });

  return {
    ready: ready.promise,

    async call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Outputs[Name]> {
      const url = await ready.promise;
      const response = await fetch(new URL(`/api/${name}`, url), {
        method: 'POST',
        headers: { Authorization: `Bearer ${url.searchParams.get('token')}` },
        body: JSON.stringify(input),
      });
      const reply = (await response.json()) as { value: Outputs[Name] } | { error: string };
      if ('error' in reply) throw new Error(reply.error);
      return reply.value;
    },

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

/** A utility process ignores `kill` until it has spawned. */
function kill(child: UtilityProcess | undefined): void {
  if (child && !child.kill()) child.once('spawn', () => child.kill());
}
