import { describe, expect, test } from 'vitest';
import { isRefusal } from '../../../src/documents/formats/problems.ts';
import { readExam } from '../../../src/documents/formats/registry.ts';
import { parseMarkdown } from '../../../src/documents/questions/markdown.ts';
import { edited, fileOf, outline, textOf } from './paper/outline.ts';

const bars = (row) => `| ${row.join(' | ')} |\n`;
const piped =
  (name) =>
  ([first, ...rest], above = '') =>
    fileOf(name, `${above}\n\n${[first, first.map(() => '---'), ...rest].map(bars).join('')}`);
const MAKERS = {
  Markdown: piped('paper.md'),
  'plain text': piped('paper.txt'),
  LaTeX: (rows, above = '') =>
    fileOf(
      'paper.tex',
      `\\documentclass{article}\n\\begin{document}\n${above}\n\n\\begin{tabular}{${'p{3cm}'.repeat(rows[0].length)}}\n\\hline\n${rows.map((row) => `${row.join(' & ')} \\\\ \\hline\n`).join('')}\\end{tabular}\n\\end{document}\n`,
    ),
};
const WRITTEN = [
  ['No', 'Question', 'Answer', 'Marks', 'CO'],
  ['1', 'Why is the sky blue?', 'Air scatters blue light.', '4', 'CO1'],
  ['2', 'What is $6 \\times 7$?', '42', '2', 'CO2'],
  ['3', 'Explain the tides.', 'The moon pulls the sea.', '5', 'CO1'],
];
const CHOICES = [
  ['Question', 'A', 'B', 'C', 'Key'],
  ['Which planet is largest?', 'Mars', 'Jupiter', 'Venus', 'B'],
  ['Which planet is red?', 'Mars', 'Saturn', 'Earth', 'A'],
];
const readBack = async (file) => outline((await readExam(file)).exam);

async function patch(source, changes, edition = 'guide') {
  const { exam, assets, format } = await readExam(source);
  const current = edited(exam, changes);
  const written = await format.patch({ source, imported: exam, current, assets, edition, trackChanges: false });
  return { ...source, ...written, current };
}

describe.each(Object.entries(MAKERS))('a table of questions in %s', (_, make) => {
  test('gives its questions, marks, options and keys', async () => {
    expect(await readBack(make(WRITTEN))).toEqual([
      '1 essay [4] Why is the sky blue? => Air scatters blue light.',
      '2 numeric [2] What is $6 \\times 7$? => 42',
      '3 essay [5] Explain the tides. => The moon pulls the sea.',
    ]);
    expect(await readBack(make(CHOICES))).toEqual([
      '1 multiple-choice Which planet is largest? {Mars|Jupiter|Venus} => B',
      '2 multiple-choice Which planet is red? {Mars|Saturn|Earth} => A',
    ]);
  });

  test('needs no headings, and may have parts', async () => {
    const rows = [
      ['1(a)', 'Define a heap.', '2'],
      ['(b)', 'Why is it stored in an array?', '3'],
      ['2', 'Explain how a queue differs.', '4'],
    ];
    expect(await readBack(make(rows))).toEqual([
      '1 group',
      '1(a) essay [2] Define a heap.',
      '1(b) essay [3] Why is it stored in an array?',
      '2 essay [4] Explain how a queue differs.',
    ]);
  });

  test('may leave off the empty cells at the end of a row', async () => {
    expect((await readBack(make(WRITTEN.with(3, ['3', 'Explain the tides.'])))).at(-1)).toBe(
      '3 essay Explain the tides.',
    );
  });

  test('stays a table within a numbered question', async () => {
    expect(await readBack(make(CHOICES, '1. Criticise these survey items. [5 marks]'))).toHaveLength(1);
  });

  test.each([
    [
      WRITTEN,
      {
        q1: { wording: parseMarkdown('A sunset is red | orange & pink.\n\nWhy?'), marks: 6 },
        q3: { key: { kind: 'open', guide: parseMarkdown('Gravity.') } },
      },
    ],
    [
      CHOICES,
      {
        q2: {
          options: ['Pluto', 'Saturn', 'Mars'].map((text) => parseMarkdown(text)),
          key: { kind: 'choice', correct: [2] },
        },
      },
    ],
  ])('takes changes in its cells (%#)', async (rows, changes) => {
    const patched = await patch(make(rows), changes);
    expect([patched.problems, await readBack(patched)]).toEqual([[], outline(patched.current)]);
  });

  test('refuses what a cell cannot hold', async () => {
    const source = make(WRITTEN);
    const patched = await patch(source, {
      q1: { wording: parseMarkdown('What does this print?\n\n```\nprint(1)\n```') },
    });
    expect([patched.problems.map(isRefusal), textOf(patched)]).toEqual([[true], textOf(source)]);
  });

  test.each([[WRITTEN], [CHOICES]])('goes to students with its answers emptied (%#)', async (rows) => {
    const student = await patch(make(rows), {}, 'student');
    const at = rows[0].findIndex((heading) => /Answer|Key/.test(heading));
    const blank = make(rows.map((row, y) => (y === 0 ? row : row.with(at, ''))));
    expect(textOf(student).replace(/\s/g, '')).toBe(textOf(blank).replace(/\s/g, ''));
  });
});
