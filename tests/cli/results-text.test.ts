import { expect, test } from 'vitest';
import { describeResults } from '../../src/cli/results-text.ts';

test.each([
  [1, 'roughly 1 minute of work'],
  [4, 'roughly 4 minutes of work'],
])('added work of %i is counted in words that agree', (addedMinutes, expected) => {
  const results = {
    questions: [],
    summary: { aiShare: null, tested: 1, gains: 1, gainsByChance: 0.05, addedMinutes },
    usage: { calls: 9 },
    redraws: { unreadable: 0, refused: 0, cutOff: 0 },
    cost: null,
    caveats: [],
  };
  expect(describeResults(results, false)).toContain(expected);
});
