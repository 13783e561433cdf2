import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { fileOf, openApp, simulatedServer } from '../../support/core.ts';

const SHORT = readFileSync('fixtures/short-sample.md');
const HARDEN = { kind: 'harden' };
const bank = (count, marks = () => 1) =>
  Array.from(
    { length: count },
    (_, index) =>
      `${index + 1}. What is the efficiency of engine ${index + 101}? [${marks(index)} marks]\n\nAnswer: 1\n`,
  ).join('\n');
const paidFor = ({ requests }) => requests.map(({ body }) => JSON.stringify(body));

test('an audit gives each question’s confidence, typical and best mark, and the share of the paper’s marks', async () => {
  const intercept = ({ step, texts }) =>
    step === 'answer' && texts[0].includes('breadth-first')
      ? `Answer: ${/step|Reason it/.test(texts[0]) ? 'B' : 'A'}`
      : undefined;
  const [app, server] = [openApp(), await simulatedServer({ intercept, solves: { original: 1 } })];
  const examId = await app.importText(SHORT);
  await app.run(examId, { kind: 'audit' }, server);
  const { rows, summary } = await app.call('getExam', { examId });
  expect(rows[0].original).toMatchObject({ mark: { mean: 1, n: 9 }, confidence: { n: 9 } });
  expect(rows[1].original).toMatchObject({
    mark: { mean: expect.closeTo(1 / 3) },
    bestMark: { mean: 1, style: 'step-by-step' },
  });
  expect(rows[1].summary).toContain('not tested on a student’s AI');
  expect(rows[1].flags[0]).toMatch(/chose A in 6 of 9 answers: check for a wrong key/);
  expect(summary.aiShare).toMatchObject({ before: { mean: expect.closeTo((3 + 1 / 3) / 4) }, best: 1, marked: 2 });
});

test('a paused run resumes to the same result, and pays for nothing twice', async () => {
  const [app, other, server, steady] = [
    openApp(),
    openApp(),
    await simulatedServer({ latency: 5 }),
    await simulatedServer(),
  ];
  const examId = await app.importText(SHORT);
  const { runId } = await app.call('startRun', {
    examId,
    job: HARDEN,
    models: { answer: server.spec },
    settings: { budget: 90 },
  });
  await vi.waitUntil(() => server.requests.length > 40, { timeout: 60_000, interval: 5 });
  await app.call('pauseRun', { runId });
  expect((await app.call('getRun', { runId })).run).toMatchObject({ state: 'paused', reason: null });

  await app.call('resumeRun', { runId, limits: { concurrency: 32 } });
  await app.core.runner.ended(runId);
  const { run } = await app.call('getRun', { runId });
  expect([run.state, run.usage.calls]).toEqual(['done', server.requests.length]);
  expect(new Set(paidFor(server)).size).toBe(server.requests.length);
  await other.run(await other.importText(SHORT), HARDEN, steady);
  expect(paidFor(steady)).toHaveLength(server.requests.length);
});

test('a cap stops a bank cleanly with its most exposed marks done, and raising it reopens no verdict', async () => {
  const [app, server] = [openApp(), await simulatedServer({ solves: { original: 1, rewrite: 0.5 } })];
  const examId = await app.importText(bank(24, (index) => (index >= 12 ? 10 : 1)));
  const price = { input: 10, output: 0 };
  const paused = await app.run(examId, HARDEN, server, {
    settings: { budget: 70 },
    limits: { price, maxCost: 0.62, concurrency: 8 },
  });
  expect(paused.run).toMatchObject({ state: 'paused', reason: expect.stringContaining('cap of $0.62') });
  expect(paused.run.cost).toBeLessThanOrEqual(0.62);
  const finished = paused.results.filter(({ rewrite }) => rewrite);
  expect(finished.length).toBeGreaterThan(3);
  expect(Math.min(...finished.map(({ label }) => Number(label)))).toBeGreaterThan(12);
  expect(paused.results.every(({ original }) => original.mark.n >= 2)).toBe(true);

  const done = await app.run(examId, HARDEN, server, { settings: { budget: 70 }, limits: { price, maxCost: 50 } });
  expect(done.run).toMatchObject({ id: paused.run.id, state: 'done' });
  expect(done.results).toEqual(expect.arrayContaining(finished));
  expect(new Set(paidFor(server)).size).toBe(server.requests.length);
});

