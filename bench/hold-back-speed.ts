// Saves to an exam of 600 questions, through the app's own calls, while 500 pages of notes are screened against it.
import { mkdtempSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inputs } from '../src/api/contract.ts';
import { openCore } from '../src/api/core.ts';
import { recordQuestion, sendToTeacher } from '../src/course/faq/asking.ts';
import { replaceNotes } from '../src/course/faq/notes.ts';
import { screenDraft } from '../src/course/gate.ts';
import { examVersions, isExposed } from '../src/holdback/exam-versions.ts';
import { one } from '../src/platform/storage/database.ts';
import { forkChild } from '../src/platform/processes/spawn.ts';
import { EXAMS, mohlerRows } from './public-exams.ts';

const QUESTIONS = 600;
/** Of 800 letters: four to a page. */
const PASSAGES = 2000;
const PAUSE_MS = 200;
const LEAST_SAVES = 40;

/** The public questions, repeated with a prefix until there are enough. */
function paper(): string {
  const texts = [...EXAMS.mohler(), ...EXAMS.gsm8k(), ...EXAMS.mmlu()].map(({ text }) => text.replace(/\s+/g, ' '));
  const question = (at: number): string => `${at < texts.length ? '' : `In case ${at}: `}${texts[at % texts.length]}`;
  return Array.from({ length: QUESTIONS }, (_, at) => `${at + 1}. ${question(at)} [2 marks]`).join('\n\n');
}

/** Students' answers on the exam's own subject, so that there is much to compare. */
function notes(): { heading: string; text: string }[] {
  const prose = mohlerRows('answers')
    .map((row) => row.student_answer)
    .join(' ');
  return Array.from({ length: PASSAGES }, (_, at) => {
    const from = (at * 800) % (prose.length - 800);
    return { heading: `Section ${at}`, text: prose.slice(from, from + 800) };
  });
}

async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return Math.round(performance.now() - started);
}

function spread(times: number[]): string {
  const at = (share: number): number => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1]!;
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, of ${times.length}`;
}

export async function measureSpeed(): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), 'thistle-bench-'));
  let core = openCore({ dataDir, spawn: forkChild });
  const call = async (name: string, input: object) => core.handlers[name](inputs[name].parse(input));
  const file = { name: 'exam.md', base64: Buffer.from(paper()).toString('base64') };
  async function store(): Promise<string> {
    const { previewId } = await call('previewImport', { file });
    return (await call('confirmImport', { previewId, title: 'Exam', course: '' })).examId;
  }
  const examId = await store();
  const { rows, exam } = await call('getExam', { examId });
  const questions = rows.filter((row) => row.kind === 'question' || row.kind === undefined);
  let edits = 0;
  async function save(): Promise<number> {
    const itemId = questions[edits++ % questions.length].id;
    const form = await call('getItemForm', { examId, itemId });
    const edit = { ...form, wording: `${form.wording} Give reason ${edits}.` };
    const due = performance.now() + PAUSE_MS;
    await sleep(PAUSE_MS);
    await call('saveItem', { examId, itemId, edit });
    // From when it was due, so that time for which the thread was held counts too.
    return Math.round(performance.now() - due);
  }
  async function saves(goesOn: () => boolean): Promise<number[]> {
    const times: number[] = [];
    while (times.length < LEAST_SAVES || goesOn()) times.push(await save());
    return times;
  }
  console.log(`${exam.questions} questions. A save with no course: ${spread(await saves(() => false))}`);

  const { courseId } = await call('createCourse', { name: 'Course' });
  let course = core.courses.get(courseId);
  const count = (which: string): number => one(course.db, `SELECT count(*) AS n FROM passages WHERE ${which}`).n;
  const states = (): string =>
    `${count('held IS NULL')} shown, ${count('checked = 0')} waiting, ${count('checked = 1 AND held IS NOT NULL')} held`;
  const drafted = () =>
    timed(() =>
      screenDraft(course, 'A stack is last in, first out.', new AbortController().signal, (hasPassed) => {
        if (!hasPassed) console.log('A generated reply had no verdict in time.');
      }),
    );
  replaceNotes(course, 'notes.md', notes());
  const early = sleep(10_000).then(states);
  let whole: number | undefined;
  const screening = timed(() => core.screener.screenNew(course)).then((ms) => (whole = ms));
  const replied = sleep(5000).then(() =>
    timed(() => {
      const id = recordQuestion(course, { personId: null, text: 'Is there a lab?', isPrivate: true });
      sendToTeacher(course, null, id);
      return call('replyToWaiting', { courseId, questionIds: [id], answer: 'On Friday.' });
    }),
  );
  const generated = replied.then(drafted);
  console.log(`A save during screening: ${spread(await saves(() => whole === undefined))}`);
  console.log(`All ${PASSAGES} passages: ${await screening} ms. A reply meanwhile: ${await replied} ms`);
  console.log(
    `A generated reply meanwhile: ${await generated} ms. After 10 s: ${await early}. At the end: ${states()}`,
  );
  await core.screener.screenAll();
  await save();
  console.log(`The course again, after one edit: ${await timed(() => core.screener.screenAll())} ms`);

  // The other way round: the notes are on show, and then an exam on their subject is stored.
  await call('deleteExam', { examId });
  await call('eraseExam', { examId });
  replaceNotes(course, 'notes.md', []);
  // Opened afresh, so that the screening process remembers none of these texts.
  await core.close();
  core = openCore({ dataDir, spawn: forkChild });
  course = core.courses.get(courseId);
  await core.screener.screenAll();
  replaceNotes(course, 'notes.md', notes());
  await store();
  const exposed = (): boolean => isExposed(course.db, examVersions(core.db));
  console.log(
    `A new exam, until no match is on show: ${await timed(() => core.screener.screenNew(course, exposed))} ms`,
  );
  await sleep(2000);
  console.log(`Two seconds later: ${states()}`);
  console.log(`The rest: ${await timed(() => core.screener.screenAll())} ms. At the end: ${states()}`);
  console.log(`A generated reply, with nothing else to screen: ${await drafted()} ms`);
  console.log(`Load average: ${loadavg()[0]!.toFixed(1)}`);
  await core.close();
  rmSync(dataDir, { recursive: true });
}
