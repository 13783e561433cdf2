import type { Key } from '../../../documents/questions/exam.ts';
import { STYLES } from '../prompts.ts';
import type { Settings } from '../settings.ts';
import type { Task } from '../task.ts';
import { MIN_SAMPLES } from '../verdict.ts';
import type { Quota } from './quota.ts';

const DEFAULT_BUDGET = 200;
/** The most samples of each wording in a test. In simulation, about fifteen is the best use of 200 calls. */
export const MAX_SAMPLES = 15;
export const AUDIT_SAMPLES = 3 * STYLES.length;
export const READING_SAMPLES = STYLES.length;
/** Earlier parts before these are shown, but not answered first. */
export const ANSWERED_PARTS = 4;
export const FINALISTS = 3;
export const MIN_SPARE = 4;
/** One rewrite, its answer, and the confidence or mark. */
const EVALUATION_CALLS = 3;
/** Two solutions, and the comparison of one with the other. */
export const DRAFTING_CALLS = 3;

/** What a question's verdict costs, in calls, whatever the search does. */
export interface Costs {
  /** An answer, its confidence, and its mark where a model marks. */
  sample: number;
  /** Answers to earlier parts. */
  context: number;
  /** One wording's answers with the course readings. */
  readings: number;
}

/** Rules mark most answers to the other kinds of key. The reserve's margin pays for the few that need a model. */
export function isMarkedByModel({ kind }: Key): boolean {
  return kind === 'open' || kind === 'short';
}

export function costsOf(task: Task, modelMarks: boolean, hasReadings: boolean): Costs {
  const sample = modelMarks ? 3 : 2;
  return {
    sample,
    context: Math.min(ANSWERED_PARTS, task.revision.earlier.length),
    readings: hasReadings ? READING_SAMPLES * (sample - 1) : 0,
  };
}

/** Checking the finalists, and drafting the winner's key. */
const FINISHING = FINALISTS + 1;

export function verdictCalls(costs: Costs, samples: number): number {
  return 2 * (samples * costs.sample + costs.readings) + FINISHING;
}

/**
 * The most samples of each wording that a test may draw, fixed before it starts. They take at most `share` of the calls
 * that are left after its fixed costs.
 */
export function samplesPerSide(calls: number, costs: Costs, share: number): number {
  const affordable = Math.floor((share * (calls - verdictCalls(costs, 0) - MIN_SPARE)) / (2 * costs.sample));
  return Math.max(MIN_SAMPLES, Math.min(MAX_SAMPLES, affordable));
}

/**
 * The calls that the search must leave for the verdict. They grow with the share of replies that have been unusable so
 * far.
 */
export function reserve(quota: Quota, costs: Costs, samples: number): number {
  const needed = verdictCalls(costs, samples);
  // The share seen so far may be low by luck, and a verdict is lost if the reserve runs out.
  const waste = (quota.wasted + 1.5 * Math.sqrt(quota.wasted)) / Math.max(10, quota.spent - quota.wasted);
  return needed + Math.max(MIN_SPARE, Math.ceil(needed * (0.06 + 1.6 * waste)));
}

export function budgetOf({ budget, method, genetic }: Settings): number {
  const wholeSearch = genetic.runs * genetic.population * (genetic.generations + 1) * EVALUATION_CALLS;
  return budget ?? DEFAULT_BUDGET + (method === 'paper' ? wholeSearch : 0);
}
