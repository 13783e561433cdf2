import type { SourceFile } from '../../../documents/formats/format.ts';
import { UserError } from '../../../platform/errors.ts';
import { all, atomically, change, type Database, insert, one } from '../../../platform/storage/database.ts';
import { examVersion } from '../../library/store.ts';
import { anchorSchema, parsed } from '../stored.ts';
import { type Anchor, CASE_FILE, type MaterialKind } from '../views.ts';
import type { Material, MaterialFile } from './material.ts';

/** About 2,000 pages. */
const MOST_CHARACTERS = 6_000_000;

/** Does the work and raises the exam's version, so that caches of it are rebuilt and the courses are screened again. */
function changing(db: Database, examId: string, work: () => unknown): void {
  atomically(db, () => {
    examVersion(db, examId);
    work();
    change(db, 'UPDATE exams SET version = version + 1 WHERE id = ?', examId);
  });
}

export async function textOfReading(file: SourceFile): Promise<string> {
  const text = await (await import('../../../documents/formats/document-text.ts')).readDocumentText(file);
  if (text.trim() === '') throw new UserError(`${file.name} holds no text. If it is a scan, use the original.`);
  return text;
}

/**
 * A changed file will be read for anchors again. Its old anchors are kept, so that one that was struck out stays so.
 */
export function saveReading(db: Database, examId: string, name: string, kind: MaterialKind, text: string): void {
  const same = 'SELECT 1 FROM readings WHERE exam_id = ? AND name = ? AND kind = ? AND text = ?';
  if (one(db, same, examId, name, kind, text)) return;
  const others = 'SELECT total(length(text)) AS size FROM readings WHERE exam_id = ? AND name != ?';
  if (one<{ size: number }>(db, others, examId, name)!.size + text.length > MOST_CHARACTERS)
    throw new UserError(`With ${name}, the material would be over 2,000 pages. Keep to what this exam covers.`);
  const sql = `INSERT INTO readings (exam_id, name, kind, text) VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
    SET kind = excluded.kind, listed = listed AND text = excluded.text, text = excluded.text`;
  changing(db, examId, () => change(db, sql, examId, name, kind, text));
}

export function setReadingKind(db: Database, examId: string, name: string, kind: MaterialKind): void {
  const sql = `UPDATE readings SET kind = ? WHERE exam_id = ? AND name = ? AND kind != 'case'`;
  changing(db, examId, () => change(db, sql, kind, examId, name));
}

export function removeReading(db: Database, examId: string, name: string): void {
  changing(db, examId, () => {
    change(db, 'DELETE FROM readings WHERE exam_id = ? AND name = ?', examId, name);
    change(db, 'DELETE FROM anchors WHERE exam_id = ? AND file = ? AND NOT struck', examId, name);
  });
}

export function readingNames(db: Database, examId: string): string[] {
  const sql = `SELECT name FROM readings WHERE exam_id = ? AND kind != 'case' ORDER BY name`;
  return all<{ name: string }>(db, sql, examId).map(({ name }) => name);
}

export function setOpenBook(db: Database, examId: string, openBook: boolean): void {
  changing(db, examId, () => change(db, 'UPDATE exams SET open_book = ? WHERE id = ?', Number(openBook), examId));
}

export function strikeAnchor(db: Database, examId: string, anchorId: string, struck: boolean): void {
  const sql = 'UPDATE anchors SET struck = ? WHERE exam_id = ? AND id = ?';
  changing(db, examId, () => change(db, sql, Number(struck), examId, anchorId));
}

/** What a run found in a file. It is dropped if the file has been changed or removed meanwhile. */
export function saveAnchors(db: Database, examId: string, file: MaterialFile, anchors: readonly Anchor[]): void {
  if (!one(db, 'SELECT 1 FROM readings WHERE exam_id = ? AND name = ? AND text = ?', examId, file.name, file.text))
    return;
  changing(db, examId, () => {
    change(db, 'UPDATE readings SET listed = ? WHERE exam_id = ? AND name = ?', Number(file.listed), examId, file.name);
    for (const { struck: _, ...anchor } of anchors) {
      const row = { exam_id: examId, id: anchor.id, file: file.name, struck: 0, body: JSON.stringify(anchor) };
      insert(db, 'anchors', row, 'IGNORE');
    }
  });
}

/** An exam has one case, and a run never replaces it. */
export function saveDraftedCase(db: Database, examId: string, file: MaterialFile, anchors: readonly Anchor[]): void {
  if (!one(db, 'SELECT 1 FROM exams WHERE id = ? AND deleted_at IS NULL', examId)) return;
  insert(db, 'readings', { exam_id: examId, name: CASE_FILE, kind: 'case', text: file.text }, 'IGNORE');
  saveAnchors(db, examId, file, anchors);
}

function updateCase(db: Database, examId: string, assignment: string, value: string | number): void {
  changing(db, examId, () => {
    if (!change(db, `UPDATE readings SET ${assignment} WHERE exam_id = :examId AND kind = 'case'`, { examId, value }))
      throw new UserError('No case has been drafted for this exam.');
  });
}

export function editCase(db: Database, examId: string, markdown: string): void {
  updateCase(
    db,
    examId,
    'listed = listed AND text = :value, edited = edited OR text != :value, text = :value',
    markdown,
  );
}

export function setCaseTaught(db: Database, examId: string, taught: boolean): void {
  updateCase(db, examId, 'taught = :value', Number(taught));
}

export function caseState(db: Database, examId: string): { taught: boolean; edited: boolean } {
  const sql = `SELECT taught, edited FROM readings WHERE exam_id = ? AND kind = 'case'`;
  const row = one<{ taught: number; edited: number }>(db, sql, examId);
  return { taught: row?.taught === 1, edited: row?.edited === 1 };
}

export function loadMaterial(db: Database, examId: string): Material {
  const files = all<Omit<MaterialFile, 'listed'> & { listed: number }>(
    db,
    'SELECT name, kind, text, listed FROM readings WHERE exam_id = ? ORDER BY name',
    examId,
  ).map((file) => ({ ...file, listed: file.listed === 1 }));
  const texts = new Map(files.map(({ name, text }) => [name, text]));
  const anchors = all<{ body: string; struck: number }>(
    db,
    'SELECT body, struck FROM anchors WHERE exam_id = ? ORDER BY rowid',
    examId,
  ).flatMap(({ body, struck }) => {
    const anchor = parsed(anchorSchema, body);
    const quotes = anchor.quotes.filter((quote) => texts.get(anchor.file)?.includes(quote));
    return quotes.length > 0 ? { ...anchor, quotes, struck: struck === 1 } : [];
  });
  return { files, anchors, openBook: one(db, 'SELECT 1 FROM exams WHERE id = ? AND open_book', examId) !== undefined };
}
