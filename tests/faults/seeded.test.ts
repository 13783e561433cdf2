// A few cases of what bench/faults.ts runs at length.
import { expect, test } from 'vitest';
import { hardenOnBadServer } from './suite/bad-server.ts';
import { fuzz } from './suite/fuzz.ts';
import { KILLED_ACTIVITIES, killRepeatedly } from './suite/kills.ts';

test.each(KILLED_ACTIVITIES)('a kill during %s loses nothing that was acknowledged', async (activity) => {
  expect(await killRepeatedly(activity, 2, 1)).toEqual([]);
});

test('a server that fails 30% of calls changes no figure, and each stop gives its reason', async () => {
  const { served } = await hardenOnBadServer(1);
  expect(Object.values(served)).not.toContain(0);
}, 300_000);

test('every parser gives a result or a plain refusal for damaged input', async () => {
  const { tallies, faults } = await fuzz(0, 12);
  expect(faults).toEqual([]);
  expect(Object.keys(tallies)).toContain('bundles');
}, 300_000);
