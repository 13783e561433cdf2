import { setTimeout as sleep } from 'node:timers/promises';
import type { z } from 'zod';
import { startComparison } from '../../course/chatbot/tuning/compare.ts';
import { prepareEnvironment } from '../../course/chatbot/tuning/environment.ts';
import { getJob, listJobs, type Started, stopJob } from '../../course/chatbot/tuning/jobs.ts';
import { isComparison, resumeJob } from '../../course/chatbot/tuning/overview.ts';
import { readPairs } from '../../course/chatbot/tuning/pairs.ts';
import { reveal, revealedQuestions } from '../../course/chatbot/tuning/rating.ts';
import { comparisonView } from '../../course/chatbot/tuning/scores.ts';
import { comparisonRequest, tuningRequest } from '../../course/chatbot/tuning/settings.ts';
import { listTunings, removeJob, tuningView } from '../../course/chatbot/tuning/store.ts';
import { startTuning } from '../../course/chatbot/tuning/tune.ts';
import { type Activity, STAGE_NAMES } from '../../course/chatbot/tuning/views.ts';
import type { Course } from '../../course/course.ts';
import { UserError } from '../../platform/errors.ts';
import { readSourceFile } from '../../documents/formats/source-file.ts';
import { withoutExamMatches } from '../../holdback/pair-file.ts';
import { withExams } from '../../holdback/exams-file.ts';
import { screenCourse } from '../../holdback/screen.ts';
import { defaultDataDir } from '../../platform/storage/data-folder.ts';
import type { GlobalOptions } from '../options.ts';
import { type BarState, progressBar } from '../progress.ts';
import { duration, noteProblems, print, printJson } from '../terminal.ts';
import { type CourseOptions, withCourse } from './open.ts';
import { answersText, comparisonText, jobsText, tuningText } from './tuning-text.ts';

const REDRAW_MS = 250;
const NOTHING_YET = { advice: 'load an FAQ with “faq import”, or give “tune train” a file' };

type Options = CourseOptions & { reveal?: boolean };

function checked<Value>(schema: z.ZodType<Value>, options: unknown): Value {
  const { data, error } = schema.safeParse(options);
  if (error) throw new UserError(error.issues[0]!.message);
  return data;
}

function output(options: GlobalOptions, value: object, text: string): void {
  if (options.json) printJson(value);
  else print(text);
}

function progressOf({ stage, done, secondsLeft }: Activity): BarState {
  return { stage, done, text: STAGE_NAMES[stage] + (secondsLeft ? `, ${duration(secondsLeft)} left` : '') };
}

function show(course: Course, id: number, options: Options): void {
  if (!isComparison(course, id)) {
    const tuning = tuningView(course, getJob(course, id));
    return output(options, tuning, tuningText(tuning));
  }
  if (options.reveal) reveal(course, id);
  const comparison = comparisonView(course, id);
  const answers = revealedQuestions(course, id);
  output(options, { ...comparison, answers }, `${answersText(answers)}\n${comparisonText(comparison)}`.trim());
}

async function follow(course: Course, { id, ended }: Started, options: Options): Promise<void> {
  const bar = progressBar();
  while (await Promise.race([ended, sleep(REDRAW_MS, true)])) {
    const { activity } = getJob(course, id);
    if (activity) bar.show(progressOf(activity));
  }
  bar.clear();
  const { state, reason } = getJob(course, id);
  if (state !== 'done') throw new UserError(reason ?? `It was stopped: “tune resume ${id}” goes on with it.`);
  show(course, id, options);
}

export async function train(path: string | undefined, options: Options): Promise<void> {
  const request = checked(tuningRequest, options);
  const file = path === undefined ? undefined : readPairs(await readSourceFile(path));
  await withCourse(options, file ? 'create' : NOTHING_YET, async (course) => {
    const safe = await withExams(options.data ?? defaultDataDir(), async (examDb) => {
      await screenCourse(course, examDb);
      return file && withoutExamMatches(course.encoders, examDb, file);
    });
    noteProblems(safe?.problems ?? []);
    await follow(course, startTuning(course, request, safe), options);
  });
}

export function compare(numbers: number[], options: Options): Promise<void> {
  const request = checked(comparisonRequest, { ...options, tunings: numbers.length > 0 ? numbers : undefined });
  return withCourse(options, NOTHING_YET, (course) => follow(course, startComparison(course, request), options));
}

export function list(options: Options): Promise<void> {
  return withCourse(options, NOTHING_YET, (course) => {
    const [tunings, comparisons] = [listTunings(course), listJobs(course, 'comparisons')];
    output(options, { tunings, comparisons }, jobsText(tunings, comparisons));
  });
}

export function onJob(action: 'show' | 'stop' | 'resume' | 'delete', id: number, options: Options): Promise<void> {
  return withCourse(options, NOTHING_YET, async (course) => {
    if (action === 'resume') return follow(course, resumeJob(course, id), options);
    if (action === 'delete') {
      await removeJob(course, id);
      return output(options, { deleted: id }, `Number ${id} has been deleted.`);
    }
    if (action === 'stop') await stopJob(course, id);
    show(course, id, options);
  });
}

export async function install(options: GlobalOptions): Promise<void> {
  const bar = progressBar();
  const { signal } = new AbortController();
  await prepareEnvironment({ signal, onProgress: (activity) => bar.show(progressOf(activity)) }).finally(bar.clear);
  output(options, { installed: true }, 'The tuning tools are installed.');
}
