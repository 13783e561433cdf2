import { mean, proportion, type Stat, sum, tCritical, variance, welch } from '../../platform/stats.ts';

/**
 * A floor on the standard deviation. Fifteen replies that all say 0.95 can hide an occasional 0.2, and a model that
 * ignores temperature shows no spread at all. Without it, both would give intervals that are far too narrow.
 */
const MIN_DEVIATION = 0.15;

function spreadOf(values: readonly number[]): { n: number; sd: number } {
  return { n: values.length, sd: Math.max(Math.sqrt(variance(values)), MIN_DEVIATION) };
}

function interval(centre: number, margin: number, n: number, lowest: number): Stat {
  return { mean: centre, low: Math.max(lowest, centre - margin), high: Math.min(1, centre + margin), n };
}

/** The mean with its 95% interval: Wilson's for values that are all 0 or 1, otherwise Student's. */
export function summarise(values: readonly number[]): Stat | null {
  const n = values.length;
  if (n === 0) return null;
  if (values.every((value) => value === 0 || value === 1)) return proportion(mean(values), n);
  return interval(mean(values), n === 1 ? 1 : (tCritical(n - 1) * spreadOf(values).sd) / Math.sqrt(n), n, 0);
}

/** How far the mean fell, with Welch's interval, which has `tail` beyond each end. `n` is the smaller side. */
export function fall(before: readonly number[], after: readonly number[], tail = 0.025): Stat | null {
  const n = Math.min(before.length, after.length);
  if (n < 2) return null;
  const { error, freedom } = welch(spreadOf(before), spreadOf(after));
  return interval(mean(before) - mean(after), tCritical(freedom, tail) * error, n, -1);
}

/** A weighted mean of independent figures. Each side of the interval is combined on its own, as they are lopsided. */
export function weightedMean(parts: readonly { stat: Stat; weight: number }[]): Stat {
  const total = sum(parts.map(({ weight }) => weight));
  const centre = sum(parts.map(({ stat, weight }) => stat.mean * weight)) / total;
  const reach = (side: 'low' | 'high'): number =>
    Math.sqrt(sum(parts.map(({ stat, weight }) => ((stat[side] - stat.mean) * weight) ** 2))) / total;
  return {
    mean: centre,
    low: Math.max(0, centre - reach('low')),
    high: Math.min(1, centre + reach('high')),
    n: sum(parts.map(({ stat }) => stat.n)),
  };
}
