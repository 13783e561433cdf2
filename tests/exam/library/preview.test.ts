import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { questionsOf } from '../../../src/documents/questions/exam.ts';
import { toText } from '../../../src/documents/questions/text.ts';
import { thistle } from '../../support/cli.ts';
import { fileOf, openApp, scratchFolder, simulatedServer, textOf } from '../../support/core.ts';

const PAPER = '1. Define a heap.\n\n2. Define a trie.\n\nCompare the two.\n\n3. Sort 3, 1, 2.\n\n4. Name a hash.\n';
const UNNUMBERED = 'Write in ink.\n\nWhy is the sky blue?\n\nWhy is the sea salty?\n\nGive two reasons.\n';

const wordings = ({ exam }) => questionsOf(exam).map(({ wording }) => toText(wording));
const lineWith = ({ blocks }, words) => blocks.find(({ text }) => text.includes(words)).name;

/** Answers as a model would that finds a question wherever a line asks why. */
function outlining({ step, texts }) {
  if (step !== 'outline') return undefined;
  const question = [...texts.at(-1).matchAll(/^(\d+)\| Why/gm)].map(([, line]) => Number(line));
  return `Here it is: ${JSON.stringify({ question: [...question, 99_999] })}`;
}

test('corrections follow their questions when the outline changes or solutions arrive, and undo steps back', async () => {
  const { call } = openApp();
  const opened = await call('previewImport', { file: fileOf('paper.md', PAPER) });
  const { previewId } = opened;
  const edit = (change) => call('editPreview', { previewId, edit: change });
  const idOf = (words) => questionsOf(opened.exam).find(({ wording }) => toText(wording).includes(words)).id;
  await edit({ kind: 'correct', itemId: idOf('trie'), edit: { wording: 'Define a suffix trie.' } });
  await edit({ kind: 'correct', itemId: idOf('Sort'), edit: { marks: 7 } });
  await edit({ kind: 'remove', itemId: idOf('hash') });

  const keyed = await call('addSolutions', { previewId, solutions: fileOf('key.md', '1. A tree.\n\n3. Ascending.\n') });
  expect(wordings(keyed)).toEqual(['Define a heap.', 'Define a suffix trie.', 'Sort 3, 1, 2.']);
  expect(questionsOf(keyed.exam).map(({ key }) => key.kind !== 'unknown')).toEqual([true, false, true]);
  expect(keyed.setAside).toBe(0);

  const split = await edit({ kind: 'role', blocks: [lineWith(opened, 'Compare')], role: 'question' });
  expect(wordings(split)).toEqual(['Define a heap.', 'Define a trie.', 'Compare the two.', 'Sort 3, 1, 2.']);
  expect(questionsOf(split.exam).at(-1).marks).toBe(7);
  expect(split.setAside).toBe(1);
  expect(await call('getPreview', { previewId })).toEqual(split);
  expect(await edit({ kind: 'undo' })).toEqual(keyed);
});

test('a paper with no numbers opens as one task, and a model’s outline leaves it patchable', async () => {
  const { call } = openApp();
  const server = await simulatedServer({ intercept: outlining });
  const opened = await call('previewImport', { file: fileOf('paper.md', UNNUMBERED) });
  const { previewId } = opened;
  expect(opened.doubts).not.toEqual([]);

  const outside = { kind: 'server', baseUrl: 'https://models.example/v1', name: 'any' };
  await expect(call('proposeOutline', { previewId, model: outside, allowedHost: 'other.example' })).rejects.toThrow(
    /models\.example, which you have not allowed/,
  );
  const outlined = await call('proposeOutline', { previewId, model: server.spec });
  expect(wordings(outlined)).toEqual(['Why is the sky blue?', 'Why is the sea salty?\n\nGive two reasons.']);

  const { examId } = await call('confirmImport', { previewId, title: 'Paper', course: '' });
  await call('saveItem', { examId, itemId: questionsOf(outlined.exam)[0].id, edit: { wording: 'Why is dusk red?' } });
  const { files } = await call('exportExam', { examId, what: 'in-place' });
  expect(textOf(files[0])).toContain(UNNUMBERED.replace('the sky blue', 'dusk red'));
});

test('a reply that is no outline changes nothing', async () => {
  const { call } = openApp();
  const server = await simulatedServer({ intercept: () => 'I would rather answer the questions.' });
  const opened = await call('previewImport', { file: fileOf('paper.md', PAPER) });
  const { previewId } = opened;
  await expect(call('proposeOutline', { previewId, model: server.spec })).rejects.toThrow(/stays as it was read/);
  expect(await call('getPreview', { previewId })).toEqual(opened);
});

test('--ask-outline asks only about a paper that is in doubt', async () => {
  const server = await simulatedServer({ intercept: outlining });
  const folder = scratchFolder();
  const convert = async (text) => {
    writeFileSync(join(folder, 'paper.md'), text);
    const model = ['--model', 'simulated', '--base-url', server.baseUrl];
    return (await thistle(['convert', join(folder, 'paper.md'), '--ask-outline', ...model, '--json', '--data', folder]))
      .json;
  };
  expect((await convert('1. Define a heap.\n\n2. Define a trie.\n')).trusted).toBe(true);
  expect(server.requests).toEqual([]);
  expect((await convert(UNNUMBERED)).questions).toHaveLength(2);
});

test('a changed file opens with the outline that its exam was given, wherever the lines have moved', async () => {
  const { call } = openApp();
  const first = await call('previewImport', { file: fileOf('paper.md', PAPER) });
  const edit = { kind: 'role', blocks: [lineWith(first, 'Compare')], role: 'question' };
  await call('editPreview', { previewId: first.previewId, edit });
  await call('confirmImport', { previewId: first.previewId, title: 'Paper', course: '' });

  const changed = `Write in ink.\n\n${PAPER.replace('the two', 'them')}`;
  const second = await call('previewImport', { file: fileOf('paper v2.md', changed) });
  expect(wordings(second).slice(1, 3)).toEqual(['Define a trie.', 'Compare them.']);
  const { changes } = await call('previewVersion', { previewId: second.previewId });
  expect(changes).toMatchObject({ unchanged: 4, removed: [], added: [] });
  expect(wordings(await call('editPreview', { previewId: second.previewId, edit: { kind: 'undo' } }))).toHaveLength(4);

  const reordered = `1. Define a trie.\n\nCompare these two.\n\n2. Define a heap.\n\n3. Sort 3, 1, 2.\n\n4. Name a hash.\n`;
  const last = `1. Define a heap.\n\n2. Sort 3, 1, 2.\n\n3. Name a hash.\n\n4. Define a trie.\n\nCompare these two.\n`;
  for (const text of [reordered, last])
    expect(wordings(await call('previewImport', { file: fileOf('paper.md', text) }))).toContain('Compare these two.');

  const other = await call('previewImport', { file: fileOf('paper.md', '1. Why?\n\n2. How?\n\nSay.\n\n3. When?\n') });
  expect(wordings(other)).toHaveLength(3);
});
