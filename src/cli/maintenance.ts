import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type MaintenanceHandlers, maintenanceHandlers } from '../api/maintenance/calls.ts';
import { type Courses, openCourses } from '../course/courses.ts';
import { UserError } from '../platform/errors.ts';
import { screenFolder } from '../holdback/exams-file.ts';
import { forkChild } from '../platform/processes/spawn.ts';
import type { Backup } from '../platform/storage/backups/index.ts';
import { defaultDataDir, EXAMS_FILE } from '../platform/storage/data-folder.ts';
import type { CourseOptions } from './course/open.ts';
import type { GlobalOptions } from './options.ts';
import { print, printJson, table } from './terminal.ts';

const moment = (time: number): string =>
  new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

interface Target {
  dataDir: string;
  handlers: MaintenanceHandlers;
  courses: Courses;
  /** With none, the exams. */
  courseId: string | undefined;
}

async function withTarget(options: CourseOptions, work: (target: Target) => Promise<void>): Promise<void> {
  const { data: dataDir = defaultDataDir(), course } = options;
  const courses = openCourses(dataDir, forkChild);
  try {
    const found = course === undefined ? null : courses.find(course);
    if (found === undefined) {
      const names = courses.list().map(({ name }) => `“${name}”`);
      throw new UserError(
        `There is no course called “${course}”${names.length > 0 ? `, only ${names.join(', ')}` : ''}.`,
      );
    }
    await work({ dataDir, handlers: maintenanceHandlers(dataDir, forkChild), courses, courseId: found?.id });
  } finally {
    await courses.close();
  }
}

function describe(backups: Backup[]): string {
  if (backups.length === 0) return 'There are no backups yet.';
  const rows = backups.map(({ id, madeAt, bytes }) => [moment(madeAt), `${(bytes / 1e6).toFixed(1)} MB`, id]);
  return table(['Made', 'Size', 'Name'], rows);
}

export function list(options: CourseOptions): Promise<void> {
  return withTarget(options, async ({ handlers, courseId }) => {
    const listed = await handlers.listBackups({ courseId });
    return options.json ? printJson(listed) : print(describe(listed.backups));
  });
}

export function backUp(options: CourseOptions): Promise<void> {
  return withTarget(options, async ({ dataDir, handlers, courseId }) => {
    if (!courseId && !existsSync(join(dataDir, EXAMS_FILE)))
      throw new UserError('There are no exams to back up. For a course, name it with --course.');
    await handlers.backUpNow({ courseId });
    const { folder, backups } = await handlers.listBackups({ courseId });
    return options.json ? printJson({ folder, backup: backups[0] }) : print(`Made ${join(folder, backups[0]!.id)}.`);
  });
}

export function restore(name: string | undefined, options: CourseOptions): Promise<void> {
  return withTarget(options, async ({ dataDir, handlers, courses, courseId }) => {
    const { folder, backups } = await handlers.listBackups({ courseId });
    if (backups.length === 0) throw new UserError(`There are no backups in ${folder}.`);
    const backup = name === 'latest' ? backups[0] : backups.find(({ id }) => id === name);
    if (!backup) {
      throw new UserError(
        `Add “latest” for the backup of ${moment(backups[0]!.madeAt)}, or a name from “thistle backup list”. For a course, add --course.`,
      );
    }
    await handlers.restoreBackup({ courseId, backupId: backup.id });
    // What has come back may match an exam that was added since.
    if (courseId) await screenFolder(courses.get(courseId), dataDir);
    if (options.json) return printJson({ restored: backup });
    print(`Restored the backup of ${moment(backup.madeAt)}. What it replaced is kept in ${folder}.`);
  });
}

export async function diagnose({ data = defaultDataDir(), json }: GlobalOptions): Promise<void> {
  const diagnostics = await maintenanceHandlers(data, forkChild).getDiagnostics({});
  return json ? printJson({ diagnostics }) : print(diagnostics);
}
