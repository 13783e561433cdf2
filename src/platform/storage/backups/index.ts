/** Backups of a database, in a folder beside it. The work is done in a child process. */
import { UserError } from '../../errors.ts';
import type { Spawn } from '../../processes/child.ts';
import { moduleBeside, startService } from '../../processes/service.ts';
import type { Database } from '../database.ts';
import { log } from '../log.ts';
import { isDue } from './back-up.ts';
import { noteTime } from './clock.ts';
import { type Erasure, hasUnfinishedErasure } from './erase.ts';
import type { Restoration } from './restore.ts';
import type { Backup } from './retention.ts';
import { backupsOf } from './folder.ts';
import type { BackupWorker } from './worker.ts';

export type { Backup };

/** Well after the launch, and after most commands have ended. */
const FIRST_LOOK_MS = 60_000;
const LOOK_EVERY_MS = 10 * 60_000;

interface Store {
  db: Database;
  spawn: Spawn;
}

async function inChild<Name extends keyof BackupWorker>(
  spawn: Spawn,
  method: Name,
  input: Parameters<BackupWorker[Name]>[0],
  signal?: AbortSignal,
): Promise<void> {
  const crash = new UserError('That was interrupted, and your data is safe: try again.');
  const worker = startService<BackupWorker>(spawn, moduleBeside(import.meta, 'worker'), crash);
  const stop = (): void => void worker.stop();
  signal?.addEventListener('abort', stop);
  try {
    await worker.call(method, input);
    log(`${method} done`);
  } catch (error) {
    if (!signal?.aborted) log(`${method} failed`, error);
    throw error;
  } finally {
    signal?.removeEventListener('abort', stop);
    await worker.stop();
  }
}

/** Those that can be restored, newest first. */
export function listBackups(path: string): Backup[] {
  return backupsOf(path).filter(({ reason }) => reason !== 'damaged');
}

export function backUpNow(spawn: Spawn, path: string): Promise<void> {
  return inChild(spawn, 'backUp', { path, reason: 'manual' });
}

/** The database may be open, here or elsewhere, or too damaged to open. */
export function restoreBackup(spawn: Spawn, restoration: Restoration): Promise<void> {
  return inChild(spawn, 'restore', restoration);
}

/** Deletes rows, and all that cascades from them, from the database, its free pages, its log and every backup. */
export async function eraseForGood({ db, spawn }: Store, table: Erasure['table'], ids: string[]): Promise<void> {
  if (ids.length > 0) await inChild(spawn, 'erase', { path: db.name, table, ids });
}

/**
 * For as long as the database is open, regularly does the `chores` and then backs it up if that is due. Returns a
 * function that stops this.
 */
export function keepBackedUp({ db, spawn }: Store, chores?: () => Promise<void>): () => Promise<void> {
  const stopping = new AbortController();
  let looking: Promise<void> | undefined;
  let timer = lookIn(FIRST_LOOK_MS);

  async function look(): Promise<void> {
    noteTime(db.name);
    await chores?.().catch((error: unknown) => log('upkeep failed', error));
    if (!stopping.signal.aborted && (isDue(db.name) || hasUnfinishedErasure(db.name)))
      await inChild(spawn, 'backUp', { path: db.name, reason: 'automatic' }, stopping.signal);
  }

  function lookIn(milliseconds: number): NodeJS.Timeout {
    return setTimeout(() => {
      timer = lookIn(LOOK_EVERY_MS);
      // A failure has been logged, and the next look tries again.
      looking ??= look()
        .catch(() => undefined)
        .finally(() => (looking = undefined));
    }, milliseconds).unref();
  }

  return async () => {
    clearTimeout(timer);
    stopping.abort();
    await looking;
  };
}
