/** Wrappers for calls after which the courses must be screened against the exams again. */
import type { z } from 'zod';
import type { Call } from '../platform/call.ts';
import type { Context } from './calls.ts';

/** The call may store exam text that is new, so screening starts at once. The call does not wait for it. */
export function bringsExamText<
  Schema extends z.ZodType,
  Result,
  Needs extends Partial<Pick<Context, 'screener'>> = Context,
>({ input, handle }: Call<Schema, Needs, Result>): Call<Schema, Needs, Promise<Awaited<Result>>> {
  return {
    input,
    async handle(given, context, watch): Promise<Awaited<Result>> {
      const output = await handle(given, context, watch);
      context.screener?.prompt();
      return output;
    },
  };
}

/** The call sets a run going. A run writes exam text, so the courses are screened when it ends, however it ends. */
export function startsRun<Schema extends z.ZodType, Result>(
  { input, handle }: Call<Schema, Context, Result>,
  runIdOf: (input: z.output<Schema>, output: Awaited<Result>) => string,
): Call<Schema, Context, Promise<Awaited<Result>>> {
  return {
    input,
    async handle(given, context, watch): Promise<Awaited<Result>> {
      const output = await handle(given, context, watch);
      const prompt = (): void => context.screener.prompt();
      void context.runner.ended(runIdOf(given, output)).then(prompt, prompt);
      return output;
    },
  };
}
