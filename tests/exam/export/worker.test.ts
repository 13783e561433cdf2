import { randomBytes } from 'node:crypto';
import { extractText } from 'unpdf';
import { expect, test } from 'vitest';
import { addAsset } from '../../../src/documents/formats/assets.ts';
import { writePdf } from '../../../src/documents/formats/pdf/write.ts';
import { zip } from '../../../src/documents/formats/zip.ts';
import { openBundle, writeBundle } from '../../../src/exam/export/bundle.ts';
import { exportExam } from '../../../src/exam/export/export.ts';
import { openExam } from '../../../src/exam/hardening/review/open-exam.ts';
import { copyInTurns } from '../../../src/exam/library/copy.ts';
import { emptyDraft } from '../../../src/exam/library/read.ts';
import { addExam, loadDraft } from '../../../src/exam/library/store.ts';
import { memoryDatabase } from '../../../src/platform/storage/database.ts';
import { EXAM_SCHEMA } from '../../../src/platform/storage/exam-schema.ts';
import { openApp } from '../../support/core.ts';

const bankOf = (length) => Array.from({ length }, (_, at) => `${at + 1}. Define term ${at}.`).join('\n\n');
const addRows = (db, examId, count, bytes) =>
  db
    .prepare(
      `WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
      INSERT INTO revisions SELECT ?, i, hex(zeroblob(?)) FROM n`,
    )
    .run(count, examId, bytes / 2);

test('a long paper is previewed and exported while the core answers, and a cancelled export harms no other', async () => {
  const { core, call, importText } = openApp();
  const examId = await importText(bankOf(200));
  const cancel = new AbortController();
  const told = [];
  const onText = (text) => {
    told.push(text);
    if (text.startsWith('Gathering')) cancel.abort(new Error('Cancelled.'));
  };
  const report = core.handlers.exportExam({ examId, what: 'report' }, { signal: cancel.signal, onText });
  const paper = call('exportExam', { examId, what: 'student' });
  await call('saveItem', { examId, itemId: 'q1', edit: { wording: 'Define a heap.' } });
  await expect(report).rejects.toThrow('Cancelled.');
  expect(told).toContain('Gathering the evidence: question 1 of 200');
  expect(Buffer.from((await paper).files[0].base64, 'base64').toString()).toContain('Define a heap.');
  expect((await call('previewExport', { examId })).changedIds).toEqual(['q1']);
});

test('a large bank’s report comes in volumes that hold every question, and a table too large for a PDF is named', async () => {
  const { core, importText } = openApp();
  const written = async (text, request) => exportExam(openExam(core.db, await importText(text)), request);
  const { files } = await written(bankOf(151), { what: 'report' });
  expect(files.map(({ name }) => name)).toEqual(['Exam (report 1 of 2).pdf', 'Exam (report 2 of 2).pdf']);
  const { text } = await extractText(new Uint8Array(files[1].bytes), { mergePages: true });
  expect(text.match(/Define term \d+/g)).toEqual(['Define term 150']);

  const cell = { type: 'tableCell', children: [{ type: 'text', value: 'Flow' }] };
  const rows = Array.from({ length: 25_001 }, () => ({ type: 'tableRow', children: [cell] }));
  const intro = { type: 'root', children: [{ type: 'table', children: rows }] };
  expect(() => writePdf({ title: 'Data', intro, items: [] }, new Map(), 'student')).toThrow(
    /Flow.* has more than 25,000/,
  );
});

test('an edit keeps what was worked out for the other questions, but not for one that cites it', async () => {
  const { core, call, importText } = openApp();
  const examId = await importText('1. Define a heap.\n\n2. Define a trie.\n\n3. Draw your answer to question 1.');
  const before = openExam(core.db, examId).questions;
  await call('saveItem', { examId, itemId: 'q1', edit: { wording: 'Define a graph.' } });
  const after = openExam(core.db, examId).questions;
  expect([...after].map(([id, placed]) => placed === before.get(id))).toEqual([false, true, false]);
});

test('a copy that was interrupted is listed nowhere, and is erased with the original', async () => {
  const { core, call, importText, dataDir } = openApp();
  const examId = await importText('1. Name the zyzzyva.');
  addRows(core.db, examId, 30_000, 2);
  const interrupt = () => {
    throw new Error('Interrupted.');
  };
  await expect(copyInTurns(openApp(dataDir).core.db, examId, core.db, interrupt)).rejects.toThrow('Interrupted.');
  const stored = core.db.prepare('SELECT count(*) FROM exams').pluck();
  expect([stored.get(), (await call('listExams')).length, await call('listDeletedExams')]).toEqual([2, 1, []]);
  await call('deleteExam', { examId });
  await call('eraseExam', { examId });
  expect(stored.get()).toBe(0);
});

test('a Thistle file holds a Word file’s pictures once, compresses its evidence, and opens whole', async () => {
  const [db, theirs] = [memoryDatabase(EXAM_SCHEMA), memoryDatabase(EXAM_SCHEMA)];
  const [packed, loose] = [randomBytes(1e6), randomBytes(1000)];
  const file = { name: 'exam.docx', bytes: zip(new Map([['word/media/1.png', packed]])) };
  const draft = { ...emptyDraft('Exam'), source: { file, format: 'docx', solutions: null } };
  for (const picture of [packed, loose]) addAsset(draft.assets, picture, 'image/png');
  const examId = addExam(db, draft, 'Exam', '');
  addRows(db, examId, 11, 1e6);

  const bytes = writeBundle(db, examId);
  expect(bytes.length).toBeLessThan(1.2e6);
  const { assets } = loadDraft(theirs, await openBundle(theirs, { name: 'exam.thistle', bytes }));
  expect(
    [...assets.values()]
      .map((asset) => [packed, loose].findIndex((one) => one.equals(asset.bytes)))
      .toSorted((a, b) => a - b),
  ).toEqual([0, 1]);
  expect(theirs.prepare('SELECT sum(length(body)) FROM revisions').pluck().get()).toBe(11e6);
});
