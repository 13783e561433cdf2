import { setImmediate as settle } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createReplyQueue } from '../../../src/course/chatbot/reply-queue.ts';

function lineOf(atOnce) {
  const queue = createReplyQueue();
  const started = [];
  function join(person) {
    const [stop, work] = [new AbortController(), Promise.withResolvers()];
    const result = queue.join(person, atOnce, stop.signal, () => (started.push(person), work.promise));
    return {
      result,
      leave: () => stop.abort(new Error('Left.')),
      finish: () => work.resolve(person),
      fail: work.reject,
    };
  }
  return { join, started };
}

test('serves in order of arrival, gives each person one place, and frees it however the turn ends', async () => {
  const { join, started } = lineOf(2);
  const [a, b, again, c] = ['a', 'b', 'a', 'c', 'd', 'e'].map(join);
  expect(await again.result).toBeNull();
  c.leave();
  await expect(c.result).rejects.toThrow('Left.');
  expect(started).toEqual(['a', 'b']);

  a.finish();
  expect(await a.result).toBe('a');
  join('a');
  b.fail(new Error('Broke.'));
  await expect(b.result).rejects.toThrow('Broke.');
  await settle();
  expect(started).toEqual(['a', 'b', 'd', 'e']);
});

test('turns people away once forty are waiting', async () => {
  const { join } = lineOf(1);
  const places = Array.from({ length: 42 }, (_, person) => join(person).result);
  expect(await Promise.race(places.map((place, at) => place.then(() => at)))).toBe(41);
});
