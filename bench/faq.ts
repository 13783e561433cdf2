// The FAQ's accuracy on test rows. Options: `stackfaq` stops after that set; `speed` times a search of 50,000 entries, and 500 students asking at once.
import { setTimeout } from 'node:timers/promises';
import type { Course } from '../src/course/course.ts';
import { ask } from '../src/course/faq/asking.ts';
import { MAX_ANSWER } from '../src/course/faq/limits.ts';
import { queryOf } from '../src/course/faq/rank.ts';
import { searchFaq, suggestQuestions } from '../src/course/faq/search.ts';
import { indexedTexts } from '../src/course/faq/indexed-texts.ts';
import { cosine } from '../src/course/faq/terms.ts';
import { saveEntry } from '../src/course/faq/entries.ts';
import { type Encoders, openEncoders } from '../src/platform/models/encoder/encoder.ts';
import { forkChild } from '../src/platform/processes/spawn.ts';
import { gaussian, seededRandom } from '../src/platform/random.ts';
import { one } from '../src/platform/storage/database.ts';
import { courseSet, type FaqSet, percent, publicText, rememberingEncoders, rowsOf, withFaq } from './faq-sets.ts';

interface Outcome {
  isRight: boolean;
  answered: boolean;
  isAnswerable: boolean;
  paper: { isRight: boolean; score: number };
}

function outcomesOf({ entries, queries, answers }: FaqSet, encoders: Encoders): Promise<Outcome[]> {
  return withFaq(
    entries,
    encoders,
    async (course) => {
      const { index } = indexedTexts(course, 'entries');
      const weighed = index.items().map(({ text, terms }) => ({ text, weights: index.weigh(terms) }));
      const outcomes: Outcome[] = [];
      for (const { query, entry } of queries) {
        const { answered, matches } = await searchFaq(course, query);
        const { weights } = queryOf(index, query, null);
        const scores = weighed.map((its) => cosine(weights, its.weights));
        const score = Math.max(...scores);
        const paper = { score, isRight: weighed[scores.indexOf(score)]!.text === entry };
        outcomes.push({
          answered,
          paper,
          isRight: matches[0]?.question === entry,
          isAnswerable: entries.includes(entry),
        });
      }
      return outcomes;
    },
    answers,
  );
}

function reportFirst(name: string, outcomes: Outcome[]): void {
  const share = (isRight: (outcome: Outcome) => boolean): string =>
    percent(outcomes.filter(isRight).length, outcomes.length);
  console.log(
    `${name}, right entry first: ${share((its) => its.isRight)} of ${outcomes.length}; paper alone ${share((its) => its.paper.isRight)}`,
  );
}

/** The paper has no way to be unsure, so it is given as many answers as Thistle gave: those of highest cosine. */
function reportSure(name: string, outcomes: Outcome[]): void {
  const answerable = outcomes.filter((its) => its.isAnswerable).length;
  const given = outcomes.filter((its) => its.answered);
  const byPaper = outcomes
    .map((its) => its.paper)
    .toSorted((a, b) => b.score - a.score)
    .slice(0, given.length);
  const figures = (some: { isRight: boolean }[]): string => {
    const right = some.filter((its) => its.isRight).length;
    return `${percent(right, some.length)} right, which answers ${percent(right, answerable)}`;
  };
  console.log(
    `${name}: of ${given.length} answers, ${figures(given)} of the ${answerable} answerable; paper alone ${figures(byPaper)}`,
  );
}

