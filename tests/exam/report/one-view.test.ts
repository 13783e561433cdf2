import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { paperResults } from '../../../src/cli/paper.ts';
import { points } from '../../../src/exam/hardening/stat-text.ts';
import { openExamWithServed } from '../../../src/holdback/served.ts';
import { begin, HISTORIES, histories, play } from '../../support/histories.ts';

const CHOICE = '1. Which of these is a prime number? [2 marks]\n\n   A. Seven\n   B. Eight\n\n   Answer: A\n';

async function expectAgreement({ app, examId, call, csv, report }) {
  const screen = await call('getExam');
  const { rows, model, exposure, summary } = screen;
  const { plan: _, ...json } = paperResults(openExamWithServed(app.core.db, app.core.courses, examId));
  expect(screen).toMatchObject(JSON.parse(JSON.stringify(json)));

  const [sheet, text] = [await csv(), await report()];
  expect(text).toContain(exposure.answer);
  for (const { sentence } of summary.carryOver) expect(text).toContain(sentence);
  const details = text
    .split('Question by question')[1]
    .split(/Question \d · /)
    .slice(1);
  for (const [at, row] of rows.entries()) {
    const view = await call('getQuestion', { questionId: row.id });
    expect(view.row).toEqual(row);
    const shown = view.rewrites.find(({ id }) => id === row.rewriteId);
    expect(shown?.figures?.mark).toEqual(row.rewrite?.mark);
    for (const wording of [view.original, ...view.rewrites]) {
      expect([undefined, model?.name]).toContain(wording.figures?.model);
      expect(wording.answers.filter(({ source }) => source !== model?.name)).toEqual([]);
    }
    expect(sheet[at]).toMatchObject({ State: row.state, Finding: row.summary, Model: row.original?.model ?? '' });
    const [before, after] = [row.original?.mark, row.rewrite?.mark];
    for (const [name, stat] of Object.entries({ before, after })) {
      expect(sheet[at][`AI mark ${name} n`]).toBe(String(stat?.n ?? ''));
      expect(Number(sheet[at][`AI mark ${name}`])).toBeCloseTo(stat?.mean ?? 0, 3);
    }
    const printed = (stat) => `${points(stat.mean)}% (${points(stat.low)} to ${points(stat.high)}, n = ${stat.n})`;
    expect(details[at]).toContain(row.summary);
    if (before) expect(details[at]).toContain(`AI’s mark ${printed(before)}${after ? ` ${printed(after)}` : ''}`);
    else expect(details[at]).not.toContain('n = ');
  }
  const asSet = rows.map(
    (row) => row.marks * ((row.decision === 'accepted' ? row.rewrite : row.original)?.mark?.mean ?? 0),
  );
  expect(exposure.bars.findLast(({ route }) => route === 'pasted').earned).toBeCloseTo(asSet.reduce((a, b) => a + b));
}

test(
  'after any history, the screen, the report, the CSV and the JSON agree',
  { timeout: 60_000 * HISTORIES },
  async () => {
    const property = fc.asyncProperty(histories, async (history) => expectAgreement(await play(history)));
    await fc.assert(property, { seed: 15, numRuns: HISTORIES, endOnFailure: true });
  },
);

test('an audit on a second model hides no rewrite from the review, and mixes no figures', async () => {
  const scene = await begin();
  const { call, run, accept, alpha, beta, csv } = scene;
  await run({ kind: 'harden' }, alpha);
  await accept('q1', (await call('getExam')).rows[0].rewriteId);
  await run({ kind: 'audit' }, beta);
  const { model, models, summary, exposure } = await call('getExam');
  expect([model.name, summary.toReview, summary.gains]).toEqual(['beta', 2, 0]);
  expect(exposure.otherModels).toEqual([expect.stringContaining('(alpha) earns at least 5 of the 9')]);
  const [waiting] = (await call('getQuestion', { questionId: 'q2' })).rewrites;
  expect(waiting).toMatchObject({ figures: null, elsewhere: [{ model: { name: 'alpha' } }] });
  await expectAgreement(scene);
  await call('showModel', { modelId: models[1].id });
  expect((await csv())[1]).toMatchObject({ Model: 'alpha', 'AI mark after': '0' });
});

