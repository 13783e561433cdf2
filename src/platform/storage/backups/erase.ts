import { existsSync, rmSync } from 'node:fs';
import { UserError } from '../../errors.ts';
import { change, type Database } from '../database.ts';
import { isDamage } from '../faults.ts';
import { ensurePrivateFile } from '../files.ts';
import { lockBackups, inBackupFolder, removeDatabase, backupsOf, withFile } from './folder.ts';

export interface Erasure {
  path: string;
  table: 'exams' | 'people';
  ids: string[];
}

/** A marker file that exists while an erasure is unfinished, so that an interrupted one is completed later. */
const UNFINISHED_MARKER = 'unswept';

export function hasUnfinishedErasure(path: string): boolean {
  return existsSync(inBackupFolder(path, UNFINISHED_MARKER));
}

/** Zeroing what is deleted is not enough: SQLite leaves old copies of rows where it has moved them between pages. */
function purgeTraces(db: Database): void {
  db.exec('VACUUM');
  if (db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) !== 0)
    throw new UserError('It is deleted, but another program is reading the data: its traces go within the hour.');
}

function eachBackup(path: string, work: (db: Database) => void): void {
  for (const { id, reason } of backupsOf(path)) {
    try {
      if (reason !== 'damaged') withFile(inBackupFolder(path, id), work);
      else removeDatabase(inBackupFolder(path, id));
    } catch (error) {
      // Nothing can be picked out of a damaged file, so all of it goes.
      if (!isDamage(error)) throw error;
      removeDatabase(inBackupFolder(path, id));
    }
  }
}

/** Completes an interrupted erasure. The caller holds `lockBackups`. */
export function finishErasing(path: string): void {
  if (!hasUnfinishedErasure(path)) return;
  eachBackup(path, purgeTraces);
  withFile(path, purgeTraces);
  rmSync(inBackupFolder(path, UNFINISHED_MARKER));
}

/**
 * Erases from the backups first, so that after an interruption the rows are still in the database, to be erased again.
 */
export function erase({ path, table, ids }: Erasure): void {
  const remove = (db: Database): number => {
    db.pragma('secure_delete = ON');
    return change(db, `DELETE FROM ${table} WHERE id IN (SELECT value FROM json_each(?))`, JSON.stringify(ids));
  };
  const unlock = lockBackups(path);
  try {
    const wasUnfinished = hasUnfinishedErasure(path);
    ensurePrivateFile(inBackupFolder(path, UNFINISHED_MARKER));
    eachBackup(path, (db) => (remove(db) > 0 || wasUnfinished) && purgeTraces(db));
    withFile(path, (db) => {
      remove(db);
      purgeTraces(db);
    });
    rmSync(inBackupFolder(path, UNFINISHED_MARKER));
  } finally {
    unlock();
  }
}
