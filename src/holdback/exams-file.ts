/** The exams, for a process that does not keep them open, and must not make a database for them. */
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Course } from '../course/course.ts';
import { EXAMS_FILE } from '../platform/storage/data-folder.ts';
import { type Database, openDatabase } from '../platform/storage/database.ts';
import { EXAM_SCHEMA } from '../platform/storage/exam-schema.ts';
import { examVersions, type ExamVersions } from './exam-versions.ts';

function openExams(dataDir: string): Database | null {
  const path = join(dataDir, EXAMS_FILE);
  return existsSync(path) ? openDatabase(path, EXAM_SCHEMA) : null;
}

export async function withExams<Result>(
  dataDir: string,
  work: (examDb: Database | null) => Result | Promise<Result>,
): Promise<Result> {
  const examDb = openExams(dataDir);
  try {
    return await work(examDb);
  } finally {
    examDb?.close();
  }
}

/** Returns the way to read the exams' versions, which opens them only when their files have changed. */
export function versionsOnDisk(dataDir: string): () => ExamVersions {
  let known: { stamp: string; versions: ExamVersions } | undefined;
  return () => {
    const files = ['', '-wal'].map((end) => statSync(join(dataDir, EXAMS_FILE + end), { throwIfNoEntry: false }));
    const stamp = files.map((file) => (file?.size ? `${file.size} ${file.mtimeMs}` : '')).join();
    if (known?.stamp === stamp) return known.versions;
    const examDb = openExams(dataDir);
    try {
      return (known = { stamp, versions: examVersions(examDb) }).versions;
    } finally {
      examDb?.close();
    }
  };
}

/** For a command, which has nothing else to do meanwhile. */
export async function screenFolder(course: Course, dataDir: string): Promise<void> {
  const { screenCourse } = await import('./screen.ts');
  await withExams(dataDir, (examDb) => screenCourse(course, examDb));
}
