import type { Outputs } from '../../src/api/contract.ts';
import { awaitsReview } from '../../src/exam/hardening/states.ts';
import type { Figures, QuestionRow } from '../../src/exam/hardening/views.ts';

export type ExamData = Outputs['getExam'];

export function countToReview(rows: QuestionRow[] = []): number {
  return rows.filter(awaitsReview).length;
}

/** Whether the question was searched, and no gain was found. */
export function foundNothing({ state }: QuestionRow): boolean {
  return state === 'unchanged';
}

export function isUnderWay({ state }: QuestionRow): boolean {
  return state === 'working' || state === 'waiting';
}

export const ABOUT_INTERVALS =
  'Each figure is an average, followed by its 95% interval and the number of answers (n) behind it.';

/** By copy and paste there are only counts. */
export function hasInterval(figures: Figures | null | undefined): boolean {
  return [figures?.mark, figures?.confidence].some((stat) => stat && !stat.thin);
}