async function accuracy(): Promise<void> {
  const encoders = rememberingEncoders();
  const faq = publicText('stackfaq/faq.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as { faq_id: number; question: string; answers: string[] });
  const answers = new Map(faq.map((row) => [row.question, row.answers[0]!.slice(0, MAX_ANSWER)]));
  // The judge plays no part in the order of the entries.
  const unjudged: Encoders = { ...encoders, judge: () => Promise.reject(new Error('Not needed.')) };
  const questionOf = new Map(faq.map((row) => [String(row.faq_id), row.question]));
  const queries = rowsOf(publicText('stackfaq/queries.csv')).map((row) => ({
    query: row.query!,
    entry: questionOf.get(row.faq_id!)!,
  }));
  reportFirst('stackfaq', await outcomesOf({ entries: [...questionOf.values()], queries }, unjudged));
  const even = faq.filter((row) => row.faq_id % 2 === 0).map((row) => row.question);
  reportSure('stackfaq, even entries', await outcomesOf({ entries: even, queries, answers }, encoders));
  if (process.argv.includes('stackfaq')) return encoders.close();

  const rows = rowsOf(publicText('advising/questions.csv'));
  const groups = Map.groupBy(
    rows.filter((row) => row.split === 'train'),
    (row) => row.label,
  );
  const advising = {
    entries: Array.from(groups.values(), (group) => group[0]!.text!.trim()),
    queries: rows
      .filter((row) => row.split === 'test')
      .map((row) => ({ query: row.text!, entry: groups.get(row.label)![0]!.text!.trim() })),
  };
  reportFirst('advising', await outcomesOf(advising, unjudged));

  for (const language of ['english', 'chinese'] as const) {
    reportSure(`Model-labelled course, ${language}`, await outcomesOf(courseSet(language, 'test'), encoders));
  }
  const offTopic = rowsOf(publicText('clinc150/oos_test.csv'))
    .slice(0, 500)
    .map((row) => ({ query: row.text!, entry: '' }));
  const { entries } = courseSet('english', 'test');
  for (const some of [entries, entries.slice(0, 3)]) {
    const answered = (await outcomesOf({ entries: some, queries: offTopic }, encoders)).filter(
      (its) => its.answered,
    ).length;
    console.log(`Off-topic questions answered by ${some.length} entries: ${answered} of ${offTopic.length}`);
  }
  await encoders.close();
}

async function timed(name: string, texts: string[], work: (text: string) => unknown): Promise<void> {
  const times: number[] = [];
  const cpu = process.cpuUsage();
  for (const text of texts) {
    const start = performance.now();
    await work(text);
    times.push(performance.now() - start);
  }
  const { user, system } = process.cpuUsage(cpu);
  const at = (share: number): string => times.toSorted((a, b) => a - b)[Math.floor(share * times.length)]!.toFixed(1);
  console.log(
    `${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms (${((user + system) / 1000 / texts.length).toFixed(1)} ms of this process's CPU each)`,
  );
}

async function rush(course: Course, texts: string[]): Promise<void> {
  const waits = await Promise.all(
    texts.map(async (text, at) => {
      const due = performance.now() + (10_000 * at) / texts.length;
      await setTimeout(Math.max(0, due - performance.now()));
      const { state } = await ask(course, { personId: null, text, isPrivate: false });
      return state === 'waiting' ? Infinity : performance.now() - due;
    }),
  );
  const { stored } = one<{ stored: number }>(course.db, 'SELECT count(*) AS stored FROM questions')!;
  const failed = waits.filter((wait) => wait === Infinity).length;
  console.log(
    `${texts.length} questions in ten seconds: ${stored} stored, ${failed} failed, longest wait ${Math.max(...waits).toFixed(0)} ms`,
  );
}

/** The questions are embedded for real. The entries' vectors are simulated, as real ones with noise, to save minutes. */
async function speed(): Promise<void> {
  const textsOf = (path: string): string[] => rowsOf(publicText(path)).map((row) => row.text!.trim());
  const pool = ['banking77/train.csv', 'clinc150/train.csv'].flatMap(textsOf);
  const entries = Array.from(
    { length: 50_000 },
    (_, at) => `${pool[at % pool.length]} (${Math.floor(at / pool.length) + 1})`,
  );
  const questions = ['banking77/test.csv', 'clinc150/test.csv'].flatMap(textsOf).filter((_, at) => at % 7 === 0);

  const real = openEncoders(forkChild);
  const seeds = await real.embed(
    'english',
    pool.filter((_, at) => at % 125 === 0),
  );
  const random = seededRandom(1);
  const noise = Float32Array.from({ length: 100_000 }, () => 0.03 * gaussian(random));
  let made = 0;
  const simulated = (): Float32Array => {
    const vector = seeds[made++ % seeds.length]!.map((value, at) => value + noise[made + at]!);
    const length = Math.sqrt(vector.reduce((total, value) => total + value ** 2, 0));
    return vector.map((value) => value / length);
  };
  const encoders: Encoders = {
    ...real,
    embed: async (_, texts) => (made < entries.length ? texts.map(simulated) : real.embed('english', texts)),
  };

  await withFaq(entries, encoders, async (course) => {
    await timed('Search of 50,000 entries', questions.slice(0, 300), (text) => searchFaq(course, text));
    await timed('Suggestions', questions.slice(0, 300), (text) => suggestQuestions(course, text.slice(0, 25)));
    await timed('A new entry, then a search', questions.slice(300, 340), (text) => {
      saveEntry(course, { question: `${text} (new)`, answer: 'New' });
      return searchFaq(course, text);
    });
    await rush(course, questions.slice(400, 900));
  });
  await real.close();
}

await (process.argv.includes('speed') ? speed() : accuracy());
