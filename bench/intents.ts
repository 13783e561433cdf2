// Intents on BANKING77 and CLINC150, with ten examples an intent. Name any of: quick (the default), paper, timing.
// `--seconds N` is the paper's time, counted on the processor so that a busy machine gives the same training.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { argMax, type Matrix, multiply } from '../src/course/chatbot/intents/algebra.ts';
import { votesOf } from '../src/course/chatbot/intents/blend.ts';
import { classifyIntent } from '../src/course/chatbot/intents/classify.ts';
import type { Example } from '../src/course/chatbot/intents/examples.ts';
import { metricsOf } from '../src/course/chatbot/intents/metrics.ts';
import { encode } from '../src/course/chatbot/intents/paper/encoders.ts';
import { fuse, type Fusion, fusionAt, plainPosition } from '../src/course/chatbot/intents/paper/fusion.ts';
import { type Design, probabilities, trainNetwork } from '../src/course/chatbot/intents/paper/network.ts';
import { designAt, trainPaper, USUAL_POSITION } from '../src/course/chatbot/intents/paper/train.ts';
import { fitQuick, type QuickModel, quickScores } from '../src/course/chatbot/intents/quick/model.ts';
import { IN_SCOPE, type Scope, sureness } from '../src/course/chatbot/intents/quick/scope.ts';
import { importIntents } from '../src/course/chatbot/intents/store.ts';
import { pointOf } from '../src/course/chatbot/intents/text.ts';
import { embedTrainingSet, trainingSetOf, trainQuick } from '../src/course/chatbot/intents/train.ts';
import type { Course } from '../src/course/course.ts';
import { openCourses } from '../src/course/courses.ts';
import { readColumns } from '../src/documents/formats/columns.ts';
import { readSourceFile } from '../src/documents/formats/source-file.ts';
import { forkChild } from '../src/platform/processes/spawn.ts';
import { seededRandom, shuffled } from '../src/platform/random.ts';
import { mean, proportion } from '../src/platform/stats.ts';
import { publicFiles } from '../tests/needs.ts';

interface Trial {
  examples: Example[];
  scope: Scope;
  test: Example[];
}

const { values, positionals } = parseArgs({
  options: { seconds: { type: 'string', default: '100' } },
  allowPositionals: true,
});
const parts = positionals.length > 0 ? positionals : ['quick'];
const isOnlyTiming = parts.every((part) => part === 'timing');
const data = publicFiles('data');
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

function share(hits: boolean[]): string {
  const { mean: middle, low, high, n } = proportion(mean(hits.map(Number)), hits.length);
  return `${percent(middle)} (${percent(low)} to ${percent(high)}, n = ${n})`;
}

function report(name: string, test: Example[], votes: Matrix): void {
  const outcomes = test.map(({ label }, index) => ({ meant: label, taken: argMax(votes[index]!) }));
  const { precision, recall, f1, mcc } = metricsOf(outcomes);
  const others = `precision ${percent(precision)}, recall ${percent(recall)}, F1 ${percent(f1)}, MCC ${mcc.toFixed(3)}`;
  console.log(`  ${name}: ${share(outcomes.map(({ meant, taken }) => meant === taken))}, ${others}`);
}

async function rowsOf(path: string): Promise<{ text: string; label: string }[]> {
  return readColumns(await readSourceFile(join(data!, path)), { text: {}, label: {} }, Infinity).rows;
}

/** A label of no intent becomes −1. */
async function embedded(course: Course, path: string): Promise<Example[]> {
  const names = trainingSetOf(course).intents.map(({ name }) => name);
  const rows = (await rowsOf(path)).map((row) => ({ ...row, text: pointOf(row.text) }));
  const vectors = await course.encoders.embed(
    'english',
    rows.map(({ text }) => text),
  );
  return rows.map(({ text, label }, index) => ({ text, label: names.indexOf(label), vector: vectors[index]! }));
}

const scoresOf = (model: QuickModel, test: Example[]): Matrix => test.map((message) => quickScores(model, message));

function judged(model: QuickModel, scope: Scope, messages: Example[]): { isRight: boolean; score: number }[] {
  return scoresOf(model, messages).map((scores, index) => {
    const [best, { label, vector }] = [argMax(scores), messages[index]!];
    return { isRight: best === label, score: sureness(model, scope, vector, best, scores[best]!) };
  });
}

function outOfScope(model: QuickModel, { examples, scope, test }: Trial, strays: Example[], subject: Example[]): void {
  const [inside, outside] = [judged(model, scope, test), judged(model, scope, strays)];
  const rightScores = inside.flatMap(({ isRight, score }) => (isRight ? score : [])).toSorted((a, b) => b - a);
  const thresholds = {
    'the default threshold': IN_SCOPE,
    'the threshold that keeps 88%': rightScores[Math.ceil(0.88 * test.length) - 1]!,
  };
  for (const [name, threshold] of Object.entries(thresholds)) {
    const right = share(inside.map(({ isRight, score }) => isRight && score >= threshold));
    console.log(
      `  At ${name}: right ${right}, out-of-scope caught ${share(outside.map(({ score }) => score < threshold))}`,
    );
  }
  const random = seededRandom(1);
  for (const count of [2, 5, 10]) {
    const draws = Array.from({ length: 10 }, () => {
      const labels = shuffled([...model.centres.keys()], random).slice(0, count);
      const theirs = (all: Example[]): Example[][] =>
        labels.map((its, label) => all.filter((one) => one.label === its).map((one) => ({ ...one, label })));
      const small = fitQuick(
        theirs(examples).flatMap((group) => group.filter(({ isName }, index) => isName || index < 3)),
      );
      const caught = (messages: Example[]): number =>
        mean(judged(small, scope, messages).map(({ score }) => Number(score < IN_SCOPE)));
      const right = mean(
        judged(small, scope, theirs(test).flat()).map(({ isRight, score }) => Number(isRight && score >= IN_SCOPE)),
      );
      return [right, caught(strays), caught(subject)];
    });
    const [right, caught, passed] = [0, 1, 2].map((column) => percent(mean(draws.map((draw) => draw[column]!))));
    console.log(
      `  ${count} intents of 3 examples, 10 draws: right ${right}, out-of-scope caught ${caught}, subject questions caught ${passed}`,
    );
  }
}

