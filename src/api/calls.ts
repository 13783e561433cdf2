/** How a call of the convener's API is declared, and how declarations become functions. */
import type { z } from 'zod';
import type { Courses } from '../course/courses.ts';
import type { ExportWorkers } from '../exam/export/workers.ts';
import type { Runner } from '../exam/hardening/runs/runner.ts';
import type { Previews } from '../exam/library/previews.ts';
import type { Removals } from '../exam/library/removals.ts';
import type { Screener } from '../holdback/screener.ts';
import type { Call, OutputOf } from '../platform/call.ts';
import type { Spawn } from '../platform/processes/child.ts';
import type { Watch } from '../platform/processes/service.ts';
import type { Database } from '../platform/storage/database.ts';
import type { StreamWatch } from '../platform/streamed.ts';

/** What a handler is given to work with. */
export interface Context {
  dataDir: string;
  spawn: Spawn;
  examDb: Database;
  runner: Runner;
  courses: Courses;
  workers: ExportWorkers;
  previews: Previews;
  removals: Removals;
  screener: Screener;
}

export function call<Schema extends z.ZodType, Result, Needs = Context>(
  input: Schema,
  handle: Call<Schema, Needs, Result>['handle'],
): Call<Schema, Needs, Result> {
  return { input, handle };
}

/** A call that has nothing to give back, and so answers null. */
export function action<Schema extends z.ZodType, Needs = Context>(
  input: Schema,
  handle: Call<Schema, Needs, unknown>['handle'],
): Call<Schema, Needs, Promise<null>> {
  return {
    input,
    async handle(...given) {
      await handle(...given);
      return null;
    },
  };
}

/** Streams a worker's progress to the caller, who cancels the work by going away. */
export function progressTo(watch: StreamWatch | undefined): Partial<Watch<string>> {
  return { signal: watch?.signal, onProgress: watch?.onText };
}

type Calls<Given> = Record<
  string,
  { input: z.ZodType; handle: (input: never, context: Given, watch?: StreamWatch) => unknown }
>;

export type HandlersOf<Declared extends Calls<never>> = {
  [Name in keyof Declared]: (
    input: z.output<Declared[Name]['input']>,
    watch?: StreamWatch,
  ) => OutputOf<Declared[Name]> | Promise<OutputOf<Declared[Name]>>;
};

/** The handlers take input that has been parsed already. Each is called through `around`. */
export function handlersOf<Given, Declared extends Calls<Given>>(
  calls: Declared,
  context: Given,
  around: (work: () => unknown, input: { courseId?: string }) => unknown = (work) => work(),
): HandlersOf<Declared> {
  const handlers = Object.entries(calls).map(([name, { handle }]) => [
    name,
    (input: never, watch?: StreamWatch) => around(() => handle(input, context, watch), input),
  ]);
  return Object.fromEntries(handlers) as HandlersOf<Declared>;
}
