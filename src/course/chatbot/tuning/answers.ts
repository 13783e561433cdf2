/** What a comparison stores. */
import type { z } from 'zod';
import type { Course } from '../../course.ts';
import { UserError } from '../../../platform/errors.ts';
import { all, one } from '../../../platform/storage/database.ts';
import { parsed } from '../../../platform/storage/json.ts';
import type { BertScore } from './program.ts';
import { bertScoreSchema, planSchema, ratingSchema } from './stored.ts';
import type { Rating, Sampling } from './views.ts';

export type Plan = z.output<typeof planSchema>;

export interface Answer {
  key: string;
  model: number;
  question: number;
  sample: number;
  sampling: Sampling;
  text: string;
  /** Null until the comparison is done. */
  bertScore: BertScore | null;
  rating: Rating | null;
}

function rowOf({ db }: Course, id: number): { plan: string; revealed: number } {
  const row = one<{ plan: string; revealed: number }>(db, 'SELECT plan, revealed FROM comparisons WHERE id = ?', id);
  if (!row) throw new UserError(`There is no comparison number ${id}: it may have been deleted.`);
  return row;
}

export function planOf(course: Course, id: number): Plan {
  return parsed(planSchema, rowOf(course, id).plan);
}

export function isRevealed(course: Course, id: number): boolean {
  return rowOf(course, id).revealed === 1;
}

/** By question, and within one in a random order that never changes. */
export function answersOf({ db }: Course, id: number): Answer[] {
  const rows = all<Omit<Answer, 'bertScore' | 'rating'> & Record<'bertScore' | 'rating', string | null>>(
    db,
    `SELECT blind_key AS key, model, question, sample, sampling, text, bert_score AS bertScore, rating
     FROM compared_answers WHERE comparison_id = ? ORDER BY question, blind_key`,
    id,
  );
  return rows.map((row) => ({
    ...row,
    bertScore: parsed(bertScoreSchema.nullable(), row.bertScore ?? 'null'),
    rating: parsed(ratingSchema.nullable(), row.rating ?? 'null'),
  }));
}

/** A person rates each model's first sample only. */
export function rateable(answers: readonly Answer[]): Answer[] {
  return answers.filter(({ sample }) => sample === 0);
}

export function byQuestion(answers: readonly Answer[]): Answer[][] {
  return [...Map.groupBy(answers, ({ question }) => question).values()];
}

export function isFullyRated(answers: readonly Answer[]): boolean {
  return rateable(answers).every(({ rating }) => rating !== null);
}
