/** The calls that python/serve.py answers. */
import { createInterface } from 'node:readline';
import type { z } from 'zod';
import { type Message, ModelError, type ModelRequest, type Reply } from '../../../platform/models/model.ts';
import type { Child } from '../../../platform/processes/child.ts';
import { type Service, startService, type Watch } from '../../../platform/processes/service.ts';
import { prepareEnvironment } from './environment.ts';
import type { bertScoreSchema, progressSchema } from './stored.ts';
import type { Activity, Method } from './views.ts';

export interface Example {
  messages: Message[];
  answer: string;
}

export type TrainingProgress = z.output<typeof progressSchema>;

/** `base` is the folder of the original model, which alone is the untuned one. */
export type Weights = { base: string } | { base: string; method: Method; checkpoint: string };

export type Request = Omit<ModelRequest, 'step'>;

export type BertScore = z.output<typeof bertScoreSchema>;

type Training = Required<Extract<Weights, { method: Method }>> &
  Record<'training' | 'heldOut', Example[]> &
  Record<'steps' | 'batchSize' | 'learningRate' | 'seed', number>;

export type Program = Service<{
  train(job: Training, watch: Watch<TrainingProgress>): TrainingProgress;
  generate(job: Weights & { requests: Request[] }, watch: Watch<string[]>): Reply[];
  bertScore(
    job: { encoder: string; pairs: { candidate: string; reference: string }[] },
    watch: Watch<number>,
  ): BertScore[];
}>;

/** Half of a surrogate pair is no text to Python's tokeniser. */
const wellFormed = (_: string, value: unknown): unknown => (typeof value === 'string' ? value.toWellFormed() : value);

export async function startProgram(watch: Watch<Activity>): Promise<Program> {
  const python = (await prepareEnvironment(watch))();
  // A child that cannot be started or written to also closes, which is how the caller hears of it.
  for (const part of [python, python.stdin]) part.on('error', () => python.kill('SIGKILL'));
  const crash = new ModelError('fatal', 'The tuning program stopped unexpectedly, perhaps for lack of memory.');
  createInterface(python.stderr).on('line', (line) => {
    if (/^\w+Error: /.test(line)) crash.message = `The tuning program stopped unexpectedly (${line}).`;
  });
  const child: Child = {
    send: (message) => void python.stdin.write(`${JSON.stringify(message, wellFormed)}\n`),
    // A last line that a kill cut short is no message.
    onMessage(listener) {
      let rest = '';
      python.stdout.setEncoding('utf8').on('data', (chunk: string) => {
        const lines = (rest + chunk).split('\n');
        rest = lines.pop()!;
        for (const line of lines) listener(JSON.parse(line));
      });
    },
    onExit: (listener) => void python.once('close', listener),
    kill() {
      // On Windows the process that we started is only a launcher; the real one ends when its input does.
      python.stdin.destroy();
      python.kill('SIGKILL');
    },
  };
  return startService(() => child, 'serve', crash);
}

export async function withProgram<Result>(
  watch: Watch<Activity>,
  work: (program: Program) => Promise<Result>,
): Promise<Result> {
  const program = await startProgram(watch);
  return work(program).finally(() => program.stop());
}
