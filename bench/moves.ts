// What the search with all its moves spends and finds, through the real engine. Usage: moves [--papers N] [--first SEED]
// It was tuned on seeds below 1,000; the default seeds were not used for that.
import { parseArgs } from 'node:util';
import { isGain } from '../src/exam/hardening/states.ts';
import { plainContent } from '../src/documents/questions/content.ts';
import { mean } from '../src/platform/stats.ts';
import { combinationWorld, RULES } from '../tests/support/combination-world.ts';
import { runInMemory, simulatedExam, simulatedNotes } from '../tests/support/in-memory.ts';
import { simulatedModel } from '../tests/support/simulated-model.ts';

const { values } = parseArgs({
  options: {
    papers: { type: 'string', default: '50' },
    first: { type: 'string', default: '1001' },
    only: { type: 'string' },
  },
});
const seeds = Array.from({ length: Number(values.papers) }, (_, index) => Number(values.first) + index);
const NOTES = simulatedNotes(RULES);
const SURE = { base: 0.98, noise: 0.01, verbEffect: 0, wordingEffect: 0, draftsCase: true };

function examOf(keys: string, count: number) {
  const exam = simulatedExam(count, keys === 'choice' ? 'exact' : keys);
  const choice = {
    type: 'multiple-choice',
    options: ['High', 'Low', 'Nil'].map(plainContent),
    key: { kind: 'choice', correct: [0] },
  };
  return keys === 'choice' ? { ...exam, items: exam.items.map((item) => ({ ...item, ...choice })) } : exam;
}

async function study(replyFor, keys = 'exact', settings = {}, notes: string | null = NOTES, count = 8) {
  const papers = [];
  for (const seed of seeds)
    papers.push(await runInMemory(examOf(keys, count), replyFor(seed), { ...settings, seed }, 'harden', notes));
  const questions = papers.flatMap((paper) => paper.questions);
  const shared = mean(papers.map((paper) => paper.calls / count - mean(paper.questions.map(({ calls }) => calls))));
  return {
    calls: Number(mean(papers.map(({ calls }) => calls / count)).toFixed(1)),
    most: Math.ceil(Math.max(...questions.map(({ calls }) => calls)) + shared),
    'harder %': Number((100 * mean(questions.map(({ verdict }) => Number(verdict === 'harder')))).toFixed(1)),
    'any gain %': Number((100 * mean(questions.map(({ verdict }) => Number(isGain(verdict))))).toFixed(1)),
  };
}
const world = (changes) => (seed) => simulatedModel({ ...SURE, ...changes, seed }).reply;

/** Right by chance, and as sure as chance makes it, whatever the wording. */
const coin = (rate) => (seed) => {
  const { reply } = simulatedModel({
    ...SURE,
    seed,
    knowsNotes: true,
    base: 0.8,
    noise: 0.15,
    solves: { original: rate, rewrite: rate },
  });
  return reply;
};

const rows = {};
const row = async (name: string, run: () => Promise<object>) => {
  if (!values.only || new RegExp(values.only).test(name)) rows[name] = await run();
};
for (const keys of ['exact', 'choice', 'open']) {
  await row(`always right and sure, knows the notes; ${keys}`, () => study(world({ knowsNotes: true }), keys));
  await row(`an anchor works; ${keys}`, () => study(world({}), keys));
  await row(`wrong keys; ${keys}`, () => study(world({ knowsNotes: true, wrongKeys: true }), keys));
}
await row('always right and sure, no notes; exact', () => study(world({ knowsNotes: true }), 'exact', {}, null));
await row('always right and sure, one question; open', () => study(world({ knowsNotes: true }), 'open', {}, NOTES, 1));
await row('no notes, a drafted case works; exact', () => study(world({}), 'exact', {}, null));
for (const rate of [0.5, 0.8])
  await row(`no move has any effect, right ${100 * rate}% of the time`, () => study(coin(rate)));

const moves = ['anchor', 'condition', 'context', 'critique'];
for (const dip of [0.2, 0]) {
  const replyFor = (seed) => combinationWorld(seed, dip);
  const name = `only pairs work, ${dip ? 'each half dips the confidence' : 'with no clue'}`;
  await row(`${name}; verified`, () => study(replyFor, 'exact', { moves }));
  await row(`${name}; random, same calls`, async () => {
    // The least budget under which random search spends at least as much.
    for (let budget = 60; ; budget += 10) {
      const result = await study(replyFor, 'exact', { moves, method: 'random', budget });
      if (result.calls >= rows[`${name}; verified`].calls) return result;
    }
  });
  await row(`${name}; random, whole budget`, () => study(replyFor, 'exact', { moves, method: 'random' }));
}
console.log(
  `Simulated: ${seeds.length} papers of eight questions a row. Calls are for one question, with its share of the rest.`,
);
console.table(rows);
