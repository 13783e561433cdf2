import { join } from 'node:path';
import { type Courses, openCourses } from '../course/courses.ts';
import { purgeDeleted } from '../exams/store.ts';
import { createRunner, type Runner } from '../hardening/runs/runner.ts';
import type { Spawn } from '../models/model.ts';
import { defaultDataDir } from '../storage/data-folder.ts';
import { changeMark, type Database, openDatabase } from '../storage/database.ts';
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

export interface OpenCore extends Core {
  db: Database;
  runner: Runner;
  courses: Courses;
}

export function openCore({ dataDir = defaultDataDir(), spawn }: { dataDir?: string; spawn: Spawn }): OpenCore {
  const db = openDatabase(join(dataDir, 'exams.db'), EXAM_SCHEMA);
  purgeDeleted(db);
  const runner = createRunner(db, spawn);
  let announcements = 0;
  const courses = openCourses(dataDir, spawn, () => announcements++);

  const listeners = new Set<() => void>();
  const mark = (): string =>
    JSON.stringify([
      announcements,
      ...[{ db }, ...courses.opened()].filter((its) => its.db.open).map((its) => changeMark(its.db)),
    ]);
  let seen = mark();
  const watcher = setInterval(() => {
    if (listeners.size === 0 || seen === mark()) return;
    seen = mark();
    for (const listener of listeners) listener();
  }, WATCH_MS).unref();

  return {
    db,
    runner,
    courses,
    handlers: createHandlers(db, runner, courses),
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    async close() {
      clearInterval(watcher);
      await Promise.all([runner.close(), courses.close()]);
      db.close();
    },
  };
}
