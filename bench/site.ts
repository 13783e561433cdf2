// A class asks at once: `thistle serve --students` on the sample FAQ and handbook, over HTTP, with the real sentence model.
// Each student has a connection, types (four requests for similar questions), asks, and reads what to ask next.
// Usage: site [--students 500] [--seconds 10] [--after 0] [--register]
// They arrive --after so many seconds. At 0 the site's models are still starting.
// With --register they first all register at once, and then all log in at once; otherwise sessions are made for them.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Client, fetch } from 'undici';
import { openCourses } from '../src/course/courses.ts';
import { readMaterial } from '../src/course/faq/import/index.ts';
import { readCourse } from '../src/course/faq/reading.ts';
import { fixturePath } from '../src/platform/fixtures.ts';
import { readSourceFile } from '../src/documents/formats/source-file.ts';
import { screenFolder } from '../src/holdback/exams-file.ts';
import { forkChild } from '../src/platform/processes/spawn.ts';
import { seededRandom } from '../src/platform/random.ts';
import { all } from '../src/platform/storage/database.ts';
import { thistle } from '../tests/support/cli.ts';
import { browserAt, membersOf, PASSWORD } from '../tests/support/site.ts';

const { values } = parseArgs({
  options: {
    students: { type: 'string', default: '500' },
    seconds: { type: 'string', default: '10' },
    after: { type: 'string', default: '0' },
    register: { type: 'boolean', default: false },
  },
});
const dataDir = mkdtempSync(join(tmpdir(), 'thistle-bench-'));
const courses = openCourses(dataDir, forkChild);
const course = courses.get(courses.create('Bench'));
for (const [material, name] of [
  ['faq', 'faq.csv'],
  ['notes', 'Course handbook.md'],
]) {
  (await readMaterial(material, await readSourceFile(fixturePath(`sample-course/${name}`))))(course);
}
await screenFolder(course, dataDir);
await readCourse(course);
if (all(course.db, 'SELECT id FROM vectors').length === 0) throw new Error('The sentence model could not be run.');
const serving = thistle(['serve', '--students', '--port', 0, '--json', '--data', dataDir]);
const failing = serving.then(({ stderr }) => Promise.reject(new Error(`The site did not start: ${stderr}`)));
const { url, joinCode } = JSON.parse((await Promise.race([once(serving.child.stdout, 'data'), failing]))[0]);

const errors = [];
const times = new Map();
const note = (name, since) => times.set(name, [...(times.get(name) ?? []), performance.now() - since]);
async function timed(student, name, input?) {
  const started = performance.now();
  const reply = await student.call(name, input).catch((error) => ({ error: String(error.cause ?? error) }));
  note(name, started);
  // A question that goes straight to the teacher is one whose search failed.
  if (reply.error || reply.value?.state === 'waiting') errors.push(`${name}: ${reply.error ?? 'the search failed'}`);
  return reply.value;
}

const member = membersOf(course, url);
const connections = Array.from({ length: Number(values.students) }, () => new Client(url));
const students = await Promise.all(
  connections.map(async (dispatcher) => {
    const options = { send: (to, request) => fetch(to, { ...request, dispatcher }) };
    return values.register ? browserAt(url, options) : member('student', options);
  }),
);
for (const step of values.register ? ['register', 'logIn'] : []) {
  const form = (n) => ({ code: joinCode, name: `Student ${n}`, username: `student${n}`, password: PASSWORD });
  await Promise.all(students.map((student, n) => timed(student, step, form(n))));
}

// No two are the same, so that no cache helps. A third are not in the FAQ, and search the notes too.
const known = all(course.db, 'SELECT question FROM entries').map(({ question }) => question);
const letters = (n) => n.toString(26).replace(/./g, (digit) => String.fromCharCode(97 + Number.parseInt(digit, 26)));
const questionOf = (n) =>
  `${n % 3 === 0 ? 'Could we go over what was on the board at the end today?' : String(known[n % known.length])} Thanks, ${letters(n)}`;

await sleep(Number(values.after) * 1000);
const random = seededRandom(1);
const started = performance.now();
const outcomes = await Promise.all(
  students.map(async (student, n) => {
    const text = questionOf(n);
    await sleep(random() * Number(values.seconds) * 1000);
    const arrived = performance.now();
    for (const part of [0.25, 0.5, 0.75, 1]) {
      await timed(student, 'similarQuestions', { text: text.slice(0, part * text.length) });
    }
    const asked = await timed(student, 'ask', { text });
    note('from arriving to the answer', arrived);
    if (asked?.state === 'unsure') await timed(student, 'sendToTeacher', { questionId: asked.questionId });
    await Promise.all([timed(student, 'askNext'), timed(student, 'whoAmI', { isActive: true })]);
    return asked;
  }),
);
const seconds = (performance.now() - started) / 1000;

await Promise.all(connections.map((connection) => connection.close()));
serving.child.kill('SIGTERM');
process.stderr.write((await serving).stderr);
const stored = new Set(all(course.db, `SELECT text FROM questions WHERE state != 'unsure'`).map(({ text }) => text));
const lost = students.filter((_, n) => !stored.has(questionOf(n))).length;
await courses.close();
rmSync(dataDir, { recursive: true });

console.table(
  Object.fromEntries(
    [...times].map(([name, taken]) => {
      const at = (share) => Math.round(taken.toSorted((a, b) => a - b)[Math.ceil(share * taken.length) - 1]);
      return [name, { calls: taken.length, 'median ms': at(0.5), '95th percentile': at(0.95), slowest: at(1) }];
    }),
  ),
);
const answered = outcomes.filter((asked) => asked?.answered).length;
console.log(
  `${students.length} students in ${seconds.toFixed(1)} s: ${errors.length} errors and ${lost} questions lost; ${answered} were answered, and the rest wait for a teacher.`,
);
for (const error of new Set(errors)) console.log(error);
if (errors.length > 0 || lost > 0) process.exitCode = 1;
