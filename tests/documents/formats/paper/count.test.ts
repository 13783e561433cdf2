import { expect, test } from 'vitest';
import { checkNumbering } from '../../../../src/documents/formats/paper/count.ts';

const numbered = (count, text = 'Why?') => Array.from({ length: count }, (_, at) => `${at + 1}. ${text}`);
const sections = (count, size) => Array.from({ length: count }, () => ['## Week', ...numbered(size)]).flat();

test.each([
  ['one count', numbered(20_001)],
  ['counts that start again', [...sections(200, 100), '1. Why?']],
  ['"1." throughout', Array(20_001).fill('1. Why?')],
])('too many questions are told from their numbers: %s', (_, lines) => {
  expect(() => checkNumbering('paper.md', lines)).toThrow('paper.md holds more than 20,000 questions');
});

test.each([
  ['the most that are read', sections(200, 100)],
  ['numbered options', numbered(6000).flatMap((line) => [line, ...numbered(4, 'This')])],
  ['an answer list', [...sections(2, 6000), '## Answers', ...sections(2, 6000)]],
  ['answers under one label', [...numbered(12_000), '**Solution:**', '', ...numbered(12_000)]],
  ['rows of data', ['1. Fit a line.', ...Array(30_000).fill('1.5 2.5')]],
])('a paper within the limit is let through: %s', (_, lines) => {
  expect(() => checkNumbering('paper.md', lines)).not.toThrow();
});
