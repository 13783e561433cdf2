import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { toText } from '../../../src/documents/questions/text.ts';
import { fileOf, openApp, simulatedServer, textOf } from '../../support/core.ts';

const SHORT = readFileSync('fixtures/short-sample.md', 'utf8');

async function hardened(world = {}, text = SHORT) {
  const [app, server] = [
    openApp(),
    await simulatedServer({ drop: 0.6, solves: { original: 1, rewrite: 1 }, ...world }),
  ];
  const examId = await app.importText(text);
  await app.run(examId, { kind: 'harden' }, server);
  const on = (name, questionId, input) => app.call(name, { examId, questionId, ...input });
  const exported = async (input) => (await app.call('exportExam', { examId, ...input })).files.map(textOf).join();
  return { app, server, examId, on, exported, view: (id) => on('getQuestion', id) };
}

test('only accepted rewrites are exported, and undoing a decision gives back the very file', async () => {
  const { on, view, exported } = await hardened();
  const [winner] = (await view('q2')).rewrites;
  expect(await exported({ what: 'in-place' })).toBe(SHORT);
  await on('decide', 'q2', { decision: { kind: 'accept', wordingId: winner.id } });
  await on('decide', 'q1', { decision: { kind: 'reject' } });
  expect(await exported({ what: 'in-place' })).toBe(SHORT.replace(/Which data.*\?/, toText(winner.wording)));
  expect(await exported({ what: 'student' })).not.toMatch(/[Aa]nswer:|Which data|closing bracket/);
  await on('decide', 'q2', { decision: { kind: 'undecided' } });
  expect(await exported({ what: 'in-place' })).toBe(SHORT);
});

test('the convener’s marks replace the model’s in the figures and the verdict, and can be withdrawn', async () => {
  const { app, examId, on, view } = await hardened();
  const [winner] = (await view('q1')).rewrites;
  expect(winner.comparison.verdict).toBe('less-sure');
  const markAll = (value) =>
    Promise.all(
      winner.answers.map(({ id }) =>
        on('markAnswer', 'q1', { wordingId: winner.id, answerId: id, value, note: 'Misses the point.' }),
      ),
    );
  await markAll(0);
  expect((await view('q1')).rewrites[0].answers[0]).toMatchObject({
    mark: { by: 'convener', value: 0, reason: 'Misses the point.' },
    overruled: { by: 'model', value: 1 },
  });
  expect((await app.call('getExam', { examId })).rows[0]).toMatchObject({
    state: 'harder',
    rewrite: { mark: { mean: 0 } },
  });
  await markAll(null);
  expect((await view('q1')).row.state).toBe('less-sure');
});

test('an edit to the wording or the stem hides the old figures, and one to the marks does not', async () => {
  const { app, examId, view } = await hardened(
    {},
    '1. An engine burns 5 litres.\n\n(a) What is its efficiency? [2 marks]\n\nAnswer: 1\n',
  );
  const { id } = (await app.call('getExam', { examId })).rows[0];
  const { stems, rewrites: found } = await view(id);
  const stem = stems[0].id;
  for (const [itemId, field, value] of [
    [id, 'wording', 'What is its power?'],
    [stem, 'wording', 'An engine burns 6 litres.'],
  ]) {
    const before = await app.call('getItemForm', { examId, itemId });
    await app.call('saveItem', { examId, itemId, edit: { [field]: value } });
    const { row, rewrites } = await view(id);
    expect(row).toMatchObject({ state: 'untested', original: null, summary: 'Edited since it was tested.' });
    expect(rewrites).toMatchObject(found.map(() => ({ outOfDate: true, figures: null })));
    await app.call('saveItem', { examId, itemId, edit: { [field]: before[field] } });
  }
  await app.call('saveItem', { examId, itemId: id, edit: { marks: 5, bloom: 'create' } });
  expect((await view(id)).row).toMatchObject({ state: 'less-sure', marks: 5, bloom: 'create' });
});

