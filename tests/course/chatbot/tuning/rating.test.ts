import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { FACTORS } from '../../../../src/course/chatbot/tuning/views.ts';
import { insert } from '../../../../src/platform/storage/database.ts';
import { openApp } from '../../../support/core.ts';
import { scratchCourse } from '../../../support/course.ts';
import { PAIRS } from './support.ts';

const all = (grade) => Object.fromEntries(FACTORS.map((factor) => [factor, grade]));

/** A finished comparison of two simulated models, of which the tuned one is always right and the base never is. */
async function compared() {
  const app = openApp();
  const { courseId } = await app.call('createCourse', { name: 'Test course' });
  const { db } = scratchCourse(app.dataDir);
  const models = [
    { title: 'Base', base: 'smollm2-135m', tuning: null },
    { title: 'Tuned', base: 'smollm2-135m', tuning: 7 },
  ];
  insert(db, 'tuning_jobs', { id: 1, created_at: 0, state: 'done' });
  const pairs = PAIRS.map((pair) => ({ ...pair, fuzzy: { temperature: 0.85, topP: 0.85 } }));
  insert(db, 'comparisons', { id: 1, plan: JSON.stringify({ models, pairs, samples: 1, maxTokens: 96, seed: 1 }) });
  for (const [question, { answer }] of PAIRS.entries()) {
    for (const model of [0, 1]) {
      for (const sampling of ['fixed', 'fuzzy']) {
        const text = model ? answer : `Wrong ${sampling}`;
        const f1 = 0.5 + 0.02 * question + 0.1 * model + 0.001 * model * (question % 2);
        const scored = { text, blind_key: randomUUID(), bert_score: JSON.stringify({ precision: f1, recall: f1, f1 }) };
        insert(db, 'compared_answers', { comparison_id: 1, model, question, sample: 0, sampling, ...scored });
      }
    }
  }
  const call = (name, input = {}) => app.call(name, { courseId, id: 1, ...input });
  const rateHonestly = ({ key, text }) => call('rateAnswer', { key, rating: all(text.startsWith('Wrong') ? 0 : 2) });
  return { call, rateHonestly };
}

test('nothing links an answer to its model until its question is fully rated, and then the rating is final', async () => {
  const { call, rateHonestly } = await compared();
  const before = await call('getComparison');
  expect(JSON.stringify(before)).not.toContain('Wrong');
  const blind = await call('getQuestionToRate');
  expect(blind).toEqual({
    question: PAIRS[0].question,
    reference: PAIRS[0].answer,
    // The tuned model's two answers are the same, and are rated once.
    answers: Array(3).fill({ key: expect.any(String), text: expect.any(String), rating: null }),
  });

  for (const answer of blind.answers) {
    expect(await call('listComparedAnswers')).toEqual([]);
    expect(await call('getComparison')).toEqual(before);
    await rateHonestly(answer);
  }
  const [shown, ...others] = await call('listComparedAnswers');
  expect(others).toEqual([]);
  expect(shown.answers.map(({ model, rating }) => `${model} ${rating.accuracy}`)).toEqual([
    'Base 0',
    'Base 0',
    'Tuned 2',
    'Tuned 2',
  ]);
  await expect(rateHonestly(blind.answers[0])).rejects.toThrow(/no longer be rated/);
});

test('answers come shuffled, and the ratings are only those that were given', async () => {
  const { call, rateHonestly } = await compared();
  expect((await call('getComparison')).models[1]).toMatchObject({ fixed: { rating: null }, factors: null });
  const places = new Set();
  for (let blind; (blind = await call('getQuestionToRate'));) {
    places.add(blind.answers.findIndex(({ text }) => text === 'Wrong fixed'));
    for (const answer of blind.answers) await rateHonestly(answer);
  }
  expect(places.size).toBeGreaterThan(1);
  const { rated, models } = await call('getComparison');
  expect(rated).toBe(PAIRS.length);
  expect(models[0].fuzzy.rating).toMatchObject({ mean: 0, n: PAIRS.length });
  expect(models[1]).toMatchObject({ tunedLessBase: { rating: { mean: 10 } }, factors: { fixed: all(2) } });
});

test('showing all the answers ends the rating, and a grade must be 0, 1 or 2', async () => {
  const { call, rateHonestly } = await compared();
  const [answer] = (await call('getQuestionToRate')).answers;
  await expect(call('rateAnswer', { key: answer.key, rating: all(3) })).rejects.toThrow();
  await expect(call('rateAnswer', { key: answer.key, rating: { accuracy: 1 } })).rejects.toThrow();
  await call('revealComparison');
  expect(await call('listComparedAnswers')).toHaveLength(PAIRS.length);
  expect(await call('getQuestionToRate')).toBeNull();
  await expect(rateHonestly(answer)).rejects.toThrow(/no longer be rated/);
});

test('differences are paired, so a steady gain shows through the spread between questions', async () => {
  const { models, fuzzyLessFixed } = await (await compared()).call('getComparison');
  const { fixed, tunedLessBase } = models[1];
  expect(fixed.bleu.mean).toBe(1);
  expect(fixed.f1.high - fixed.f1.low).toBeGreaterThan(0.09);
  expect(tunedLessBase.f1).toMatchObject({ low: expect.closeTo(0.1, 2), high: expect.closeTo(0.1, 2) });
  expect(fuzzyLessFixed.f1.mean).toBe(0);
});
