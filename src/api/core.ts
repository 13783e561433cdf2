import { basename, join } from 'node:path';
import { type Courses, openCourses } from '../course/courses.ts';
import { openExportWorkers } from '../exam/export/workers.ts';
import { eraseExpired } from '../exam/library/deleted.ts';
import { createRunner, type Runner } from '../exam/hardening/runs/runner.ts';
import { examVersions } from '../holdback/exam-versions.ts';
import { type Screener, startScreener } from '../holdback/screener.ts';
import type { Spawn } from '../platform/processes/child.ts';
import { keepBackedUp } from '../platform/storage/backups/index.ts';
import { defaultDataDir, EXAMS_FILE } from '../platform/storage/data-folder.ts';
import { changeMark, type Database, openDatabase } from '../platform/storage/database.ts';
import { EXAM_SCHEMA } from '../platform/storage/exam-schema.ts';
import { logTo } from '../platform/storage/log.ts';
import { aroundLock } from '../platform/storage/write-lock.ts';
import { handlersOf } from './calls.ts';
import { calls, type Handlers } from './contract.ts';

const WATCH_MS = 150;

export interface Core {
  handlers: Handlers;
  /**
   * Calls the listener after every change to what is stored, by this process or another. Returns a function that
   * unsubscribes.
   */
  subscribe(listener: () => void): () => void;
  /** Pauses the runs that are going on. */
  close(): Promise<void>;
}

export interface OpenCore extends Core {
  db: Database;
  runner: Runner;
  courses: Courses;
  screener: Screener;
}

export function openCore({ dataDir = defaultDataDir(), spawn }: { dataDir?: string; spawn: Spawn }): OpenCore {
  logTo(dataDir);
  const db = openDatabase(join(dataDir, EXAMS_FILE), EXAM_SCHEMA);
  let announcements = 0;
  const runner = createRunner(db, spawn, () => announcements++);
  const courses = openCourses(dataDir, spawn, () => announcements++);
  const screener = startScreener(
    dataDir,
    () => courses.all(),
    () => examVersions(db),
  );
  const workers = openExportWorkers(spawn);
  const stopBackingUp = keepBackedUp({ db, spawn }, async () => {
    await courses.finishRemoving();
    await eraseExpired(db, spawn);
  });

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
    screener,
    handlers: handlersOf(
      calls,
      {
        dataDir,
        spawn,
        examDb: db,
        runner,
        courses,
        workers,
        previews: new Map(),
        removals: new Map(),
        screener,
      },
      (work, { courseId }) =>
        aroundLock(courses.opened().find(({ folder }) => basename(folder) === courseId)?.db ?? db, work),
    ),
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    async close() {
      clearInterval(watcher);
      screener.stop();
      await Promise.all([
        stopBackingUp(),
        runner.close(),
        courses.close(),
        workers.files.close(),
        workers.previews.close(),
      ]);
      db.close();
    },
  };
}
