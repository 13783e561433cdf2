import { text } from 'node:stream/consumers';
import type { Course } from '../../course/course.ts';
import { openCourses } from '../../course/courses.ts';
import { screenFolder, versionsOnDisk } from '../../holdback/exams-file.ts';
import { type Screener, startScreener } from '../../holdback/screener.ts';
import { UserError } from '../../platform/errors.ts';
import { forkChild } from '../../platform/processes/spawn.ts';
import { defaultDataDir } from '../../platform/storage/data-folder.ts';
import { logTo } from '../../platform/storage/log.ts';
import type { GlobalOptions } from '../options.ts';

export interface CourseOptions extends GlobalOptions {
  course?: string;
}

/** Works on the course that the options name, without opening any exam. A command that loads something may create it. */
export async function withCourse<Result>(
  options: CourseOptions,
  ifMissing: 'create' | { advice: string },
  work: (course: Course) => Result | Promise<Result>,
): Promise<Result> {
  const dataDir = options.data ?? defaultDataDir();
  logTo(dataDir);
  const courses = openCourses(dataDir, forkChild);
  try {
    const found = courses.find(options.course);
    if (!found && ifMissing !== 'create') {
      const which = options.course === undefined ? 'yet' : `called “${options.course}”`;
      throw new UserError(`There is no course ${which}: ${ifMissing.advice}.`);
    }
    return await work(courses.get(found?.id ?? courses.create(options.course ?? 'My course')));
  } finally {
    await courses.close();
  }
}

/** The argument itself or, for `-`, each line of standard input that is not empty. */
export async function textsFrom(argument: string): Promise<string[]> {
  if (argument !== '-') return [argument];
  return (await text(process.stdin)).split(/\r\n|[\r\n]/).filter((line) => line.trim() !== '');
}

/** Compares the course's new texts with the exams, and releases those that match none. */
export function screen(course: Course, { data }: GlobalOptions): Promise<void> {
  return screenFolder(course, data ?? defaultDataDir());
}

/** Screens what is written while the work goes on, from a process that may open the exams. */
export async function whileScreening<Result>(
  course: Course,
  { data = defaultDataDir() }: GlobalOptions,
  work: (screener: Screener) => Promise<Result>,
): Promise<Result> {
  const screener = startScreener(data, () => [course], versionsOnDisk(data));
  return work(screener).finally(() => screener.stop());
}
