/** Texts in memory, found by their terms or their vectors. Any one can be replaced without touching the rest. */
import { similarity } from '../../platform/models/encoder/encoder.ts';
import { type Glossary, termsOf, termWeight, tfIdf, type Weights, weightsOf } from './terms.ts';

export interface Item {
  id: number;
  text: string;
  /** Null unless a person gave it: an inferred topic is no evidence. */
  topic: string | null;
  terms: string[];
  vector: Float32Array | null;
}

/** The signs of a vector's 384 numbers. Vectors that are close share most of them. */
const SIGN_WORDS = 12;
/** So many vectors, with the most signs in common, are compared in full. */
const COMPARED = 500;

function writeSigns(vector: Float32Array, signs: Int32Array, at: number): void {
  signs.fill(0, at, at + SIGN_WORDS);
  for (let i = 0; i < 32 * SIGN_WORDS; i++) if (vector[i]! > 0) signs[at + (i >> 5)]! |= 1 << (i & 31);
}

function bitsIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The places of the highest scores above zero, best first, without sorting them all. */
function highest(scores: Float32Array, count: number): number[] {
  let [places, floor]: [number[], number] = [[], 0];
  const best = (): number[] => places.toSorted((a, b) => scores[b]! - scores[a]!).slice(0, count);
  for (let place = 0; place < scores.length; place++) {
    if (scores[place]! <= floor || places.push(place) < 2 * count) continue;
    places = best();
    floor = scores[places.at(-1)!]!;
  }
  return best();
}

export class TextIndex {
  readonly glossary: Glossary;
  readonly #items: (Item | undefined)[] = [];
  readonly #slots = new Map<number, number>();
  readonly #free: number[] = [];
  readonly #holders = new Map<string, Set<number>>();
  #signs = new Int32Array(0);

  constructor(glossary: Glossary) {
    this.glossary = glossary;
  }

  get size(): number {
    return this.#slots.size;
  }

  get(id: number): Item | undefined {
    return this.#items[this.#slots.get(id) ?? -1];
  }

  items(): Item[] {
    return this.#items.filter((item) => item !== undefined);
  }

  remove(id: number): void {
    const slot = this.#slots.get(id);
    if (slot === undefined) return;
    for (const term of this.#items[slot]!.terms) {
      if (this.#holders.get(term)?.delete(slot) && this.holding(term) === 0) this.#holders.delete(term);
    }
    this.#items[slot] = undefined;
    this.#slots.delete(id);
    this.#free.push(slot);
  }

  /** It has no vector until it is given one. */
  put({ id, text, topic }: Pick<Item, 'id' | 'text' | 'topic'>): void {
    this.remove(id);
    const slot = this.#free.pop() ?? this.#items.length;
    const terms = termsOf(text, this.glossary);
    this.#items[slot] = { id, text, topic, terms, vector: null };
    this.#slots.set(id, slot);
    for (const term of terms) this.#holders.set(term, (this.#holders.get(term) ?? new Set<number>()).add(slot));
  }

  setVector(id: number, vector: Float32Array | null): void {
    const slot = this.#slots.get(id)!;
    this.#items[slot]!.vector = vector;
    if (this.#signs.length < SIGN_WORDS * this.#items.length) {
      const signs = new Int32Array(2 * SIGN_WORDS * this.#items.length);
      signs.set(this.#signs);
      this.#signs = signs;
    }
    if (vector) writeSigns(vector, this.#signs, SIGN_WORDS * slot);
  }

  /** How many texts hold the term. */
  holding(term: string): number {
    return this.#holders.get(term)?.size ?? 0;
  }

  /** The commonest term that starts so. */
  completion(start: string): string | undefined {
    let best: string | undefined;
    for (const [term, { size }] of this.#holders) {
      if (term.startsWith(start) && (best === undefined || size > this.holding(best))) best = term;
    }
    return best;
  }

  weigh(terms: readonly string[]): Weights {
    return weightsOf(terms, (term, count) =>
      termWeight(tfIdf(count, this.size, this.holding(term)), this.glossary.terms.has(term)),
    );
  }

  /** Roughly the texts of highest cosine, whose exact weights change with every text that is added. */
  nearestByTerms(weights: Weights, count: number): Item[] {
    const scores = new Float32Array(this.#items.length);
    for (const [term, weight] of weights) {
      const gain = weight ** 2;
      for (const slot of this.#holders.get(term) ?? []) scores[slot]! += gain;
    }
    for (let slot = 0; slot < scores.length; slot++) {
      if (scores[slot]! > 0) scores[slot]! /= Math.sqrt(this.#items[slot]!.terms.length);
    }
    return highest(scores, count).map((slot) => this.#items[slot]!);
  }

  nearestByVector(vector: Float32Array, count: number): Item[] {
    const [signs, wanted] = [this.#signs, new Int32Array(SIGN_WORDS)];
    writeSigns(vector, wanted, 0);
    const shared = new Float32Array(this.#items.length);
    for (let slot = 0; slot < shared.length; slot++) {
      if (!this.#items[slot]?.vector) continue;
      let bits = 32 * SIGN_WORDS;
      for (let word = 0; word < SIGN_WORDS; word++) bits -= bitsIn(signs[SIGN_WORDS * slot + word]! ^ wanted[word]!);
      shared[slot] = bits;
    }
    const items = highest(shared, COMPARED).map((slot) => this.#items[slot]!);
    const scores = Float32Array.from(items, (item) => 1 + similarity(vector, item.vector!));
    return highest(scores, count).map((place) => items[place]!);
  }
}
