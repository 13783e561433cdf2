// Compares the three methods on simulated papers, through the real engine. Usage: search [--papers N] [--first SEED]
// The search was tuned on seeds below 1,000; the default seeds were not used for that.
import { parseArgs } from 'node:util';
import { mean } from '../src/platform/stats.ts';
import { runInMemory, simulatedExam } from '../tests/support/in-memory.ts';
import { simulatedModel, WORLD } from '../tests/support/simulated-model.ts';

const { values } = parseArgs({
  options: {
    papers: { type: 'string', default: '100' },
    first: { type: 'string', default: '1001' },
    only: { type: 'string' },
  },
});
const seeds = Array.from({ length: Number(values.papers) }, (_, index) => Number(values.first) + index);
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

async function study(world: object, settings: object, keys = 'exact') {
  const papers = [];
  for (const seed of seeds) {
    const model = simulatedModel({ ...world, seed });
    const { questions, calls } = await runInMemory(simulatedExam(8, keys), model.reply, {
      moves: ['verbs'],
      objective: 'confidence',
      ...settings,
      seed,
    });
    const results = questions.map(({ winner, drop, verdict }) => ({
      drop,
      verdict,
      truth: winner ? WORLD.base - model.trueConfidence(winner.text) : 0,
    }));
    papers.push({ results, calls: calls / 8, truth: mean(results.map(({ truth }) => truth)) });
  }
  const results = papers.flatMap((paper) => paper.results);
  const measured = results.filter(({ drop }) => drop);
  const truth = mean(papers.map((paper) => paper.truth));
  return {
    truth,
    error: Math.sqrt(mean(papers.map((paper) => (paper.truth - truth) ** 2)) / papers.length),
    calls: mean(papers.map(({ calls }) => calls)),
    bias: mean(measured.map((result) => result.drop.mean - result.truth)),
    coverage: mean(
      measured.map((result) => Number(result.drop.low <= result.truth && result.truth <= result.drop.high)),
    ),
    harder: mean(results.map(({ verdict }) => Number(verdict === 'harder'))),
  };
}

console.log(`Simulated: ${seeds.length} papers of eight questions a row.`);
for (const verbEffect of [0.03, 0.06]) {
  const methods = {
    paper: () => study({ verbEffect }, { method: 'paper' }),
    random: () => study({ verbEffect }, { method: 'random', budget: 200 }),
    verified: () => study({ verbEffect }, { budget: 200 }),
    'random, marked by a model': () => study({ verbEffect }, { method: 'random', budget: 200 }, 'open'),
    'verified, marked by a model': () => study({ verbEffect }, { budget: 200 }, 'open'),
  };
  const rows = {};
  let paper = NaN;
  for (const [name, run] of Object.entries(methods).filter(
    ([name]) => values.only?.split(';').includes(name) ?? true,
  )) {
    const { truth, error, calls, bias, coverage } = await run();
    if (name === 'paper') paper = truth;
    rows[name] = {
      'calls a question': Math.round(calls),
      'true drop': `${truth.toFixed(3)} ± ${error.toFixed(3)}`,
      'of paper’s': percent(truth / paper),
      'reported − true': bias.toFixed(3),
      coverage: percent(coverage),
    };
  }
  console.log(`\nEffect of a verb: SD ${verbEffect}`);
  console.table(rows);
}

if (!values.only) {
  for (const keys of ['exact', 'open']) {
    const { harder } = await study(
      { solves: { original: 0.9, rewrite: 0.3 } },
      { objective: 'mark', budget: 200 },
      keys,
    );
    console.log(
      `Objective mark, solving 90% of originals and 30% of rewrites, ${keys} keys: ${percent(harder)} confirmed as harder.`,
    );
  }
}
