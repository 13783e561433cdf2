/** Has the sentence model settle what words alone leave in doubt, so that a note merely on the same subject is left alone. */
import { canRead } from '../course/faq/vectors.ts';
import { type EncoderName, encoderFor } from '../platform/models/encoder/catalogue.ts';
import { type Encoders, similarity } from '../platform/models/encoder/encoder.ts';
import { type FindOverlaps, isQuestion, overlapFinder, type Run } from './overlap.ts';
import type { Probe } from './probes.ts';

const SAME_MEANING = { english: 0.82, multilingual: 0.86 };
/** Where the model cannot be had, a run with this much overlap counts as a match. */
const LIKELY_OVERLAP = 0.5;
const MOST_DOUBTS = 3;
const RETRY_MS = 5 * 60_000;
const MOST_VECTORS = 20_000;

export interface Matcher {
  byWords: FindOverlaps;
  /** The probes that a text matches, by its words or by its meaning. */
  match: (...given: Parameters<FindOverlaps>) => Promise<Probe[]>;
}

/** These outlast a matcher, since most of an exam is the same after an edit. */
const memories = new WeakMap<Encoders, { vectors: Map<string, Float32Array>; retryAt: number }>();

/** Null while the model cannot be had. */
async function vectorOf(encoders: Encoders, name: EncoderName, text: string): Promise<Float32Array | null> {
  if (!memories.has(encoders)) memories.set(encoders, { vectors: new Map(), retryAt: 0 });
  const memory = memories.get(encoders)!;
  const key = `${name} ${text}`;
  if (!memory.vectors.has(key) && Date.now() >= memory.retryAt) {
    if (memory.vectors.size >= MOST_VECTORS) memory.vectors.clear();
    try {
      memory.vectors.set(key, (await encoders.embed(name, [text]))[0]!);
    } catch {
      memory.retryAt = Date.now() + RETRY_MS;
    }
  }
  return memory.vectors.get(key) ?? null;
}

export function matcherOf(probes: readonly Probe[], encoders: Encoders): Matcher {
  const byWords = overlapFinder(probes);
  // Answers and options are often too terse to tell their language by.
  const language = encoderFor(probes.map(({ text }) => text).filter(isQuestion));

  async function meansTheSame({ probe, text, overlap }: Run): Promise<boolean> {
    const name = canRead(language, probe.text + text) ? language : 'multilingual';
    const [a, b] = [await vectorOf(encoders, name, probe.text), await vectorOf(encoders, name, text)];
    return a && b ? similarity(a, b) >= SAME_MEANING[name] : overlap >= LIKELY_OVERLAP;
  }

  return {
    byWords,
    async match(text, counts) {
      const { matched, doubts } = byWords(text, counts);
      for (const run of doubts.slice(0, MOST_DOUBTS)) {
        if (!matched.some(({ id }) => id === run.probe.id) && (await meansTheSame(run))) matched.push(run.probe);
      }
      return matched;
    },
  };
}
