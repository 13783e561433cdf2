/** How trained classifiers and their reports are written as JSON, and checked when they are read back. */
import { z } from 'zod';
import { log } from '../../../platform/storage/log.ts';
import type { PaperModel } from './paper/model.ts';
import type { QuickModel } from './quick/model.ts';
import type { Scope } from './quick/scope.ts';
import type { PaperReport, QuickReport, Server } from './views.ts';

export interface Bodies {
  /** `intentIds` is in the order of the labels. */
  quick: { intentIds: number[]; model: QuickModel; scope: Scope };
  /** Null when the quick classifier was no worse. */
  paper: { serves: Server; model: PaperModel } | null;
}

export interface Reports {
  quick: QuickReport | null;
  paper: PaperReport;
}

export type Kind = keyof Bodies;

const [number, numbers] = [z.number(), z.array(z.number())];
const pair = z.tuple([number, number]);
const server = z.enum(['quick', 'blend', 'paper']);
const vector = z
  .object({ $floats: z.string() })
  .transform(({ $floats }) => new Float32Array(new Uint8Array(Buffer.from($floats, 'base64')).buffer));
const matrix = z.array(vector);
const mapOf = <Value>(value: z.ZodType<Value>): z.ZodType<Map<string, Value>> =>
  z.object({ $map: z.array(z.tuple([z.string(), value])) }).transform(({ $map }) => new Map($map));
const layers = z.record(z.string(), z.object({ shape: numbers, values: vector }));

const quickModel = z.object({
  metric: matrix,
  anchors: matrix,
  lengths: vector,
  rarity: mapOf(number),
  // Those that were stored without it had this share.
  wordShare: number.default(0.2),
  holders: mapOf(z.array(pair)),
  labels: numbers,
  weights: matrix,
  centres: matrix,
});

const design = z.object({
  hidden: number,
  activation: z.enum(['sigmoid', 'tanh', 'relu', 'leaky relu']),
  epochs: number,
  dilations: numbers,
  padding: z.enum(['symmetric', 'causal']),
  hasAttention: z.boolean(),
});

const paperModel = z.object({
  encoders: z.object({ projection: matrix, words: mapOf(vector), steps: number, transformer: layers, textCnn: layers }),
  fusion: z.object({ selected: z.array(numbers), weights: pair }),
  network: z.object({ design, weights: layers }),
});

export const BODIES: { [Its in Kind]: z.ZodType<Bodies[Its]> } = {
  quick: z.object({
    intentIds: numbers,
    model: quickModel,
    scope: z.object({ encoder: z.enum(['english', 'multilingual']), outside: matrix }),
  }),
  paper: z.object({ serves: server, model: paperModel }).nullable(),
};

const stat = z.object({ mean: number, low: number, high: number, n: number });
const scores = z.object({ precision: number, recall: number, f1: number });
const metrics = scores.extend({ accuracy: stat, mcc: number });

export const REPORTS: { [Its in Kind]: z.ZodType<Reports[Its]> } = {
  quick: metrics
    .extend({
      answered: stat,
      intents: z.array(scores.extend({ name: z.string(), n: number })),
      confusions: z.array(z.object({ meant: z.string(), taken: z.string(), times: number, example: z.string() })),
    })
    .nullable(),
  paper: z.object({
    metrics: z.record(server, metrics),
    serves: server,
    choices: z.object({ weights: pair, hidden: number, activation: z.string(), epochs: number }),
    networksTried: number,
    seconds: number,
  }),
};

export function toJson(stored: Bodies[Kind] | Reports[Kind]): string {
  return JSON.stringify(stored, (_key, value: unknown) => {
    if (value instanceof Map) return { $map: [...value] };
    if (!(value instanceof Float32Array)) return value;
    return { $floats: Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64') };
  });
}

/** Undefined if it is damaged. The classifier then counts as untrained, and can be learnt again from its examples. */
export function fromJson<Value>(schema: z.ZodType<Value>, json: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch (error) {
    log('a stored classifier could not be read', error);
    return undefined;
  }
}
