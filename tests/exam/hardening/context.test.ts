import { expect, test } from 'vitest';
import { citedNumbers } from '../../../src/exam/hardening/context.ts';
import { fileOf, openApp, simulatedServer } from '../../support/core.ts';

async function opened(paper) {
  const [app, server] = [openApp(), await simulatedServer({ drop: 0.4, solves: { original: 1, rewrite: 1 } })];
  const examId = await app.importText(paper, 'exam.txt');
  return {
    call: (name, input) => app.call(name, { examId, ...input }),
    run: (job) => app.run(examId, job, server, { settings: { moves: ['verbs'], budget: 90 } }),
    sent: (wanted) => server.requests.filter(({ step }) => step === wanted).map(({ texts }) => texts.at(-1)),
  };
}

const TANK = `For every question, assume that no water is added.

1. A tank starts with 80 litres and loses 5% of its water every hour. Write an equation for its volume.

Answer: V is 80 times 0.95 to the power t.

2. Use your equation from the previous question to find the volume after six hours.

3. Name a unit of volume.

4. Sketch the equation of Question 1.
`;

test('a question is sent with the paper’s rules, and with an earlier one that it cites but not with that one’s key', async () => {
  const { run, sent } = await opened(TANK);
  await run({ kind: 'audit' });
  const asked = (words) => sent('answer').find((text) => text.includes(words));
  for (const words of ['six hours', 'Sketch']) expect(asked(words)).toMatch(/no water is added[^]*80 litres/);
  expect(asked('Name a unit')).not.toContain('80 litres');
  expect(sent('answer').join()).not.toContain('0.95');
});

test('the convener can see what is sent and change it, and figures that were measured otherwise are put aside', async () => {
  const { call, run } = await opened(TANK);
  await run({ kind: 'audit' });
  const states = async () => (await call('getExam')).rows.map(({ state }) => state);
  await call('setSending', { questionId: 'q3', citedIds: ['q1'], taskWords: 'name a unit' });
  expect(await call('getSending', { questionId: 'q3' })).toMatchObject({
    text: expect.stringContaining('80 litres'),
    citedIds: ['q1'],
    taskWords: 'Name a unit',
  });
  expect((await states()).slice(1)).toEqual(['audited', 'untested', 'audited']);
  await call('setSending', { questionId: 'q3', citedIds: null, taskWords: null });
  await call('saveItem', { itemId: 'q1', edit: { wording: 'A tank holds 90 litres. Write an equation.' } });
  expect(await states()).toEqual(['untested', 'untested', 'audited', 'untested']);
  await expect(call('setSending', { questionId: 'q3', citedIds: null, taskWords: 'other words' })).rejects.toThrow(
    'not in this question',
  );
});

test.each([
  [
    '1. For each property below, discuss how it affects the design of a weather station.\n\n(a) Battery life\n\n(b) Cost of repair\n',
    /^Task: For each property below, discuss/m,
  ],
  [
    '1. Calculate the inverse of the matrix. Use a method from the lectures for full credit.\n',
    /^Task: Calculate the inverse/m,
  ],
  ['1. Output via income approach equals:\nA. Wages plus profits\nB. Exports\nAnswer: A\n', /^Task: /m],
])('the words that set the task are the ones reworded: %#', async (paper, task) => {
  const { run, sent } = await opened(paper);
  const { results } = await run({ kind: 'harden' });
  for (const text of sent('rephrase')) expect(text).toMatch(task);
  expect(results[0].state).toBe('less-sure');
});

test.each([
  ['Repeat Question 2 with a heap.', ['2']],
  ['Compare your answers to Q1 and Q.3.', ['1', '3']],
  ['Q4(b) gave a bound. Tighten it.', ['4']],
  ['Sort the same array (Q2) again.', ['2']],
  ['Let Q1 and Q3 be the quartiles. Find Q3 - Q1.', []],
  ['The price is 50 - (q1 + q2).', []],
])('“%s” cites %j', (text, numbers) => {
  expect(citedNumbers(text)).toEqual(numbers);
});

test('a change to the front of the paper costs nothing, but for a question whose key changed with it', async () => {
  const paper = (front, key) => `${front}\n\n1. What is 6 times 7?\n\nAnswer: 42\n\n2. What is g?\n\nAnswer: ${key}\n`;
  const { call, run, sent } = await opened(paper('Room 4. Take g to be 10.', 10));
  await run({ kind: 'harden' });
  const before = sent('answer').length;
  const { previewId } = await call('previewImport', {
    file: fileOf('exam.txt', paper('Room 5. Take g to be 9.8.', 9.8)),
  });
  expect((await call('previewVersion', { previewId })).changes).toMatchObject({ isFrontChanged: true, edited: ['2'] });
  await call('confirmVersion', { previewId });

  expect((await call('getExam')).rows.map(({ original }) => original !== null)).toEqual([true, false]);
  expect((await call('getQuestion', { questionId: 'q1' })).caveats.join()).toContain('front of the paper');
  await run({ kind: 'harden' });
  const asked = sent('answer').slice(before);
  expect(asked.length).toBeGreaterThan(0);
  expect(asked.filter((text) => text.includes('6 times 7') || !text.includes('Room 5'))).toEqual([]);
});