test('a changed key marks the stored answers again, draws none, and keeps the convener’s verdicts and decision', async () => {
  const { app, server, examId, on, view } = await hardened();
  const [winner] = (await view('q2')).rewrites;
  await on('decide', 'q2', { decision: { kind: 'accept', wordingId: winner.id } });
  const calls = server.requests.length;
  expect((await view('q2')).row.original.mark.mean).toBe(0);
  await app.call('saveItem', { examId, itemId: 'q2', edit: { answer: 'A' } });
  expect((await view('q2')).row).toMatchObject({
    decision: 'accepted',
    original: { mark: { mean: 1 } },
    rewrite: { mark: { mean: 1 } },
  });
  expect(server.requests).toHaveLength(calls);

  const { original } = await view('q1');
  await on('markAnswer', 'q1', { wordingId: original.id, answerId: original.answers[0].id, value: 0.5 });
  await app.call('saveItem', { examId, itemId: 'q1', edit: { answer: 'Last in, first out.' } });
  const { undecided } = (await app.call('getExam', { examId })).summary;
  expect(undecided).toBe(2 * original.answers.length - 1);
  await app.run(examId, { kind: 'remark' }, server);
  expect(server.requests.slice(calls).map(({ step }) => step)).toEqual(Array(undecided).fill('mark'));
  expect((await view('q1')).original.answers.map(({ mark }) => mark.value)).toEqual(
    original.answers.map((_, at) => (at ? 1 : 0.5)),
  );
});

test('a rewording that asks for more gets further points in its guide, which solving afresh confirms', async () => {
  const intercept = ({ step, texts }) =>
    step === 'check' && texts[1].includes('brackets')
      ? '{"reason": "Deeper.", "fair": true, "asksMore": true}'
      : undefined;
  const { app, examId, on, view, exported } = await hardened({ intercept });
  const [winner] = (await view('q1')).rewrites;
  expect(winner).toMatchObject({ keyState: 'confirmed', comparison: { verdict: 'less-sure' } });
  await on('decide', 'q1', { decision: { kind: 'accept', wordingId: winner.id } });
  expect(await exported({ what: 'in-place' })).toMatch(/A closing bracket[^]*A full answer also/);
  expect((await app.call('getExam', { examId })).summary.addedMinutes).toBe(3);

  // The further points were added to a guide that has now been replaced.
  await app.call('saveItem', { examId, itemId: 'q1', edit: { answer: 'Last in, first out.' } });
  expect((await view('q1')).rewrites[0]).toMatchObject({ keyState: 'stale', figures: { mark: null } });
  expect(await exported({ what: 'in-place' })).not.toContain('A full answer also');
  await on('approveKey', 'q1', { wordingId: winner.id, guide: 'Nesting, with reasons.' });
  expect(await exported({ what: 'guide' })).toContain('Nesting, with reasons.');
});

test('the convener’s own wording keeps the key, unless it changes a number', async () => {
  const { on, view } = await hardened({}, '1. An engine burns 5 litres. What is its efficiency?\n\nAnswer: 1\n');
  const stateOf = async (markdown) => {
    const { wordingId } = await on('saveWording', 'q1', { basedOn: (await view('q1')).original.id, markdown });
    return (await view('q1')).rewrites.find(({ id }) => id === wordingId).keyState;
  };
  expect(await stateOf('How efficient is an engine that burns 5 litres?')).toBe('original');
  expect(await stateOf('How efficient is an engine that burns 6 litres?')).toBe('drafted');
});

test('a pasted answer is marked and shown, but is no part of the model’s figures', async () => {
  const { app, server, examId, view } = await hardened();
  const { original } = await view('q2');
  await app.run(
    examId,
    {
      kind: 'mark',
      questionId: 'q2',
      wordingId: original.id,
      answer: 'A stack, I think.\n\nAnswer: A',
      source: 'A chatbot',
    },
    server,
  );
  const after = (await view('q2')).original;
  expect(after.answers[0]).toMatchObject({ source: 'A chatbot', style: 'pasted', mark: { value: 0, by: 'exact' } });
  expect(after.figures).toEqual(original.figures);
});