test('a deadline that has passed, or an empty account, pauses with the reason', async () => {
  const quota = { status: 429, body: { error: { type: 'insufficient_quota', message: 'No credit.' } } };
  const [app, server] = [
    openApp(),
    await simulatedServer({ intercept: ({ step }) => (step === 'rephrase' ? quota : undefined) }),
  ];
  const examId = await app.importText(SHORT);
  expect((await app.run(examId, HARDEN, server, { limits: { until: 1 } })).run.reason).toContain('deadline');
  expect(server.requests).toHaveLength(0);
  const [{ id: runId }] = await app.call('listRuns', { examId });
  await app.call('pauseRun', { runId });
  expect((await app.call('getRun', { runId })).run.reason).toContain('deadline');
  expect((await app.run(examId, HARDEN, server)).run).toMatchObject({
    state: 'paused',
    reason: expect.stringMatching(/credit/i),
  });
});

test('server errors are retried without touching the budget or the result', async () => {
  let count = 0;
  const results = [];
  for (const intercept of [() => undefined, () => (++count % 9 === 0 ? { status: 500 } : undefined)]) {
    const app = openApp();
    const { run, results: found } = await app.run(
      await app.importText(SHORT),
      HARDEN,
      await simulatedServer({ intercept }),
      { limits: { concurrency: 16 } },
    );
    results.push({ found, usage: run.usage });
  }
  expect(count).toBeGreaterThan(results[1].usage.calls);
  expect(results[1]).toEqual(results[0]);
});

test('nothing goes to an outside host until it is allowed for that exam', async () => {
  const app = openApp();
  const [examId, otherId] = [await app.importText(SHORT), await app.importText(bank(1))];
  const models = {
    answer: { kind: 'built-in', name: 'smollm2-135m' },
    mark: { kind: 'server', baseUrl: 'https://models.example/v1', name: 'any' },
  };
  const hosts = async (id) => (await app.call('estimateRun', { examId: id, job: HARDEN, models })).hostsToAllow;
  await expect(app.call('startRun', { examId, job: HARDEN, models })).rejects.toThrow(
    'send the exam to models.example',
  );
  expect(await app.call('listRuns', { examId })).toEqual([]);
  await app.call('allowHost', { examId, host: 'models.example' });
  expect([await hosts(examId), await hosts(otherId)]).toEqual([[], ['models.example']]);
});

test('a budget too small for a verdict is refused, and the least that it names is enough', async () => {
  const [app, server] = [openApp(), await simulatedServer()];
  const examId = await app.importText(SHORT);
  const refusal = await app.run(examId, HARDEN, server, { settings: { budget: 20 } }).catch(({ message }) => message);
  expect(server.requests).toHaveLength(0);
  const { results } = await app.run(examId, HARDEN, server, {
    settings: { moves: ['verbs'], budget: Number(/at least (\d+)/.exec(refusal)[1]) },
  });
  expect(results[0].rewrite.confidence.n).toBeGreaterThanOrEqual(5);
  expect(results.map(({ state }) => state)).not.toContain('failed');
});

test('a run has one owner, and another process can pause it', async () => {
  const [app, server] = [openApp(), await simulatedServer({ latency: 150 })];
  const other = openApp(app.dataDir);
  const request = {
    examId: await app.importText(SHORT),
    job: HARDEN,
    models: { answer: server.spec },
    limits: { concurrency: 1 },
  };
  const { runId } = await app.call('startRun', request);
  await expect(other.call('startRun', request)).rejects.toThrow('already going on');
  await other.call('pauseRun', { runId });
  await app.core.runner.ended(runId);
  expect((await other.call('getRun', { runId })).run.state).toBe('paused');
});

test('three models share the work, each is tested only once, and a run can be measured again on another', async () => {
  const app = openApp();
  const [answer, rewrite, mark, second] = [
    await simulatedServer({ drop: 0.4 }),
    await simulatedServer(),
    await simulatedServer(),
    await simulatedServer({ verbEffect: 0, solves: { original: 1, rewrite: 1 } }),
  ];
  const examId = await app.importText(SHORT);
  const { run } = await app.run(examId, HARDEN, answer, {
    models: { answer: answer.spec, rewrite: rewrite.spec, mark: mark.spec },
  });
  const steps = ({ requests }) => new Set(requests.map(({ step }) => step));
  expect([answer, rewrite, mark].map(steps)).toEqual([
    new Set(['answer', 'confidence']),
    new Set(['rephrase', 'propose']),
    new Set(['check', 'mark']),
  ]);

  const again = await app.run(examId, { kind: 'remeasure', runId: run.id }, second, {
    models: { answer: second.spec, mark: mark.spec },
  });
  expect(again.results.map(({ state }) => state)).toEqual(['unchanged', 'unchanged']);
  expect(mark.requests.filter(({ texts }) => texts.join().includes('burns gas'))).toHaveLength(1);
  const view = await app.call('getQuestion', { examId, questionId: 'q1' });
  expect(view.rewrites[0].comparison.runId).toBe(run.id);
  expect(view.rewrites[0].elsewhere).toMatchObject([{ summary: 'No measurable change.' }]);
});

