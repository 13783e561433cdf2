/** SQLite waits for the write lock by blocking the thread, and a process that has been stopped may hold it for ever. */
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { type Database, LOCK_WAIT_MS } from './database.ts';
import { codeOf } from './faults.ts';

const POLL_MS = 4;

function isLocked(db: Database): boolean {
  if (!db.open || db.inTransaction) return false;
  db.exec('PRAGMA busy_timeout = 0');
  try {
    db.exec('BEGIN IMMEDIATE; ROLLBACK');
    return false;
  } catch (error) {
    // Any other error is left for the work itself to run into.
    return codeOf(error).startsWith('SQLITE_BUSY');
  } finally {
    db.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}`);
  }
}

/** Does the work once no other process is writing, and leaves the thread free meanwhile. */
export async function whenUnlocked<T>(db: Database, work: () => T, giveUp?: AbortSignal): Promise<Awaited<T>> {
  const since = performance.now();
  while (isLocked(db)) {
    if (giveUp ? giveUp.aborted : performance.now() - since > LOCK_WAIT_MS)
      throw new Sqlite.SqliteError('database is locked', 'SQLITE_BUSY');
    await sleep(POLL_MS);
  }
  return await work();
}

async function readOnly<T>(db: Database, work: () => T): Promise<Awaited<T>> {
  let result: T;
  db.exec('PRAGMA query_only = ON');
  try {
    result = work();
  } finally {
    db.exec('PRAGMA query_only = OFF');
  }
  return await result;
}

/**
 * For work that may or may not write. While another process holds the lock, work that only reads is done at once, and
 * work that tries to write is turned back before it has changed anything, to be done when the lock is free. This
 * covers what the work does before its first `await`.
 */
export function aroundLock<T>(db: Database, work: () => T): T | Promise<Awaited<T>> {
  if (!isLocked(db)) return work();
  return readOnly(db, work).catch((error: unknown) => {
    if (codeOf(error) !== 'SQLITE_READONLY') throw error;
    return whenUnlocked(db, work);
  });
}
