import { messageOf, UserError } from '../../errors.ts';
import { dot } from '../../stats.ts';
import { isIntact } from '../built-in/intact.ts';
import { cachedPath } from '../catalogue.ts';
import type { Preparation } from '../model.ts';
import type { Spawn } from '../../processes/child.ts';
import { moduleBeside, type Service, startService, type Watch } from '../../processes/service.ts';
import { type EncoderName, ENCODERS, JUDGE } from './catalogue.ts';
import type { Pair, Verdict } from './judging.ts';
import type { EncoderWorker } from './worker.ts';

/** Progress is reported after so many. */
const TEXTS_AT_ONCE = 32;
const MODELS = { ...ENCODERS, judge: JUDGE };

type Name = keyof typeof MODELS;
type Watching = Partial<Watch<EncoderProgress>>;

export type EncoderProgress = Preparation | { stage: 'reading'; done: number };

export interface Encoders {
  /** Vectors of unit length, of each text's first 254 tokens. The model is downloaded at first use. */
  embed(name: EncoderName, texts: readonly string[], watch?: Watching): Promise<Float32Array[]>;
  /** Whether the second text follows from the first. This model too is downloaded at first use. */
  judge(pair: Pair, watch?: Watching): Promise<Verdict>;
  close(): Promise<void>;
}

/** The cosine of two vectors of unit length. */
export function similarity(a: Float32Array, b: Float32Array): number {
  return dot(a, b);
}

/** Starts a process for each model when it is first needed, and again after a crash. */
export function openEncoders(spawn: Spawn): Encoders {
  const workers = new Map<Name, Service<EncoderWorker>>();
  const checks = new Map<Name, Promise<boolean>>();
  const closing = new AbortController();

  /** The file is checked before its process starts: once, however many calls are waiting. */
  async function isReady(name: Name): Promise<boolean> {
    if (workers.get(name)?.isRunning()) return true;
    if (!checks.has(name))
      checks.set(
        name,
        isIntact(cachedPath(MODELS[name]), closing.signal).finally(() => checks.delete(name)),
      );
    return checks.get(name)!;
  }

  function workerFor(name: Name): Service<EncoderWorker> {
    if (!workers.get(name)?.isRunning()) {
      const crash = new UserError(`${MODELS[name].title} stopped unexpectedly: try again.`);
      workers.set(name, startService(spawn, moduleBeside(import.meta, 'worker'), crash));
    }
    return workers.get(name)!;
  }

  /** Downloads the model if need be. */
  async function fetched(name: Name, { signal: given, onProgress = (): void => {} }: Watching): Promise<AbortSignal> {
    const model = MODELS[name];
    const signal = AbortSignal.any([closing.signal, ...(given ? [given] : [])]);
    if (!(await isReady(name))) {
      const { prepare } = await import('../built-in/prepare.ts');
      await prepare(model, cachedPath(model), { signal, onProgress }).catch((error: unknown) => {
        signal.throwIfAborted();
        throw new UserError(`${model.title} could not be set up: ${messageOf(error)}.`);
      });
    }
    signal.throwIfAborted();
    return signal;
  }

  return {
    async judge(pair, watch = {}) {
      const signal = await fetched('judge', watch);
      return workerFor('judge').call('judge', { path: cachedPath(JUDGE), pair }, { signal });
    },
    async embed(name, texts, watch = {}) {
      if (texts.length === 0) return [];
      const signal = await fetched(name, watch);
      const path = cachedPath(MODELS[name]);
      const vectors: Float32Array[] = [];
      for (let from = 0; from < texts.length; from += TEXTS_AT_ONCE) {
        signal.throwIfAborted();
        const batch = { path, texts: texts.slice(from, from + TEXTS_AT_ONCE) };
        // Copied, since a view keeps the whole message that it arrived in.
        for (const vector of await workerFor(name).call('embed', batch, { signal })) vectors.push(vector.slice());
        watch.onProgress?.({ stage: 'reading', done: vectors.length / texts.length });
      }
      return vectors;
    },
    async close() {
      closing.abort(new UserError('Thistle is closing.'));
      await Promise.all([...workers.values()].map((worker) => worker.stop()));
    },
  };
}
