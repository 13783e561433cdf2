/** Runs the model that reads two texts together. Its last layers, which llama.cpp lacks, are in the file's metadata. */
import type { LlamaModel, Token } from 'node-llama-cpp';
import { dot, sum } from '../../stats.ts';

export type Pair = readonly [string, string];

/** The chances that the second text follows from the first, and that it contradicts it. What is left is neither. */
export interface Verdict {
  follows: number;
  contradicts: number;
}

type Layer = { weight: number[]; bias: number[] };
type Head = { hidden: Layer; output: Layer };

/** For both texts together, which bounds the time. The longer is cut first. */
const MAX_TOKENS = 256;
const MAX_CHARACTERS = 16 * MAX_TOKENS;

const rowsOf = new WeakMap<Layer, Float32Array[]>();

function through(layer: Layer, input: Float32Array): Float32Array {
  const { weight, bias } = layer;
  const rowAt = (row: number): Float32Array =>
    Float32Array.from(weight.slice(row * input.length, (row + 1) * input.length));
  if (!rowsOf.has(layer)) rowsOf.set(layer, Array.from(bias.keys(), rowAt));
  return Float32Array.from(rowsOf.get(layer)!, (row, at) => dot(row, input) + bias[at]!);
}

export function tokensOfPair(model: LlamaModel, pair: Pair): Token[] {
  const [a, b] = pair.map((text) => model.tokenize(text.slice(0, MAX_CHARACTERS))) as [Token[], Token[]];
  const first = a.slice(0, Math.max(MAX_TOKENS / 2, MAX_TOKENS - b.length));
  const second = b.slice(0, MAX_TOKENS - first.length);
  const [start, end] = [model.tokens.bos!, model.tokens.eos!];
  return [start, ...first, end, end, ...second, end];
}

/** From the model's output for the first token. */
export function verdictFrom(model: LlamaModel, first: readonly number[]): Verdict {
  const { hidden, output } = (model.fileInfo.metadata as unknown as { head: Head }).head;
  const odds = Array.from(through(output, through(hidden, Float32Array.from(first)).map(Math.tanh)), Math.exp);
  return { contradicts: odds[0]! / sum(odds), follows: odds[1]! / sum(odds) };
}
