import { expect, test } from 'vitest';
import { formatById, readExam } from '../../../src/documents/formats/registry.ts';
import { isShuffled } from '../../../src/documents/formats/shuffling.ts';
import { questionsOf } from '../../../src/documents/questions/exam.ts';
import { toText } from '../../../src/documents/questions/text.ts';
import { fileOf } from './paper/outline.ts';

const NUMBERS = [2, 3, 4, 5, 6, 7, 8, 9];
const gift = (answers) => fileOf('bank.gift', NUMBERS.map((n) => `What is ${n} squared? {${answers(n)}}\n\n`).join(''));
const RIGHT_FIRST = gift((n) => `=${n * n} ~${n * n + 1} ~${n * n + 2} ~${n * n + 3}`);

async function converted(file, id, edition = 'guide') {
  const [{ exam, assets }, format] = [await readExam(file), formatById(id)];
  const { bytes, problems } = await format.write(exam, assets, edition);
  const written = { name: `new${format.extensions[0]}`, bytes };
  return {
    file: written,
    questions: questionsOf((await format.read(written)).exam),
    messages: problems.map(({ message }) => message),
  };
}

test.each(['moodle', 'qti21'])('%s keeps shuffling on, and off', async (id) => {
  const paper = fileOf('paper.md', '1. Which are odd?\nA. 1\nB. 3\nC. Both A and B\nAnswer: C');
  const [on, off] = [await converted(RIGHT_FIRST, id), await converted(paper, id)];
  expect([on.questions.every(isShuffled), on.messages, off.questions.some(isShuffled)]).toEqual([true, [], false]);
});

test('a bank that cannot shuffle says so once', async () => {
  expect((await converted(RIGHT_FIRST, 'blackboard')).messages).toEqual([expect.stringContaining('shuffles')]);
});

test('a paper does not have the right option first throughout, and its guide agrees with it', async () => {
  const [guide, student] = [
    await converted(RIGHT_FIRST, 'markdown'),
    await converted(RIGHT_FIRST, 'markdown', 'student'),
  ];
  const optionsOf = ({ questions }) => questions.map(({ options }) => options.map(toText));
  expect(optionsOf(student)).toEqual(optionsOf(guide));
  const places = guide.questions.map(({ key }) => key.correct[0]);
  expect(optionsOf(guide).map((options, at) => Number(options[places[at]]))).toEqual(NUMBERS.map((n) => n * n));
  expect(new Set(places).size).toBeGreaterThan(2);
});

test('options that give nothing away keep their order', async () => {
  const { questions, messages } = await converted(
    gift((n) => (n % 2 ? '=odd ~even' : '~odd =even')),
    'markdown',
  );
  expect([new Set(questions.map(({ options }) => toText(options[0]))), messages]).toEqual([new Set(['odd']), []]);
});
