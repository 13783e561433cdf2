/** Puts each waiting question with those that ask the same thing, once, when a teacher first looks. */
import type { Course } from '../course.ts';
import type { EncoderName } from '../../platform/models/encoder/catalogue.ts';
import { similarity } from '../../platform/models/encoder/encoder.ts';
import { all, atomically, change, one } from '../../platform/storage/database.ts';
import { log } from '../../platform/storage/log.ts';
import { detailsOf, fitOf } from './details.ts';
import { verdictOf } from './judge.ts';
import { isSwap } from './likeness.ts';
import { vectorOf } from './reading.ts';
import { indexedTexts } from './indexed-texts.ts';
import { asQuestion } from './evidence.ts';
import { termsOf, wordingOf } from './terms.ts';
import { loadVector, saveVector } from './vectors.ts';

const ALIKE = { english: 0.8, multilingual: 0.85 };
const FOLLOWS = 0.5;
const GROUPS_TRIED = 3;
/** A list waits for so many. Past that it is shown as it stands, and again when they have been grouped. */
const MOST_AWAITED = 20;
const GROUPED_AT_ONCE = 100;
const WAITING = `FROM questions WHERE state = 'waiting' AND NOT private`;

interface Member {
  id: number;
  text: string;
  wording: string;
  groupId: number;
  vector: Float32Array | null;
}

async function asksTheSame(course: Course, encoder: EncoderName, a: string, b: string): Promise<boolean> {
  const [first, second] = [detailsOf(a), detailsOf(b)];
  const fits = [fitOf(first, second), fitOf(second, first)];
  if (fits.includes('other') || fits.includes('doubtful')) return false;
  const verdict = encoder === 'english' ? await verdictOf(course, [asQuestion(a), asQuestion(b)]) : null;
  const { glossary } = indexedTexts(course, 'entries').index;
  return verdict ? verdict.follows >= FOLLOWS : !isSwap(termsOf(a, glossary), termsOf(b, glossary));
}

async function groupOf(course: Course, encoder: EncoderName, member: Member, firsts: Member[]): Promise<number> {
  const twin = firsts.find(({ wording }) => wording === member.wording);
  if (twin) return twin.groupId;
  const near = firsts
    .map((first) => ({ first, meaning: first.vector && member.vector ? similarity(first.vector, member.vector) : 0 }))
    .filter(({ meaning }) => meaning >= ALIKE[encoder])
    .toSorted((a, b) => b.meaning - a.meaning);
  for (const { first } of near.slice(0, GROUPS_TRIED)) {
    if (await asksTheSame(course, encoder, first.text, member.text)) return first.groupId;
  }
  return member.id;
}

async function groupSome(course: Course): Promise<void> {
  const { db } = course;
  const { encoder, index, unread } = indexedTexts(course, 'entries');
  // A teacher is not kept waiting for a model that the FAQ could not fetch.
  const hasModel = index.size === 0 || unread.size < index.size;
  const sql = `SELECT min(id) AS id, text, group_id AS groupId ${WAITING} AND group_id IS NOT NULL GROUP BY group_id`;
  const firsts = all<Member>(db, sql).map((row) => ({
    ...row,
    wording: wordingOf(row.text),
    vector: loadVector(db, 'questions', row.id, encoder),
  }));
  const members: Member[] = [];
  const rows = all<Member>(db, `SELECT id, text ${WAITING} AND group_id IS NULL ORDER BY id LIMIT ${GROUPED_AT_ONCE}`);
  for (const { id, text } of rows) {
    const vector = hasModel ? await vectorOf(course, encoder, text) : null;
    const member = { id, text, wording: wordingOf(text), groupId: id, vector };
    member.groupId = await groupOf(course, encoder, member, firsts);
    members.push(member);
    if (member.groupId === id) firsts.push(member);
  }
  atomically(db, () => {
    for (const { id, groupId, vector } of members) {
      const changed = change(db, 'UPDATE questions SET group_id = ? WHERE id = ? AND group_id IS NULL', groupId, id);
      if (changed > 0 && vector) saveVector(db, 'questions', id, encoder, vector);
    }
  });
}

const ungrouped = ({ db }: Course): number =>
  one<{ count: number }>(db, `SELECT count(*) AS count ${WAITING} AND group_id IS NULL`)!.count;

const grouping = (): { work?: Promise<void> } => ({});

async function groupAll(course: Course): Promise<void> {
  while (ungrouped(course) > 0) await groupSome(course);
}

export async function groupWaiting(course: Course): Promise<void> {
  const [state, count] = [course.part(grouping), ungrouped(course)];
  if (count === 0) return;
  state.work ??= groupAll(course)
    .then(course.announce, (error: unknown) => {
      if (course.db.open) log('questions were not grouped', error);
    })
    .finally(() => delete state.work);
  if (count <= MOST_AWAITED) await state.work;
}
