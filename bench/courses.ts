/** Courses laid out as in bench/data/courses, loaded as a convener would load them. */
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { converse, clearHistory } from '../src/course/chatbot/conversation.ts';
import { importIntents } from '../src/course/chatbot/intents/store.ts';
import { trainQuick } from '../src/course/chatbot/intents/train.ts';
import type { Turn } from '../src/course/chatbot/views.ts';
import { type Course, openCourse } from '../src/course/course.ts';
import { type Material, readMaterial } from '../src/course/faq/import/index.ts';
import { prepareSearch } from '../src/course/faq/search.ts';
import { readSourceFile } from '../src/documents/formats/source-file.ts';
import { fixturePath } from '../src/platform/fixtures.ts';
import type { Encoders } from '../src/platform/models/encoder/encoder.ts';
import { forkChild } from '../src/platform/processes/spawn.ts';
import { rowsOf } from './faq-sets.ts';

export const TUNING_COURSES = join(import.meta.dirname, 'data', 'courses');

/** The folders inside `parent` that hold labelled questions. */
export function coursesIn(parent: string): string[] {
  const folders = readdirSync(parent).map((name) => join(parent, name));
  const courses = folders.filter((folder) => existsSync(join(folder, 'questions.csv')));
  if (courses.length === 0) throw new Error(`No folder in ${parent} has a questions.csv.`);
  return courses;
}

export function labelled(folder: string, file: 'questions' | 'claims'): Record<string, string>[] {
  const path = join(folder, `${file}.csv`);
  return existsSync(path) ? rowsOf(readFileSync(path, 'utf8')) : [];
}

export async function withCourse(
  source: string,
  encoders: Encoders,
  work: (course: Course) => Promise<void>,
): Promise<void> {
  const from = source === join(TUNING_COURSES, 'sample') ? fixturePath('sample-course') : source;
  const folder = mkdtempSync(join(tmpdir(), 'thistle-bench-'));
  const course = openCourse(folder, { spawn: forkChild, encoders, announce: () => {} });
  try {
    for (const file of readdirSync(from)) {
      const material = file.endsWith('.md') ? 'notes' : /^(faq|glossary)\./.exec(file)?.[1];
      if (material) (await readMaterial(material as Material, await readSourceFile(join(from, file))))(course);
    }
    importIntents(course, await readSourceFile(join(from, 'intents.csv')));
    await prepareSearch(course);
    await trainQuick(course);
    await work(course);
  } finally {
    await course.close();
    rmSync(folder, { recursive: true });
  }
}

export const say = (course: Course, text: string): Promise<Turn> => converse(course, { personId: null, text });

/** Starts a conversation, with its first message if there is one. */
export async function begin(course: Course, first: string): Promise<void> {
  clearHistory(course, null);
  if (first) await say(course, first);
}
