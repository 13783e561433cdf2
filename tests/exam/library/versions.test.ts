import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatById } from '../../../src/documents/formats/registry.ts';
import { questionsOf } from '../../../src/documents/questions/exam.ts';
import { toText } from '../../../src/documents/questions/text.ts';
import { readDraft } from '../../../src/exam/library/read.ts';
import { all } from '../../../src/platform/storage/database.ts';
import { thistle } from '../../support/cli.ts';
import { fileOf, openApp, scratchFolder, simulatedServer, textOf } from '../../support/core.ts';
import { begin, HISTORIES, histories, play } from '../../support/histories.ts';
import { QUIZ } from '../../support/quiz.ts';

const CHOICE = '1. Which of these is a prime number? [2 marks]\n\n   A. Sevem\n   B. Eight\n\n   Answer: A\n';
const NEW = 'Name the gas that plants give off in daylight. [1 mark]\n\n   Model answer: Oxygen.\n\n';
const withNewFirst = (text) =>
  text.replace(/^(\d)\. /gm, (_, number) => `${number === '1' ? `1. ${NEW}` : ''}${Number(number) + 1}. `);
const read = async (name, bytes) => (await readDraft({ name, bytes: Buffer.from(bytes) }, null)).current;

test('fixing a letter of an option keeps the accepted wording, with the fix, one call from being measured', async () => {
  const { call, run, accept, alpha } = await begin({ text: CHOICE });
  const view = () => call('getQuestion', { questionId: 'q1' });
  const markdown = 'Which of these has exactly two divisors?';
  const { wordingId } = await call('saveWording', { questionId: 'q1', basedOn: (await view()).original.id, markdown });
  await accept('q1', wordingId);
  await call('saveItem', { itemId: 'q1', edit: { options: ['Seven', 'Eight'] } });

  const { row, rewrites } = await view();
  const [own] = rewrites;
  expect(own).toMatchObject({ origin: 'own', outOfDate: true, keyState: 'original', id: row.acceptedBeforeId });
  expect([own.markdown.trim(), ...own.options.map(toText)]).toEqual([markdown, 'Seven', 'Eight']);
  expect((await call('getExam')).summary.toReview).toBe(1);
  const { files, problems } = await call('exportExam', { what: 'in-place' });
  expect(textOf(files[0])).not.toContain('divisors');
  expect(problems[0].message).toContain('accept it again');

  await run({ kind: 'measure', questionId: 'q1', wordingId: own.id }, alpha);
  expect((await view()).rewrites).toMatchObject([{ id: own.id, outOfDate: false, figures: { mark: {} } }]);
  await accept('q1', own.id);
  expect(textOf((await call('exportExam', { what: 'in-place' })).files[0])).toMatch(/divisors[^]*Seven/);
  await call('decide', { questionId: 'q1', decision: { kind: 'as-before' } });
  expect((await view()).row).toMatchObject({ decision: null, acceptedBeforeId: own.id });
});

test('a rewrite is not marked against the key of a question that now asks something else', async () => {
  const { call } = await begin({ text: '1. What is 6 times 7?\n\nAnswer: 42\n' });
  const view = () => call('getQuestion', { questionId: 'q1' });
  await call('saveWording', { questionId: 'q1', basedOn: (await view()).original.id, markdown: 'Multiply 6 by 7.' });
  await call('saveItem', { itemId: 'q1', edit: { wording: 'What is 6 times 8?', answer: '48' } });
  expect((await view()).rewrites).toMatchObject([{ keyState: 'drafted', key: { answers: [{ value: 42 }] } }]);
});

