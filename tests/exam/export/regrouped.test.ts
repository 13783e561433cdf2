import { expect, test } from 'vitest';
import { formatKey } from '../../../src/documents/formats/answer-text.ts';
import { questionsOf } from '../../../src/documents/questions/exam.ts';
import { toText } from '../../../src/documents/questions/text.ts';
import { readDraft } from '../../../src/exam/library/read.ts';
import { caseFile } from '../../documents/formats/cases.ts';
import { fileOf, openApp, textOf } from '../../support/core.ts';

const stored = (path) => fileOf(caseFile(path).name, caseFile(path).bytes);
const bytesOf = ({ name, base64 }) => ({ name, bytes: Buffer.from(base64, 'base64') });
const read = async ([file, solutions]) =>
  (await readDraft(bytesOf(file), solutions ? bytesOf(solutions) : null)).imported;
const rows = (exam) =>
  questionsOf(exam).map((one) =>
    [one.label, toText(one.wording).split(' ')[0], one.marks, formatKey(one).slice(0, 4)].join(' '),
  );
const labels = (exam) => questionsOf(exam).map(({ label }) => label);

async function imported(file, solutions?, edits = []) {
  const { call } = openApp();
  const { previewId } = await call('previewImport', { file, solutions });
  for (const edit of edits) await call('editPreview', { previewId, edit });
  const { examId } = await call('confirmImport', { previewId, title: 'Resit', course: '' });
  const on = (name, input = {}) => call(name, { examId, ...input });
  return { on, files: async (what, more = {}) => (await on('exportExam', { what, ...more })).files };
}

const biology = (edits) =>
  imported(stored('solutions/biology.docx'), stored('solutions/biology-solutions.docx'), edits);

test('after a removal, a split and a join, a marker has the right keys', async () => {
  const { on, files } = await biology([
    { kind: 'remove', itemId: 'q3' },
    { kind: 'split', itemId: 'q7', at: 'Define osmosis. '.length },
    { kind: 'merge', itemId: 'q9' },
  ]);
  await on('saveItem', {
    itemId: 'q7',
    edit: { wording: 'Contrast osmosis with diffusion.', answer: 'Only water moves.' },
  });
  const { exam } = await on('previewExport');
  expect(rows(exam).slice(-4)).toEqual([
    '6 Contrast  Only',
    '7 Describe 6 ZZ7 ',
    '8 Describe 12 ZZ8 ',
    '9 Discuss 8 ZZ10',
  ]);
  const own = await on('exportExam', { what: 'in-place', trackChanges: true });
  expect(own.problems.map(({ message }) => message)).toEqual(['It says 50, but the marks now add up to 48.']);
  expect(rows(await read(own.files))).toEqual(rows(exam));
  expect(rows(await read(await files('guide', { format: 'docx' })))).toEqual(rows(exam));
  for (const format of ['docx', 'pdf'])
    expect(labels(await read(await files('student', { format })))).toEqual(labels(exam));
});

test('a question that is removed later leaves the solutions too', async () => {
  const { on, files } = await biology([]);
  await on('removeQuestion', { questionId: 'q2' });
  expect(rows(await read(await files('in-place'))).slice(0, 3)).toEqual(['1 Which 2 B', '2 The 2 A', '3 True 2 Fals']);
});

test('a number that is joined to a written part stays in its key', async () => {
  const { on } = await biology([{ kind: 'merge', itemId: 'q6b' }]);
  const joined = questionsOf((await on('previewExport')).exam).find(({ id }) => id === 'q6a');
  expect(formatKey(joined)).toMatch(/ZZ6a[^]*75/);
});

test('a join that a bank cannot hold in place loses neither question', async () => {
  const bank = fileOf('a.gift', 'Is ice cold?{T}\n\nHow many legs has an ant?{#6}\n');
  const { files } = await imported(bank, undefined, [{ kind: 'merge', itemId: 'q2' }]);
  expect(textOf((await files('in-place'))[0])).toMatch(/ice cold[^]*legs/);
});

test('a question added after B2 is B3 in every format', async () => {
  const { on, files } = await imported(stored('solutions/restart.docx'));
  await on('saveItem', { edit: { wording: 'Explain metallic bonding.' } });
  for (const format of ['docx', 'pdf', 'latex'])
    expect(labels(await read(await files('student', { format })))).toEqual(['A1', 'A2', 'B1', 'B2', 'B3']);
});

