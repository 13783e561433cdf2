import { idOf } from '../../platform/hash.ts';
import type { Key } from '../../documents/questions/exam.ts';
import { type Database, insert, one } from '../../platform/storage/database.ts';
import { modelName } from '../../platform/models/spec.ts';
import { keySchema } from '../../documents/questions/schema.ts';
import type { ModelSpec } from '../../platform/models/model.ts';
import type { KeptRewrite, DraftedKey, Sample } from './engine/environment.ts';
import { checked, revisionSchema } from './stored.ts';
import { basisOf, changedStem, type Revision, type Task } from './task.ts';

export function saveRevision(db: Database, examId: string, body: Revision | Key): string {
  const id = idOf(body);
  insert(db, 'revisions', { exam_id: examId, id, body: JSON.stringify(body) }, 'IGNORE');
  return id;
}

function bodyOf(db: Database, examId: string, id: string): string {
  return one<{ body: string }>(db, 'SELECT body FROM revisions WHERE exam_id = ? AND id = ?', examId, id)!.body;
}

export const loadRevision = (db: Database, examId: string, id: string): Revision =>
  checked(revisionSchema, bodyOf(db, examId, id));
/** Releases up to 0.1.0 stored a question's own wording only once a run had met it. */
export const findRevision = (db: Database, examId: string, id: string): Revision | null =>
  one(db, 'SELECT 1 FROM revisions WHERE exam_id = ? AND id = ?', examId, id) ? loadRevision(db, examId, id) : null;
export const loadKey = (db: Database, examId: string, id: string): Key => checked(keySchema, bodyOf(db, examId, id));

export type Owner = Record<'exam_id' | 'run_id' | 'question_id', string>;

export function saveMark(db: Database, owner: Owner, sampleId: string, mark: NonNullable<Sample['mark']>): void {
  const { value, reason, chosen = null } = mark;
  insert(
    db,
    'marks',
    { ...owner, sample_id: sampleId, guide_id: mark.guideId, marker: mark.by, value, reason, chosen },
    'IGNORE',
  );
}

/** A draft that the convener has already judged is not offered again. One with no model is the question's former key. */
export function saveKeyDraft(
  db: Database,
  examId: string,
  task: Task,
  model: ModelSpec | null,
  { key, doubt, attempts }: DraftedKey,
): void {
  const row = {
    exam_id: examId,
    question_id: task.id,
    basis: basisOf(task),
    guide_id: saveRevision(db, examId, key),
    model: model ? modelName(model) : '',
    doubt,
    attempts: JSON.stringify(attempts),
  };
  insert(db, 'key_drafts', row, 'IGNORE');
}

/** `runId` is null for the convener's own wording. Returns the wording's id. */
export function saveRewrite(
  db: Database,
  examId: string,
  runId: string | null,
  task: Task,
  rewrite: KeptRewrite,
): string {
  const wordingId = saveRevision(db, examId, rewrite.revision);
  const row = {
    exam_id: examId,
    run_id: runId,
    question_id: task.id,
    basis: saveRevision(db, examId, task.revision),
    wording_id: wordingId,
    guide_id: saveRevision(db, examId, rewrite.key),
    key_state: rewrite.keyState,
    origin: rewrite.origin,
    key_evidence: rewrite.keyEvidence,
    extends_key: rewrite.extendsKey,
    moves: JSON.stringify(rewrite.moves),
    verbs: JSON.stringify(rewrite.verbs),
    sources: JSON.stringify(rewrite.sources),
    passages_id: rewrite.passagesId,
    added_work: JSON.stringify(rewrite.addedWork),
    changes_stem: Number(changedStem(task.revision, rewrite.revision) !== null),
    fairness: JSON.stringify(rewrite.fairness),
  };
  insert(db, 'alternatives', row, 'IGNORE');
  return wordingId;
}
