import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import writeExcel from 'write-excel-file/node';
import { listEntries } from '../../../src/course/faq/entries.ts';
import { listTerms } from '../../../src/course/faq/glossary.ts';
import { exportFaq, readFaqFile } from '../../../src/course/faq/import/faq.ts';
import { readNotesFile } from '../../../src/course/faq/import/notes.ts';
import { listPassages } from '../../../src/course/faq/notes.ts';
import { zipSync, strToU8 } from 'fflate';
import { courseAt, load, source } from './support.ts';

const rowsIn = async (text, name = 'faq.md') =>
  (await readFaqFile(source(name, text))).rows.map(({ question, answer, topic }) => [question, answer, topic]);

const BOTH = [
  ['Is it hard?', 'Not *very*.', 'Labs'],
  ['Who marks it?', 'We do.', 'Labs'],
];

const STYLES = {
  headings:
    '# FAQ\n\nWelcome.\n\n## Labs\n\n### 1. Is it hard?\nNot *very*.\n\n---\n\n### 2. Who marks it?\n\nWe do.\n',
  labels: '## Labs\nQ: Is it hard?\nA: Not *very*.\nQ2. Who marks\nit?\nAnswer: We do.',
  'bold labels': '## Labs\n\n**Q:** Is it hard?\n\n**A:** Not *very*.\n\n**Q: Who marks it?** A: We do.',
  'bold questions': '**Labs**\n\n**Is it hard?**\nNot *very*.\n\n- **Who marks it?** We do.',
  'a table':
    '## Labs\n\n| Question | Answer |\n|---|---|\n| **Is it hard?** | Not *very*. |\n| Who marks it? | We do. |',
  'folding sections':
    '## Labs\n<details>\n<summary>Is it hard?</summary>\n\nNot *very*.\n</details>\n<details><summary><b>Who marks it?</b></summary>We do.</details>',
  'plain lines':
    '---\ntitle: x\n---\nLabs\r\n----\r\n\r\nIs it hard?\r\nNot *very*.\r\n<!-- it is -->\r\n\r\nWho marks it?\r\nWe do.',
};

test.each(Object.entries(STYLES))('an FAQ written with %s', async (_, text) => {
  expect(await rowsIn(text)).toEqual(BOTH);
});

test('an answer keeps its code, its subheadings and its questions', async () => {
  const code = '```python\n# Is this a heading?\nQ: no\n```';
  expect(
    await rowsIn(
      `## How do I run it?\n\n${code}\n\nStill stuck?\n\n### On Windows\nUse py.\n\n## Late work\n\nLoses 5%.`,
    ),
  ).toEqual([
    ['How do I run it?', `${code}\n\nStill stuck?\n\n**On Windows**\n\nUse py.`, ''],
    ['Late work', 'Loses 5%.', ''],
  ]);
  expect(await rowsIn('问：什么是栈？\n答：后进先出。', 'faq.txt')).toEqual([['什么是栈？', '后进先出。', '']]);
});

