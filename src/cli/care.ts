import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type CareHandlers, careHandlers } from '../api/care/handlers.ts';
import { openCourses } from '../course/courses.ts';
import { UserError } from '../errors.ts';
import { forkChild } from '../models/spawn.ts';
import type { Backup } from '../storage/backups/index.ts';
import { defaultDataDir, EXAMS_FILE } from '../storage/data-folder.ts';
import type { CourseOptions } from './course/open.ts';
import type { GlobalOptions } from './options.ts';
import { print, printJson, table } from './terminal.ts';

const moment = (time: number): string =>
  new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

async function chosen({ data = defaultDataDir(), course }: CourseOptions): Promise<[CareHandlers, string | undefined]> {
  const care = careHandlers(data, forkChild);
  if (course === undefined) return [care, undefined];
  const courses = openCourses(data, forkChild);
  try {
    const found = courses.find(course);
    if (!found) throw new UserError(`There is no course called “${course}”.`);
    return [care, found.id];
  } finally {
    await courses.close();
  }
}

function describe(backups: Backup[]): string {
  if (backups.length === 0) return 'There are no backups yet.';
  const rows = backups.map(({ id, madeAt, bytes }) => [moment(madeAt), `${(bytes / 1e6).toFixed(1)} MB`, id]);
  return table(['Made', 'Size', 'Name'], rows);
}

export async function list(options: CourseOptions): Promise<void> {
  const [care, courseId] = await chosen(options);
  const listed = await care.listBackups({ courseId });
  return options.json ? printJson(listed) : print(describe(listed.backups));
}

export async function backUp(options: CourseOptions): Promise<void> {
  const [care, courseId] = await chosen(options);
  if (!courseId && !existsSync(join(options.data ?? defaultDataDir(), EXAMS_FILE)))
    throw new UserError('There are no exams to back up. For a course, name it with --course.');
  await care.backUpNow({ courseId });
  const { folder, backups } = await care.listBackups({ courseId });
  return options.json ? printJson({ folder, backup: backups[0] }) : print(`Made ${join(folder, backups[0]!.id)}.`);
}

export async function restore(name: string | undefined, options: CourseOptions): Promise<void> {
  const [care, courseId] = await chosen(options);
  const { folder, backups } = await care.listBackups({ courseId });
  if (backups.length === 0) throw new UserError(`There are no backups in ${folder}.`);
  const backup = name === 'latest' ? backups[0] : backups.find(({ id }) => id === name);
  if (!backup) {
    throw new UserError(
      `Add “latest” for the backup of ${moment(backups[0]!.madeAt)}, or a name from “thistle backup list”. For a course, add --course.`,
    );
  }
  await care.restoreBackup({ courseId, backupId: backup.id });
  if (options.json) return printJson({ restored: backup });
  print(`Restored the backup of ${moment(backup.madeAt)}. What it replaced is kept in ${folder}.`);
}

export async function diagnose({ data = defaultDataDir(), json }: GlobalOptions): Promise<void> {
  const diagnostics = await careHandlers(data, forkChild).getDiagnostics({});
  return json ? printJson({ diagnostics }) : print(diagnostics);
}
