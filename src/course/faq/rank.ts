import { similarity } from '../../platform/models/encoder/encoder.ts';
import { sum } from '../../platform/stats.ts';
import { type Details, detailsOf, type Fit, fitOf } from './details.ts';
import { cosine, termsOf, type Weights, wordingOf } from './terms.ts';
import type { Item, TextIndex } from './text-index.ts';

/** A blend is this much of the sentence vectors' cosine, and the rest of the weighted terms' cosine. */
const MEANING_SHARE = 0.75;
/** Words that stand side by side in both count for a little more. */
const PHRASE_WEIGHT = 0.1;
const SHORTLIST = 40;
const RANKED = 12;
/** An entry that is like many others is like many questions that it does not answer, and is marked down for that. */
const CROWDING = { weight: 0.5, neighbours: 10, most: 0.65 };
/** Where one entry is about the very assignment that was asked about, those about others go below it. */
const FOR_ANOTHER = -0.2;

export interface Query {
  text: string;
  terms: string[];
  weights: Weights;
  vector: Float32Array | null;
}

export interface Likeness {
  /** The cosine of the weighted terms, as in Xu and Gan (2025). */
  words: number;
  /** The cosine of the sentence vectors, where both have one. */
  meaning: number | null;
  blend: number;
}

export interface Candidate extends Likeness {
  item: Item;
  weights: Weights;
}

export interface Ranked extends Candidate {
  fit: Fit;
  isExact: boolean;
  /** What entries are ranked by. It has no fixed scale, so only differences mean anything. */
  merit: number;
}

export function queryOf(index: TextIndex, text: string, vector: Float32Array | null): Query {
  const terms = termsOf(text, index.glossary);
  return { text, terms, vector, weights: index.weigh(terms) };
}

export function likeness(
  a: Pick<Query, 'weights' | 'vector'>,
  weights: Weights,
  vector: Float32Array | null,
): Likeness {
  const words = cosine(a.weights, weights);
  const meaning = a.vector && vector && similarity(a.vector, vector);
  return { words, meaning, blend: MEANING_SHARE * (meaning ?? words) + (1 - MEANING_SHARE) * words };
}

/** The texts that are nearest by the blend of words and meaning, best first. */
export function candidatesFor(index: TextIndex, query: Query): Candidate[] {
  const byVector = query.vector ? index.nearestByVector(query.vector, SHORTLIST) : [];
  return [...new Set([...byVector, ...index.nearestByTerms(query.weights, SHORTLIST)])]
    .map((item) => {
      const weights = index.weigh(item.terms);
      return { item, weights, ...likeness(query, weights, item.vector) };
    })
    .toSorted((a, b) => b.blend - a.blend || a.item.id - b.item.id)
    .slice(0, SHORTLIST);
}

function crowdingOf({ item, weights }: Candidate, candidates: Candidate[]): number {
  const blends = candidates
    .filter((other) => other.item !== item)
    .map((other) =>
      Math.min(CROWDING.most, likeness({ weights, vector: item.vector }, other.weights, other.item.vector).blend),
    );
  return sum(blends.toSorted((a, b) => b - a).slice(0, CROWDING.neighbours)) / CROWDING.neighbours;
}

const pairsIn = (terms: string[]): Set<string> => new Set(terms.slice(1).map((term, at) => `${terms[at]} ${term}`));

function phrasing(asked: Set<string>, { terms }: Item): number {
  const offered = pairsIn(terms);
  return asked.intersection(offered).size / Math.sqrt(asked.size * offered.size || 1);
}

const known = new WeakMap<Item, Details>();

function detailsOfItem(item: Item): Details {
  if (!known.has(item)) known.set(item, detailsOf(item.text));
  return known.get(item)!;
}

/** The entries that may answer a question, best first. */
export function rank(index: TextIndex, query: Query): Ranked[] {
  const candidates = candidatesFor(index, query);
  const [asked, wording, pairs] = [detailsOf(query.text), wordingOf(query.text), pairsIn(query.terms)];
  const fitted = candidates.map((candidate) => {
    const { item } = candidate;
    const details = detailsOfItem(item);
    const fit = fitOf(asked, details, item.topic && asked.named.size > 0 ? detailsOf(item.topic) : undefined);
    return { ...candidate, fit, isExact: wordingOf(item.text) === wording };
  });
  const forAnother = fitted.some(({ fit }) => fit === 'same') ? FOR_ANOTHER : 0;
  return fitted
    .map((its) => ({ ...its, merit: its.blend + (its.fit === 'other' ? forAnother : 0) + Number(its.isExact) }))
    .toSorted((a, b) => b.merit - a.merit)
    .slice(0, RANKED)
    .map((ranked) => ({
      ...ranked,
      merit:
        ranked.merit + PHRASE_WEIGHT * phrasing(pairs, ranked.item) - CROWDING.weight * crowdingOf(ranked, candidates),
    }))
    .toSorted((a, b) => b.merit - a.merit);
}
