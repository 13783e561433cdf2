import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Course } from '../../course.ts';
import { UserError } from '../../../platform/errors.ts';
import { idOf } from '../../../platform/hash.ts';
import { mean } from '../../../platform/stats.ts';
import { all, change, insert, one } from '../../../platform/storage/database.ts';
import { parsed } from '../../../platform/storage/json.ts';
import { baseNamed } from './catalogue.ts';
import { jackknife } from './intervals.ts';
import { addJob, listJobs, stopJob, tuningFolder } from './jobs.ts';
import type { Split } from './pairs.ts';
import type { TrainingProgress } from './program.ts';
import { MAX_HELD_OUT, type TuningSettings } from './settings.ts';
import { progressSchema, settingsSchema } from './stored.ts';
import { type JobView, METHOD_NAMES, type Pair, type TuningView } from './views.ts';

interface TuningRow {
  identity: string;
  settings: string;
  file: string | null;
  progress: string;
}

function rowOf({ db }: Course, id: number): TuningRow {
  const row = one<TuningRow>(db, 'SELECT * FROM tunings WHERE id = ?', id);
  if (!row) throw new UserError(`There is no tuned model number ${id}: it may have been deleted.`);
  return row;
}

/** Named by its identity, since a course that is restored from a backup gives out the same numbers again. */
export function checkpointPath(course: Course, id: number): string {
  return join(tuningFolder(course), rowOf(course, id).identity, 'tuned.safetensors');
}

export function settingsOf(course: Course, id: number): TuningSettings {
  return parsed(settingsSchema, rowOf(course, id).settings);
}

export function pairsOf({ db }: Course, id: number, side: keyof Split): Pair[] {
  const sql = 'SELECT question, answer FROM tuning_pairs WHERE tuning_id = ? AND learned = ? ORDER BY id';
  return all(db, sql, id, Number(side === 'training'));
}

/** The same settings and pairs are the same tuning. */
export function findOrAddTuning(course: Course, settings: TuningSettings, sides: Split, file: string | null): number {
  const { db } = course;
  const identity = idOf([settings, sides]);
  const known = one<{ id: number }>(db, 'SELECT id FROM tunings WHERE identity = ?', identity);
  if (known) return known.id;
  const id = addJob(course);
  const progress: TrainingProgress = { step: 0, curve: [] };
  insert(db, 'tunings', { id, identity, file, settings: JSON.stringify(settings), progress: JSON.stringify(progress) });
  const add = (pairs: Pair[], learned: number): void => {
    for (const { question, answer } of pairs) insert(db, 'tuning_pairs', { tuning_id: id, question, answer, learned });
  };
  add(sides.training, 1);
  add(sides.heldOut.slice(0, MAX_HELD_OUT), 0);
  return id;
}

export function saveProgress({ db }: Course, id: number, { step, curve }: TrainingProgress): void {
  change(db, 'UPDATE tunings SET progress = ? WHERE id = ?', JSON.stringify({ step, curve }), id);
}

/** Why the model may not answer students, if it may not. */
export function withdrawalOf({ db }: Course, id: number): string | null {
  const sql = 'SELECT question FROM tuning_pairs WHERE tuning_id = ? AND learned = 1 AND held IS NOT NULL';
  const pair = one<{ question: string }>(db, sql, id);
  return pair ? `It learned “${pair.question.slice(0, 200)}”, which has since been held back from students.` : null;
}

export function titleOf(course: Course, id: number): string {
  const { base, method } = settingsOf(course, id);
  return `${baseNamed(base).title} with ${METHOD_NAMES[method]} (no. ${id})`;
}

export function tuningView(course: Course, job: JobView): TuningView {
  const row = rowOf(course, job.id);
  const { base, method, steps } = parsed(settingsSchema, row.settings);
  const { step, curve } = parsed(progressSchema, row.progress);
  const counts = one<Pick<TuningView, 'trainingPairs' | 'heldOutPairs'>>(
    course.db,
    'SELECT sum(learned) AS trainingPairs, sum(NOT learned) AS heldOutPairs FROM tuning_pairs WHERE tuning_id = ?',
    job.id,
  )!;
  const changes = step === steps && curve.at(-1)!.heldOut.map((loss, pair) => loss - curve[0]!.heldOut[pair]!);
  return {
    ...job,
    ...counts,
    title: titleOf(course, job.id),
    base,
    method,
    file: row.file,
    step,
    steps,
    curve: curve.map((point) => ({ ...point, heldOut: mean(point.heldOut) })),
    lossChange: changes ? jackknife(changes, mean, [-Infinity, Infinity]) : null,
    withdrawn: withdrawalOf(course, job.id),
  };
}

export function listTunings(course: Course): TuningView[] {
  return listJobs(course, 'tunings').map((job) => tuningView(course, job));
}

/** A tuning with its model, or a comparison with its ratings. */
export async function removeJob(course: Course, id: number): Promise<void> {
  await stopJob(course, id);
  const isTuning = one(course.db, 'SELECT 1 FROM tunings WHERE id = ?', id);
  if (isTuning) await rm(dirname(checkpointPath(course, id)), { recursive: true, force: true });
  change(course.db, 'DELETE FROM tuning_jobs WHERE id = ?', id);
}
