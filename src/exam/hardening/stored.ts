/** The shapes of the JSON in the exam database. A Thistle file may come from anybody, so they are parsed, not cast. */
import { z } from 'zod';
import { QUESTION_TYPES } from '../../documents/questions/exam.ts';
import { contentSchema } from '../../documents/questions/schema.ts';
import { ANCHOR_KINDS } from './views.ts';

export { checked, parsed } from '../../platform/storage/json.ts';

export const textsSchema = z.array(z.string());

const posedSchema = z.object({
  type: z.enum(QUESTION_TYPES),
  wording: contentSchema,
  options: z.array(contentSchema),
  prompts: z.array(contentSchema),
});
export const revisionSchema = posedSchema.extend({ stems: z.array(contentSchema), earlier: z.array(posedSchema) });

export const anchorSchema = z.object({
  id: z.string(),
  file: z.string(),
  title: z.string(),
  kind: z.enum(ANCHOR_KINDS),
  quotes: textsSchema,
  toLearn: z.boolean(),
});

export const sourcesSchema = z.array(z.object({ file: z.string(), quote: z.string() }));
export const addedWorkSchema = z.object({ demands: textsSchema, minutes: z.number() });

export const fairnessSchema = z.union([
  z.object({ status: z.literal('fair') }),
  z.object({ status: z.literal('unchecked') }),
  z.object({ status: z.literal('rejected'), reason: z.string() }),
]);

export const followUpSchema = z.object({ ask: z.string(), listenFor: z.string() });

export const outcomeSchema = z.union([
  /** `unmoved`: the AI did as well on every rewrite as on the original, so none was worth measuring. */
  z.object({ kind: z.enum(['audited', 'skipped', 'no-rewrite', 'unmoved', 'finished']) }),
  z.object({ kind: z.enum(['set-aside', 'failed']), reason: z.string() }),
  z.object({
    kind: z.literal('compared'),
    wordingId: z.string(),
    /** Whether both sides got all their samples. */
    complete: z.boolean(),
    /** Whether the test ended early or was a second one, so that it must meet the stricter level. */
    strict: z.boolean().default(false),
    /** A hash of the passages that the model was given as its sources. */
    passagesId: z.string().nullable().default(null),
  }),
  /** A rewrite was sat by copy and paste: too few answers for a test, and the first of them chose it. */
  z.object({ kind: z.literal('sat'), wordingId: z.string(), passagesId: z.string().nullable() }),
  z.object({ kind: z.literal('giveaways'), wordingId: z.string(), labels: textsSchema }),
  z.object({
    kind: z.literal('follow-ups'),
    wordingId: z.string(),
    guideId: z.string(),
    followUps: z.array(followUpSchema),
  }),
]);

const count = z.number();
export const redrawsSchema = z.object({ unreadable: count, refused: count, cutOff: count });

const tested = z.boolean().nullable();
/** What a model's tests showed. Null where the run had no need to know. */
export const trustSchema = z.object({
  confidence: tested,
  marking: tested,
  checking: tested,
  sight: tested,
  thinks: z.boolean(),
});

const usageSchema = z.object({ calls: count, inputTokens: count, outputTokens: count });

/** Where the search's latest cohort starts, and what the cohorts before it had learnt. */
export const checkpointSchema = z.object({
  /** A hash of the models and the questions. The checkpoint is used only if it still matches. */
  searchId: z.string(),
  /** The ids of the questions that are searched, most exposed first. */
  order: textsSchema,
  start: count,
  learnt: z.array(z.tuple([z.string(), z.object({ mean: z.number(), variance: z.number() })])),
});

export const progressSchema = z.object({
  checkpoint: checkpointSchema.optional().catch(undefined),
  preparation: z
    .object({ stage: z.enum(['downloading', 'verifying', 'converting', 'loading']), done: count })
    .nullable(),
  questions: z.object({ done: count, total: count }),
  plannedCalls: count,
  usage: usageSchema,
  /** What is likely still to be used, once a few replies have come. */
  left: usageSchema.nullable().default(null),
  /** What the run is waiting for, if not simply the next reply. */
  delay: z.string().nullable().default(null),
  cost: count.nullable(),
  secondsLeft: count.nullable(),
  redraws: redrawsSchema,
  notices: textsSchema,
});
