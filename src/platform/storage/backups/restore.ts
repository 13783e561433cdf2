import { copyFileSync, existsSync, renameSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { UserError } from '../../errors.ts';
import { insert, migrate, type Schema } from '../database.ts';
import { isDamage } from '../faults.ts';
import { ensurePrivateFile } from '../files.ts';
import {
  checkWhole,
  copyTo,
  lockBackups,
  newBackupFile,
  inBackupFolder,
  removeDatabase,
  makeBackup,
  backupsOf,
  withFile,
} from './folder.ts';

export interface Restoration {
  path: string;
  schema: Schema;
  backupId: string;
}

const BUSY_TRIES = 600;
const BUSY_PAUSE_MS = 50;
const PAGES_AT_ONCE = 10_000;

function prepareCopy({ path, schema, backupId }: Restoration, copy: string): void {
  if (!backupsOf(path).some(({ id }) => id === backupId))
    throw new UserError('That backup is no longer here. Choose another from the list.');
  try {
    withFile(inBackupFolder(path, backupId), (db) => copyTo(db, copy));
    withFile(copy, (db) => {
      // A file that has been cut down to nothing is, to SQLite, a sound and empty database.
      if (db.pragma('user_version', { simple: true }) === 0) throw new Sqlite.SqliteError('empty', 'SQLITE_NOTADB');
      migrate(db, schema, 'That backup');
      insert(db, 'restores', { at: Date.now() });
    });
  } catch (error) {
    throw isDamage(error) ? new UserError('That backup is damaged, so nothing was changed. Choose another.') : error;
  }
}

function carryOver({ path, schema: { keptOnRestore } }: Restoration, copy: string): void {
  // A file that was cut down to nothing has no tables to take from.
  if (!keptOnRestore || withFile(path, (db) => db.pragma('user_version', { simple: true })) === 0) return;
  withFile(copy, (db) => {
    db.prepare('ATTACH ? AS replaced').run(path);
    db.exec(keptOnRestore);
  });
}

function isWhole(path: string): boolean {
  try {
    withFile(path, checkWhole);
    return true;
  } catch (error) {
    if (isDamage(error)) return false;
    throw error;
  }
}

/**
 * One transaction of SQLite's, so that a process with the database open sees all of it or none. `first` runs once
 * the write lock is held, so nothing can be saved between the two.
 */
async function overwrite(path: string, copy: string, first: () => void): Promise<void> {
  const source = new Sqlite(copy);
  let begun = false;
  const progress = (): number => {
    if (!begun) first();
    begun = true;
    return PAGES_AT_ONCE;
  };
  try {
    // While another process is writing, it returns at once having done nothing.
    for (let tries = 0; (await source.backup(path, { progress })).totalPages === 0; tries++) {
      if (tries === BUSY_TRIES) throw new Sqlite.SqliteError('database is locked', 'SQLITE_BUSY');
      await sleep(BUSY_PAUSE_MS);
    }
  } finally {
    source.close();
  }
}

async function replaceDamaged(path: string, copy: string): Promise<void> {
  const kept = newBackupFile(path, 'damaged');
  for (const suffix of ['', '-wal']) if (existsSync(path + suffix)) copyFileSync(path + suffix, kept + suffix);
  await overwrite(path, copy, () => {}).catch((error: unknown) => {
    if (!isDamage(error)) throw error;
    // SQLite cannot so much as open it, and nor can any other process.
    removeDatabase(path);
    renameSync(copy, path);
  });
}

/**
 * Replaces the database with a backup, after backing it up. No old backup is deleted, since the convener may want to
 * try another.
 */
export async function restore(restoration: Restoration): Promise<void> {
  const { path } = restoration;
  const copy = inBackupFolder(path, 'restoring.partial');
  const unlock = lockBackups(path);
  try {
    prepareCopy(restoration, copy);
    ensurePrivateFile(path);
    if (!isWhole(path)) return await replaceDamaged(path, copy);
    carryOver(restoration, copy);
    await overwrite(path, copy, () => withFile(path, (db) => makeBackup(db, 'before-restore')));
  } finally {
    removeDatabase(copy);
    unlock();
  }
}
