import type { Course } from '../course.ts';
import { all, atomically, change, one } from '../../platform/storage/database.ts';
import { UNCHECKED } from '../gate.ts';
import { detailsOf, fitOf } from './details.ts';
import { MAX_QUESTION } from './limits.ts';
import { holdingWords, pageOf } from './paging.ts';
import { candidatesFor, queryOf } from './rank.ts';
import { searchVector } from './reading.ts';
import { indexedTexts } from './indexed-texts.ts';
import type { NoteFile, Page, Paging, Passage, StoredPassage } from './views.ts';

/** The source of the passages that are the glossary's definitions. */
export const GLOSSARY = 'Glossary';
const MOST_PASSAGES = 3;
const RELEVANT = 0.3;

export type NewPassage = Pick<Passage, 'heading' | 'text'>;

/** The passages that bear on a question, best first. */
export async function searchNotes(course: Course, typed: string): Promise<Passage[]> {
  const text = typed.trim().slice(0, MAX_QUESTION);
  const vector = await searchVector(course, 'passages', text);
  const asked = detailsOf(text);
  return course.db.transaction(() => {
    const { index } = indexedTexts(course, 'passages');
    return candidatesFor(index, queryOf(index, text, vector))
      .values()
      .filter(({ blend, item }) => blend >= RELEVANT && fitOf(asked, detailsOf(item.text)) !== 'other')
      .take(MOST_PASSAGES)
      .map(({ item, blend }) => ({
        ...one<Passage>(course.db, 'SELECT id, source, heading, text FROM passages WHERE id = ?', item.id)!,
        score: blend,
      }))
      .toArray();
  })();
}

export function addPassage({ db }: Course, source: string, position: number, { heading, text }: NewPassage): void {
  const sql = 'INSERT INTO passages (source, position, heading, text) VALUES (?, ?, ?, ?)';
  change(db, sql, source, position, heading, text);
}

export function passagesFrom({ db }: Course, source: string): (NewPassage & { id: number })[] {
  return all(db, 'SELECT id, heading, text FROM passages WHERE source = ?', source);
}

/** Replaces the notes of that name. Passages that have not changed stay as they are. Returns how many are new. */
export function replaceNotes(course: Course, source: string, passages: NewPassage[]): number {
  const { db } = course;
  const keyOf = ({ heading, text }: NewPassage): string => JSON.stringify([heading, text]);
  return atomically(db, () => {
    const stored = Map.groupBy(passagesFrom(course, source), keyOf);
    let added = 0;
    for (const [position, passage] of passages.entries()) {
      const kept = stored.get(keyOf(passage))?.pop();
      if (kept) change(db, 'UPDATE passages SET position = ? WHERE id = ?', position, kept.id);
      else addPassage(course, source, position, passage);
      added += Number(!kept);
    }
    for (const { id } of [...stored.values()].flat()) change(db, 'DELETE FROM passages WHERE id = ?', id);
    return added;
  });
}

export function removeNotes({ db }: Course, source: string): void {
  change(db, 'DELETE FROM passages WHERE source = ?', source);
}

export function listNoteFiles({ db }: Course): NoteFile[] {
  const sql =
    'SELECT source, count(*) AS passages, count(held) AS held FROM passages WHERE source != ? GROUP BY source';
  const { compare } = new Intl.Collator('en', { numeric: true });
  return all<NoteFile>(db, sql, GLOSSARY).toSorted((a, b) => compare(a.source, b.source));
}

export interface PassageFilter extends Paging {
  source?: string;
  search?: string;
  onlyHeld?: boolean;
}

/** For the convener: it includes those that are held back. */
export function listPassages(
  { db }: Course,
  { source, search, onlyHeld, ...paging }: PassageFilter,
): Page<StoredPassage> {
  const words = holdingWords(['heading', 'text'], search);
  const sql = `SELECT id, source, heading, text, held FROM passages
    WHERE source = coalesce(:source, source) AND ${onlyHeld ? `held != '${UNCHECKED}'` : 'TRUE'} AND ${words.sql}`;
  return pageOf(
    db,
    sql,
    `source = '${GLOSSARY}', source, position, id`,
    { ...words.values, source: source ?? null },
    paging,
  );
}
