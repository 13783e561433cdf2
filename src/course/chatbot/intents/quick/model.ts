/** The quick classifier: kernel ridge regression on sentence vectors and words. See docs/course-methods.md. */
import { dot } from '../../../../platform/stats.ts';
import {
  addTo,
  cholesky,
  forward,
  type Matrix,
  multiply,
  scaled,
  solve,
  transposed,
  unit,
  type Vector,
  vectorOf,
} from '../algebra.ts';
import { centresOf, type Example, type Message, spreadOf } from '../examples.ts';
import { anchorsOf } from './anchors.ts';
import { rarityOf, type Terms, termsOf } from './terms.ts';

/** The weight of directions in which no two intents differ. */
const OTHER_DIRECTIONS = 0.04;
const CENTRE_RIDGE = 2;
const WORD_SHARE = 0.1;
const SHARPNESS = 2;
const RIDGE = 0.05;

interface Kernel {
  /** A, such that xᵀAy compares two sentence vectors in what tells the intents apart. */
  metric: Matrix;
  anchors: Matrix;
  /** Of each anchor, in that metric. */
  lengths: Vector;
  rarity: Terms;
  /** How much of a likeness comes from words. It is stored, since the weights hold only for the share that they were fitted with. */
  wordShare: number;
  /** The anchors that hold each term. */
  holders: Map<string, [anchor: number, weight: number][]>;
}

export interface QuickModel extends Kernel {
  /** Of each anchor. */
  labels: number[];
  /** A row for each intent. */
  weights: Matrix;
  centres: Matrix;
}

/** With Σ the spread within intents and M their centres, A = εΣ⁻¹ + Σ⁻¹Mᵀ(MΣ⁻¹Mᵀ + κI)⁻¹MΣ⁻¹. */
function metricOf(spread: Matrix, centres: Matrix): Matrix {
  const whitened = centres.map((centre) => forward(spread, centre));
  const directions = centres.map((centre, label) =>
    scaled(solve(spread, centre), dot(whitened[label]!, whitened[label]!) ** -0.5),
  );
  const units = whitened.map(unit);
  const overlap = cholesky(centres.length, (i) =>
    vectorOf(i + 1, (j) => dot(units[i]!, units[j]!) + (i === j ? CENTRE_RIDGE : 0)),
  );
  const factor = transposed(directions).map((column) => forward(overlap, column));
  return factor.map((row, i) => {
    const inverseRow = solve(
      spread,
      vectorOf(factor.length, (j) => Number(i === j)),
    );
    return addTo(multiply(factor, row), inverseRow, OTHER_DIRECTIONS);
  });
}

/** How like each of the first `count` anchors a message is, from 0 to 1. */
function likeness(kernel: Kernel, vector: Vector, terms: Terms, count: number): Vector {
  const { metric, anchors, lengths, holders, wordShare } = kernel;
  const shared = new Float32Array(anchors.length);
  for (const [term, weight] of terms) for (const [anchor, its] of holders.get(term)!) shared[anchor]! += weight * its;
  const stretched = multiply(metric, vector);
  const length = Math.sqrt(dot(stretched, vector));
  return vectorOf(count, (anchor) => {
    const meaning = dot(stretched, anchors[anchor]!) / (length * lengths[anchor]!);
    return Math.exp(SHARPNESS * ((1 - wordShare) * meaning + wordShare * shared[anchor]! - 1));
  });
}

export function fitQuick(examples: readonly Example[]): QuickModel {
  const centres = centresOf(examples);
  const metric = metricOf(spreadOf(examples, centres), centres);
  const rarity = rarityOf(examples.map(({ text }) => text));
  const anchors = anchorsOf(examples).map((anchor) => ({ ...anchor, terms: termsOf(anchor.texts, rarity) }));
  const holders: Kernel['holders'] = new Map([...rarity.keys()].map((term) => [term, []]));
  for (const [anchor, { terms }] of anchors.entries()) {
    for (const [term, weight] of terms) holders.get(term)!.push([anchor, weight]);
  }
  const vectors = anchors.map(({ vector }) => vector);
  const lengths = Float32Array.from(vectors, (vector) => Math.sqrt(dot(multiply(metric, vector), vector)));
  const kernel: Kernel = { metric, anchors: vectors, lengths, rarity, holders, wordShare: WORD_SHARE };
  const lower = cholesky(anchors.length, (i) => {
    const row = likeness(kernel, vectors[i]!, anchors[i]!.terms, i + 1);
    row[i]! += RIDGE;
    return row;
  });
  const labels = anchors.map(({ label }) => label);
  const weights = centres.map((_, label) =>
    solve(
      lower,
      Float32Array.from(labels, (its) => Number(its === label)),
    ),
  );
  return { ...kernel, labels, weights, centres: centres.map(unit) };
}

/** For each intent: about 1 for a message like its examples, and about 0 for one like another's. */
export function quickScores(model: QuickModel, { text, vector }: Message): Vector {
  return multiply(model.weights, likeness(model, vector, termsOf([text], model.rarity), model.anchors.length));
}
