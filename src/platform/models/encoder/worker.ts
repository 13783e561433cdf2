/** The process that turns sentences into vectors, or judges pairs of them. It holds one model. */
import { availableParallelism } from 'node:os';
import {
  getLlama,
  type Llama,
  type LlamaEmbeddingContext,
  LlamaLogLevel,
  type LlamaModel,
  type Token,
} from 'node-llama-cpp';
import { offer, type Watch } from '../../processes/service.ts';
import { type Pair, tokensOfPair, type Verdict, verdictFrom } from './judging.ts';

/** The models were trained on no more. */
const MAX_TOKENS = 254;
const MAX_CHARACTERS = 16 * MAX_TOKENS;

/** An import is read on several cores, a text each: one text is too little work to share between threads. */
const LANES = Math.min(4, availableParallelism());
const FEWEST_TO_SHARE = 8;
/** llama.cpp's flash attention is the faster from this many tokens up, and half as slow again below. */
const FLASH_TOKENS = 64;

let llama: Promise<Llama> | undefined;
const models = new Map<boolean, Promise<LlamaModel>>();
const contexts = new Map<string, Promise<LlamaEmbeddingContext>>();

/** Flash attention can be chosen only as a model is loaded. The two copies share the file's memory. */
function modelOf(path: string, isFlash = false): Promise<LlamaModel> {
  llama ??= getLlama({
    // The processor alone, since a language model may be using the rest. Apple silicon has only the one build.
    gpu: process.platform === 'darwin' ? 'auto' : false,
    build: 'never',
    skipDownload: true,
    progressLogs: false,
    logLevel: LlamaLogLevel.disabled,
  });
  const options = { modelPath: path, gpuLayers: 0, defaultContextFlashAttention: isFlash };
  if (!models.has(isFlash))
    models.set(
      isFlash,
      llama.then((its) => its.loadModel(options)),
    );
  return models.get(isFlash)!;
}

function contextOf(path: string, lane: number, isFlash: boolean): Promise<LlamaEmbeddingContext> {
  const [key, options] = [`${lane} ${isFlash}`, { contextSize: 512, batchSize: 512, threads: 1 }];
  if (!contexts.has(key))
    contexts.set(
      key,
      modelOf(path, isFlash).then((model) => model.createEmbeddingContext(options)),
    );
  return contexts.get(key)!;
}

async function outputFor(path: string, lane: number, tokens: Token[]): Promise<readonly number[]> {
  const context = await contextOf(path, lane, tokens.length >= FLASH_TOKENS);
  return (await context.getEmbeddingFor(tokens)).vector;
}

async function vectorOf(path: string, lane: number, text: string): Promise<Float32Array> {
  const model = await modelOf(path);
  const tokens = model.tokenize(text.slice(0, MAX_CHARACTERS)).slice(0, MAX_TOKENS);
  const vector = await outputFor(path, lane, [model.tokens.bos!, ...tokens, model.tokens.eos!]);
  const length = Math.hypot(...vector);
  return Float32Array.from(vector, (value) => value / length);
}

const methods = {
  async judge({ path, pair }: { path: string; pair: Pair }, _: Watch): Promise<Verdict> {
    const model = await modelOf(path);
    // Pairs come in all lengths, so the first call sets up both ways, and no later one waits for that.
    await Promise.all([false, true].map((isFlash) => contextOf(path, 0, isFlash)));
    return verdictFrom(model, await outputFor(path, 0, tokensOfPair(model, pair)));
  },
  async embed({ path, texts }: { path: string; texts: string[] }, { signal }: Watch): Promise<Float32Array[]> {
    const [vectors, unread]: [Float32Array[], Iterable<[number, string]>] = [[], texts.entries()];
    async function read(lane: number): Promise<void> {
      for (const [at, text] of unread) {
        signal.throwIfAborted();
        vectors[at] = await vectorOf(path, lane, text);
      }
    }
    await Promise.all(Array.from({ length: texts.length < FEWEST_TO_SHARE ? 1 : LANES }, (_, lane) => read(lane)));
    return vectors;
  },
};

export type EncoderWorker = typeof methods;
offer(methods);
