import { join } from 'node:path';
import { z } from 'zod';
import type { Encoders } from '../platform/models/encoder/encoder.ts';
import type { Spawn } from '../platform/processes/child.ts';
import { keepBackedUp } from '../platform/storage/backups/index.ts';
import { GATED_TABLES } from '../platform/storage/course-schema/gate.ts';
import { COURSE_SCHEMA } from '../platform/storage/course-schema/index.ts';
import { type Database, insert, one, openDatabase, restoreMark } from '../platform/storage/database.ts';

export const COURSE_FILE = 'course.db';
const NAME = z.string().default('My course');

/** What a front lends to the courses that it opens. */
export interface CourseHost {
  spawn: Spawn;
  encoders: Encoders;
  /** Prompts the UI to read again, after a change that is not in the database, such as progress. */
  announce: () => void;
}

/** One course's Q&A, prediction and chatbot. Other processes may have it open too. It holds nothing of any exam. */
export interface Course extends CourseHost {
  /** Holds all that the course stores. */
  folder: string;
  db: Database;
  /**
   * What a feature keeps in memory, made at the first call with this function. Its `close` is called with ours, and
   * when a backup has been restored, after which it is made anew.
   */
  part<Part extends object>(make: (course: Course) => Part): Part;
  close(): Promise<void>;
}

function courseOn(db: Database, folder: string, host: CourseHost, stop?: () => Promise<void>): Course {
  const parts = new Map<unknown, { close?(): unknown }>();
  let restored = restoreMark(db);

  function closeParts(): Promise<unknown>[] {
    return [...parts.values()].map(async (part) => part.close?.());
  }

  const course: Course = {
    ...host,
    folder,
    db,
    part<Part extends object>(make: (course: Course) => Part): Part {
      if (db.open && restored !== restoreMark(db)) {
        restored = restoreMark(db);
        void Promise.allSettled(closeParts());
        parts.clear();
      }
      if (!parts.has(make)) parts.set(make, make(course));
      return parts.get(make) as Part;
    },
    async close() {
      await Promise.all([stop?.(), ...closeParts()]);
      db.close();
    },
  };
  return course;
}

export function openCourse(folder: string, host: CourseHost): Course {
  const db = openDatabase(join(folder, COURSE_FILE), COURSE_SCHEMA);
  return courseOn(db, folder, host, keepBackedUp({ db, spawn: host.spawn }));
}

/**
 * The course as students may know it, on a connection of its own. There each gated table's name stands for its shown
 * rows, so a query that forgets the gate still cannot pass it. Writing to one takes its full name: `main.chat_turns`.
 */
export function openForStudents(course: Course): Course {
  const db = openDatabase(course.db.name, COURSE_SCHEMA);
  for (const table of GATED_TABLES) db.exec(`CREATE TEMP VIEW ${table} AS SELECT * FROM main.shown_${table}`);
  return courseOn(db, course.folder, course);
}

/** Before anything is saved, the schema is given `undefined`, so it needs a default. */
export function loadSetting<Value>(db: Database, name: string, schema: z.ZodType<Value>): Value {
  const row = one<{ body: string }>(db, 'SELECT body FROM settings WHERE name = ?', name);
  return schema.parse(row && JSON.parse(row.body));
}

export function saveSetting(db: Database, name: string, value: unknown): void {
  insert(db, 'settings', { name, body: JSON.stringify(value) }, 'REPLACE');
}

export function courseName({ db }: Course): string {
  return loadSetting(db, 'name', NAME);
}