test('exports have the title that was typed, and then the new name', async () => {
  const { on, files } = await imported(fileOf('bank.gift', 'Is ice cold?{T}\n'));
  expect(textOf((await files('student', { format: 'markdown' }))[0])).toMatch(/^# Resit/);
  await on('updateExam', { title: 'Final' });
  const [file] = await files('student', { format: 'markdown' });
  expect([file.name, textOf(file).slice(0, 7)]).toEqual(['Final (student paper).md', '# Final']);
});

const COVERED =
  '# University of Northmoor\n\nTime: 2 hours\n\n1. Explain tides. [5 marks]\n\n2. Explain rain. [5 marks]\n';

test.each(['markdown', 'docx', 'latex'])(
  'a typed title costs a %s paper no line, and its previews are true',
  async (format) => {
    const source = await imported(fileOf('exam.md', COVERED));
    await source.on('updateExam', { title: 'University of Northmoor' });
    const { on, files } = await imported((await source.files('student', { format }))[0]);
    await on('saveItem', { itemId: 'q1', edit: { answer: 'The moon pulls the sea.' } });
    const { exam, inPlace } = await on('previewExport');
    const cover = ({ title, intro }) => [title, toText(intro)];
    expect(cover(exam)).toEqual(['Resit', 'University of Northmoor\n\nTime: 2 hours']);
    for (const what of ['student', 'guide']) expect(cover(await read(await files(what)))).toEqual(cover(exam));
    const saved = await read(await files('in-place'));
    expect([cover(inPlace), rows(inPlace)]).toEqual([cover(saved), rows(saved)]);
  },
);

const QUESTIONS = '1. Explain tides. [5 marks]\n\n2. Explain rain. [5 marks]\n';
const article = (preamble, cover) =>
  `\\documentclass{article}${preamble}\n\\begin{document}\n${cover}\n\n${QUESTIONS}\\end{document}\n`;

test.each([
  ['exam.md', (title) => `---\ntitle: ${title}\n---\n\n${QUESTIONS}`],
  ['exam.tex', (title) => article(`\\title{${title}}`, '\\maketitle')],
  ['exam.tex', (title) => article('', `\\begin{center}{\\Large ${title}}\\end{center}`)],
])('a typed title heads the student paper of %s, and one that says "Solutions" goes (%#)', async (name, paper) => {
  for (const [title, kept] of [
    ['Geography 101', 'Geography 101'],
    ['Geography 101: Solutions', undefined],
  ]) {
    const { files } = await imported(fileOf(name, paper(title)));
    const student = await read(await files('student', { format: name === 'exam.md' ? 'markdown' : 'latex' }));
    expect([student.title, student.intro && toText(student.intro), labels(student)]).toEqual([
      'Resit',
      kept,
      ['1', '2'],
    ]);
  }
});

test('a first key does not make a question a changed one', async () => {
  const { on, files } = await imported(fileOf('exam.md', COVERED));
  await on('saveItem', { itemId: 'q1', edit: { answer: 'The moon pulls the sea.' } });
  await on('saveItem', { itemId: 'q2', edit: { wording: 'Explain snow.', answer: 'It is cold.' } });
  expect((await on('previewExport')).changedIds).toEqual(['q2']);
  const [bank] = await files('changed', { format: 'moodle' });
  expect(rows(await read([bank]))).toEqual(['1 Explain 5 It i']);
});

test('the changed questions are the same in the preview and the file', async () => {
  const { on, files } = await biology([{ kind: 'remove', itemId: 'q1' }]);
  for (const itemId of ['q5', 'q8']) await on('saveItem', { itemId, edit: { wording: `Edited ${itemId}.` } });
  expect((await on('previewExport')).changedIds).toEqual(['q5', 'q8']);
  const [bank] = await files('changed', { format: 'moodle' });
  expect(questionsOf(await read([bank])).map(({ wording }) => toText(wording))).toEqual(['Edited q5.', 'Edited q8.']);
});

test('a PDF comes with the changes to make in its source', async () => {
  const { on, files } = await imported(stored('papers/pdf-blanks-and-rows.pdf'), undefined, [
    { kind: 'remove', itemId: 'q1' },
  ]);
  await on('saveItem', { itemId: 'q2', edit: { wording: 'Where is Q?' } });
  const [, list] = await files('student', { format: 'pdf' });
  expect(textOf(list)).toMatch(
    /Question 1, page 1\s+Remove it:\s+Warm air[^]*Question 2, page 1\s+Number it 1\.[^]*Put in:\s+Where is Q\?/,
  );
});
