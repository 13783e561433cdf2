/** Keeps the index of what students may see in step with the database, which other processes change too. */
import type { Course } from '../course.ts';
import { type EncoderName, encoderFor } from '../../platform/models/encoder/catalogue.ts';
import { all, one } from '../../platform/storage/database.ts';
import { glossaryOf } from './terms.ts';
import { TextIndex } from './text-index.ts';
import { loadVector } from './vectors.ts';

export type TextTable = 'entries' | 'passages';

export interface IndexedTexts {
  name: TextTable;
  index: TextIndex;
  encoder: EncoderName;
  /** The ids of the items that have no vector yet. */
  unread: Set<number>;
  /** The number of the last row of `shelf_changes` that it has applied. */
  turn: number;
}

const SEARCHED: Record<TextTable, string> = {
  entries: 'question AS text, iif(topic_given, topic, NULL) AS topic',
  passages: `heading || char(10) || text AS text, NULL AS topic`,
};

const indexes = (): Partial<Record<TextTable, IndexedTexts>> => ({});

function emptyIndex({ db }: Course, name: TextTable): IndexedTexts {
  const terms = all<{ term: string }>(db, 'SELECT term FROM glossary').map(({ term }) => term);
  return { name, index: new TextIndex(glossaryOf(terms)), encoder: 'english', unread: new Set(), turn: 0 };
}

function takeInChanges({ db }: Course, texts: IndexedTexts): void {
  const { name, index, unread } = texts;
  const sql = `SELECT change.id, ${SEARCHED[name]} FROM shelf_changes AS change
    LEFT JOIN ${name} AS row ON row.id = change.id AND held IS NULL WHERE turn > ? AND shelf = ? ORDER BY turn`;
  const changes = all<{ id: number; text: string | null; topic: string | null }>(db, sql, texts.turn, name);
  let isReworded = false;
  for (const { id, text, topic } of changes) {
    const known = index.get(id);
    isReworded ||= text !== (known?.text ?? null);
    unread.delete(id);
    if (text === null) index.remove(id);
    else if (text === known?.text) known.topic = topic;
    else index.put({ id, text, topic });
  }

  const before = texts.encoder;
  if (isReworded) texts.encoder = encoderFor(index.items().map(({ text }) => text));
  for (const { id } of texts.encoder === before ? changes.filter(({ text }) => text !== null) : index.items()) {
    const vector = loadVector(db, name, id, texts.encoder);
    index.setVector(id, vector);
    if (vector) unread.delete(id);
    else unread.add(id);
  }
}

/** Up to date only until the next `await`, after which it must be asked for again. */
export function indexedTexts(course: Course, name: TextTable): IndexedTexts {
  const { db } = course;
  const known = course.part(indexes);
  const latest = (): number =>
    one<{ turn: number | null }>(db, 'SELECT max(turn) AS turn FROM shelf_changes')!.turn ?? 0;
  if (known[name]?.turn === latest()) return known[name];

  return db.transaction(() => {
    const kept = known[name];
    // Another glossary divides every text differently.
    const sql = `SELECT 1 FROM shelf_changes WHERE id = 0 AND shelf = 'glossary' AND turn > ?`;
    const texts = kept && !one(db, sql, kept.turn) ? kept : emptyIndex(course, name);
    takeInChanges(course, texts);
    texts.turn = latest();
    return (known[name] = texts);
  })();
}
