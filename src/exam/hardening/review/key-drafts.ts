/** Keys that wait for the convener: those that a model drafted, and those whose stem has changed. */
import { formatKey } from '../../../documents/formats/answer-text.ts';
import { type Key, mapQuestions } from '../../../documents/questions/exam.ts';
import { UserError } from '../../../platform/errors.ts';
import { all, atomically, change, insert } from '../../../platform/storage/database.ts';
import { editExam } from '../../library/store.ts';
import { loadKey, saveRevision } from '../revisions.ts';
import { parsed, textsSchema } from '../stored.ts';
import { basisOf, type Placed } from '../task.ts';
import type { KeyDraft } from '../views.ts';
import { markByRules, typedKey } from './decisions.ts';
import { type OpenExam, openExam, placedIn, questionIn } from './open-exam.ts';
import { awaitsKey } from './stems.ts';

type Row = Record<'questionId' | 'basis' | 'guideId' | 'model' | 'attempts', string> &
  Record<'doubt' | 'verdict', string | null>;

function storedDrafts({ db, examId }: OpenExam, onlyId?: string): Map<string, Row[]> {
  const sql = `SELECT question_id AS questionId, basis, guide_id AS guideId, model, doubt, attempts, verdict
    FROM key_drafts WHERE exam_id = :examId ${onlyId ? 'AND question_id = :onlyId' : ''} ORDER BY rowid DESC`;
  return Map.groupBy(all<Row>(db, sql, { examId, onlyId }), ({ questionId }) => questionId);
}

function draftFor(opened: OpenExam, placed: Placed, rows: Row[] = []): KeyDraft | null {
  const { task, question, stemChange } = placed;
  if (task.key.kind !== 'unknown') return null;
  const basis = rows.length > 0 ? basisOf(task) : null;
  const row = rows.find((one) => one.basis === basis && one.verdict !== 'wrong');
  if (!row && !awaitsKey(placed)) return null;
  const key = row ? loadKey(opened.db, opened.examId, row.guideId) : question.key;
  return {
    questionId: task.id,
    label: task.label,
    stems: task.revision.stems,
    question,
    key,
    typed: formatKey({ key }),
    model: row?.model || null,
    doubt: row ? row.doubt : `This was its key before question ${stemChange?.byLabel} changed their stem.`,
    attempts: row ? parsed(textsSchema, row.attempts) : [],
  };
}

export function hasKeyDraft(opened: OpenExam, placed: Placed): boolean {
  const { id } = placed.task;
  return draftFor(opened, placed, storedDrafts(opened, id).get(id)) !== null;
}

/** The doubtful first. */
export function keyDraftsIn(opened: OpenExam): KeyDraft[] {
  const stored = storedDrafts(opened);
  return placedIn(opened)
    .flatMap((placed) => draftFor(opened, placed, stored.get(placed.task.id)) ?? [])
    .toSorted((a, b) => Number(b.doubt !== null) - Number(a.doubt !== null));
}

/** A key for a changed stem is kept apart from the paper, so that undoing the change brings the old key back. */
function setKey({ db, examId }: OpenExam, { task, stemChange }: Placed, key: Key): void {
  if (!stemChange)
    return editExam(db, examId, (exam) => mapQuestions(exam, (one) => (one.id === task.id ? { ...one, key } : one)));
  const basis = basisOf(task);
  insert(db, 'approvals', {
    exam_id: examId,
    question_id: task.id,
    basis,
    wording_id: basis,
    guide_id: saveRevision(db, examId, key),
  });
}

export function judgeKey(
  opened: OpenExam,
  questionId: string,
  verdict: 'right' | 'wrong' | 'undecided',
  answer?: string,
): void {
  const { db, examId } = opened;
  const placed = questionIn(opened, questionId);
  const rows = (storedDrafts(opened, questionId).get(questionId) ?? []).filter(
    ({ basis }) => basis === basisOf(placed.task),
  );
  const record = (row: Row | undefined, value: string | null): unknown =>
    row &&
    change(
      db,
      'UPDATE key_drafts SET verdict = ? WHERE exam_id = ? AND question_id = ? AND basis = ? AND guide_id = ?',
      value,
      examId,
      questionId,
      row.basis,
      row.guideId,
    );

  atomically(db, () => {
    if (verdict === 'undecided') {
      const judged = rows.find((row) => row.verdict === 'right') ?? rows.findLast((row) => row.verdict !== null);
      if (judged?.verdict === 'right' || placed.stemChange) setKey(opened, placed, { kind: 'unknown' });
      record(judged, null);
      return;
    }
    const draft = draftFor(opened, placed, rows);
    if (!draft) throw new UserError('That key is no longer waiting to be judged.');
    if (verdict === 'wrong' && draft.model === null && placed.stemChange)
      throw new UserError('Type the right answer, as this part cannot go out with its new stem and no key.');
    record(
      rows.find((row) => row.verdict !== 'wrong'),
      verdict,
    );
    if (verdict === 'wrong') return;
    setKey(opened, placed, answer === undefined ? draft.key : typedKey(answer, placed.task.revision, draft.key));
  });
  markByRules(openExam(db, examId), questionId);
}
