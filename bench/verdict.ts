// How often a gain is reported, over 2,000 seeded simulations a case.
import { gainRate, NO_GAIN, TRUE_GAIN, TRUE_GAIN_WITH_MARKS } from '../tests/support/verdict-cases.ts';

const cases = [
  ...Object.entries(NO_GAIN),
  ['TRUE DROP of 0.15, noise 0.1', TRUE_GAIN] as const,
  ['The same, with marks right four times in five', TRUE_GAIN_WITH_MARKS] as const,
];
const rates = (sides: unknown) =>
  Object.fromEntries([15, 10, 5].map((n) => [`${n} a side`, `${(100 * gainRate(sides, n)).toFixed(1)}%`]));
console.table(Object.fromEntries(cases.map(([name, sides]) => [name, rates(sides)])));
