/** Runs tunings and comparisons: one at a time in a course, whichever process asks. */
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Course } from '../../course.ts';
import { messageOf, UserError } from '../../../platform/errors.ts';
import type { Watch } from '../../../platform/processes/service.ts';
import { all, atomically, change, one } from '../../../platform/storage/database.ts';
import { parsed } from '../../../platform/storage/json.ts';
import { isLocked, tryLock } from './lock.ts';
import { activitySchema } from './stored.ts';
import { type Activity, type JobView, STAGE_NAMES } from './views.ts';

const TICK_MS = 500;
const STOP_PATIENCE_MS = 10_000;

interface JobRow {
  id: number;
  created_at: number;
  state: JobView['state'] | 'stopping';
  reason: string | null;
  activity: string | null;
}

export interface Started {
  id: number;
  /** Never rejects: a failure is the job's `reason`. */
  ended: Promise<void>;
}

export type Work = (course: Course, id: number, watch: Watch<Activity>) => Promise<void>;

export const tuningFolder = (course: Course): string => join(course.folder, 'tuning');
const lockPath = (course: Course): string => join(tuningFolder(course), 'lock');

function ownJob(): { closing: AbortController; ended: Promise<void>; close(): Promise<void> } {
  return {
    closing: new AbortController(),
    ended: Promise.resolve(),
    close() {
      this.closing.abort();
      return this.ended;
    },
  };
}

function viewOf(course: Course, { id, created_at: createdAt, state, reason, activity }: JobRow): JobView {
  const view = { id, createdAt, reason, activity: null };
  if (state === 'done' || state === 'stopped') return { ...view, state };
  if (!isLocked(lockPath(course))) return { ...view, state: 'stopped' };
  const doing = parsed(activitySchema.nullable(), activity ?? 'null');
  return { ...view, state: 'running', activity: doing && { ...doing, name: STAGE_NAMES[doing.stage] } };
}

/** Newest first. */
export function listJobs(course: Course, kind: 'tunings' | 'comparisons'): JobView[] {
  const rows = all<JobRow>(course.db, `SELECT tuning_jobs.* FROM tuning_jobs JOIN ${kind} USING (id) ORDER BY id DESC`);
  return rows.map((row) => viewOf(course, row));
}

export function getJob(course: Course, id: number): JobView {
  const row = one<JobRow>(course.db, 'SELECT * FROM tuning_jobs WHERE id = ?', id);
  if (!row) throw new UserError(`There is no tuning or comparison number ${id}.`);
  return viewOf(course, row);
}

export function addJob({ db }: Course): number {
  const sql = `INSERT INTO tuning_jobs (created_at, state) VALUES (?, 'stopped') RETURNING id`;
  return one<{ id: number }>(db, sql, Date.now())!.id;
}

async function supervise(course: Course, id: number, work: Work): Promise<void> {
  const { db } = course;
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, course.part(ownJob).closing.signal]);
  let unsaved: Activity | undefined;
  let failure: string | null = null;
  const ticking = setInterval(() => {
    try {
      if (one<JobRow>(db, 'SELECT state FROM tuning_jobs WHERE id = ?', id)?.state !== 'running') stop.abort();
      if (unsaved) change(db, 'UPDATE tuning_jobs SET activity = ? WHERE id = ?', JSON.stringify(unsaved), id);
      unsaved = undefined;
    } catch (error) {
      failure = messageOf(error);
      stop.abort();
    }
  }, TICK_MS);
  let state = 'done';
  try {
    await work(course, id, { signal, onProgress: (activity) => (unsaved = activity) });
  } catch (error) {
    state = 'stopped';
    if (!signal.aborted) failure = messageOf(error);
  }
  clearInterval(ticking);
  change(db, 'UPDATE tuning_jobs SET state = ?, reason = ?, activity = NULL WHERE id = ?', state, failure, id);
}

/** `choose` gives the job, new or old, once it is sure that nothing else is running. One that is done is left so. */
export function startJob(course: Course, choose: () => number, work: Work): Started {
  const release = tryLock(lockPath(course));
  if (!release) {
    throw new UserError('This course already has a tuning or comparison going on: wait for it, or stop it first.');
  }
  let ended: Promise<void> | undefined;
  try {
    const id = atomically(course.db, () => {
      // Left so by a process that was killed.
      change(course.db, `UPDATE tuning_jobs SET state = 'stopped' WHERE state IN ('running', 'stopping')`);
      const chosen = choose();
      const sql = `UPDATE tuning_jobs SET state = 'running', reason = NULL, activity = NULL WHERE id = ? AND state != 'done'`;
      change(course.db, sql, chosen);
      return chosen;
    });
    if (getJob(course, id).state === 'done') return { id, ended: Promise.resolve() };
    // If even its end cannot be stored, releasing the lock still shows it as stopped.
    ended = supervise(course, id, work).then(release, release);
    course.part(ownJob).ended = ended;
    return { id, ended };
  } finally {
    if (!ended) release();
  }
}

/** Asks its owner, in whichever process, and waits for that. */
export async function stopJob(course: Course, id: number): Promise<void> {
  change(course.db, `UPDATE tuning_jobs SET state = 'stopping' WHERE id = ? AND state = 'running'`, id);
  const until = Date.now() + STOP_PATIENCE_MS;
  while (getJob(course, id).state === 'running') {
    if (Date.now() > until) throw new UserError('It has been asked to stop, but has not yet done so.');
    await sleep(100);
  }
}

/** Adds the time left, judged by the pace since the first report. */
export function timed(watch: Watch<Activity>, stage: Activity['stage']): (done: number) => void {
  let first: { done: number; ms: number } | undefined;
  return (done) => {
    first ??= { done, ms: performance.now() };
    const secondsLeft = (((performance.now() - first.ms) / 1000) * (1 - done)) / (done - first.done);
    watch.onProgress({ stage, done, ...(done > first.done && { secondsLeft }) });
  };
}
