import type { z } from 'zod';
import { hasFigure } from '../../../documents/questions/content.ts';
import { inContext } from '../context.ts';
import type { Costs } from '../engine/budget.ts';
import type { Assignment, QuestionOutcome } from '../engine/environment.ts';
import type { ProbeName } from '../engine/probes.ts';
import type { Session } from '../engine/session.ts';
import type { Material } from '../material/material.ts';
import type { OpenExam } from '../review/open-exam.ts';
import type { Settings } from '../settings.ts';
import { contentsOf, type Task } from '../task.ts';
import type { ChatKind, RunKind } from '../views.ts';

/** All that a run will need, so that later edits to the exam cannot disturb it. */
export interface Plan<Item extends Assignment = Assignment> {
  kind: RunKind;
  items: Item[];
  material: Material;
  /** Each question that an earlier run has finished, with that run's fingerprint. */
  finished?: [questionId: string, fingerprint: string][];
}

/** The questions that are left to work on. */
export function openItems({ items, finished }: Plan): Assignment[] {
  const ids = new Map(finished);
  return items.filter(({ task }) => !ids.has(task.id));
}

/** One kind of run: the schema of its request, how that becomes a plan, and how the plan is carried out. */
export interface Kind<Job extends z.ZodObject = z.ZodObject, Item extends Assignment = Assignment> {
  name: RunKind;
  job: Job;
  /** Refuses a job that cannot be done. */
  plan(opened: OpenExam, job: z.output<Job>, settings: Settings): Item[];
  /** What must be the same for a finished question to stand. Left out, every run works on all its questions. */
  identity?(item: Item, outcome: QuestionOutcome): unknown;
  /** Whether what that run found of the question holds although the material's text has been edited since. */
  outlivesMaterialEdit?(opened: OpenExam, questionId: string, runId: string): boolean;
  /** Set where the seed has no effect, so that running it afresh would give the same replies. */
  isSeedless?: true;
  usesMaterial: boolean;
  /** The tests that its models must take first. */
  probes(items: Item[]): ProbeName[];
  /** The calls for one question: the least that give a result, what it takes in full, and what is likely if it often ends early. */
  calls(costs: Costs, item: Item, settings: Settings): { least: number; usual: number; likely?: number };
  /** Calls that belong to no one question. */
  sharedCalls?(material: Material, settings: Settings): number;
  /** The chats that it takes by copy and paste. Left out, a single `staff` chat. */
  chats?(items: Item[], material: Material): ChatKind[];
  /** `spare` is how many calls the budget has, over the whole run, beyond the least. */
  run(session: Session, items: Item[], spare: number): Promise<void>;
}

export const defineKind = <Job extends z.ZodObject, Item extends Assignment>(kind: Kind<Job, Item>): Kind<Job, Item> =>
  kind;

/** What the model is shown of a question, and nothing of its number, its marks or its neighbours. */
export function askedOf({ revision, context = [] }: Task): unknown {
  return [revision, context];
}

/** The tests for a run that puts these questions to a model, and marks its answers. */
export function answeringProbes(items: Assignment[]): ProbeName[] {
  const seesFigures = items.some(({ task }) => contentsOf(inContext(task, task.revision)).some(hasFigure));
  return ['confidence', 'marking', ...(seesFigures ? (['sight'] as const) : [])];
}
