import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { isRefusal, supportedPart } from '../../../src/course/chatbot/support.ts';
import { courseAt } from '../faq/support.ts';

vi.setConfig({ testTimeout: 120_000 });

const PASSAGE = 'Binary search halves a sorted array at each step. A million items take 20 comparisons: $O(\\log n)$.';
const GOOD = 'It halves the sorted array at every step.';
const check = (question, passage, reply, isWhole = true) =>
  supportedPart(courseAt(), { question, passage }, reply, isWhole);
const kept = (reply, isWhole = true) => check('How does binary search work?', PASSAGE, reply, isWhole);

test.each([
  ['a paraphrase', GOOD, GOOD],
  ['a number of the passage', 'A million items take 20 comparisons.', 'A million items take 20 comparisons.'],
  [
    'a numbered list',
    '1. It halves a sorted array.\n2. A million items take 20 comparisons.',
    '1. It halves a sorted array.\n2. A million items take 20 comparisons.',
  ],
  ['an invention', `${GOOD} It was discovered by Babylonian astronomers.`, GOOD],
  ['another number', `${GOOD} A million items take 30 comparisons.`, GOOD],
  ['an invented address', `${GOOD} Binary search halves a sorted array: www.example.org/search.`, GOOD],
  ['its order of growth', 'It takes O(log n) comparisons.', 'It takes O(log n) comparisons.'],
  ['another order of growth', 'It takes O(n log n) comparisons.', ''],
  ['the prompt’s own words', `Course notes:\n${GOOD}`, GOOD],
  ['a loop', `${GOOD} ${GOOD} ${GOOD}`, GOOD],
  ['the question again', 'How does binary search work?', ''],
  ['half a list', 'It halves the sorted array:\nBananas ripen.', ''],
  ['nothing', '', ''],
])('%s', async (_, reply, part) => expect(await kept(reply)).toBe(part));

test.each([
  ['Yes, quicksort is stable.', false],
  ['Quicksort does not work in place.', false],
  ['No, quicksort is not stable.', true],
  ['Yes, it works in place.', true],
])('“%s” keeps the passage’s sense: %s', async (reply, is) => {
  expect(await check('What is it like?', 'Quicksort works in place, but is not stable.', reply)).toBe(is ? reply : '');
});

const REPORT = 'There are two assignments, each worth 20%. The report should be at most four pages long.';
const HORMONES = 'Insulin lowers blood glucose. Glucagon raises blood glucose.';

test.each([
  [REPORT, 'The report should be at most two pages long.', false],
  [REPORT, 'The report can be at most four pages.', true],
  [HORMONES, 'Insulin raises blood glucose.', false],
  [HORMONES, 'Insulin increases blood glucose.', false],
  [HORMONES, 'Blood glucose is raised by glucagon.', true],
  ['An acid donates protons, and a base accepts them.', 'A base donates protons.', false],
])('“%s” supports “%s”: %s', async (passage, reply, is) => {
  expect(await check('Tell me.', passage, reply)).toBe(is ? reply : '');
});

test('a sentence is not shown until it is finished', async () => {
  expect(await kept(`${GOOD} A million items take 20`, false)).toBe(GOOD);
  expect(await kept(GOOD, false)).toBe(GOOD);
  expect(await kept('It halves the sorted array', false)).toBe('');
});

test.each([
  ['I don’t know.', true],
  ["I'm sorry, I can't answer that.", true],
  ['The notes provided do not mention heaps.', true],
  ['That isn’t covered in the course notes.', true],
  ['A hash table does not keep its keys in order.', false],
])('“%s” is a refusal: %s', (reply, is) => expect(isRefusal(reply)).toBe(is));

test('what is kept is always how the reply began', () => {
  const course = courseAt();
  const pieces = fc.constantFrom('halves', 'array', 'zebra', '20', '7', '.', '?', ':', ' ', ' ', '\n', 'e.g.');
  return fc.assert(
    fc.asyncProperty(fc.array(pieces), fc.boolean(), async (some, isWhole) => {
      const reply = some.join('');
      const part = await supportedPart(course, { question: 'How?', passage: PASSAGE }, reply, isWhole);
      expect(reply.trimStart().startsWith(part)).toBe(true);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('the question’s own words, in any form, are no support', async () => {
  const passage = 'Binary search needs a sorted array.';
  expect(await check('What does binary search need?', passage, 'Binary search needs to be balanced.')).toBe('');
});
