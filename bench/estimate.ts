// How near the estimated cost comes to the real one, and what a cap leaves finished. Usage: estimate [--papers N] [--first SEED]
// Its constants were chosen on seeds below 1,000.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { inputs } from '../src/api/contract.ts';
import { openCore } from '../src/api/core.ts';
import { storeMaterial } from '../src/cli/material.ts';
import { seedOf } from '../src/platform/hash.ts';
import { forkChild } from '../src/platform/processes/spawn.ts';
import { gaussian, seededRandom } from '../src/platform/random.ts';
import { mean } from '../src/platform/stats.ts';
import { simulatedNotes } from '../tests/support/in-memory.ts';
import { startSimulatedServer } from '../tests/support/simulated-server.ts';

const { values } = parseArgs({
  options: {
    papers: { type: 'string', default: '5' },
    first: { type: 'string', default: '1001' },
    only: { type: 'string', default: '' },
  },
});
const LOOKS = [40, 150];
const PRICE = { input: 1.25, output: 10 };
const ENGINES = 'alder birch cedar elm fir hazel larch maple oak pine'.split(' ');
const PAPER = ENGINES.map(
  (name, index) => `${index + 1}. What is the efficiency of the ${name} engine?\nAnswer: 1`,
).join('\n\n');
const SURE = { base: 0.98, noise: 0.01, verbEffect: 0, wordingEffect: 0, draftsCase: true };

/** Thinks for about 500 tokens: 2.2 times more or less from question to question, and 1.5 from call to call. */
const thinking =
  (paper) =>
  ({ texts, seed, reply, body }) => {
    const engine = ENGINES.find((name) => texts.join().includes(`${name} engine`));
    const spread = (...names) => gaussian(seededRandom(seedOf([paper, ...names])));
    const thought = Math.min(body.max_tokens / 2, 500 * Math.exp(0.8 * spread(engine) + 0.4 * spread(seed)));
    const usage = {
      prompt_tokens: Math.ceil(texts.join('').length / 4),
      completion_tokens: Math.ceil(thought + reply.length / 4),
    };
    return { status: 200, body: { choices: [{ message: { content: reply }, finish_reason: 'stop' }], usage } };
  };

/** Runs on fresh data, pausing at each of `looks` to see what the run expects. */
async function sit(kind, world, seed, looks, maxCost?) {
  const dataDir = mkdtempSync(join(tmpdir(), 'thistle-bench-'));
  const core = openCore({ dataDir, spawn: forkChild });
  const call = async (name, input) => core.handlers[name](inputs[name].parse(input));
  let [runId, pauseAt] = ['', Infinity];
  const intercept = (request) => {
    if (server.requests.length === pauseAt) void core.runner.halt(runId, 'paused');
    return thinking(seed)(request);
  };
  const server = await startSimulatedServer({ ...world, seed, knowledge: [], intercept });
  const { previewId } = await call('previewImport', { file: { name: 'exam.md', base64: btoa(PAPER) } });
  const { examId } = await call('confirmImport', { previewId, title: 'Exam', course: '' });
  storeMaterial(core.db, examId, new Map([['notes.md', { kind: 'reading', text: simulatedNotes(12) }]]), {});
  const models = { answer: { kind: 'server', baseUrl: server.baseUrl, name: 'simulated' } };
  const request = {
    examId,
    job: { kind },
    models,
    settings: { seed },
    limits: { price: PRICE, maxCost, concurrency: 8 },
  };
  const estimates = [(await call('estimateRun', request)).cost];
  let run;
  for (pauseAt of [...looks, Infinity]) {
    ({ runId } = await call('startRun', request));
    await core.runner.ended(runId);
    ({ run } = await call('getRun', { runId }));
    if (pauseAt < Infinity) estimates.push(run.likely?.cost ?? run.cost);
  }
  await Promise.all([core.close(), server.close()]);
  rmSync(dataDir, { recursive: true });
  return { run, errors: estimates.map((cost) => cost / run.cost - 1) };
}

const rows = {};
for (const [name, kind, world] of [
  ['audit', 'audit', SURE],
  ['harden, an anchor works', 'harden', SURE],
  ['harden, nothing moves it', 'harden', { ...SURE, knowsNotes: true }],
  [
    'harden, it wavers',
    'harden',
    { knowsNotes: true, base: 0.8, noise: 0.15, solves: { original: 0.8, rewrite: 0.8 } },
  ],
].filter(([title]) => title.includes(values.only))) {
  const papers = [];
  for (let seed = Number(values.first); papers.length < Number(values.papers); seed++) {
    const { run, errors } = await sit(kind, world, seed, LOOKS);
    const capped = await sit(kind, world, seed, [], 0.9 * run.cost);
    papers.push({ calls: run.usage.calls, errors, finished: capped.run.questions.done });
  }
  const errorsAt = (look) => {
    const errors = papers.map((paper) => Math.round(100 * paper.errors[look]));
    return `${Math.min(...errors)} to ${Math.max(...errors)}`;
  };
  rows[name] = {
    calls: Math.round(mean(papers.map(({ calls }) => calls))),
    'error %, before': errorsAt(0),
    ...Object.fromEntries(LOOKS.map((calls, index) => [`after ${calls}`, errorsAt(index + 1)])),
    'finished under a cap of 90%': papers.map(({ finished }) => finished).join(' '),
  };
}
console.log(`Simulated: ${values.papers} papers of ten questions a row.`);
console.table(rows);
