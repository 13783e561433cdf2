import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutText } from '../../../src/exam/hardening/material/material.ts';
import { quoteFinder } from '../../../src/exam/hardening/material/quotes.ts';
import { thistle } from '../../support/cli.ts';
import { fileOf, openApp, scratchFolder, simulatedServer, textOf } from '../../support/core.ts';

const PAPER = '1. What is the efficiency of the petrol engine? [2 marks]\n\nAnswer: 1\n';
const RULE = 'In this course every engine loses a fixed tenth of its power in the gearbox.';
const DETAIL = 'You need not learn that the test rig ran for 37 minutes at 2,900 revolutions.';
const SURE = { base: 0.98, noise: 0.01, verbEffect: 0, wordingEffect: 0, solves: { original: 1, rewrite: 1 } };
const HARDEN = { kind: 'harden' };

async function opened(notes = `${RULE}\n\n${DETAIL}`, world = {}) {
  const [app, server] = [openApp(), await simulatedServer({ ...SURE, ...world })];
  const examId = await app.importText(PAPER);
  const call = (name, input) => app.call(name, { examId, questionId: 'q1', ...input });
  if (notes) await call('addReading', { file: fileOf('notes.md', notes) });
  return {
    app,
    server,
    call,
    run: (job, settings = {}) => app.run(examId, job, server, { settings }),
    winner: async () => (await call('getQuestion')).rewrites[0],
    exported: async (input) => (await call('exportExam', { what: 'in-place', ...input })).files.map(textOf).join(),
  };
}

test('a quotation is found whatever its case, spacing and markup, and comes back in the text’s own words', async () => {
  const word = fc.stringMatching(/^[a-zé£0-9]{2,8}[a-z]$/);
  await fc.assert(
    fc.property(fc.array(word, { minLength: 12, maxLength: 40 }), fc.nat(4), (words, from) => {
      const text = words.map((one, at) => (at % 5 === 0 ? `**${one}**,` : one)).join(' ');
      const found = quoteFinder(text)(
        words
          .slice(from, from + 8)
          .join('\n')
          .toUpperCase(),
      );
      fc.pre(
        words
          .slice(from, from + 8)
          .join('')
          .replaceAll('£', '').length >= 12,
      );
      expect(text).toContain(found);
    }),
    { seed: 1 },
  );
  expect(quoteFinder('The cost is £3 a loaf, all week.')('the cost is £4 a loaf')).toBeNull();
});

test('cutting a text loses no word and keeps to the size', async () => {
  await fc.assert(
    fc.property(fc.array(fc.constantFrom('word', ' ', '\n\n', 'x'.repeat(70))), (parts) => {
      const pieces = cutText(parts.join(''), 50);
      expect(pieces.join('').replace(/\s/g, '')).toBe(parts.join('').replace(/\s/g, ''));
      expect(pieces.filter(({ length }) => length > 50)).toEqual([]);
    }),
    { seed: 1 },
  );
});

test('the material is read once, and an anchor must be one that students could know and that is not struck out', async () => {
  const { server, call, run, winner } = await opened();
  await run({ kind: 'anchors' });
  const usable = async () => (await call('getMaterial')).anchors.map((anchor) => anchor.usable);
  expect(await usable()).toEqual([true, false]);
  await call('setOpenBook', { openBook: true });
  expect(await usable()).toEqual([true, true]);
  await call('setReadingKind', { name: 'notes.md', inClass: true });
  expect(await usable()).toEqual([true, false]);
  await call('setReadingKind', { name: 'notes.md', inClass: false });

  await call('strikeAnchor', { anchorId: (await call('getMaterial')).anchors[0].id, struck: true });
  await run(HARDEN);
  expect(await winner()).toMatchObject({
    sources: [{ file: 'notes.md', quote: DETAIL, current: true }],
    figures: { mark: { mean: 0 }, markWithReadings: { mean: 1 } },
    comparison: { verdict: 'harder' },
  });
  expect(server.requests.filter(({ step }) => step === 'anchors')).toHaveLength(1);

  await call('addReading', {
    file: fileOf('notes.md', `${RULE}\n\n${DETAIL}\n\nA new paragraph, which is long enough to be listed.`),
  });
  await run({ kind: 'anchors' });
  expect((await call('getMaterial')).anchors.map(({ struck }) => struck)).toEqual([true, false, false]);
});