test('a workbook and a Word document', async () => {
  const grid = [['Question', 'Answer', 'Category'], ...BOTH].map((row) => row.map((value) => ({ value })));
  expect(await rowsIn(await writeExcel(grid).toBuffer(), 'faq.xlsx')).toEqual(BOTH);
  const paragraph = (text, style = '') => `<w:p><w:r><w:rPr>${style}</w:rPr><w:t>${text}</w:t></w:r></w:p>`;
  const body = paragraph('Who marks it?', '<w:b/>') + paragraph('We do.');
  const docx = zipSync({
    '_rels/.rels': strToU8(
      '<Relationships><Relationship Id="1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>',
    ),
    'word/document.xml': strToU8(
      `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
    ),
  });
  expect(await rowsIn(docx, 'faq.docx')).toEqual([['Who marks it?', 'We do.', '']]);
});

test('what is left out is named, and a file of nothing is refused', async () => {
  const { problems } = await readFaqFile(source('faq.md', '## Why?\n\n## How?\nSo.\n## how ?\nOtherwise.'));
  expect(problems).toEqual([
    { where: 'line 1', message: 'The answer is empty. It was left out.' },
    { where: 'line 5', message: 'It repeats the question of line 3 with another answer. It was left out.' },
  ]);
  await expect(readFaqFile(source('faq.md', 'Just words.'))).rejects.toThrow('faq.md holds no question with an answer');
  await expect(readFaqFile(source('faq.html', 'x'))).rejects.toThrow('Save it as CSV');
});

test('importing again updates, and the same words under two topics are two entries', async () => {
  const course = courseAt();
  const file = (answer) =>
    `question,answer,topic\nWhen is it due?,${answer},Lab 1\nWhen is it due?,May,Lab 2\nWhy?,"=1, so",\n`;
  expect(await load(course, 'faq', 'a.csv', file('March'))).toMatchObject({ imported: 3, added: 3 });
  expect(await load(course, 'faq', 'a.csv', file('March'))).toMatchObject({ imported: 3, added: 0, updated: 0 });
  expect(await load(course, 'faq', 'copy.csv', file('April'))).toMatchObject({ added: 0, updated: 1 });
  expect(await load(course, 'faq', 'b.md', '# Lab 3\n## When is it due?\nJune')).toMatchObject({ added: 1 });
  expect(listEntries(course).items.map(({ answer }) => answer)).toEqual(['April', 'May', '=1, so', 'June']);
  expect(await load(course, 'faq', 'export.csv', exportFaq(course).bytes)).toMatchObject({
    imported: 4,
    added: 0,
    updated: 0,
  });
});

test.each([
  ['terms.csv', 'Term;Meaning\nhash table;\nheap;A kind of tree.'],
  ['terms.txt', 'hash table\nheap:\u00a0A kind of tree.'],
  ['terms.md', '# Glossary\n\n- **hash table**\n- **heap** – A kind of tree.'],
  ['terms.md', '# Glossary\n\nhash table\n\n## heap\n\nA kind of tree.'],
])('a glossary in %s', async (name, text) => {
  const course = courseAt();
  await load(course, 'glossary', name, text);
  expect(await load(course, 'glossary', name, text)).toMatchObject({ imported: 2, added: 0, updated: 0 });
  expect(listTerms(course, {}).items).toMatchObject([
    { term: 'hash table', definition: null },
    { term: 'heap', definition: 'A kind of tree.' },
  ]);
});

test('notes are divided under their headings, and a new version replaces only what changed', async () => {
  const course = courseAt();
  const notes = (last) => `# Trees\n## Heaps\n${'A heap is a tree. '.repeat(60)}\n## Tries\n${last}`;
  await load(course, 'notes', 'trees.md', notes('Old.'));
  expect(await load(course, 'notes', 'trees.md', notes('New.'))).toMatchObject({ imported: 3, added: 1 });
  const { items } = listPassages(course, {});
  expect(items.map(({ heading }) => heading)).toEqual(['Trees › Heaps', 'Trees › Heaps', 'Trees › Tries']);
  expect(items.at(-1)).toMatchObject({ text: 'New.', held: null });
});

test('dividing notes loses no word', async () => {
  const piece = fc.constantFrom('Word. ', 'word '.repeat(150), '\n', '\n\n', '\n- word', '\n```\n', '字。'.repeat(200));
  const letters = (text) => text.replace(/\P{L}/gu, '');
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 20 }), async (pieces) => {
      const text = `Start ${pieces.join('')}`;
      const { passages } = await readNotesFile(source('notes.md', `\uFEFF${text}`));
      expect(letters(passages.map((passage) => passage.text).join(''))).toBe(letters(text));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a code fence round a glossary’s table is no term', async () => {
  const table = '```csv\nterm,definition\nheap,A tree\n&&,Both\n```';
  expect((await load(courseAt(), 'glossary', 'terms.csv', table)).imported).toBe(2);
});
