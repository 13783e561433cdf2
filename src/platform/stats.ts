import { createRequire } from 'node:module';

/** A mean on a scale of 0 to 1, with its 95% interval and sample size. */
export interface Stat {
  mean: number;
  low: number;
  high: number;
  n: number;
  /** Set where the answers are too few for the interval to be shown. `failed` counts the marks under half. */
  thin?: { failed: number | null };
}

const Z = 1.959964;

/** Loaded at first use, since it takes a quarter of the app's start-up. */
let quantile: ((probability: number, freedom: number) => number) | undefined;

/** A cache: each value is found by iteration, and a few are asked for again and again. */
const criticals = new Map<string, number>();
const MOST_CRITICALS = 10_000;

/** The half-width of an interval with `tail` beyond each end, in standard errors. */
export function tCritical(freedom: number, tail = 0.025): number {
  quantile ??= createRequire(import.meta.url)('@stdlib/stats-base-dists-t-quantile') as NonNullable<typeof quantile>;
  const key = `${freedom} ${tail}`;
  if (criticals.size > MOST_CRITICALS) criticals.clear();
  return criticals.get(key) ?? criticals.set(key, quantile(1 - tail, freedom)).get(key)!;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** A share of `n` trials, with Wilson's score interval. */
export function proportion(share: number, n: number): Stat {
  const centre = (share + Z ** 2 / (2 * n)) / (1 + Z ** 2 / n);
  const margin = (Z * Math.sqrt((share * (1 - share)) / n + Z ** 2 / (4 * n ** 2))) / (1 + Z ** 2 / n);
  const [low, high] = [Math.max(0, centre - margin), Math.min(1, centre + margin)];
  return { mean: share, low: Math.min(low, share), high: Math.max(high, share), n };
}

/** The dot product of the first `length` values. Four running totals make it twice as fast as one. */
export function dot(a: Float32Array, b: Float32Array, length = a.length): number {
  let first = 0,
    second = 0,
    third = 0,
    fourth = 0,
    i = 0;
  for (; i + 3 < length; i += 4) {
    first += a[i]! * b[i]!;
    second += a[i + 1]! * b[i + 1]!;
    third += a[i + 2]! * b[i + 2]!;
    fourth += a[i + 3]! * b[i + 3]!;
  }
  for (; i < length; i++) first += a[i]! * b[i]!;
  return first + second + third + fourth;
}

/** The sample variance. Equal values have exactly none, whatever rounding does to their mean. */
export function variance(values: readonly number[]): number {
  if (values.every((value) => value === values[0])) return 0;
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
}

/** The standard error of a difference of two means, and its degrees of freedom by Welch and Satterthwaite. */
export function welch(a: { n: number; sd: number }, b: { n: number; sd: number }): { error: number; freedom: number } {
  const [ofA, ofB] = [a.sd ** 2 / a.n, b.sd ** 2 / b.n];
  return { error: Math.sqrt(ofA + ofB), freedom: (ofA + ofB) ** 2 / (ofA ** 2 / (a.n - 1) + ofB ** 2 / (b.n - 1)) };
}
