/** FAQs with labelled questions, and a course in which to try them. */
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import Papa from 'papaparse';
import { type Course, openCourse } from '../src/course/course.ts';
import { writeEntry } from '../src/course/faq/entries.ts';
import { prepareSearch } from '../src/course/faq/search.ts';
import { type Encoders, openEncoders } from '../src/platform/models/encoder/encoder.ts';
import { forkChild } from '../src/platform/processes/spawn.ts';
import { proportion } from '../src/platform/stats.ts';
import { atomically } from '../src/platform/storage/database.ts';
import { publicFiles } from '../tests/needs.ts';

export interface FaqSet {
  entries: string[];
  /** By question, where the set has them. */
  answers?: Map<string, string>;
  /** `entry` is the question of the entry that answers it, which the FAQ may lack. */
  queries: { query: string; entry: string }[];
}

export const percent = (part: number, whole: number): string => `${((100 * part) / (whole || 1)).toFixed(1)}%`;

/** With its 95% interval. */
export function shareOf(outcomes: boolean[]): string {
  if (outcomes.length === 0) return '';
  const { mean, low, high, n } = proportion(outcomes.filter(Boolean).length / outcomes.length, outcomes.length);
  return `${(100 * mean).toFixed(1)}% (${Math.round(100 * low)}–${Math.round(100 * high)}, n = ${n})`;
}

export const publicText = (path: string): string =>
  readFileSync(publicFiles(`data/${path}`) ?? process.exit(0), 'utf8');

export const rowsOf = (text: string) =>
  Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;

const labelled = (name: string) =>
  rowsOf(readFileSync(new URL(`data/faq-${name}.csv`, import.meta.url), 'utf8')) as FaqSet['queries'];
const entriesOf = (rows: FaqSet['queries']): string[] => [...new Set(rows.map(({ entry }) => entry).filter(Boolean))];

/** The model-labelled questions on the sample course, or on a Chinese one. Alternate rows are for tuning and testing. */
export function courseSet(language: 'english' | 'chinese', half: 'tuning' | 'test'): FaqSet {
  const rows = labelled(language);
  return {
    entries: entriesOf(rows),
    queries: rows.filter((_, at) => at % 2 === (half === 'tuning' ? 0 : 1)),
  };
}

/** Model-labelled rewordings of a help desk's questions, many of them near twins, with alternate entries left out. */
export function helpDeskSets(): FaqSet[] {
  const queries = labelled('help-desk');
  const rows = rowsOf(readFileSync(new URL('data/faq-help-desk-answers.csv', import.meta.url), 'utf8'));
  const answers = new Map(rows.map(({ entry, answer }) => [entry!, answer!]));
  return [0, 1].map((parity) => ({
    entries: entriesOf(queries).filter((_, at) => at % 2 === parity),
    queries,
    answers,
  }));
}

/** The real models, which read nothing twice. `BENCH_CACHE` names a file that keeps what they read between runs. */
export function rememberingEncoders(): Encoders {
  const real = openEncoders(forkChild);
  const path = process.env.BENCH_CACHE;
  const known: Map<string, unknown> = path && existsSync(path) ? deserialize(readFileSync(path)) : new Map();
  return {
    async close() {
      if (path) writeFileSync(path, serialize(known));
      await real.close();
    },
    async embed(name, texts) {
      const fresh = texts.filter((text) => !known.has(name + text));
      for (const [at, vector] of (await real.embed(name, fresh)).entries()) known.set(name + fresh[at], vector);
      return texts.map((text) => (known.get(name + text) as Float32Array).slice());
    },
    async judge(pair) {
      const key = JSON.stringify(['entailment', pair]);
      if (!known.has(key)) known.set(key, await real.judge(pair));
      return known.get(key) as never;
    },
  };
}

export async function withFaq<Result>(
  entries: string[],
  encoders: Encoders,
  work: (course: Course) => Promise<Result>,
  answers?: FaqSet['answers'],
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'thistle-bench-'));
  const course = openCourse(folder, { spawn: forkChild, encoders, announce: () => {} });
  try {
    atomically(course.db, () => {
      for (const [at, question] of entries.entries())
        writeEntry(course, { question, answer: answers?.get(question) ?? `Answer ${at}` });
    });
    await prepareSearch(course);
    return await work(course);
  } finally {
    await course.close();
    rmSync(folder, { recursive: true });
  }
}