async function paper({ examples, test }: Trial, quick: Matrix): Promise<void> {
  const started = process.cpuUsage();
  const elapsed = (): number => Object.values(process.cpuUsage(started)).reduce((a, b) => a + b) / 1e6;
  const { model, report: found } = await trainPaper(examples, {
    seconds: Number(values.seconds),
    elapsed,
    onProgress() {},
  });
  const validation = Object.entries(found.metrics).map(
    ([server, { accuracy }]) => `${server} ${percent(accuracy.mean)}`,
  );
  console.log(`  ${found.networksTried} networks in ${found.seconds.toFixed(0)} s: ${JSON.stringify(found.choices)}`);
  console.log(`  Validation: ${validation.join(', ')} of ${found.metrics.quick.accuracy.n}, so ${found.serves} serves`);

  const [learnt, tested] = [encode(model.encoders, examples), encode(model.encoders, test)];
  const rows = probabilities(
    model.network,
    tested.map((features) => fuse(model.fusion, features)),
  );
  report('The network', test, rows);
  report(
    'Blended',
    test,
    rows.map((row, index) => votesOf('blend', quick[index]!, row)),
  );

  // All at the search's starting design, so that one thing differs at a time.
  const weighted = (...weights: [number, number]): Fusion => ({ ...fusionAt(plainPosition(0)), weights });
  const ablations: Record<string, [Fusion, Partial<Design>]> = {
    'No search for the design': [model.fusion, {}],
    'No attention': [model.fusion, { hasAttention: false }],
    'Causal padding': [model.fusion, { padding: 'causal' }],
    'No convolutions': [model.fusion, { dilations: [] }],
    'Equal weights, no selection search': [weighted(1 / 2, 2 / 3), {}],
    'Pretrained encoder alone': [weighted(1, 1), {}],
    'Transformer alone': [weighted(0, 1), {}],
    'Text CNN alone': [weighted(0, 0), {}],
  };
  for (const [name, [fusion, change]] of Object.entries(ablations)) {
    const fused = examples.map(({ label }, index) => ({ label, fused: fuse(fusion, learnt[index]!) }));
    const network = await trainNetwork({ ...designAt(USUAL_POSITION), ...change }, fused, {
      random: seededRandom(1),
      spent: () => 0,
    });
    report(
      name,
      test,
      probabilities(
        network,
        tested.map((features) => fuse(fusion, features)),
      ),
    );
  }
}

async function timing(course: Course): Promise<void> {
  const started = performance.now();
  await trainQuick(course);
  console.log(`  Training, with reading and cross-validation: ${((performance.now() - started) / 1000).toFixed(1)} s`);
  const times: number[] = [];
  for (const { text } of shuffled(await rowsOf('clinc150/val.csv'), seededRandom(1)).slice(0, 300)) {
    const asked = performance.now();
    await classifyIntent(course, text);
    times.push(performance.now() - asked);
  }
  times.sort((a, b) => a - b);
  console.log(`  Classifying: median ${times[150]!.toFixed(1)} ms, 95th percentile ${times[285]!.toFixed(1)} ms`);
}

async function measure(course: Course, set: string): Promise<void> {
  console.log(set);
  importIntents(course, await readSourceFile(join(data!, set, 'train_10.csv')));
  if (parts.includes('timing') && set === 'clinc150') await timing(course);
  if (isOnlyTiming) return;
  const trial = {
    ...(await embedTrainingSet(course, trainingSetOf(course))),
    test: await embedded(course, `${set}/test.csv`),
  };
  const { examples, test } = trial;
  const model = fitQuick(examples);
  const scores = scoresOf(model, test);
  report('The quick classifier', test, scores);
  if (parts.includes('quick')) {
    report('Without names', test, scoresOf(fitQuick(examples.filter(({ isName }) => !isName)), test));
    report('Without words', test, scoresOf(fitQuick(examples.map((example) => ({ ...example, text: '' }))), test));
    report(
      'Nearest centre',
      test,
      test.map(({ vector }) => multiply(model.centres, vector)),
    );
    if (set === 'clinc150') {
      const { rows } = readColumns(
        await readSourceFile(join(data!, 'mohler/questions.csv')),
        { question: {} },
        Infinity,
      );
      const vectors = await course.encoders.embed(
        'english',
        rows.map(({ question }) => question),
      );
      const subject = rows.map(({ question }, index) => ({ text: question, label: -1, vector: vectors[index]! }));
      outOfScope(model, trial, await embedded(course, `${set}/oos_test.csv`), subject);
    }
  }
  if (parts.includes('paper')) await paper(trial, scores);
}

if (data) {
  const folder = mkdtempSync(join(tmpdir(), 'thistle-bench-'));
  const courses = openCourses(folder, forkChild);
  try {
    for (const set of isOnlyTiming ? ['clinc150'] : ['clinc150', 'banking77'])
      await measure(courses.get(courses.create(set)), set);
  } finally {
    await courses.close();
    rmSync(folder, { recursive: true });
  }
}
