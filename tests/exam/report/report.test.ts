import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import { afterAll, expect, test } from 'vitest';
import { inputs } from '../../../src/api/contract.ts';
import { openCore } from '../../../src/api/core.ts';
import { forkChild } from '../../../src/platform/processes/spawn.ts';
import { pdfText } from '../../documents/formats/pdf/text.ts';
import { addExam } from '../../../src/exam/library/store.ts';
import { sampleDraft } from '../../support/sample.ts';
import { startSimulatedServer } from '../../support/simulated-server.ts';

const dataDir = mkdtempSync(join(tmpdir(), 'thistle-'));
const core = openCore({ dataDir, spawn: forkChild });
const server = await startSimulatedServer({ solves: { original: 1, rewrite: 0.1 } });
afterAll(async () => {
  await Promise.all([core.close(), server.close()]);
  rmSync(dataDir, { recursive: true });
});

const call = (name, input = {}) => core.handlers[name](inputs[name].parse(input));
const draft = await sampleDraft();
const examId = addExam(core.db, draft, draft.current.title, '');
const exported = async (what) => Buffer.from((await call('exportExam', { examId, what })).files[0].base64, 'base64');
const untested = await exported('report');

const models = { answer: { kind: 'server', baseUrl: server.baseUrl, name: 'simulated' } };
const { runId } = await call('startRun', {
  examId,
  models,
  job: { kind: 'harden', questionIds: ['q2', 'q4'] },
  settings: { budget: 80, seed: 7 },
});
await core.runner.ended(runId);
const question = { examId, questionId: 'q2' };
const [winner] = (await call('getQuestion', question)).rewrites;
await call('markAnswer', {
  ...question,
  wordingId: winner.id,
  answerId: winner.answers[0].id,
  value: 0.5,
  note: '=Half of the working is there.',
});
await call('decide', { ...question, decision: { kind: 'accept', wordingId: winner.id } });
const { mark } = (await call('getQuestion', question)).rewrites[0].figures;

test('the report gives each figure with its interval and sample size, and the convener’s verdict', async () => {
  const text = await pdfText(await exported('report'));
  const [mean, low, high] = [mark.mean, mark.low, mark.high].map((share) => Math.round(share * 100));
  expect(text).toContain(`${mean}% (${low} to ${high}, n = ${mark.n})`);
  for (const words of [
    'Confidential',
    'simulated, at 127.0.0.1',
    'seed 7',
    'What the figures do not show',
    'Decision Accepted',
    '(partly right) by the convener',
    '=Half of the working',
  ]) {
    expect(text).toContain(words);
  }
});

test('the report on an untested exam claims nothing', async () => {
  const text = await pdfText(untested);
  expect(text).toContain('No model has been run');
  expect(text).not.toContain('n = ');
});

test('the results have a row a question, with nothing where nothing was measured', async () => {
  const { data } = Papa.parse((await exported('results')).toString(), { header: true, skipEmptyLines: true });
  expect(data).toHaveLength((await call('getExam', { examId })).rows.length);
  expect(data[0]).toMatchObject({ ID: 'q1', State: 'untested', 'AI mark before': '', 'AI mark before n': '' });
  expect(data[1]).toMatchObject({ Decision: 'Accepted', Model: 'simulated', 'AI mark after n': String(mark.n) });
  expect(Number(data[1]['AI mark after'])).toBeCloseTo(mark.mean, 3);
});
