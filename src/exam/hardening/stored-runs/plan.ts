/** Reading back the plan that a run was stored with. */
import { z } from 'zod';
import type { Content } from '../../../documents/questions/content.ts';
import { contentSchema, keySchema } from '../../../documents/questions/schema.ts';
import { type Database, one } from '../../../platform/storage/database.ts';
import { anchorSchema, checked, revisionSchema, textsSchema } from '../stored.ts';
import { MATERIAL_KINDS, RUN_KINDS } from '../views.ts';

const taskSchema = z.object({
  id: z.string(),
  label: z.string(),
  marks: z.number().nullable(),
  revision: revisionSchema,
  key: keySchema,
  context: z.array(contentSchema).optional(),
  partLabels: textsSchema.optional(),
  taskWords: z.string().optional(),
});

const planSchema = z.object({
  kind: z.enum(RUN_KINDS),
  /** Each kind of run adds fields of its own. */
  items: z.array(z.looseObject({ task: taskSchema })),
  material: z.object({
    files: z.array(z.object({ name: z.string(), kind: z.enum(MATERIAL_KINDS), text: z.string(), listed: z.boolean() })),
    anchors: z.array(anchorSchema.extend({ struck: z.boolean() })),
    openBook: z.boolean(),
  }),
  finished: z.array(z.tuple([z.string(), z.string()])).optional(),
});

export function loadPlan(db: Database, runId: string): z.output<typeof planSchema> {
  return checked(planSchema, one<{ body: string }>(db, 'SELECT body FROM plans WHERE run_id = ?', runId)!.body);
}

/** A cache: a plan never changes, and is consulted for each question of its exam. */
const firstContexts = new WeakMap<Database, Map<string, Content[] | null>>();

/** What the run sent with its first question, which begins with the front of the paper. Null if the plan does not say. */
export function firstContextOf(db: Database, runId: string): Content[] | null {
  const known = firstContexts.get(db) ?? firstContexts.set(db, new Map()).get(db)!;
  if (!known.has(runId)) {
    const sql = `SELECT body -> '$.items[0].task.context' AS context FROM plans WHERE run_id = ?`;
    const context = one<{ context: string | null }>(db, sql, runId)?.context;
    known.set(runId, context ? checked(z.array(contentSchema), context) : null);
  }
  return known.get(runId)!;
}
