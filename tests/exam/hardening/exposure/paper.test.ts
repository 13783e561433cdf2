import { expect, test } from 'vitest';
import { pdfText } from '../../../documents/formats/pdf/text.ts';
import { fileOf, openApp, simulatedServer, textOf } from '../../../support/core.ts';
import { NOTES, QUIZ } from '../../../support/quiz.ts';

const settings = { budget: 90, moves: ['anchor'] };

/** The simulated model earns every mark as written, none on an anchored question alone, and all with its source. */
async function hardened({ inClass = false } = {}) {
  const [app, server] = [openApp(), await simulatedServer({ solves: { original: 1, rewrite: 1 } })];
  const examId = await app.importText(QUIZ);
  const call = (name, input = {}) => app.call(name, { examId, ...input });
  await call('addReading', { file: fileOf('Week 1.md', NOTES), inClass });
  await app.run(examId, { kind: 'harden' }, server, { settings });
  for (const { id, rewriteId } of (await call('getExam')).rows)
    await call('decide', { questionId: id, decision: { kind: 'accept', wordingId: rewriteId } });
  const earned = async () => (await call('getExam')).exposure.bars.map((bar) => [bar.route, bar.stage, bar.earned]);
  return { app, server, examId, call, earned };
}

test('uploading undoes an anchored gain, and every account says so', async () => {
  const { call, earned } = await hardened();
  await call('setSitting', { setting: 'online', openBook: false, passMark: 50 });
  expect(await earned()).toEqual([
    ['pasted', 'before', 9],
    ['pasted', 'after', 0],
    ['uploaded', 'before', 9],
    ['uploaded', 'after', 9],
  ]);
  const { exposure, rows } = await call('getExam');
  expect(exposure).toMatchObject({ verdict: 'unknown', toPass: 4.5, stillNeeded: 4.5 });
  expect(exposure.notes.join(' ')).toMatch(
    /small or local.*But with the handouts uploaded too.*is a pass.*undoes the gain on questions 1, 2 and 3/,
  );
  expect(exposure.demands.material).toEqual([{ file: 'Week 1.md', kind: 'reading', questions: ['1', '2', '3'] }]);
  expect(rows[0].summary).toContain('Uploading the notes undoes this gain.');

  await call('setSitting', { setting: 'take-home', openBook: true, passMark: 50 });
  const { answer } = (await call('getExam')).exposure;
  expect(answer).toBe(
    'Yes: with the handouts uploaded too, the AI (simulated) earns 9 of the 9 marks, and a pass needs 4.5.',
  );
  const report = await pdfText(Buffer.from((await call('exportExam', { what: 'report' })).files[0].base64, 'base64'));
  const [firstPage] = report.split('Page 1 of');
  for (const words of [
    'the AI (simulated) earns 9 of the 9 marks',
    'are questions 1 and 2',
    'Week 1.md (handed out)',
    'accepted 3',
  ])
    expect(firstPage).toContain(words);
});

test('what was only seen in class survives an upload, until Course Q&A serves it', async () => {
  const { app, call, earned } = await hardened({ inClass: true });
  expect((await earned())[1]).toEqual(['uploaded', 'after', 0]);
  expect((await call('getExam')).rows[0].undoneByUpload).toBe(false);

  const course = app.core.courses.get(app.core.courses.create('Biology'));
  course.db.prepare(`INSERT INTO passages (source, heading, text) VALUES ('Summary.md', '', ?)`).run(NOTES);
  // A new passage is held until it has been screened.
  course.db.exec('UPDATE passages SET held = NULL');
  await call('updateExam', { course: 'Biology' });
  expect((await earned())[1]).toEqual(['uploaded', 'after', 9]);
  const { rows, exposure } = await call('getExam');
  expect(rows[0].summary).toContain('Course Q&A hands out its source');
  expect(exposure.assumptions.join()).toContain('Course Q&A hands out Summary.md, which the AI was not given');
  expect((await call('getQuestion', { questionId: 'q1' })).rewrites[0].comparison.summary).toBe(rows[0].summary);
});

test('a handout that the AI was not given leaves the marks with an upload unmeasured', async () => {
  const intercept = ({ step }) => (step === 'open-book' ? 'It depends on the circumstances.' : undefined);
  const [app, server] = [openApp(), await simulatedServer({ solves: { original: 0 }, intercept })];
  const examId = await app.importText(QUIZ);
  const uploaded = async () => (await app.call('getExam', { examId })).exposure.bars[0];
  await app.call('addReading', { examId, file: fileOf('Week 1.md', NOTES) });
  await app.run(examId, { kind: 'audit' }, server);
  expect(await uploaded()).toMatchObject({ route: 'uploaded', earned: 0, unmeasured: 0 });
  await app.call('addReading', { examId, file: fileOf('Week 2.md', 'Ribosomes make proteins.') });
  expect(await uploaded()).toMatchObject({ earned: 0, unmeasured: 9, high: 9 });
});

test('a plan’s figure follows its ticks, and its follow-ups make a marker’s sheet', async () => {
  const { app, server, examId, call } = await hardened();
  const suggested = (await call('getPlan')).questions.filter((one) => one.suggested).map(({ id }) => id);
  expect(suggested).toEqual(['q1', 'q2']);
  await call('setSafeguards', { safeguards: { q1: 'oral' } });
  expect(await call('getPlan')).toMatchObject({ left: { high: 5 }, isEnough: false });
  await call('setSafeguards', { safeguards: { q2: 'supervise' } });
  expect(await call('getPlan')).toMatchObject({ left: { high: 2 }, isEnough: true });

  const sheet = () => call('exportExam', { what: 'follow-ups', format: 'markdown' });
  await expect(sheet()).rejects.toThrow('Question 1 has no follow-ups');
  await app.run(examId, { kind: 'follow-ups' }, server);
  expect(server.requests.filter(({ step }) => step === 'follow-up')).toHaveLength(1);
  const text = textOf((await sheet()).files[0]);
  expect(text).toMatch(/Question 1 \(4 marks\)[^]*By the course’s own rule[^]*Why did you take[^]*Listen for/);
  expect(text).not.toContain('Question 2');

  const copy = (await call('duplicateExam')).examId;
  expect(await app.call('getPlan', { examId: copy })).toEqual(await call('getPlan'));
  await call('decide', { questionId: 'q1', decision: { kind: 'reject' } });
  await expect(sheet()).rejects.toThrow('Question 1 has no follow-ups');
});

test('a service’s model that fails every question gives a no, until one is unmeasured', async () => {
  const [app, server] = [openApp(), await simulatedServer({ solves: { original: 0 } })];
  const examId = await app.importText(QUIZ);
  const call = (name, input = {}) => app.call(name, { examId, ...input });
  // This name makes the loopback server count as an outside service, and so not as a small model.
  const service = { spec: { ...server.spec, name: 'simulated:cloud' } };
  await call('allowHost', { host: 'ollama.com' });
  await call('setSitting', { setting: 'online', openBook: false, passMark: 40 });
  await app.run(examId, { kind: 'audit' }, service);
  const { exposure } = await call('getExam');
  expect(exposure).toMatchObject({ verdict: 'no', stillNeeded: 3.6 });
  expect(exposure.notes.at(-1)).toMatch(/^But with the handouts uploaded too.*does not rule out a pass/);

  const form = await call('getItemForm', { itemId: 'q1' });
  await call('saveItem', { itemId: 'q1', edit: { ...form, wording: 'Why is one wall thicker?' } });
  expect((await call('getExam')).exposure.verdict).toBe('possibly');
});
