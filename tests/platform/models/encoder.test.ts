import { expect, onTestFinished, test } from 'vitest';
import { encoderFor } from '../../../src/platform/models/encoder/catalogue.ts';
import { openEncoders, similarity } from '../../../src/platform/models/encoder/encoder.ts';
import { forkChild } from '../../../src/platform/processes/spawn.ts';

const TEXTS = [
  'When is assignment 1 due?',
  "What's the deadline for the first assignment?",
  '作业一什么时候交?',
  'Wann ist die erste Aufgabe fällig?',
];

function opened(spawn = forkChild) {
  const encoders = openEncoders(spawn);
  onTestFinished(() => encoders.close());
  return encoders;
}

// The cosines with the first text that the original weights give in transformers.
test.each([
  ['english', [1, 0.785, 0.075, 0.09]],
  ['multilingual', [1, 0.732, 0.515, 0.552]],
])('the converted %s model agrees with its original', async (name, expected) => {
  const vectors = await opened().embed(name, TEXTS);
  for (const [index, vector] of vectors.entries()) {
    expect(Math.abs(similarity(vectors[0], vector) - expected[index])).toBeLessThan(0.015);
  }
});

// What the original weights give in transformers.
test('the converted judge agrees with its original, and takes texts of any length', async () => {
  const encoders = opened();
  const [{ follows }, long] = await Promise.all([
    encoders.judge(['When is worksheet 1 due?', 'First worksheet deadline?']),
    encoders.judge(['why '.repeat(600), 'word '.repeat(5000)]),
  ]);
  expect(follows).toBeCloseTo(0.9, 1);
  expect(long.follows + long.contradicts).toBeLessThan(1);
}, 300_000);

test('a text has one vector, whatever is embedded beside it, and may be of any length', async () => {
  const encoders = opened();
  const [[alone], together] = await Promise.all([
    encoders.embed('english', [TEXTS[0]]),
    encoders.embed('english', ['word '.repeat(5000), '', TEXTS[0], ...TEXTS, ...TEXTS]),
  ]);
  for (const at of [2, 3, 7]) expect(together[at]).toEqual(alone);
  for (const vector of together) expect(similarity(vector, vector)).toBeCloseTo(1);
});

test('a crash fails the call with a sentence, and the next call starts the model again', async () => {
  const children = [];
  const encoders = opened((path) => children[children.push(forkChild(path)) - 1]);
  const before = await encoders.embed('english', TEXTS);
  children[0].kill();
  await expect(encoders.embed('english', TEXTS)).rejects.toThrow('stopped unexpectedly');
  expect(await encoders.embed('english', TEXTS)).toEqual(before);
});

test.each([
  ['english', [TEXTS[0], 'Binary heap', 'Big Θ']],
  ['english', []],
  ['multilingual', [TEXTS[2]]],
  ['multilingual', [TEXTS[3], 'Heap']],
  ['multilingual', [TEXTS[0], TEXTS[2]]],
])('chooses the %s model for %j', (name, texts) => {
  expect(encoderFor(texts)).toBe(name);
});
