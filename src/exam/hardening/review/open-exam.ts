import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../../platform/errors.ts';
import { currentExam, examVersion } from '../../library/store.ts';
import { asStudentsSee } from '../../library/suspects.ts';
import type { Exam } from '../../../documents/questions/exam.ts';
import { all, type Database, restoreMark } from '../../../platform/storage/database.ts';
import { loadRun, type Run } from '../stored-runs/store.ts';
import { type Sending, withContexts } from '../context.ts';
import { NOTHING_SERVED, type Served } from '../exposure/handouts.ts';
import { parsed, textsSchema } from '../stored.ts';
import type { Material } from '../material/material.ts';
import { loadMaterial } from '../material/store.ts';
import { type Placed, placeQuestions } from '../task.ts';
import { loadModels, type Models } from './models.ts';
import { stemsCacheKey, withAcceptedStems } from './stems.ts';

/** An exam as it now stands, for the length of one request. */
export interface OpenExam {
  db: Database;
  examId: string;
  exam: Exam;
  /** The same objects from one request to the next, until something that they depend on changes. */
  questions: ReadonlyMap<string, Placed>;
  runOf: (id: string) => Run;
  material: () => Material;
  models: () => Models;
  served: Served;
}

const lastOpened = new WeakMap<
  Database,
  { history: string; version: number } & Pick<OpenExam, 'exam' | 'questions' | 'material'>
>();

function sendingsOf(db: Database, examId: string): Map<string, Sending> {
  const sql = 'SELECT question_id AS id, cited, task_words AS taskWords FROM sendings WHERE exam_id = ?';
  const rows = all<{ id: string; cited: string | null; taskWords: string | null }>(db, sql, examId);
  return new Map(
    rows.map(({ id, cited, taskWords }) => [id, { citedIds: cited ? parsed(textsSchema, cited) : null, taskWords }]),
  );
}

function placedAsSeen(db: Database, examId: string, exam: Exam): Placed[] {
  const [placed, seen] = [placeQuestions(exam), asStudentsSee(db, examId, exam)];
  if (seen === exam) return placed;
  const tasks = new Map(placeQuestions(seen).map(({ task }) => [task.id, task]));
  return placed.map((one) => ({ ...one, task: tasks.get(one.task.id) ?? one.task }));
}

export function openExam(db: Database, examId: string, served = NOTHING_SERVED): OpenExam {
  const [history, version] = [`${examId} ${restoreMark(db)} ${stemsCacheKey(db, examId)}`, examVersion(db, examId)];
  let cached = lastOpened.get(db);
  if (cached?.history !== history || cached.version !== version) {
    const exam = currentExam(db, examId);
    // If the one change since was an edit, the questions that it left alone keep what has been worked out for them.
    const isOneEdit =
      cached?.history === history && cached.version === version - 1 && !isDeepStrictEqual(cached.exam, exam);
    const former = isOneEdit ? cached?.questions : undefined;
    const reused = (placed: Placed, old = former?.get(placed.task.id)): Placed =>
      old && isDeepStrictEqual(old, placed) ? old : placed;
    let material: Material | undefined;
    cached = {
      history,
      version,
      exam,
      questions: new Map(
        withAcceptedStems(db, examId, withContexts(exam, placedAsSeen(db, examId, exam), sendingsOf(db, examId))).map(
          (placed) => [placed.task.id, reused(placed)],
        ),
      ),
      material: () => (material ??= loadMaterial(db, examId)),
    };
    lastOpened.set(db, cached);
  }
  const runs = new Map<string, Run>();
  const runOf = (id: string): Run => runs.get(id) ?? runs.set(id, loadRun(db, id)).get(id)!;
  const { exam, questions, material } = cached;
  let loaded: Models | undefined;
  return { db, examId, exam, questions, material, runOf, served, models: () => (loaded ??= loadModels(db, examId)) };
}

export function placedIn({ questions }: OpenExam): Placed[] {
  return [...questions.values()];
}

export function questionIn({ questions }: OpenExam, id: string): Placed {
  const placed = questions.get(id);
  if (!placed) throw new UserError(`This exam has no question “${id}”.`);
  return placed;
}
