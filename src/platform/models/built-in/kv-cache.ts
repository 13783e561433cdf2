/**
 * One conversation's KV cache, reused in such a way that a reply does not depend on what was asked before it.
 *
 * On a processor, llama.cpp has three routines for attention, and they round differently: one for a batch of 64 tokens
 * or more, one for a smaller batch, and one for a lone token past position 256. Within each, a token's result does not
 * depend on its batch. So each position of a prompt is assigned its routine by the request alone (large batches for
 * the `bulk`, small ones for the rest), and a cached position is kept only if it went through the same one.
 */
import type { LlamaContextSequence, Token } from 'node-llama-cpp';

const LARGE_BATCH = 64;
const LONGEST_BATCH = 256;
const LONE_TOKENS_DIFFER_FROM = 256;

export interface KvCache {
  sequence: LlamaContextSequence;
  /** How many positions, from the first, went through in large batches. */
  bulk: number;
  /** The first position that went through as a lone token, where that differs. */
  loneFrom: number;
}

/** The ends of equal batches, none longer than `longest`, that cover the positions from `start` up to `end`. */
function evenCuts(start: number, end: number, longest: number): number[] {
  const count = Math.max(0, Math.ceil((end - start) / longest));
  return Array.from({ length: count }, (_, index) => start + Math.round(((index + 1) * (end - start)) / count));
}

/**
 * Brings the cache up to the prompt's last small batch, which it returns for the caller to sample from. `settled`
 * counts the prompt's leading tokens that are not an earlier reply of this model.
 */
export async function fillCache(
  cache: KvCache,
  prompt: Token[],
  settled: number,
  beforeBatch: () => void,
): Promise<Token[]> {
  const { sequence } = cache;
  const bulk = Math.max(0, Math.floor((settled - 2) / LARGE_BATCH) * LARGE_BATCH);
  const sameRoutine = bulk === cache.bulk ? cache.loneFrom : Math.min(bulk, cache.bulk);
  const shared = Math.min(sequence.compareContextTokens(prompt).firstDifferentIndex, sameRoutine, prompt.length - 2);
  let position = Math.max(0, shared < bulk ? Math.min(shared, bulk - LARGE_BATCH) : shared);
  await sequence.adaptStateToTokens(prompt.slice(0, position), false);
  cache.bulk = bulk;
  cache.loneFrom = Infinity;

  const cuts = [
    ...evenCuts(position, bulk, LONGEST_BATCH),
    ...evenCuts(Math.max(position, bulk), prompt.length, LARGE_BATCH - 1),
  ];
  for (const cut of cuts.slice(0, -1)) {
    beforeBatch();
    await sequence.evaluateWithoutGeneratingNewTokens(prompt.slice(position, cut));
    position = cut;
  }
  beforeBatch();
  return prompt.slice(position);
}

/** To be called before the next token goes through by itself. */
export function noteLoneToken(cache: KvCache): void {
  const position = cache.sequence.nextTokenIndex;
  if (position >= LONE_TOKENS_DIFFER_FROM) cache.loneFrom = Math.min(cache.loneFrom, position);
}
