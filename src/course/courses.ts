import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../errors.ts';
import { openEncoders } from '../models/encoder/encoder.ts';
import type { Spawn } from '../models/model.ts';
import { type Course, COURSE_FILE, courseName, openCourse, saveSetting } from './course.ts';

export interface CourseSummary {
  id: string;
  name: string;
}

/** The courses of a data folder, each in a folder of its own, and each opened when it is first needed. */
export interface Courses {
  list(): CourseSummary[];
  get(id: string): Course;
  /** Those that have been opened so far. */
  opened(): Course[];
  create(name: string): string;
  rename(id: string, name: string): void;
  /** Erases it, with its people and their questions. */
  remove(id: string): Promise<void>;
  /** The course of that name or, given none, the only one. */
  find(name: string | undefined): CourseSummary | undefined;
  close(): Promise<void>;
}

const ID = /^[0-9a-f-]{36}$/;

export function openCourses(dataDir: string, spawn: Spawn, announce: () => void = () => {}): Courses {
  const root = join(dataDir, 'courses');
  const encoders = openEncoders(spawn);
  const open = new Map<string, Course>();
  const exists = (id: string): boolean => ID.test(id) && existsSync(join(root, id, COURSE_FILE));

  function opening(id: string): Course {
    if (!open.has(id)) open.set(id, openCourse(join(root, id), { spawn, encoders, announce }));
    return open.get(id)!;
  }

  function get(id: string): Course {
    if (!exists(id)) throw new UserError('That course has been deleted.');
    return opening(id);
  }

  function list(): CourseSummary[] {
    return (existsSync(root) ? readdirSync(root) : [])
      .filter(exists)
      .map((id) => ({ id, name: courseName(get(id)) }))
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
    opened: () => [...open.values()],
    create(typed) {
      const id = randomUUID();
      name(id, typed, opening);
      return id;
    },
    rename: (id, typed) => name(id, typed, get),
    async remove(id) {
      const course = get(id);
      await course.close();
      // Moved aside first, so that an interruption cannot leave half a course.
      await rename(course.folder, `${course.folder}.deleted`).finally(() => open.delete(id));
      for (const entry of readdirSync(root).filter((folder) => folder.endsWith('.deleted'))) {
        await rm(join(root, entry), { recursive: true });
      }
      announce();
    },
    async close() {
      await Promise.all([...open.values()].map((course) => course.close()));
      await encoders.close();
    },
  };
}
