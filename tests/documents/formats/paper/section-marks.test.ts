import { expect, test } from 'vitest';
import { readExam } from '../../../../src/documents/formats/registry.ts';
import { questionsOf } from '../../../../src/documents/questions/exam.ts';
import { fileOf } from './outline.ts';

const choices = (count) =>
  Array.from({ length: count }, (_, at) => `${at + 1}. Which is odd?\na) 1\nb) 2\nc) 4\n`).join('\n');

test.each([
  ['Section A (6 marks)', choices(4), 1.5],
  ['Section A\n\nThis section is worth 8 marks.', choices(4), 2],
  ['Section A\n\n[4 marks]', choices(4), 1],
  ['Section A (10 marks)', choices(3), undefined],
  ['Section A (8 marks)\n\nAnswer any two questions.', choices(4), undefined],
  ['Section A (8 marks)', '1. Define work.\n\n2. Discuss the causes of the war.', undefined],
])('the marks of a section are shared out only where they must be equal: %j', async (heading, questions, each) => {
  const { exam } = await readExam(fileOf('paper.md', `# Quiz\n\n## ${heading}\n\n${questions}`));
  expect(new Set(questionsOf(exam).map(({ marks }) => marks))).toEqual(new Set([each]));
});
