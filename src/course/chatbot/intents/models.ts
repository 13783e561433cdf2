/** Trained classifiers, as the database holds them for every process. */
import { randomUUID } from 'node:crypto';
import type { Course } from '../../course.ts';
import { idOf } from '../../../platform/hash.ts';
import { all, change, type Database, insert, one } from '../../../platform/storage/database.ts';
import { BODIES, type Bodies, fromJson, type Kind, REPORTS, type Reports, toJson } from './stored.ts';
import type { Intent } from './views.ts';

/** Raised with any change to the types in stored.ts or to what they mean. A model of another format counts as untrained. */
const FORMAT = 1;

/** A hash of all that training reads. Replies are no part of it. */
export function revisionOf(intents: readonly Intent[], noneOfThese: readonly string[]): string {
  return idOf([intents.map(({ id, name, examples }) => [id, name, examples]), noneOfThese]);
}

export function saveModel<Its extends Kind>(
  db: Database,
  kind: Its,
  revision: string,
  report: Reports[Its],
  body: Bodies[Its],
): void {
  const row = {
    kind,
    format: FORMAT,
    revision,
    stamp: randomUUID(),
    report: toJson(report),
    body: toJson(body),
  };
  insert(db, 'intent_models', row, 'REPLACE');
}

export function dropModels(db: Database): void {
  change(db, 'DELETE FROM intent_models');
}

/** Undefined unless the model learnt from that very revision. */
export function reportOn<Its extends Kind>(db: Database, kind: Its, revision: string): Reports[Its] | undefined {
  const sql = 'SELECT report FROM intent_models WHERE kind = ? AND format = ? AND revision = ?';
  const row = one<{ report: string }>(db, sql, kind, FORMAT, revision);
  return row && fromJson(REPORTS[kind], row.report);
}

/** The paper's model serves only beside a quick one of the same examples, since the two share their labels. */
const SERVING = `FROM intent_models WHERE format = ${FORMAT} AND revision = (SELECT revision FROM intent_models WHERE kind = 'quick')`;

const memory = (): { stamps: string; bodies: Partial<Bodies> } => ({ stamps: '', bodies: {} });

/** Read again only after a training, by this process or another. */
export function servingModels(course: Course): Partial<Bodies> {
  const known = course.part(memory);
  const stamps = JSON.stringify(all(course.db, `SELECT stamp ${SERVING}`));
  if (stamps !== known.stamps) {
    const rows = all<{ kind: Kind; body: string }>(course.db, `SELECT kind, body ${SERVING}`);
    known.bodies = Object.fromEntries(rows.map(({ kind, body }) => [kind, fromJson<Bodies[Kind]>(BODIES[kind], body)]));
    known.stamps = stamps;
  }
  return known.bodies;
}
