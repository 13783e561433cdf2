/** The shapes of the JSON that tunings and comparisons store. */
import { z } from 'zod';
import { FACTORS, METHODS, STAGES } from './views.ts';

const [number, text] = [z.number(), z.string()];

export const settingsSchema = z.object({
  base: text,
  method: z.enum(METHODS),
  steps: number,
  batchSize: number,
  learningRate: number,
  seed: number,
});

export const progressSchema = z.object({
  step: number,
  /** `heldOut` has a loss for each pair, in the same order at every point. */
  curve: z.array(z.object({ step: number, training: number.nullable(), heldOut: number.array() })),
});

export const activitySchema = z.object({ stage: z.enum(STAGES), done: number, secondsLeft: number.optional() });

export const planSchema = z.object({
  /** `tuning` is null for a base model. */
  models: z.array(z.object({ title: text, base: text, tuning: number.nullable() })),
  pairs: z.array(z.object({ question: text, answer: text, fuzzy: z.object({ temperature: number, topP: number }) })),
  samples: number,
  maxTokens: number,
  seed: number,
});

export const bertScoreSchema = z.object({ precision: number, recall: number, f1: number });

export const ratingSchema = z.record(z.enum(FACTORS), z.int().min(0).max(2));
