// How long a large course takes to load. Usage: loading [--share 0.1]   With a share, only so much is read whole.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { type Course, openCourse } from '../src/course/course.ts';
import { recordQuestion, sendToTeacher } from '../src/course/faq/asking.ts';
import { type Material, readMaterial } from '../src/course/faq/import/index.ts';
import { searchNotes } from '../src/course/faq/notes.ts';
import { searchFaq } from '../src/course/faq/search.ts';
import { indexedTexts } from '../src/course/faq/indexed-texts.ts';
import { listWaiting } from '../src/course/faq/waiting.ts';
import { openEncoders } from '../src/platform/models/encoder/encoder.ts';
import { forkChild } from '../src/platform/processes/spawn.ts';
import { atomically } from '../src/platform/storage/database.ts';
import { publicText, rowsOf } from './faq-sets.ts';

const share = Number(parseArgs({ options: { share: { type: 'string', default: '1' } } }).values.share);
const texts = rowsOf(publicText('banking77/train.csv')).map((row) => row.text!.replace(/\s+/g, ' ').trim());
/** A page is about 500 words. */
const page = (at: number): string =>
  `# Page ${at}\n\n${Array.from({ length: 42 }, (_, line) => texts[(42 * at + line) % texts.length]).join(' ')}`;
const FILES: [Material, 'entries' | 'passages', string, string][] = [
  ['notes', 'passages', '500 pages of notes', Array.from({ length: 500 }, (_, at) => page(at)).join('\n\n')],
  [
    'faq',
    'entries',
    '5,000 entries',
    texts
      .slice(0, 5000)
      .map((text, at) => `Q: ${text}\nA: Answer ${at}`)
      .join('\n\n'),
  ],
];

async function timed(name: string, work: () => Promise<unknown>): Promise<void> {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpu);
  console.log(
    `${name}: ${((performance.now() - start) / 1000).toFixed(1)} s (${((user + system) / 1e6).toFixed(1)} s of this process's CPU)`,
  );
}

async function inNewCourse(work: (course: Course) => Promise<void>): Promise<void> {
  const [folder, encoders] = [mkdtempSync(join(tmpdir(), 'thistle-bench-')), openEncoders(forkChild)];
  const course = openCourse(folder, { spawn: forkChild, encoders, announce: () => {} });
  await work(course).finally(() => encoders.close().then(() => course.close()));
  rmSync(folder, { recursive: true });
}

for (const [material, table, name, text] of FILES) {
  await inNewCourse(async (course) => {
    await timed(`${name}, searchable by words`, async () => {
      (await readMaterial(material, { name: 'course.md', bytes: Buffer.from(text) }))(course);
      const found = await (table === 'passages'
        ? searchNotes(course, page(3).slice(10, 300))
        : searchFaq(course, texts[3]!).then(({ matches }) => matches));
      if (found.length === 0) throw new Error('Nothing was found.');
    });
    const left = (1 - share) * indexedTexts(course, table).index.size;
    await timed(`${name}, ${100 * share}% read`, async () => {
      while (indexedTexts(course, table).unread.size > left) await new Promise((resolve) => setTimeout(resolve, 100));
    });
  });
}
await inNewCourse(async (course) => {
  atomically(course.db, () => {
    for (const text of texts.slice(0, 500))
      sendToTeacher(course, null, recordQuestion(course, { personId: null, text, isPrivate: false }));
  });
  await timed('The first list of 500 waiting questions', () => listWaiting(course));
});
