/** Tells, without reading any exam, whether a course needs screening. */
import { hasUnchecked, SCREENED_TABLES } from '../course/gate.ts';
import { all, type Database, one } from '../platform/storage/database.ts';

/** Each exam's id, with a value that changes when any of its wordings, keys or material does. */
export type ExamVersions = Map<string, string>;

/** Raised when more of an exam is looked for, so that every course is compared again. */
const PROBES_VERSION = 2;

function versionsBy(db: Database, sql: string): ExamVersions {
  return new Map(all<{ id: string; version: string }>(db, sql).map(({ id, version }) => [id, version]));
}

/** Those in Recently deleted count, since they may yet come back. */
export function examVersions(examDb: Database | null): ExamVersions {
  const counts = ['revisions', 'alternatives', 'approvals', 'key_drafts'].map(
    (table) => `(SELECT count(*) FROM ${table} WHERE exam_id = exams.id)`,
  );
  // After a backup is restored, the same counts may be of other texts.
  const sql = `SELECT id, concat_ws(' ', ${PROBES_VERSION}, version, (SELECT max(at) FROM restores), ${counts.join(', ')}) AS version FROM exams`;
  return examDb ? versionsBy(examDb, sql) : new Map();
}

/** Those that a course has been compared with. */
export function comparedVersions(courseDb: Database): ExamVersions {
  return versionsBy(courseDb, 'SELECT exam_id AS id, mark AS version FROM compared_exams');
}

export function areSame(a: ExamVersions, b: ExamVersions): boolean {
  return a.size === b.size && a.entries().every(([id, version]) => b.get(id) === version);
}

export function needsScreening(courseDb: Database, versions: ExamVersions): boolean {
  return (
    versions.size > 0 && (hasUnchecked(courseDb, SCREENED_TABLES) || !areSame(versions, comparedVersions(courseDb)))
  );
}

/** Whether students can read anything that has not met these exams, at least by its words. */
export function isExposed(courseDb: Database, versions: ExamVersions): boolean {
  if (versions.size === 0) return false;
  const showsUnchecked = (table: string): boolean =>
    table !== 'tuning_pairs' &&
    one(courseDb, `SELECT 1 FROM ${table} WHERE checked = 0 AND held IS NULL`) !== undefined;
  return !areSame(versions, comparedVersions(courseDb)) || SCREENED_TABLES.some(showsUnchecked);
}
