// The utility process that holds the database and serves the API, so that no work of the core can freeze the window.
import { EventEmitter } from 'node:events';
import type { Core } from '../src/api/core.ts';
import { serve } from '../src/api/server.ts';
import { messageOf } from '../src/platform/errors.ts';
import type { Child } from '../src/platform/processes/child.ts';
import type { FromCore, ToCore } from './messages.ts';

const workers = new Map<number, EventEmitter>();
let workersStarted = 0;
const closeAsked = Promise.withResolvers<void>();

function tell(message: FromCore): void {
  process.parentPort.postMessage(message);
}

function spawn(modulePath: string): Child {
  const worker = workersStarted++;
  const events = new EventEmitter();
  workers.set(worker, events);
  tell({ kind: 'spawn', worker, modulePath });
  return {
    send: (message) => tell({ kind: 'send', worker, message }),
    onMessage: (listener) => void events.on('message', listener),
    onExit: (listener) => void events.on('exit', listener),
    kill: () => tell({ kind: 'kill', worker }),
  };
}

process.parentPort.on('message', ({ data }: { data: ToCore }) => {
  if (data.kind === 'close') closeAsked.resolve();
  if (data.kind === 'message') workers.get(data.worker)?.emit('message', data.message);
  if (data.kind === 'exit') {
    workers.get(data.worker)?.emit('exit');
    workers.delete(data.worker);
  }
});

async function main(dataDir: string | undefined): Promise<void> {
  const opening = Promise.withResolvers<Core>();
  const server = await serve(opening.promise);
  tell({ kind: 'ready', url: server.url });
  // Loading the core takes as long as loading the page, so the two go side by side.
  const { openCoreForApp } = await import('../src/api/maintenance/recovery.ts');
  const core = openCoreForApp({ dataDir, spawn });
  core.subscribe(() => tell({ kind: 'changed' }));
  opening.resolve(core);
  await closeAsked.promise;
  await server.close();
  await core.close();
  process.exit(0);
}

main(process.argv[2]).catch((error: unknown) => tell({ kind: 'failed', message: messageOf(error) }));