test('a changed model answer of a rewrite keeps the verdict, and is marked again once', async () => {
  const { call, run, alpha } = await begin();
  await run({ kind: 'harden', questionIds: ['q1'] }, alpha);
  const winner = async () => (await call('getQuestion', { questionId: 'q1' })).rewrites[0];
  const { id: wordingId, answers, key } = await winner();
  await call('markAnswer', { questionId: 'q1', wordingId, answerId: answers[0].id, value: 0.5 });
  await call('approveKey', { questionId: 'q1', wordingId, guide: `${toText(key.guide)} (1 mark)` });
  const made = alpha.requests.length;
  await run({ kind: 'remark' }, alpha);
  expect(alpha.requests.slice(made).map(({ step }) => step)).toEqual(answers.slice(1).map(() => 'mark'));
  expect((await winner()).answers.map(({ mark }) => mark.by)).toEqual(
    answers.map((_, at) => (at ? 'model' : 'convener')),
  );
});

test('checking or marking again quotes only for what is not stored', async () => {
  const { call, run, accept, alpha } = await begin();
  await run({ kind: 'harden' }, alpha);
  const { rows } = await call('getExam');
  await accept('q1', rows[0].rewriteId);
  const marking = {
    kind: 'mark',
    questionId: 'q1',
    wordingId: rows[0].rewriteId,
    answer: 'It is big.',
    source: 'A bot',
  };
  const asked = { afresh: true, settings: {}, limits: { price: { input: 1, output: 1 } } };
  for (const job of [{ kind: 'giveaways' }, marking]) {
    const quote = () => call('estimateRun', { job, models: { answer: alpha.spec }, ...asked });
    expect((await quote()).cost).toBeGreaterThan(0);
    await run(job, alpha, asked);
    expect(await quote()).toMatchObject({ calls: 0, cost: 0, repeats: false });
  }
});

test('the same command follows a rejection through new marks, a newline, a new key and a new question', async () => {
  const server = await simulatedServer({ noise: 0.01, solves: { original: 1, rewrite: 0 } });
  const data = scratchFolder();
  const [file, out] = [join(data, 'exam.md'), join(data, 'out.md')];
  const harden = async (text) => {
    writeFileSync(file, text);
    const made = server.requests.length;
    const model = ['--model', 'simulated', '--base-url', server.baseUrl, '--budget', 70, '--moves', 'verbs'];
    const { json, stderr } = await thistle(['harden', file, '-o', out, '--data', data, '--json', ...model]);
    expect(json, stderr).not.toBeNull();
    return { ...json, stderr, requests: server.requests.slice(made) };
  };
  const first = await harden(QUIZ);
  const app = openApp(data);
  const [{ id: examId }] = await app.call('listExams');
  await app.call('decide', { examId, questionId: 'q1', decision: { kind: 'reject' } });
  await app.call('saveItem', { examId, itemId: 'q3', edit: { marks: 7 } });

  const remarked = `${QUIZ.replace('[3 marks]', '[5 marks]')}\n`;
  const second = await harden(remarked);
  expect([second.requests, second.questions]).toEqual([[], first.questions]);

  const third = await harden(withNewFirst(remarked).replace('messenger RNA', 'mRNA'));
  expect(third.stderr).toMatch(/New key: question 4[^]*New: question 1/);
  const drawn = third.requests.filter(({ step }) => step === 'answer');
  expect(drawn.length).toBeGreaterThan(0);
  expect(drawn.filter(({ texts }) => /ventricle|blood|ribosome/.test(texts.join()))).toEqual([]);
  expect(third.questions.map(({ id, original }) => [id, original.undecided])).toEqual(
    ['q1', 'q2', 'q3', 'q4'].map((id) => [id, undefined]),
  );
  expect(
    questionsOf(await read('out.md', readFileSync(out))).map(({ wording, marks }) => [toText(wording), marks]),
  ).toEqual([
    [third.questions[0].rewrite.text, 1],
    [first.questions[0].original.text, 4],
    [first.questions[1].rewrite.text, 5],
    [first.questions[2].rewrite.text, 7],
  ]);
  expect(await app.call('listExams')).toHaveLength(1);
}, 120_000);