test.each(['scenario', 'distractors', 'context', 'critique', 'condition'])(
  'a %s redesign comes with a confirmed key, and is then measured',
  async (redesign) => {
    const { app, server, examId, on, view, exported } = await hardened();
    await app.run(
      examId,
      { kind: 'redesign', questionId: 'q2', redesign, material: 'Our library lends 40 books a day.' },
      server,
    );
    const draft = async () => (await view('q2')).rewrites.find(({ origin }) => origin === 'redesign');
    const { id: wordingId, ...drafted } = await draft();
    const isChoice = redesign !== 'critique';
    expect(drafted).toMatchObject({
      moves: [{ id: redesign }],
      keyState: 'confirmed',
      figures: null,
      key: isChoice ? { kind: 'choice', correct: [0] } : { kind: 'open' },
    });
    expect(await exported({ what: 'in-place' })).toBe(SHORT);

    await on('decide', 'q2', { decision: { kind: 'accept', wordingId } });
    expect((await view('q2')).row).toMatchObject({
      rewrite: null,
      summary: 'The accepted rewrite has not been measured on this model.',
    });
    await app.run(examId, { kind: 'measure', questionId: 'q2', wordingId }, server);
    expect((await draft()).figures.mark.n).toBeGreaterThanOrEqual(5);
    const preview = await app.call('previewImport', { file: fileOf('back.md', await exported({ what: 'in-place' })) });
    expect(preview.exam.items).toHaveLength(2);
    expect(preview.exam.items[1]).toMatchObject({ type: drafted.type, key: { kind: drafted.key.kind } });
    expect(toText(preview.exam.items[1].wording)).toBe(toText(drafted.wording));
  },
);

test('an accepted wording that gives away another question is found by its words, or by the checker', async () => {
  const intercept = ({ step, texts }) =>
    step === 'check' && texts[1].includes('<first>') && texts[1].includes('like a line at a shop')
      ? 'No. It hints.'
      : undefined;
  const { app, server, examId, on, view } = await hardened({ intercept });
  const warnings = async () => (await app.call('previewExport', { examId })).problems.map(({ message }) => message);
  const accept = async (markdown) => {
    const { wordingId } = await on('saveWording', 'q1', {
      basedOn: (await view('q1')).original.id,
      markdown,
      guide: 'Nesting.',
    });
    await on('decide', 'q1', { decision: { kind: 'accept', wordingId } });
  };
  await accept('Breadth-first search uses a queue. Explain why a stack suits brackets.');
  expect(await warnings()).toEqual(['Its rewrite may give away the answer to question 2.']);
  await accept('Breadth-first search works like a line at a shop. Explain why a stack suits brackets.');
  expect(await warnings()).toEqual([]);
  await app.run(examId, { kind: 'giveaways' }, server);
  expect(await warnings()).toHaveLength(1);
});

test('a copy, and a bundle opened by a colleague, hold the same evidence but no consent', async () => {
  const { app, examId, on, view } = await hardened();
  await on('decide', 'q1', { decision: { kind: 'accept', wordingId: (await view('q1')).rewrites[0].id } });
  await app.call('allowHost', { examId, host: 'models.example' });
  const { files } = await app.call('exportExam', { examId, what: 'bundle' });
  expect(textOf(files[0])).not.toContain('models.example');

  const colleague = openApp();
  const { rows, summary } = await app.call('getExam', { examId });
  expect(await colleague.call('getExam', await colleague.call('openBundle', { file: files[0] }))).toMatchObject({
    rows,
    summary,
  });
  expect(await app.call('getExam', await app.call('duplicateExam', { examId }))).toMatchObject({
    rows,
    summary,
    exam: { title: 'Exam (copy)' },
  });
  await expect(colleague.call('openBundle', { file: fileOf('x.thistle', 'not a database') })).rejects.toThrow(
    'x.thistle is damaged',
  );
  expect(await colleague.call('listExams')).toHaveLength(1);
});

test('the report and the results are made from the same evidence', async () => {
  const { exported } = await hardened();
  expect(await exported({ what: 'results' })).toMatch(/breadth-first search/);
  expect(await exported({ what: 'report' })).toMatch(/^%PDF/);
});
