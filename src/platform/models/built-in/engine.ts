import { setTimeout as sleep } from 'node:timers/promises';
import {
  getLlama,
  type LlamaGrammar,
  LlamaGrammarEvaluationState,
  LlamaLogLevel,
  type LlamaModel,
  type Token,
} from 'node-llama-cpp';
import type { TokenSampling } from '../catalogue.ts';
import { ModelError, type ModelRequest, type OnText, type Reply, type Step } from '../model.ts';
import { textStreamer, withoutThoughts } from '../thoughts.ts';
import { grammarOf } from './grammar.ts';
import { noteLoneToken, fillCache, type KvCache } from './kv-cache.ts';
import { promptWriter } from './prompt.ts';
import { threadChooser } from './threads.ts';

export interface Engine {
  /** One call at a time. */
  complete(request: ModelRequest, signal: AbortSignal, onText?: OnText): Promise<Reply>;
}

/** The defaults of llama-server. */
const USUAL_SAMPLING: TokenSampling = { topK: 40, topP: 0.95, minP: 0.05, presencePenalty: 0 };
const PENALISED_TOKENS = 64;
const CONTEXT_STEP = 2048;
const LARGEST_CONTEXT = 32_768;
const MOST_GRAMMARS = 32;

/** Each step's family. Steps whose prompts begin with the same tokens share one KV cache. */
const FAMILIES: Record<Step, Step> = {
  rephrase: 'rephrase',
  propose: 'rephrase',
  anchors: 'rephrase',
  case: 'rephrase',
  'follow-up': 'rephrase',
  outline: 'check',
  answer: 'answer',
  'open-book': 'answer',
  solve: 'answer',
  confidence: 'answer',
  mark: 'mark',
  check: 'check',
  guide: 'check',
  chat: 'check',
};

/** Each family has a context of its own, since sequences that share one receive each other's tokens. */
function kvCachePool(model: LlamaModel): (family: Step, tokens: number) => Promise<KvCache> {
  const caches = new Map<Step, KvCache>();

  async function forget(family: Step): Promise<void> {
    await caches.get(family)?.sequence.context.dispose();
    caches.delete(family);
  }

  async function create(tokens: number): Promise<KvCache> {
    const contextSize = Math.ceil(tokens / CONTEXT_STEP) * CONTEXT_STEP;
    // No threads of its own: it takes whatever `maxThreads` is at the time.
    const context = await model.createContext({ contextSize, sequences: 1, threads: 0 });
    return { sequence: context.getSequence(), bulk: 0, loneFrom: Infinity };
  }

  return async (family, tokens) => {
    const held = caches.get(family);
    if (held && held.sequence.contextSize >= tokens) return held;
    await forget(family);
    const cache = await create(tokens).catch(async () => {
      for (const other of caches.keys()) await forget(other);
      return create(tokens).catch((error: unknown) => {
        if (tokens <= CONTEXT_STEP) throw error;
        throw new ModelError('request', 'The question is too long for the memory that this computer has free.');
      });
    });
    caches.set(family, cache);
    return cache;
  };
}

/** A schema's grammar is made once, but each reply needs its own record of how far through it is. */
function grammarCache(model: LlamaModel): (schema: Record<string, unknown>) => Promise<LlamaGrammarEvaluationState> {
  const grammars = new Map<string, LlamaGrammar>();
  return async (schema) => {
    const key = JSON.stringify(schema);
    const grammar = grammars.get(key) ?? (await model.llama.createGrammar({ grammar: grammarOf(schema) }));
    grammars.set(key, grammar);
    if (grammars.size > MOST_GRAMMARS) grammars.delete(grammars.keys().next().value!);
    return new LlamaGrammarEvaluationState({ model, grammar });
  };
}

export async function loadEngine(
  path: string,
  onProgress: (done: number) => void,
  { presencePenalty, ...cutOffs } = USUAL_SAMPLING,
): Promise<Engine> {
  const llama = await getLlama({
    build: 'never',
    skipDownload: true,
    progressLogs: false,
    logLevel: LlamaLogLevel.disabled,
  });
  const model = await llama.loadModel({
    modelPath: path,
    onLoadProgress: onProgress,
    ...(llama.gpu ? { gpuLayers: { fitContext: { contextSize: 4 * CONTEXT_STEP } } } : { gpuLayers: 0, useMmap: true }),
  });
  const write = promptWriter(model);
  const cacheFor = kvCachePool(model);
  const grammarFor = grammarCache(model);
  const chooseThreads = threadChooser(llama.cpuMathCores);
  // The library discards old tokens rather than fill a context's last place.
  const limit = Math.min(model.trainContextSize, LARGEST_CONTEXT) - 1;

  async function complete(request: ModelRequest, signal: AbortSignal, onText?: OnText): Promise<Reply> {
    const { step, messages, schema, temperature, topP = cutOffs.topP, seed } = request;
    const begin = schema ? '' : (request.begin ?? '');
    // A grammar holds from the first token, which leaves no place for thoughts.
    const { tokens, isThinking } = write(messages, begin, Boolean(schema));
    if (tokens.length >= limit) {
      throw new ModelError(
        'request',
        `The question is too long for this model: it comes to ${tokens.length} tokens, and the model reads ${limit}.`,
      );
    }
    const room = Math.min(Math.max(1, request.maxTokens), limit - tokens.length);
    const followsAnswer = step === 'confidence' && messages.length > 2;
    const settled = followsAnswer ? write(messages.slice(0, -2), '').tokens.length : tokens.length;

    const cache = await cacheFor(FAMILIES[step], tokens.length + room + 1);
    const beforeBatch = (): void => {
      signal.throwIfAborted();
      llama.maxThreads = chooseThreads();
    };
    // The last call's context gives up its share of the threads on a timer.
    await sleep(0);
    const unseen = await fillCache(cache, tokens, Math.min(settled, tokens.length), beforeBatch);

    const output: Token[] = [];
    const written = (): string => (isThinking ? '<think>' : '') + begin + model.detokenize(output, false, tokens);
    const tell = onText && textStreamer(onText);
    const grammarEvaluationState = schema && (await grammarFor(schema));
    // A penalty of 1 turns off the library's own penalty on repeats, which is of another kind.
    const repeatPenalty = presencePenalty
      ? { punishTokens: () => output.slice(-PENALISED_TOKENS), penalty: 1, presencePenalty }
      : undefined;
    const sampling = { ...cutOffs, temperature, topP, seed, repeatPenalty, grammarEvaluationState };
    for await (const token of cache.sequence.evaluate(unseen, sampling)) {
      if (output.push(token) === room) break;
      tell?.(written());
      beforeBatch();
      noteLoneToken(cache);
    }
    const isComplete = output.length < room;
    return {
      ...withoutThoughts(written()),
      finish: isComplete ? 'complete' : 'cut-off',
      inputTokens: tokens.length,
      outputTokens: output.length + Number(isComplete),
    };
  }

  return { complete };
}