test.each(['docx', 'latex', 'moodle'])('a %s file is updated in place after its questions have moved', async (id) => {
  const app = openApp();
  const format = formatById(id);
  const name = `exam${format.extensions[0]}`;
  const written = async (text) => (await format.write(await read('exam.md', text), new Map(), 'guide')).bytes;
  const examId = await app.importText(await written(QUIZ), name);
  const call = (called, input = {}) => app.call(called, { examId, ...input });
  const { original } = await call('getQuestion', { questionId: 'q1' });
  const { wordingId } = await call('saveWording', {
    questionId: 'q1',
    basedOn: original.id,
    markdown: 'Why so thick?',
  });
  await call('decide', { questionId: 'q1', decision: { kind: 'accept', wordingId } });

  const { previewId } = await app.call('previewImport', { file: fileOf(name, await written(withNewFirst(QUIZ))) });
  expect(await app.call('previewVersion', { previewId })).toMatchObject({
    exam: { id: examId },
    changes: { unchanged: 3, added: ['1'], edited: [], rekeyed: [] },
  });
  await call('confirmVersion', { previewId });
  const [{ base64 }] = (await call('exportExam', { what: 'in-place' })).files;
  const wordings = questionsOf(await read(name, Buffer.from(base64, 'base64'))).map(({ wording }) => toText(wording));
  expect(wordings.map((text) => text.split(' ')[0])).toEqual(['Name', 'Why', 'Describe', 'State']);
});

test('edits in the app survive a new file unless it changes the same thing, and undo brings those back', async () => {
  const { call, update } = await begin();
  await call('saveItem', { itemId: 'q1', edit: { marks: 9 } });
  await call('saveItem', {
    itemId: 'q2',
    edit: { wording: 'Describe what happens to a red blood cell in tap water.' },
  });
  await call('saveItem', { edit: { wording: 'Typed in.' } });
  await call('removeQuestion', { questionId: 'q3' });
  const paper = async () => (await call('getExam')).rows.map(({ id, text, marks }) => [id, text, marks]);
  const before = await paper();
  const { changes, undo } = await update(QUIZ.replace('pure water', 'sea water'));
  expect(changes).toMatchObject({ unchanged: 2, edited: ['2'], overruled: ['2'], added: [], removed: [] });
  expect(await paper()).toEqual(before.with(1, ['q2', expect.stringContaining('sea water'), 3]));
  await undo();
  expect(await paper()).toEqual(before);
});

test('a question that leaves the file and comes back has its decision, and a changed one has its key judged again', async () => {
  const keyless = QUIZ.replace(/ +Model answer.*\n/g, '');
  const { app, call, update } = await begin({ text: keyless });
  await call('saveItem', { itemId: 'q2', edit: { answer: 'It bursts.' } });
  await call('decide', { questionId: 'q3', decision: { kind: 'reject' } });
  expect((await update(keyless.replace(/3\. .*/, ''))).changes.removed).toEqual(['3']);
  await update(withNewFirst(keyless.replace('pure water', 'sea water')));
  expect((await call('getExam')).rows[3]).toMatchObject({ id: 'q3', decision: 'rejected' });
  expect(await call('listKeyDrafts')).toMatchObject([{ label: '3', typed: 'It bursts.', model: null }]);
  const { previewId } = await app.call('previewImport', { file: fileOf('exam.md', CHOICE) });
  expect(await app.call('previewVersion', { previewId })).toBeNull();
});

test('text that is settled as an answer is no longer shown to the model, and becomes the key', async () => {
  const { call, run, alpha } = await begin({
    text: '1. Why is the sky blue?\n\nSolution sketch: Short waves scatter.\n',
  });
  await run({ kind: 'audit' }, alpha);
  const { suspects } = await call('previewExport');
  await call('settleSuspects', { ids: suspects.map(({ id }) => id), verdict: 'answer' });
  expect((await call('getExam')).rows[0]).toMatchObject({ state: 'untested' });
  const made = alpha.requests.length;
  await run({ kind: 'audit' }, alpha);
  const told = alpha.requests.slice(made).filter(({ texts }) => texts.join().includes('scatter'));
  expect(new Set(told.map(({ step }) => step))).toEqual(new Set(['mark']));
});

