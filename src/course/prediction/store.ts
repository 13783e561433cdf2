import { z } from 'zod';
import { all, atomically, change, type Database, insert, one } from '../../platform/storage/database.ts';
import { parsed } from '../../platform/storage/json.ts';
import type { Followers } from './blend/followers.ts';
import type { Step } from './history.ts';
import { nameKey } from './names.ts';
import type { Model, Tag } from './train.ts';
import type { PastHistory, Weight } from './views.ts';

/** All that the model learns from. It shapes what every student is shown, so it holds no private question. */
export interface Inputs {
  revision: number;
  /** An imported History, left as JSON for the training process to parse. */
  past: string | undefined;
  steps: Step[];
  tags: Tag[];
  weights: Weight[];
}

/** A FROM clause. Teachers, and the convener trying things out, are not the class; a dismissed question was no real one. */
export const STUDENTS_QUESTIONS = `questions JOIN people ON people.id = questions.person_id AND people.role = 'student'
  AND questions.state <> 'dismissed'`;

export interface Revisions {
  inputs: number;
  /** Null when there is no model. */
  model: number | null;
}

export function revisions(db: Database): Revisions {
  return one(db, 'SELECT revision AS inputs, (SELECT revision FROM prediction_model) AS model FROM prediction_inputs')!;
}

export function hasTopics(db: Database): boolean {
  const sql = `SELECT 1 WHERE EXISTS (SELECT 1 FROM past_history)
    OR EXISTS (SELECT 1 FROM entries WHERE topic <> '' AND held IS NULL)
    OR EXISTS (SELECT 1 FROM ${STUDENTS_QUESTIONS} WHERE topic <> '' AND NOT private)`;
  return one(db, sql) !== undefined;
}

export function loadInputs(db: Database): Inputs {
  return db.transaction(() => ({
    revision: revisions(db).inputs,
    past: one<{ body: string }>(db, 'SELECT body FROM past_history')?.body,
    steps: all<Step>(
      db,
      `SELECT CAST(people.rowid AS TEXT) AS student, topic, class FROM ${STUDENTS_QUESTIONS}
       WHERE topic <> '' AND NOT private ORDER BY questions.id`,
    ),
    tags: all<Tag>(
      db,
      `SELECT topic, class, count(*) AS entries FROM entries WHERE topic <> '' AND held IS NULL
       GROUP BY topic, class ORDER BY min(id)`,
    ),
    weights: loadWeights(db),
  }))();
}

const [number, names] = [z.number(), z.array(z.string())];
const matrix = number.array().array();

/** A model without its followers, which are stored as bytes. */
const storedModel = z.object({
  hmm: z.object({ initial: number.array(), transitions: matrix, emissions: matrix }),
  moves: matrix,
  gate: number.array(),
  reserved: number,
  check: z.object({ students: number, questions: number, first: number, inFive: number }).nullable(),
  topics: names,
  classes: names,
  students: number,
  questions: number,
});

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** Does nothing if a newer model is there, or if something that this one learned from has been withdrawn since. */
export function saveModel(db: Database, revision: number, { followers, gate, ...rest }: Model): void {
  const body = JSON.stringify({ ...rest, gate: [...gate] });
  const arrays = Object.fromEntries(Object.entries({ ...followers }).map(([name, array]) => [name, bytesOf(array)]));
  atomically(db, () => {
    const isUsable = one(db, 'SELECT 1 FROM prediction_inputs WHERE oldest_usable <= ?', revision);
    if (isUsable && (revisions(db).model ?? -1) < revision) {
      insert(db, 'prediction_model', { id: 1, revision, body, ...arrays }, 'REPLACE');
    }
  });
}

export function loadModel(db: Database): Model | null {
  const row = one<Record<keyof Followers, Uint8Array> & { body: string }>(db, 'SELECT * FROM prediction_model');
  if (!row) return null;
  const body = parsed(storedModel, row.body);
  const aligned = (bytes: Uint8Array): ArrayBuffer => new Uint8Array(bytes).buffer;
  const followers = {
    contexts: new Float64Array(aligned(row.contexts)),
    starts: new Uint32Array(aligned(row.starts)),
    topics: new Uint16Array(aligned(row.topics)),
    counts: new Float32Array(aligned(row.counts)),
  };
  return { ...body, gate: new Float64Array(body.gate), followers };
}

export function loadPast(db: Database): PastHistory | null {
  return one<PastHistory>(db, 'SELECT name, students, topics, questions FROM past_history') ?? null;
}

export function savePast(db: Database, past: PastHistory, body: string): void {
  insert(db, 'past_history', { id: 1, ...past, body }, 'REPLACE');
}

export function removePast(db: Database): void {
  change(db, 'DELETE FROM past_history');
}

export function loadWeights(db: Database): Weight[] {
  return all(db, 'SELECT class, topic, share FROM emission_weights');
}

/** Replaces those of one class. */
export function saveWeights(db: Database, name: string, shares: Omit<Weight, 'class'>[]): void {
  atomically(db, () => {
    change(db, 'DELETE FROM emission_weights WHERE class = ?', nameKey(name));
    for (const { topic, share } of shares)
      insert(db, 'emission_weights', { class: nameKey(name), topic, share }, 'REPLACE');
  });
}