test('another model measures the accepted wordings, and the report says how many gains carried over', async () => {
  const { call, run, accept, alpha, beta, report } = await begin();
  const runId = (await run({ kind: 'harden' }, alpha)).run.id;
  const [winner] = (await call('getQuestion', { questionId: 'q1' })).rewrites;
  const markdown = `${winner.markdown} My own words.`;
  await accept('q1', (await call('saveWording', { questionId: 'q1', basedOn: winner.id, markdown })).wordingId);
  await call('decide', { questionId: 'q3', decision: { kind: 'reject' } });
  const { results } = await run({ kind: 'remeasure', runId }, beta);
  expect(results.map(({ label, rewrite }) => [label, rewrite.text.includes('My own words')])).toEqual([
    ['1', true],
    ['2', false],
  ]);
  expect((await report()).split('Page 1 of')[0]).toContain(
    'Of 1 gain found on alpha and measured again on beta, 0 carried over.',
  );
});

test('a flag counts the answers of the model that is shown', async () => {
  const { call, run, alpha, beta } = await begin({ text: CHOICE, beta: { solves: { original: 0 } } });
  await run({ kind: 'audit' }, beta);
  expect((await call('getExam')).rows[0].flags).toEqual([expect.stringContaining('chose B in 9 of 9')]);
  await run({ kind: 'audit' }, alpha);
  expect((await call('getExam')).rows[0].flags).toEqual([]);
});

test('undoing an acceptance takes back the approval of its drafted answer', async () => {
  const { call, accept, report } = await begin();
  const { original } = await call('getQuestion', { questionId: 'q1' });
  const { wordingId } = await call('saveWording', {
    questionId: 'q1',
    basedOn: original.id,
    markdown: 'Give 3 reasons.',
  });
  const keyState = async () => (await call('getQuestion', { questionId: 'q1' })).rewrites[0].keyState;
  await accept('q1', wordingId);
  expect(await keyState()).toBe('approved');
  await call('decide', { questionId: 'q1', decision: { kind: 'undecided' } });
  expect(await keyState()).toBe('drafted');
  expect(await report()).not.toMatch(/approved/i);
});

test('a run on a misspelt model is not cited, and is the only kind that can be removed', async () => {
  const intercept = ({ body }) => (body.model === 'alhpa' ? { status: 404 } : undefined);
  const { app, call, run, alpha, report } = await begin({ alpha: { intercept } });
  const good = await run({ kind: 'audit' }, alpha);
  const bad = await run({ kind: 'audit' }, { spec: { ...alpha.spec, name: 'alhpa' } });
  expect([good.removable, bad.removable, (await call('getExam')).model.name]).toEqual([false, true, 'alpha']);
  expect(await report()).not.toContain('alhpa');
  await expect(app.call('removeRun', { runId: good.run.id })).rejects.toThrow('no results');
  await app.call('removeRun', { runId: bad.run.id });
  expect((await call('listRuns')).map(({ id }) => id)).toEqual([good.run.id]);
});

test.each([
  { kind: 'harden', questionIds: ['q1'] },
  { kind: 'redesign', questionId: 'q1', redesign: 'condition' },
])('asking for $kind again draws anew, even if the first gave nothing', async (job) => {
  const intercept = ({ step }) => (step === 'propose' ? '{"none": "It cannot be done."}' : undefined);
  const { call, run, alpha } = await begin({ alpha: { intercept } });
  const request = { afresh: true, settings: { budget: 70 } };
  await run(job, alpha, request);
  const made = alpha.requests.length;
  expect(await call('estimateRun', { job, models: { answer: alpha.spec }, ...request })).toMatchObject({
    repeats: true,
  });
  await run(job, alpha, request);
  expect(alpha.requests.length).toBeGreaterThan(made);
  expect((await call('listRuns')).map(({ scope }) => scope)).toEqual(['question 1', 'question 1']);
});