test('harden -o leaves out a rewrite that gives away another answer', async () => {
  const intercept = ({ step, reply }) =>
    step === 'rephrase' && reply.includes('stack')
      ? reply.replace('stack', 'stack, unlike in mitochondria')
      : undefined;
  const server = await simulatedServer({ noise: 0.01, solves: { original: 1, rewrite: 0 }, intercept });
  const data = scratchFolder();
  const text =
    '1. Explain how items leave a stack.\n\nModel answer: Last in, first out.\n\n2. Which organelles respire?\n\nAnswer: mitochondria\n';
  const [file, out] = [join(data, 'exam.md'), join(data, 'out.md')];
  writeFileSync(file, text);
  const model = ['--model', 'simulated', '--base-url', server.baseUrl, '--budget', 70, '--moves', 'verbs'];
  const { json } = await thistle(['harden', file, '-o', out, '--questions', 1, '--data', data, '--json', ...model]);
  expect(json.questions[0].verdict).toBe('harder');
  expect(json.problems).toMatchObject([{ message: expect.stringMatching(/left as it was.*give away/) }]);
  expect(readFileSync(out, 'utf8')).toBe(text);
});

/** All that the convener can see of their work, and what has been paid for. */
async function holdings({ app, call }) {
  const questions = new Map();
  for (const { id } of (await call('getExam')).rows) {
    const { row, original, rewrites, acceptedId } = await call('getQuestion', { questionId: id });
    const wordsOf = (wanted) => rewrites.find((one) => one.id === wanted)?.markdown;
    questions.set(id, {
      row,
      wording: original.markdown,
      chosen: wordsOf(acceptedId ?? row.acceptedBeforeId) ?? row.decision,
      rewrites: rewrites.map(({ markdown }) => markdown),
      answers: original.answers.map((answer) => [answer.id, answer.mark?.by === 'convener']),
    });
  }
  return { questions, replies: all(app.core.db, 'SELECT key FROM replies ORDER BY key').map(({ key }) => key) };
}

test(
  'in any history, no decision, wording or paid reply goes unannounced',
  { timeout: 60_000 * HISTORIES },
  async () => {
    const met = { reopened: 0, kept: 0 };
    const property = fc.asyncProperty(histories, async (history) => {
      let paid = new Set();
      const opening = [
        ['accept', 0, 0],
        ['own', 2, 0],
        ['reject', 1, 0],
        ['reword-file', 2, 0],
        ['reorder-file', 0, 0],
      ];
      await play([...opening, ...history], async (scene, { kind, questionId }, act) => {
        const servers = [scene.alpha, scene.beta];
        const [before, made] = [await holdings(scene), servers.map(({ requests }) => requests.length)];
        const told = await act();
        const after = await holdings(scene);
        if (kind === 'restore') {
          // The convener asked to go back, and the work since is in the backup that a restore takes first.
          const [newest] = (await scene.app.call('listBackups')).backups;
          await scene.app.call('restoreBackup', { backupId: newest.id });
          expect(await holdings(scene)).toEqual(before);
          return;
        }

        expect(new Set(before.replies).difference(new Set(after.replies))).toEqual(new Set());
        const sent = new Set(
          servers.flatMap(({ requests }, at) => requests.slice(made[at]).map(({ body }) => JSON.stringify(body))),
        );
        expect(sent.intersection(paid)).toEqual(new Set());
        paid = paid.union(sent);

        const isEdit = /edit|rekey|file/.test(kind);
        for (const [id, was] of before.questions) {
          const now = after.questions.get(id);
          expect(now.rewrites).toEqual(expect.arrayContaining(was.rewrites));
          if (id === questionId && ['accept', 'own', 'reject', 'undo'].includes(kind)) continue;
          if (now.wording === was.wording) {
            expect([now.chosen, now.row.decision]).toEqual([was.chosen, was.row.decision]);
            if (isEdit) expect(now.answers).toEqual(was.answers);
            met.kept += Number(isEdit && was.chosen !== null);
          } else if (was.chosen && now.row.decision !== 'accepted') {
            expect(now.chosen).toEqual(was.chosen);
            if (was.row.decision !== 'accepted') continue;
            expect(now.row.flags).toContainEqual(expect.stringContaining('accept it again'));
            if (told?.changes) expect(told.changes.reopened).toContain(now.row.label);
            met.reopened++;
          }
        }
      });
    });
    await fc.assert(property, { seed: 16, numRuns: HISTORIES, endOnFailure: true });
    expect(Math.min(...Object.values(met))).toBeGreaterThan(0);
  },
);

