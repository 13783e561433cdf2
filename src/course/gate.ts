/** The course's side of the hold-back. The comparison with exams is made elsewhere, by a process that may open them. */
import { setTimeout as sleep } from 'node:timers/promises';
import { UNCHECKED } from '../platform/storage/course-schema/gate.ts';
import { atomically, change, type Database, one } from '../platform/storage/database.ts';
import type { Course } from './course.ts';

export { UNCHECKED };

/** The tables of what staff write, which they may also release. */
export const STAFF_TABLES = ['replies', 'intents', 'entries', 'passages'] as const;
export type StaffTable = (typeof STAFF_TABLES)[number];

/** Every table that is compared with the exams, from the most urgent. */
export const SCREENED_TABLES = [
  'drafts',
  ...STAFF_TABLES,
  'public_questions',
  'generated_replies',
  'tuning_pairs',
] as const;
export type ScreenedTable = (typeof SCREENED_TABLES)[number];

const POLL_MS = 40;
/** A student waits so long for the verdict on what a model wrote. */
const DRAFT_WAIT_MS = 5000;
/** An older draft was left by a process that crashed. */
const STALE_DRAFT_MS = 60_000;

/** Whether this machine stores any exam to compare with. */
export function hasExams(db: Database): boolean {
  return one(db, 'SELECT 1 FROM screening WHERE has_exams') !== undefined;
}

/** With no exams nothing waits. What has matched one stays held. */
export function setHasExams(db: Database, has: boolean): void {
  if (has === hasExams(db)) return;
  atomically(db, () => {
    change(db, 'UPDATE screening SET has_exams = ?', Number(has));
    for (const table of has ? [] : SCREENED_TABLES)
      change(db, `UPDATE ${table} SET held = NULL WHERE held = ?`, UNCHECKED);
  });
}

export function hasUnchecked(db: Database, tables: readonly string[]): boolean {
  return hasExams(db) && tables.some((table) => one(db, `SELECT 1 FROM ${table} WHERE checked = 0`));
}

/** Resolves once whichever process screens has given the verdict that is awaited, or when the signal aborts. */
export async function untilScreened({ db }: Course, isPending: () => boolean, signal: AbortSignal): Promise<void> {
  while (!signal.aborted && db.open && isPending()) await sleep(POLL_MS);
}

/**
 * Has what a model wrote compared with the exams, and tells `use` whether it passed in time. Only inside `use` can the
 * text be stored as a reply that is shown at once.
 */
export async function screenDraft<Result>(
  course: Course,
  text: string,
  signal: AbortSignal,
  use: (hasPassed: boolean) => Result,
): Promise<Result> {
  const { db } = course;
  if (!hasExams(db)) return use(true);
  const sql = 'INSERT INTO drafts (text, written_at) VALUES (?, ?) RETURNING id';
  const { id } = one<{ id: number }>(db, sql, text, Date.now())!;
  try {
    const deadline = Date.now() + DRAFT_WAIT_MS;
    await untilScreened(course, () => Date.now() < deadline && isPending(course, 'drafts', id), signal);
    return atomically(db, () => use(one(db, 'SELECT 1 FROM shown_drafts WHERE id = ?', id) !== undefined));
  } finally {
    if (db.open) change(db, 'DELETE FROM drafts WHERE id = ? OR written_at < ?', id, Date.now() - STALE_DRAFT_MS);
  }
}

/** It is held again if it is edited, or matches another exam question. */
export function release({ db }: Course, table: StaffTable, id: number): void {
  change(db, `UPDATE ${table} SET held = NULL, released = matched WHERE id = ? AND held != ?`, id, UNCHECKED);
}

export function reasonHeld({ db }: Course, table: ScreenedTable, id: number | null): string | null {
  return one<{ held: string | null }>(db, `SELECT held FROM ${table} WHERE id = ?`, id)?.held ?? null;
}

export function isPending(course: Course, table: ScreenedTable, id: number | null): boolean {
  return reasonHeld(course, table, id) === UNCHECKED;
}