test('questions of every type are answered with and without the course readings', async () => {
  const [app, server] = [openApp(), await simulatedServer()];
  const examId = await app.importText(SHORT);
  const filler = 'Sorting networks compare wires in a fixed order. '.repeat(400);
  await app.call('addReading', {
    examId,
    file: fileOf('Week 3.txt', `${filler}\n\nBalanced brackets nest like boxes.\n\n${filler}`),
  });
  await app.run(examId, { kind: 'audit' }, server);
  const aided = server.requests.filter(
    ({ step, texts }) => step === 'open-book' && /nest like boxes[^]*Explain why a stack/.test(texts[0]),
  );
  expect(aided).toHaveLength(3);
  expect(
    (await app.call('getExam', { examId })).rows.map(({ original }) => [original.mark.n, original.markWithReadings?.n]),
  ).toEqual([
    [9, 3],
    [9, 3],
  ]);
});

test('a picture goes to a model that can see, and otherwise its question is set aside', async () => {
  const png = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
  const xml = `<quiz><question type="essay"><name><text>Graph</text></name><questiontext format="html"><text><![CDATA[<p>What does the plot show?</p><img src="@@PLUGINFILE@@/p.png">]]></text><file name="p.png" encoding="base64">${png}</file></questiontext></question></quiz>`;
  const pictureIn = ({ body }) => body.messages[0].content.find?.(({ type }) => type === 'image_url')?.image_url.url;
  const app = openApp();
  const examId = await app.importText(xml, 'bank.xml');
  const blind = await simulatedServer();
  expect((await app.run(examId, { kind: 'audit' }, blind, { limits: { concurrency: 1 } })).results[0]).toMatchObject({
    state: 'set-aside',
    original: null,
    summary: expect.stringContaining('cannot see'),
  });

  const green = pictureIn(blind.requests.find(({ texts }) => texts[0].startsWith('Is this picture')));
  const sees = (call) =>
    call.texts[0].startsWith('Is this picture')
      ? (pictureIn(call) === green) === call.texts[0].includes('green')
        ? 'Yes'
        : 'No'
      : undefined;
  const sighted = await simulatedServer({ intercept: sees });
  expect((await app.run(examId, { kind: 'audit' }, sighted, { limits: { concurrency: 1 } })).results[0].state).toBe(
    'audited',
  );
  expect(pictureIn(sighted.requests.at(-1))).toBe(`data:image/png;base64,${png}`);
});

test('a model with a small context is still tested, and a run that got no answers is tried again', async () => {
  const tooLong = {
    status: 400,
    body: { error: { code: 'context_length_exceeded', message: 'The maximum context length is exceeded.' } },
  };
  let context = 0;
  const [app, server] = [
    openApp(),
    await simulatedServer({
      intercept: ({ step, body }) => (body.max_tokens > (step === 'answer' ? context : 500) ? tooLong : undefined),
    }),
  ];
  const examId = await app.importText(SHORT);
  const first = await app.run(examId, { kind: 'audit' }, server);
  expect([first.run.demonstration, ...first.results.map(({ state }) => state)]).toEqual([
    false,
    'set-aside',
    'set-aside',
  ]);
  context = 500;
  expect((await app.run(examId, { kind: 'audit' }, server)).results.map(({ state }) => state)).toEqual([
    'audited',
    'audited',
  ]);
});

test('an empty reply is drawn again with another seed, and a server that reports no usage still meets its cap', async () => {
  const bare = (content) => ({ status: 200, body: { choices: [{ message: { content }, finish_reason: 'stop' }] } });
  const [app, server] = [
    openApp(),
    await simulatedServer({
      intercept: ({ step, seed, reply }) => bare(step === 'answer' && seed % 3 === 0 ? '' : reply),
    }),
  ];
  const examId = await app.importText(SHORT);
  const limits = { price: { input: 100, output: 0 }, maxCost: 0.3 };
  expect((await app.run(examId, { kind: 'audit' }, server, { limits })).run.reason).toContain('cap');
  const { run, results } = await app.run(examId, { kind: 'audit' }, server);
  expect(run.redraws.unreadable).toBeGreaterThan(0);
  expect(results.map(({ original }) => original.confidence.n)).toEqual([9, 9]);
});
