/** The folder of backups beside a database. Every function takes the path of that database. */
import {
  appendFileSync,
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { ensurePrivateFile, sizeOnDisk } from '../files.ts';
import { type Backup, REASONS } from './retention.ts';

const NAME = new RegExp(`^(\\d{4}-\\d\\d-\\d\\dT\\d\\d)-(\\d\\d)-(\\d\\d\\.\\d{3}Z)-(${REASONS.join('|')})\\.db$`);
const LOCK_WAIT_MS = 120_000;

export function inBackupFolder(path: string, name = ''): string {
  return join(dirname(path), 'backups', name);
}

/** The backups' names, one a line, in the order that they were made. Their dates are only what the clock said. */
const ORDER = 'order';

/** The path for a backup that is about to be made. The caller holds `lockBackups`. */
export function newBackupFile(path: string, reason: Backup['reason']): string {
  const name = `${new Date().toISOString().replaceAll(':', '-')}-${reason}.db`;
  ensurePrivateFile(inBackupFolder(path, ORDER));
  appendFileSync(inBackupFolder(path, ORDER), `\n${name}`, { flush: true });
  return inBackupFolder(path, name);
}

/** Newest first, the damaged ones among them. Any from an earlier release or another computer come last, by date. */
export function backupsOf(path: string): Backup[] {
  const names = existsSync(inBackupFolder(path)) ? readdirSync(inBackupFolder(path)) : [];
  const order = names.includes(ORDER) ? readFileSync(inBackupFolder(path, ORDER), 'utf8').split('\n') : [];
  return names
    .flatMap((id) => {
      const parts = NAME.exec(id);
      if (!parts) return [];
      const madeAt = Date.parse(parts.slice(1, 4).join(':'));
      return { id, reason: parts[4] as Backup['reason'], madeAt, bytes: sizeOnDisk(inBackupFolder(path, id)) };
    })
    .toSorted((a, b) => order.lastIndexOf(b.id) - order.lastIndexOf(a.id) || b.madeAt - a.madeAt);
}

export function removeDatabase(file: string): void {
  for (const suffix of ['-journal', '-wal', '-shm', '']) rmSync(file + suffix, { force: true });
}

/**
 * Makes this process the only one to change the backups, until it calls what is returned. The lock is SQLite's,
 * which the system lifts when its holder dies.
 */
export function lockBackups(path: string): () => void {
  ensurePrivateFile(inBackupFolder(path, 'lock'));
  const lock = new Sqlite(inBackupFolder(path, 'lock'), { timeout: LOCK_WAIT_MS });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
    for (const name of readdirSync(inBackupFolder(path)))
      if (name.includes('.partial')) rmSync(inBackupFolder(path, name));
  } catch (error) {
    lock.close();
    throw error;
  }
  return () => void lock.close();
}

export function checkWhole(db: Sqlite.Database): void {
  if (db.pragma('integrity_check(1)', { simple: true }) !== 'ok')
    throw new Sqlite.SqliteError('database disk image is malformed', 'SQLITE_CORRUPT');
}

export function withFile<T>(file: string, work: (db: Sqlite.Database) => T): T {
  const db = new Sqlite(file, { fileMustExist: true, timeout: 30_000 });
  try {
    return work(db);
  } finally {
    db.close();
  }
}

/** A checked copy of what is committed, with no free pages. Others may go on writing meanwhile. */
export function copyTo(db: Sqlite.Database, file: string): void {
  try {
    ensurePrivateFile(file);
    db.prepare('VACUUM INTO ?').run(file);
    withFile(file, checkWhole);
    const handle = openSync(file, 'r+');
    fsyncSync(handle);
    closeSync(handle);
  } catch (error) {
    removeDatabase(file);
    throw error;
  }
}

/** The caller holds `lockBackups`. The copy gets its name only once it is complete. */
export function makeBackup(db: Sqlite.Database, reason: Backup['reason']): void {
  const file = newBackupFile(db.name, reason);
  copyTo(db, `${file}.partial`);
  renameSync(`${file}.partial`, file);
}
