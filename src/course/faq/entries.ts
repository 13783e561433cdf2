import type { Course } from '../course.ts';
import { UserError } from '../../platform/errors.ts';
import { all, atomically, change, insert, one, type Row } from '../../platform/storage/database.ts';
import { UNCHECKED } from '../gate.ts';
import { classOf } from './classes.ts';
import { MAX_ANSWER, MAX_QUESTION, withinLimit } from './limits.ts';
import { holdingWords, pageOf } from './paging.ts';
import { wordingOf } from './terms.ts';
import type { Entry, Page, Paging, Tags } from './views.ts';

const ENTRY = 'SELECT id, question, answer, topic, class, source, held FROM entries';
const SHOWN = { visible: 'held IS NULL', held: `held != '${UNCHECKED}'`, all: 'TRUE' };
const TYPED_SOURCE = 'The course FAQ';

export interface EntryFilter extends Paging {
  /** Students may be given only what is `visible`, which is the default. */
  show?: keyof typeof SHOWN;
  topic?: string;
  search?: string;
}

export function listEntries(
  { db }: Course,
  { show = 'visible', topic, search, ...paging }: EntryFilter = {},
): Page<Entry> {
  const words = holdingWords(['question', 'answer', 'topic'], search);
  const sql = `${ENTRY} WHERE ${SHOWN[show]} AND ${topic === undefined ? 'TRUE' : 'topic = :topic'} AND ${words.sql}`;
  return pageOf(db, sql, 'id', { ...words.values, topic }, paging);
}

export function visibleEntry({ db }: Course, id: number): Entry | undefined {
  return one(db, `${ENTRY} WHERE id = ? AND held IS NULL`, id);
}

export function entriesWorded({ db }: Course, question: string): (Entry & { topicGiven: number })[] {
  const sql = `${ENTRY.replace(' FROM', ', topic_given AS topicGiven FROM')} WHERE wording = ? ORDER BY id`;
  return all(db, sql, wordingOf(question));
}

export function listTopics({ db }: Course, show: keyof typeof SHOWN = 'visible'): { topic: string; entries: number }[] {
  const sql = `SELECT topic, count(*) AS entries FROM entries WHERE ${SHOWN[show]} AND topic IS NOT NULL GROUP BY topic`;
  const { compare } = new Intl.Collator('en', { numeric: true });
  return all<{ topic: string; entries: number }>(db, sql).toSorted((a, b) => compare(a.topic, b.topic));
}

/** A tag that is left out stays as it was, and one that is empty is inferred. */
export interface EntryDraft extends Partial<Tags> {
  id?: number;
  question: string;
  answer: string;
  source?: string;
}

export function writeEntry({ db }: Course, draft: EntryDraft): number {
  const question = withinLimit('question', draft.question, MAX_QUESTION);
  const answer = withinLimit('answer', draft.answer, MAX_ANSWER);
  const values = { question, answer, wording: wordingOf(question) };
  const { id } = draft;
  if (id === undefined) {
    const sql = `INSERT INTO entries (question, answer, wording, source, topic, topic_given, class, class_given)
      VALUES (:question, :answer, :wording, :source, :topic, :topic IS NOT NULL, coalesce(:class, :inferred), :class IS NOT NULL)
      RETURNING id`;
    const tags = { topic: draft.topic || null, class: draft.class || null, inferred: classOf(question) };
    return one<{ id: number }>(db, sql, { ...values, ...tags, source: draft.source ?? TYPED_SOURCE })!.id;
  }
  if (!one(db, 'SELECT 1 FROM entries WHERE id = ?', id)) throw new UserError('That entry has been deleted.');
  const rewrite = `UPDATE entries SET question = :question, answer = :answer, wording = :wording,
    source = coalesce(:source, source), class = iif(class_given, class, :inferred)
    WHERE id = :id AND (question != :question OR answer != :answer)`;
  change(db, rewrite, { ...values, id, source: draft.source ?? null, inferred: classOf(question) });
  if (draft.topic !== undefined) {
    const sql =
      'UPDATE entries SET topic = :topic, topic_given = :topic IS NOT NULL WHERE id = :id AND topic IS NOT :topic';
    change(db, sql, { id, topic: draft.topic || null });
  }
  if (draft.class !== undefined) {
    const sql = `UPDATE entries SET class = coalesce(:class, :inferred), class_given = :class IS NOT NULL
      WHERE id = :id AND class IS NOT :class`;
    change(db, sql, { id, class: draft.class || null, inferred: classOf(question) });
  }
  return id;
}

export function saveEntry(course: Course, draft: EntryDraft): number {
  return atomically(course.db, () => {
    const twins = entriesWorded(course, draft.question);
    const isTaken = twins.some(({ topic }) => !draft.topic || topic === draft.topic);
    if (isTaken && !twins.some(({ id }) => id === draft.id)) {
      throw new UserError('The FAQ already has this question. Edit that entry, or word this one differently.');
    }
    return writeEntry(course, draft);
  });
}

interface Removed {
  entry: Row;
  /** Each link that pointed to it, with the rows that had it. */
  links: { table: string; column: string; ids: string }[];
}

const LINKS = [
  { table: 'questions', column: 'entry_id' },
  { table: 'questions', column: 'unhelpful_id' },
  { table: 'replies', column: 'entry_id' },
];
const removals = (): Map<number, Removed> => new Map();

/** It can be brought back for as long as this process has the course open. */
export function removeEntry(course: Course, id: number): void {
  const { db } = course;
  atomically(db, () => {
    const links = LINKS.map(({ table, column }) => {
      const sql = `SELECT json_group_array(id) AS ids FROM ${table} WHERE ${column} = ?`;
      return { table, column, ...one<{ ids: string }>(db, sql, id)! };
    });
    const entry = one<Row>(db, 'DELETE FROM entries WHERE id = ? RETURNING *', id);
    if (entry) course.part(removals).set(id, { entry, links });
  });
}

/** It comes back under its own id, so those who asked have their answer again. */
export function restoreEntry(course: Course, id: number): void {
  const { db } = course;
  const removed = course.part(removals).get(id);
  if (!removed) throw new UserError('That entry can no longer be brought back.');
  atomically(db, () => {
    insert(db, 'entries', { ...removed.entry, checked: 0 }, 'IGNORE');
    for (const { table, column, ids } of removed.links) {
      const sql = `UPDATE ${table} SET ${column} = ? WHERE ${column} IS NULL AND id IN (SELECT value FROM json_each(?))`;
      change(db, sql, id, ids);
    }
  });
  course.part(removals).delete(id);
}
