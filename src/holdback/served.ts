import type { Courses } from '../course/courses.ts';
import { GLOSSARY } from '../course/faq/notes.ts';
import type { Served } from '../exam/hardening/exposure/handouts.ts';
import { type OpenExam, openExam } from '../exam/hardening/review/open-exam.ts';
import { examSummary } from '../exam/library/store.ts';
import { all, type Database } from '../platform/storage/database.ts';

const NOTES = 'SELECT DISTINCT source AS value FROM passages WHERE held IS NULL AND source != ? ORDER BY source';
const TEXTS = `SELECT value FROM (SELECT text AS value FROM passages WHERE held IS NULL ORDER BY source, position, id)
  UNION ALL SELECT answer FROM entries WHERE held IS NULL`;

/** An exam that names no course of Course Q&A might belong to any, so all their texts count. */
export function servedTo(courses: Courses, courseName: string): Served {
  const read = (ids: string[], sql: string, ...values: string[]): string[] =>
    ids.flatMap((id) => {
      try {
        return all<{ value: string }>(courses.get(id).db, sql, ...values).map(({ value }) => value);
      } catch {
        // A course that cannot be opened serves nothing, and must not keep the exam from opening.
        return [];
      }
    });
  const own = courseName ? courses.find(courseName) : undefined;
  let files: string[] | undefined;
  let text: string | undefined;
  return {
    files: () => (files ??= read(own ? [own.id] : [], NOTES, GLOSSARY)),
    text: () =>
      (text ??= read(
        (own ? [own] : courses.list()).map(({ id }) => id),
        TEXTS,
      ).join('\n\n')),
  };
}

/** An exam, with what Course Q&A hands out to its students. Nothing of the exam goes to a course. */
export function openExamWithServed(examDb: Database, courses: Courses, examId: string): OpenExam {
  return openExam(examDb, examId, servedTo(courses, examSummary(examDb, examId).course));
}
