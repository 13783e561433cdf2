import Sqlite from 'better-sqlite3';
import { messageOf, UserError } from '../errors.ts';
import { lockBackups, makeBackup, backupsOf } from './backups/folder.ts';
import { causeOf, isDamage } from './faults.ts';
import { ensurePrivateFile } from './files.ts';

export type Database = Sqlite.Database;

export const LOCK_WAIT_MS = 30_000;

export interface Schema {
  /** Marks a file as ours, in SQLite's header. */
  applicationId: number;
  /** Each takes a database from the version of its index to the next. Released ones never change. */
  migrations: readonly string[];
  /** SQL for a backup that is being restored, which takes from the database `replaced` whatever must not go back in time. */
  keptOnRestore?: string;
}

function versionOf(db: Database, schema: Schema, name: string): number {
  const version = db.pragma('user_version', { simple: true }) as number;
  if (version > schema.migrations.length) {
    throw new UserError(
      `${name} was saved by a newer Thistle, so it has been left as it is: update Thistle to open it.`,
    );
  }
  if (version > 0 && db.pragma('application_id', { simple: true }) !== schema.applicationId) {
    throw new UserError(`${name} is not a Thistle database.`);
  }
  return version;
}

export function migrate(db: Database, schema: Schema, name: string): void {
  // The version is read under the write lock, since another process may be migrating too.
  db.transaction(() => {
    for (const migration of schema.migrations.slice(versionOf(db, schema, name))) db.exec(migration);
    db.pragma(`application_id = ${schema.applicationId}`);
    db.pragma(`user_version = ${schema.migrations.length}`);
  }).immediate();
}

function backUpAndMigrate(db: Database, schema: Schema): void {
  const unlock = lockBackups(db.name);
  try {
    if (versionOf(db, schema, db.name) === schema.migrations.length) return;
    makeBackup(db, 'before-update');
    migrate(db, schema, db.name);
  } finally {
    unlock();
  }
}

function whyUnopened(path: string, error: unknown): string {
  if (isDamage(error) && backupsOf(path).length === 0)
    return 'it is damaged and has no backup, so move it elsewhere to start afresh';
  return causeOf(error) ?? messageOf(error);
}

export function openDatabase(path: string, schema: Schema): Database {
  let db: Database | undefined;
  try {
    ensurePrivateFile(path);
    db = new Sqlite(path, { timeout: LOCK_WAIT_MS });
    const version = versionOf(db, schema, path);
    db.pragma('journal_mode = WAL');
    db.pragma('synchronous = FULL');
    db.pragma('secure_delete = ON');
    if (version === 0) migrate(db, schema, path);
    else if (version < schema.migrations.length) backUpAndMigrate(db, schema);
    return db;
  } catch (error) {
    db?.close();
    throw error instanceof UserError
      ? error
      : new UserError(`Thistle cannot open its data in ${path}: ${whyUnopened(path, error)}.`, { cause: error });
  }
}

/** A database in memory: empty, or from bytes that may be anybody's. */
export function memoryDatabase(schema: Schema, from?: { name: string; bytes: Uint8Array }): Database {
  const db = new Sqlite(from ? Buffer.from(from.bytes) : ':memory:');
  db.pragma('trusted_schema = OFF');
  migrate(db, schema, from?.name ?? 'The database');
  return db;
}

const statements = new WeakMap<Database, Map<string, Sqlite.Statement>>();

function prepared(db: Database, sql: string): Sqlite.Statement {
  if (!statements.has(db)) statements.set(db, new Map());
  const known = statements.get(db)!;
  if (!known.has(sql)) known.set(sql, db.prepare(sql));
  return known.get(sql)!;
}

export function all<Row>(db: Database, sql: string, ...values: unknown[]): Row[] {
  return prepared(db, sql).all(...values) as Row[];
}

export function one<Row>(db: Database, sql: string, ...values: unknown[]): Row | undefined {
  return prepared(db, sql).get(...values) as Row | undefined;
}

/** Returns how many rows changed. */
export function change(db: Database, sql: string, ...values: unknown[]): number {
  return prepared(db, sql).run(...values).changes;
}

/** Differs after any change, by this process or another. */
export function changeMark(db: Database): string {
  return JSON.stringify(one(db, 'SELECT total_changes(), data_version FROM pragma_data_version'));
}

/** Every schema has this table, to which each restore of a backup adds a row. */
export const RESTORES_TABLE = 'CREATE TABLE restores (at INTEGER NOT NULL) STRICT;';

/** Changes when any process restores a backup. Whatever is cached in memory must then be dropped. */
export function restoreMark(db: Database): number {
  return one<{ at: number }>(db, 'SELECT at FROM restores ORDER BY rowid DESC LIMIT 1')?.at ?? 0;
}

export type Row = Record<string, string | number | Uint8Array | null>;

/** The table and the row's keys are ours, never a user's. */
export function insert(
  db: Database,
  table: string,
  row: Row,
  onConflict: 'ABORT' | 'IGNORE' | 'REPLACE' = 'ABORT',
): void {
  const columns = Object.keys(row);
  const sql = `INSERT OR ${onConflict} INTO ${table} (${columns.join(', ')}) VALUES (${columns.map(() => '?').join(', ')})`;
  change(db, sql, ...Object.values(row));
}

/** Takes the write lock first, so that it waits for another process instead of failing halfway. */
export function atomically<T>(db: Database, work: () => T): T {
  return db.transaction(work).immediate();
}
