/** Gives entries and live questions the topic and class by which the next question is predicted. */
import { setImmediate } from 'node:timers/promises';
import type { Course } from '../course.ts';
import { all, atomically, change, one } from '../../platform/storage/database.ts';
import { classOf, CLASSES } from './classes.ts';
import { holdingWords, pageOf } from './paging.ts';
import { candidatesFor, queryOf } from './rank.ts';
import { indexedTexts } from './indexed-texts.ts';
import { termsOf } from './terms.ts';
import type { TextIndex } from './text-index.ts';
import type { Found, Page, Paging, TaggedQuestion, Tags } from './views.ts';

export { classOf, CLASSES };

/** The least blend at which an entry is taken to be on the same topic. */
const RELATED = 0.35;
const VOTERS = 5;
const TAGGED_AT_ONCE = 50;

/** By a vote of the nearest entries or, with none near, the longest course term in the text. */
function topicOf(index: TextIndex, text: string, nearest: { topic: string | null; score: number }[]): string | null {
  const votes = new Map<string, number>();
  for (const { topic, score } of nearest.filter((its) => its.topic && its.score > RELATED).slice(0, VOTERS)) {
    votes.set(topic!, (votes.get(topic!) ?? 0) + (score - RELATED) ** 2);
  }
  const terms = termsOf(text, index.glossary).flatMap((term) => index.glossary.terms.get(term) ?? []);
  return [...votes].toSorted((a, b) => b[1] - a[1])[0]?.[0] ?? terms.toSorted((a, b) => b.length - a.length)[0] ?? null;
}

export function tagsOf(course: Course, text: string, { answered, matches }: Found): Tags {
  const [best] = matches;
  const nearest =
    best && best.score > RELATED
      ? one<Tags>(course.db, 'SELECT class FROM entries WHERE id = ?', best.entryId)
      : undefined;
  // A course's own classes cannot be told from a question's form.
  const isInherited = nearest?.class && (answered || !CLASSES.includes(nearest.class));
  return {
    topic: (answered ? best?.topic : null) ?? topicOf(indexedTexts(course, 'entries').index, text, matches),
    class: isInherited ? nearest.class : classOf(text),
  };
}

/** Gives a topic to each visible entry that has none, or to the one that is named. */
export async function inferTopics(course: Course, onlyId?: number): Promise<void> {
  const { db } = course;
  const sql = 'SELECT id FROM entries WHERE topic IS NULL AND held IS NULL AND id = coalesce(?, id)';
  const untagged = all<{ id: number }>(db, sql, onlyId ?? null);
  const hasVoters = one(db, 'SELECT 1 FROM entries WHERE topic IS NOT NULL AND topic_given') !== undefined;
  if (!hasVoters && !one(db, 'SELECT 1 FROM glossary')) return;
  for (let from = 0; from < untagged.length; from += TAGGED_AT_ONCE) {
    const { index } = indexedTexts(course, 'entries');
    const tagged = untagged.slice(from, from + TAGGED_AT_ONCE).flatMap(({ id }) => {
      const item = index.get(id);
      if (!item) return [];
      const near = hasVoters ? candidatesFor(index, queryOf(index, item.text, item.vector)) : [];
      const voters = near.map(({ item: { topic }, blend }) => ({ topic, score: blend }));
      return { id, topic: topicOf(index, item.text, voters) };
    });
    atomically(db, () => {
      const update = 'UPDATE entries SET topic = :topic, topic_given = 0 WHERE id = :id AND topic IS NULL';
      for (const row of tagged) if (row.topic) change(db, update, row);
    });
    await setImmediate();
  }
}

/** What students have asked, newest first, for the convener. */
export function listTagged({ db }: Course, { search, ...paging }: Paging & { search?: string }): Page<TaggedQuestion> {
  const words = holdingWords(['text', 'topic', 'class'], search);
  const sql = `SELECT id, text, private AS isPrivate, state, asked_at AS askedAt, topic, class FROM questions WHERE ${words.sql}`;
  const { items, total } = pageOf<TaggedQuestion>(db, sql, 'id DESC', words.values, paging);
  return { total, items: items.map((row) => ({ ...row, isPrivate: Boolean(row.isPrivate) })) };
}

export function retag({ db }: Course, questionId: number, tags: Tags): void {
  change(
    db,
    'UPDATE questions SET topic = ?, class = ? WHERE id = ?',
    tags.topic || null,
    tags.class || null,
    questionId,
  );
}
