import * as fc from 'fast-check';
import { spelledAsIn } from '../../../src/course/faq/numbering.ts';
import { expect, test } from 'vitest';
import { classOf } from '../../../src/course/faq/classes.ts';
import { detailsOf, fitOf } from '../../../src/course/faq/details.ts';
import { cosine, glossaryOf, termsOf, termWeight, unitsOf } from '../../../src/course/faq/terms.ts';
import { TextIndex } from '../../../src/course/faq/text-index.ts';
import { gaussian, seededRandom } from '../../../src/platform/random.ts';

test('the paper’s worked weights', () => {
  expect(termWeight(0.3, true)).toBeCloseTo(0.42, 12);
  expect(termWeight(0.3, false)).toBeCloseTo(0.34, 12);
});

test('“stack” and “queue” outweigh an equally rare “difference”', () => {
  const index = new TextIndex(glossaryOf(['stack', 'queue']));
  for (const [id, text] of ['stack queue difference', 'other'].entries()) index.put({ id, text, topic: null });
  const weights = index.weigh(index.get(0)!.terms);
  const plain = 0.6 * Math.log(3 / 1.5);
  expect(weights.get('stack')! / weights.get('differ')!).toBeCloseTo((plain + 0.24) / (plain + 0.16));
  expect(cosine(weights, weights)).toBeCloseTo(1);
});

test('matching runs from the end, and takes the longest term', () => {
  expect(termsOf('研究生命起源', glossaryOf(['研究', '研究生', '生命', '起源']))).toEqual(['研 究', '生 命', '起 源']);
  expect(termsOf('什么是二叉搜索树？', glossaryOf(['树', '二叉搜索树']))).toEqual(['什么', '是', '二 叉 搜 索 树']);
  const glossary = glossaryOf(['binary search', 'search tree', 'Binary search tree']);
  expect(termsOf('Binary-search trees or binary search?', glossary)).toEqual([
    'binari search tree',
    'or',
    'binari search',
  ]);
});

test('dividing a text loses nothing, whatever the glossary', async () => {
  const words = fc.array(fc.constantFrom('a', 'tree', 'heap', '2', '树', '二', '叉')).map((some) => some.join(' '));
  await fc.assert(
    fc.property(words, fc.array(words), (text, terms) => {
      expect(termsOf(text, glossaryOf(terms)).join('').replaceAll(' ', '')).toBe(unitsOf(text).join(''));
    }),
    { seed: 1 },
  );
});

test('the shortlist by signs finds the nearest of many vectors, and forgets one that is removed', () => {
  const random = seededRandom(1);
  const index = new TextIndex(glossaryOf([]));
  const vectors = Array.from({ length: 3000 }, () => Float32Array.from({ length: 384 }, () => gaussian(random) / 20));
  for (const [id, vector] of vectors.entries()) {
    index.put({ id, text: 'x', topic: null });
    index.setVector(id, vector);
  }
  for (const id of [0, 1500, 2999]) {
    const query = vectors[id]!.map((value) => value + gaussian(random) / 10);
    expect(index.nearestByVector(query, 1)[0]!.id).toBe(id);
    index.remove(id);
    expect(index.nearestByVector(query, 1)[0]!.id).not.toBe(id);
  }
});

const fit = (asked, entry) => fitOf(detailsOf(asked), detailsOf(entry));

test.each([
  'assignment 2',
  'Assignment #2',
  'assignment two',
  'the second assignment',
  'the 2nd programming assignment',
  'assignment II',
  'HW2',
  'A2',
  'coursework no. 2',
  '作业二',
  '作业2',
  '第二次作业',
])('“%s” is assignment 2, and not assignment 1', (name) => {
  expect(fit(`When is ${name} due?`, 'When is assignment 2 due?')).toBe('same');
  expect(fit(`When is ${name} due?`, 'When is assignment 1 due?')).toBe('other');
});

test.each([
  ['Is part A compulsory?', 'Is part B compulsory?', 'other'],
  ['help with part (a)', 'help with part (b)', 'other'],
  ['Question 2 of lab 1', 'Question 1 of lab 2', 'other'],
  ['Hint for exercise 3.1?', 'Hint for exercise 3.2?', 'other'],
  ['Is there a lab on Monday?', 'Is there a lab on Tuesday?', 'other'],
  ['周一有课吗', '周三有课吗', 'other'],
  ['第十二章考吗', '第12章考吗', 'same'],
  ['Is lab 2 marked?', 'Are labs 1 and 2 marked?', 'same'],
  ['When is the assignment due?', 'When is assignment 1 due?', 'doubtful'],
  ['Is CS 101 hard?', 'Is CS 102 hard?', 'doubtful'],
  ['What is not allowed in the exam?', 'What is allowed in the exam?', 'doubtful'],
  ['What if I don’t attend?', 'What if I attend?', 'doubtful'],
  ['哪些内容不考', '哪些内容考', 'doubtful'],
  ['Why is it O(n)?', 'Why is it O(log n)?', 'doubtful'],
  ['Convert a list to a set', 'Convert a set to a list', 'doubtful'],
  ['What is an endothermic reaction?', 'What is an exothermic reaction?', 'doubtful'],
  ['can a p wave go through liquids?', 'Do S waves cross liquids?', 'other'],
  ['What do T cells do?', 'How do B cells and T-cells differ?', 'silent'],
  ['能不能延期', '能延期吗', 'silent'],
  ['Is the lab a good one to start with?', 'Is the lab good to start with?', 'silent'],
  ['Which class I should take', 'Which class should I take', 'silent'],
])('“%s” against “%s” is %s', (asked, entry, expected) => {
  expect(fit(asked, entry)).toBe(expected);
});

test.each([
  ['What is a heap?', 'Definition'],
  ['How do I reverse a list?', 'Method'],
  ['Why does my loop never end?', 'Problem'],
  ['栈和队列有什么区别？', 'Comparison'],
  ['When is the essay due?', 'Arrangements'],
])('“%s” is of the class %s', (text, expected) => {
  expect(classOf(text)).toBe(expected);
});

test.each([
  ['When is problem set 2 due?', 'by when do I submit pset 2', 'by when do i submit problem set 2'],
  ['When is lab report 1 due?', 'Is the first lab report due soon?', 'is report 1 due soon?'],
  ['When is assignment 2 due?', 'When is HW3 due?', 'When is HW3 due?'],
])('beside “%s”, “%s” is read as “%s”', (title, question, expected) => {
  expect(spelledAsIn(title, question)).toBe(expected);
});
