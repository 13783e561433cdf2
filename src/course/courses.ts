import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UserError } from '../platform/errors.ts';
import { openEncoders } from '../platform/models/encoder/encoder.ts';
import type { Spawn } from '../platform/processes/child.ts';
import { EXAMS_FILE } from '../platform/storage/data-folder.ts';
import { type Course, COURSE_FILE, courseName, openCourse, saveSetting } from './course.ts';
import { setHasExams } from './gate.ts';

export interface CourseSummary {
  id: string;
  name: string;
}

/** The courses of a data folder, each in a folder of its own, and each opened when it is first needed. */
export interface Courses {
  list(): CourseSummary[];
  get(id: string): Course;
  /** Every one that can be opened. */
  all(): Course[];
  /** Those that have been opened so far. */
  opened(): Course[];
  create(name: string): string;
  rename(id: string, name: string): void;
  /** Erases it, with its people, their questions and its backups. */
  remove(id: string): Promise<void>;
  /** Erases what is left of a course whose removal was interrupted. */
  finishRemoving(): Promise<void>;
  /** The course of that name or, given none, the only one. */
  find(name: string | undefined): CourseSummary | undefined;
  close(): Promise<void>;
}

const ID = /^[0-9a-f-]{36}$/;
const DELETED = 'That course has been deleted.';

const rootOf = (dataDir: string): string => join(dataDir, 'courses');
const foldersIn = (dataDir: string): string[] => (existsSync(rootOf(dataDir)) ? readdirSync(rootOf(dataDir)) : []);
const exists = (dataDir: string, id: string): boolean =>
  ID.test(id) && existsSync(join(rootOf(dataDir), id, COURSE_FILE));

export function courseIds(dataDir: string): string[] {
  return foldersIn(dataDir).filter((id) => exists(dataDir, id));
}

/** The path of a course's database, which need not be fit to open. */
export function courseFile(dataDir: string, id: string): string {
  if (!exists(dataDir, id)) throw new UserError(DELETED);
  return join(rootOf(dataDir), id, COURSE_FILE);
}

export function openCourses(dataDir: string, spawn: Spawn, announce: () => void = () => {}): Courses {
  const encoders = openEncoders(spawn);
  const open = new Map<string, Course>();
  const unreadable = new Set<string>();

  function opening(id: string): Course {
    if (open.has(id)) return open.get(id)!;
    const isNew = !exists(dataDir, id);
    const course = openCourse(join(rootOf(dataDir), id), { spawn, encoders, announce });
    open.set(id, course);
    // Only a process that screens may look inside, and it then says whether any are stored.
    const mayHaveExams = existsSync(join(dataDir, EXAMS_FILE));
    if (isNew || !mayHaveExams) setHasExams(course.db, mayHaveExams);
    return course;
  }

  function get(id: string): Course {
    if (!exists(dataDir, id)) throw new UserError(DELETED);
    return opening(id);
  }

  /** One course that cannot be opened must not hide the others, and needs a name to be restored by. */
  function nameOf(id: string): string {
    try {
      return courseName(get(id));
    } catch {
      return `Unreadable course ${id.slice(0, 4)}`;
    }
  }

  async function finishRemoving(): Promise<void> {
    for (const folder of foldersIn(dataDir).filter((name) => name.endsWith('.deleted')))
      await rm(join(rootOf(dataDir), folder), { recursive: true, force: true });
  }

  function list(): CourseSummary[] {
    return courseIds(dataDir)
      .map((id) => ({ id, name: nameOf(id) }))
      .toSorted((a, b) => a.name.localeCompare(b.name));
  }

  function find(name: string | undefined): CourseSummary | undefined {
    const courses = list();
    if (name !== undefined) return courses.find((course) => course.name.toLowerCase() === name.trim().toLowerCase());
    if (courses.length <= 1) return courses[0];
    const names = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(courses.map(({ name }) => `“${name}”`));
    throw new UserError(`There are several courses: choose ${names} with --course.`);
  }

  function name(id: string, typed: string, course: (id: string) => Course): void {
    const namesake = find(typed);
    if (namesake && namesake.id !== id) throw new UserError(`There is already a course called “${namesake.name}”.`);
    saveSetting(course(id).db, 'name', typed.trim());
    announce();
  }

  return {
    list,
    get,
    find,
    finishRemoving,
    all: () =>
      courseIds(dataDir).flatMap((id) => {
        try {
          return unreadable.has(id) && !open.has(id) ? [] : opening(id);
        } catch {
          unreadable.add(id);
          return [];
        }
      }),
    opened: () => [...open.values()],
    create(typed) {
      const id = randomUUID();
      name(id, typed, opening);
      return id;
    },
    rename: (id, typed) => name(id, typed, get),
    async remove(id) {
      const folder = dirname(courseFile(dataDir, id));
      await open.get(id)?.close();
      // Moved aside first, so that an interruption cannot leave half a course.
      await rename(folder, `${folder}.deleted`).finally(() => open.delete(id));
      await finishRemoving();
      announce();
    },
    async close() {
      await Promise.all([...open.values()].map((course) => course.close()));
      await encoders.close();
    },
  };
}
