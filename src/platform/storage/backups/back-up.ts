import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { requireFreeDisk } from '../disk.ts';
import { sizeOfDatabase, sizeOnDisk } from '../files.ts';
import { surelyPast } from './clock.ts';
import { finishErasing } from './erase.ts';
import { expired } from './retention.ts';
import { lockBackups, inBackupFolder, removeDatabase, makeBackup, backupsOf, withFile } from './folder.ts';

const INTERVAL_MS = 3600 * 1000;
/** A backup must never be what fills the disk. */
const SPARE_BYTES = 100e6;

/** Whether the database has changed since its last backup, and that was an hour ago or more. */
export function isDue(path: string): boolean {
  const now = Date.now();
  const last = backupsOf(path)[0]?.madeAt ?? 0;
  // The clock has been set back, so the dates say nothing of what has changed.
  if (last > now) return true;
  const hasChanged = [path, `${path}-wal`].some((file) => sizeOnDisk(file) > 0 && statSync(file).mtimeMs > last);
  return hasChanged && now - last >= INTERVAL_MS;
}

export function backUp({ path, reason }: { path: string; reason: 'automatic' | 'manual' }): void {
  const unlock = lockBackups(path);
  try {
    finishErasing(path);
    // Another process may have made it while this one waited.
    if (reason === 'automatic' && !isDue(path)) return;
    requireFreeDisk('A backup', dirname(path), sizeOfDatabase(path) + SPARE_BYTES);
    withFile(path, (db) => makeBackup(db, reason));
    for (const { id } of expired(backupsOf(path), surelyPast(path))) removeDatabase(inBackupFolder(path, id));
  } finally {
    unlock();
  }
}
