import { join } from 'node:path';
import { purgeDeleted } from '../exams/store.ts';
import { createRunner, type Runner } from '../hardening/runs/runner.ts';
import type { Spawn } from '../models/model.ts';
import { defaultDataDir } from '../storage/data-folder.ts';
import { type Database, one, openDatabase } from '../storage/database.ts';
import { EXAM_SCHEMA } from '../storage/exam-schema.ts';
import type { Handlers } from './contract.ts';
import { createHandlers } from './handlers.ts';

const WATCH_MS = 150;

export interface Core {
  handlers: Handlers;
  /** Hears of every change to what is stored, by this process or another. Returns the way to stop listening. */
  subscribe(listener: () => void): () => void;
  /** Pauses the runs that are going on. */
  close(): Promise<void>;
}

export function openCore(options: { dataDir?: string; spawn: Spawn }): Core & { db: Database; runner: Runner } {
  const db = openDatabase(join(options.dataDir ?? defaultDataDir(), 'exams.db'), EXAM_SCHEMA);
  purgeDeleted(db);
  const runner = createRunner(db, options.spawn);

  const listeners = new Set<() => void>();
  const mark = (): string => JSON.stringify(one(db, 'SELECT total_changes(), data_version FROM pragma_data_version'));
  let seen = mark();
  const watcher = setInterval(() => {
    if (listeners.size === 0 || seen === mark()) return;
    seen = mark();
    for (const listener of listeners) listener();
  }, WATCH_MS).unref();

  return {
    db,
    runner,
    handlers: createHandlers(db, runner),
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    async close() {
      clearInterval(watcher);
      await runner.close();
      db.close();
    },
  };
}