test('a new date and then a new key keep the answers, and the convener’s verdict', async () => {
  const paper = (date, key) => `Sat on ${date} May.\n\n1. What is 6 times 7?\n\nAnswer: ${key}\n`;
  const { call, run, update, alpha } = await begin({ text: paper(14, 41) });
  await run({ kind: 'audit' }, alpha);
  const original = async () => (await call('getQuestion', { questionId: 'q1' })).original;
  const { id: wordingId, answers } = await original();
  await call('markAnswer', { questionId: 'q1', wordingId, answerId: answers[0].id, value: 0.5 });
  await update(paper(21, 41));
  expect((await update(paper(21, 42))).changes.rekeyed).toEqual(['1']);
  expect((await original()).answers[0].mark).toMatchObject({ by: 'convener', value: 0.5 });
  const paid = alpha.requests.length;
  await run({ kind: 'audit' }, alpha);
  expect(alpha.requests).toHaveLength(paid);
});

test('an exported paper that is brought back keeps its figures and decisions, and is exported as it came', async () => {
  const { call, run, accept, update, alpha } = await begin();
  await run({ kind: 'harden', questionIds: ['q1'] }, alpha);
  await accept('q1', (await call('getExam')).rows[0].rewriteId);
  const basedOn = (await call('getQuestion', { questionId: 'q2' })).original.id;
  await accept('q2', (await call('saveWording', { questionId: 'q2', basedOn, markdown: 'Why so?' })).wordingId);
  await call('approveKey', { questionId: 'q2', wordingId: (await call('getExam')).rows[1].rewriteId, guide: '77' });
  const exported = async () => textOf((await call('exportExam', { what: 'in-place' })).files[0]);
  const [{ rows }, paper] = [await call('getExam'), await exported()];
  expect((await update(paper)).changes).toMatchObject({ broughtBack: ['1', '2'], edited: [], added: [], removed: [] });
  expect((await call('getExam')).rows).toEqual(rows);
  expect(await exported()).toBe(paper);

  const polished = paper.replace('Why so?', 'Why is it so?');
  expect((await update(polished)).changes).toMatchObject({ edited: ['2'], added: [] });
  expect(await exported()).toBe(polished);
});

test('a typo that is corrected in the question is corrected in the model’s rewrite', async () => {
  const text = '1. Explain what limits the growth of a popluation.\n\nAnswer: Its food.\n';
  const { call, run, update, alpha } = await begin({ text });
  await run({ kind: 'harden' }, alpha);
  await update(text.replace('popluation', 'population'));
  const [{ markdown, outOfDate }] = (await call('getQuestion', { questionId: 'q1' })).rewrites;
  expect([markdown, outOfDate]).toEqual([expect.stringContaining('population'), true]);
});

test('what was paid for after a backup is not paid for again once that is restored', async () => {
  const { app, call, run, alpha } = await begin();
  await app.call('backUpNow');
  const [backup] = (await app.call('listBackups')).backups;
  await run({ kind: 'audit' }, alpha);
  const paid = alpha.requests.length;
  await app.call('restoreBackup', { backupId: backup.id });
  expect((await call('getExam')).rows[0].state).toBe('untested');
  await run({ kind: 'audit' }, alpha);
  expect([(await call('getExam')).rows[0].state, alpha.requests.length]).toEqual(['audited', paid]);
});
