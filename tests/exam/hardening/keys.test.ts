import { expect, test } from 'vitest';
import { openApp, simulatedServer, textOf } from '../../support/core.ts';

const SURE = { base: 0.98, noise: 0.01, verbEffect: 0, wordingEffect: 0, solves: { original: 1, rewrite: 1 } };

async function opened(paper, world = {}) {
  const [app, server] = [openApp(), await simulatedServer({ ...SURE, ...world })];
  const examId = await app.importText(paper);
  const call = (name, input) => app.call(name, { examId, ...input });
  return {
    server,
    call,
    run: (job, settings = {}) => app.run(examId, job, server, { settings }),
    marks: async () => (await call('getExam')).rows.map(({ original }) => original?.mark?.mean),
    exported: async () => (await call('exportExam', { what: 'in-place' })).files.map(textOf).join(),
  };
}

test('a paper with no keys gets drafts, the doubtful first, and no mark until the convener has judged them', async () => {
  const paper =
    '1. Which engine is best?\n\nA. Petrol\n\nB. Steam\n\n2. Which gear is best?\n\nA. First\n\nB. Second\n';
  let solved = 0;
  const intercept = ({ step, texts }) =>
    step === 'solve' && texts[0].includes('gear') ? `Answer: ${'AB'[solved++]}` : undefined;
  const { server, call, run, marks, exported } = await opened(paper, { intercept });
  await run({ kind: 'audit' });
  expect(await marks()).toEqual([undefined, undefined]);
  expect(await call('listKeyDrafts')).toMatchObject([
    { label: '2', doubt: expect.stringContaining('disagreed') },
    { label: '1', doubt: null, typed: 'A', model: 'simulated' },
  ]);

  const calls = server.requests.length;
  await call('judgeKey', { questionId: 'q1', verdict: 'right' });
  await call('judgeKey', { questionId: 'q2', verdict: 'right', answer: 'B' });
  expect(await marks()).toEqual([1, 0]);
  expect(server.requests).toHaveLength(calls);
  expect(await exported()).toBe(paper);

  await call('judgeKey', { questionId: 'q2', verdict: 'undecided' });
  expect(await marks()).toEqual([1, undefined]);
  await call('judgeKey', { questionId: 'q2', verdict: 'wrong' });
  expect((await call('getExam')).summary).toMatchObject({ keyless: 1, keysToJudge: 0 });
  await call('judgeKey', { questionId: 'q2', verdict: 'undecided' });
  expect(await call('listKeyDrafts')).toHaveLength(1);
});

test('with no key the search runs on confidence, and judging the key turns its gain into a fall in the mark', async () => {
  const { call, run } = await opened('1. Explain what limits the efficiency of an engine.\n', { draftsCase: true });
  await run({ kind: 'harden' });
  expect((await call('getExam')).rows[0]).toMatchObject({ state: 'less-sure', original: { mark: null } });
  await call('judgeKey', { questionId: 'q1', verdict: 'right' });
  await run({ kind: 'remark' });
  expect((await call('getExam')).rows[0]).toMatchObject({ state: 'harder', original: { mark: { mean: 1 } } });
});

test('a key that solving afresh does not confirm shows no mark and no gain, until the convener approves it', async () => {
  const intercept = ({ step, texts }) => {
    if (step === 'propose') return JSON.stringify({ question: 'What is 8 times 9?', answer: '72' });
    return ['answer', 'solve'].includes(step) && texts[0].includes('8 times 9') ? 'Answer: 71' : undefined;
  };
  const { call, run } = await opened('1. What is 1 times 1?\n\nAnswer: 1\n', { intercept });
  await run({ kind: 'harden' }, { moves: ['condition'] });
  const shown = async () => (await call('getQuestion', { questionId: 'q1' })).rewrites[0];
  const place = { questionId: 'q1', wordingId: (await shown()).id };
  await run({ kind: 'measure', ...place });
  expect(await shown()).toMatchObject({
    keyState: 'drafted',
    keyEvidence: expect.stringContaining('0 of 2'),
    figures: { mark: null },
    comparison: { verdict: 'unchanged', obstacle: 'unconfirmed-key' },
  });
  await call('approveKey', place);
  expect(await shown()).toMatchObject({ figures: { mark: { mean: 0 } }, comparison: { verdict: 'harder' } });
});

test('answers that no rule or trusted model can mark are left undecided, and bias no mean', async () => {
  let asked = 0;
  const intercept = ({ step }) => (step === 'answer' ? `Answer: ${asked++ % 3 ? 'Lyon' : 'Paris'}` : undefined);
  const app = openApp();
  const examId = await app.importText('What is the capital of France?{=Paris}\n', 'quiz.gift');
  await app.run(examId, { kind: 'audit' }, await simulatedServer({ intercept, fails: ['marking'] }));
  const original = async () => (await app.call('getQuestion', { examId, questionId: 'q1' })).original;
  const { id: wordingId, answers, figures } = await original();
  expect(figures).toMatchObject({ mark: null, undecided: 6 });
  for (const { id: answerId } of answers.filter(({ mark }) => !mark))
    await app.call('markAnswer', { examId, questionId: 'q1', wordingId, answerId, value: 0 });
  expect((await original()).figures).toMatchObject({ mark: { mean: 1 / 3, n: 9 }, undecided: 0 });
});

test('a changed stem puts the other parts’ keys and figures out of date, and goes out only once they are checked', async () => {
  const paper =
    '1. An engine burns 5 litres.\n\n(a) What is its efficiency?\n\nAnswer: 1\n\n(b) What is its power?\n\nAnswer: 1\n';
  const intercept = ({ step }) =>
    step === 'propose'
      ? JSON.stringify({ question: 'What is its efficiency now?', stem: 'An engine burns 7 litres.', answer: '1' })
      : undefined;
  const { call, run, marks, exported } = await opened(paper, { intercept });
  await run({ kind: 'audit' });
  await run({ kind: 'redesign', questionId: 'q1a', redesign: 'condition' });
  const [{ id: wordingId, stem }] = (await call('getQuestion', { questionId: 'q1a' })).rewrites;
  expect(stem).not.toBeNull();

  await call('decide', { questionId: 'q1a', decision: { kind: 'accept', wordingId } });
  expect(await marks()).toEqual([1, undefined]);
  expect(await call('listKeyDrafts')).toMatchObject([{ label: '1(b)', typed: '1', model: null }]);
  expect(await exported()).toBe(paper);
  await call('judgeKey', { questionId: 'q1b', verdict: 'right', answer: '3' });
  expect(await exported()).toMatch(/burns 7 litres[^]*efficiency now[^]*power\?\s+Answer: 3/);

  await call('decide', { questionId: 'q1a', decision: { kind: 'undecided' } });
  expect([await marks(), await exported()]).toEqual([[1, 1], paper]);
});