test('a change to its source puts a rewrite’s key and figures out of date, and a change elsewhere does not', async () => {
  const { server, call, run, winner, exported } = await opened();
  await run(HARDEN);
  const wordingId = (await winner()).id;
  await call('decide', { decision: { kind: 'accept', wordingId } });
  await call('addReading', { file: fileOf('notes.md', `A new opening.\n\n${RULE}`) });
  expect((await call('getQuestion')).row.state).toBe('harder');
  expect(await exported()).toContain('By the course’s own rule');
  const paid = server.requests.length;
  await run(HARDEN);
  expect(server.requests).toHaveLength(paid);

  await call('addReading', { file: fileOf('notes.md', RULE.replace('tenth', 'fifth')) });
  expect(await winner()).toMatchObject({ keyState: 'stale', figures: null, sources: [{ current: false }] });
  expect((await call('getExam')).summary.gains).toBe(0);
  expect(await exported()).toBe(PAPER);
  expect((await call('previewExport')).problems[0].message).toMatch(/left as it was.*out of date/);
  await call('approveKey', { wordingId, guide: '0.8' });
  expect(await exported()).toMatch(/own rule[^]*Answer: 0.8/);
  await run(HARDEN);
  expect(server.requests.length).toBeGreaterThan(paid);
});

test('a question on the drafted case goes out only once the convener will teach it, and the handout holds no question', async () => {
  const { call, run, winner, exported } = await opened(null, { draftsCase: true });
  const first = await run(HARDEN);
  expect((await run(HARDEN)).run.id).toBe(first.run.id);
  expect((await call('getMaterial')).ownCase).toMatchObject({ taught: false, questions: ['1'] });
  await call('decide', { decision: { kind: 'accept', wordingId: (await winner()).id } });
  expect(await exported()).toBe(PAPER);
  await call('setCaseTaught', { taught: true });
  expect(await exported()).toContain('By the course’s new rule');

  const handout = await exported({ what: 'handout', format: 'markdown' });
  expect(handout).toMatch(/^# The island ferry[^]*heaviest crate last/);
  expect(handout).not.toMatch(/engine|Exam/);
  expect(await exported({ what: 'handout', format: 'pdf' })).toMatch(/^%PDF/);
});

test('material that is added after consent was given needs it again', async () => {
  const { call } = await opened();
  const request = {
    job: HARDEN,
    models: { answer: { kind: 'server', baseUrl: 'https://models.example/v1', name: 'any' } },
  };
  await call('allowHost', { host: 'models.example' });
  expect((await call('estimateRun', request)).hostsToAllow).toEqual([]);
  await call('addReading', { file: fileOf('lab.md', DETAIL), inClass: true });
  await expect(call('startRun', request)).rejects.toThrow('the exam and its course material to models.example');
});

test('what was only shown in class is not among the readings, and is held back if it is loaded into a course', async () => {
  const { app, server, call, run } = await opened(RULE);
  const shown =
    'In the lecture we poured cold water over the running engine, and its output fell by a third within a minute.';
  await call('addReading', { file: fileOf('demo.md', shown), inClass: true });
  await run({ kind: 'audit' });
  expect(server.requests.map(({ texts }) => texts.join()).join()).not.toContain('cold water');

  const { courseId } = await app.call('createCourse', { name: 'Engines' });
  await app.call('importNotes', {
    courseId,
    file: fileOf('week.md', `# Demo\n\n${shown}\n\n# Gears\n\nA gearbox trades speed for torque.`),
  });
  expect(await call('addCourseNotes', { courseId })).toEqual({ added: 1 });
  const { items } = await app.call('listPassages', { courseId });
  expect(items.map(({ held }) => held)).toEqual([expect.stringContaining('only shown in class'), null]);
});

test('on the command line, a folder of notes gives an anchored paper, and the same command pays for nothing', async () => {
  const [folder, server] = [scratchFolder(), await simulatedServer(SURE)];
  mkdirSync(join(folder, 'notes'));
  writeFileSync(join(folder, 'notes', 'week1.md'), RULE);
  writeFileSync(join(folder, 'exam.md'), PAPER);
  writeFileSync(join(folder, 'notes', 'copy.md'), PAPER);
  const command = ['harden', join(folder, 'exam.md'), '--reading', join(folder, 'notes'), '-o', join(folder, 'out.md')];
  const options = ['--model', 'simulated', '--base-url', server.baseUrl, '--data', join(folder, 'data'), '--json'];
  const { json, stderr } = await thistle([...command, ...options]);
  expect(json?.questions, stderr).toMatchObject([
    {
      verdict: 'harder',
      rewrite: {
        move: 'anchor',
        key: '1',
        sources: [{ file: 'notes/week1.md', quote: RULE }],
        markWithReadings: { mean: 1 },
      },
    },
  ]);
  expect(stderr).toContain('Passed over notes/copy.md');
  expect(readFileSync(join(folder, 'out.md'), 'utf8')).toContain(json.questions[0].rewrite.text);
  expect(new Set(server.requests.flatMap(({ move }) => move ?? []))).toEqual(new Set(['anchor']));
  expect((await thistle([...command, ...options])).json).toEqual(json);
  expect(server.requests).toHaveLength(json.usage.calls);
});
