import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeQuestions } from '../../../../src/documents/formats/json/describe.ts';
import { jsonFormat } from '../../../../src/documents/formats/json/index.ts';
import { plainContent } from '../../../../src/documents/questions/content.ts';
import { contentSchema, keySchema } from '../../../../src/documents/questions/schema.ts';
import { publicFiles } from '../../../needs.ts';
import { assets, decode, examOf, gist, line, patch, picture, questionKinds, read, reworded } from '../banks/helpers.ts';

const withoutPlaces = (exam) =>
  JSON.parse(JSON.stringify(exam, (name, value) => (name === 'place' ? undefined : value)));
const [choice, part] = examOf(
  {
    type: 'multiple-choice',
    options: ['x', 'y'].map(plainContent),
    key: { kind: 'choice', correct: [0], credits: [1, -0.5] },
    marks: 2,
  },
  {
    type: 'essay',
    wording: { type: 'root', children: [...line(picture).children, ...plainContent('Why?').children] },
    key: { kind: 'open', guide: plainContent('So.') },
  },
).items;
const group = { kind: 'group', id: 'g', label: '2', stem: plainContent('A stem.'), items: [part] };
const EXAM = {
  title: 'Paper',
  intro: plainContent('Go.'),
  items: [{ kind: 'section', id: 's1', title: 'A', items: [choice, group] }],
};

async function edited(edit) {
  const document = JSON.parse(decode((await jsonFormat.write(EXAM, assets, 'guide')).bytes));
  edit(document);
  return read(jsonFormat, JSON.stringify(document));
}

test('describes questions for scripts', () => {
  expect(describeQuestions(EXAM)).toEqual([
    {
      id: 'q1',
      type: 'multiple-choice',
      text: 'Which?',
      options: [
        { text: 'x', correct: true },
        { text: 'y', correct: false },
      ],
      answer: 'A',
      marks: 2,
    },
    { id: 'q2', type: 'essay', text: 'A stem.\n\n[Picture: A dot]\n\nWhy?', answer: 'So.', partOf: { id: 'g' } },
  ]);
});

test('keeps the tree, the pictures and every key', async () => {
  const reading = await edited(() => {});
  expect(withoutPlaces(reading.exam)).toEqual(EXAM);
  expect([...reading.assets.keys()]).toEqual([...assets.keys()]);
  const property = fc.asyncProperty(
    fc.oneof(...Object.values(questionKinds({ rich: true, pictures: true }))),
    async (question) => {
      const { bytes } = await jsonFormat.write(examOf(question), assets, 'guide');
      expect(withoutPlaces((await read(jsonFormat, bytes)).exam)).toEqual(examOf(question));
    },
  );
  await fc.assert(property, { seed: 2 });
});

test('applies edits made by hand, and keeps the picture beside them', async () => {
  const { questions, problems } = await edited(({ questions: entries }) => {
    entries[0].answer = 'B';
    entries[1].text = entries[1].text.replace('Why?', 'How?');
    entries.push({ text: 'New?', answer: '4' });
  });
  expect(questions.map(gist)).toMatchObject([
    { key: { correct: [1] } },
    { wording: '[Picture: A dot]\n\nHow?' },
    { wording: 'New?', type: 'numeric' },
  ]);
  expect([questions[1].wording.children[0].children[0], problems]).toEqual([picture, []]);
});

test('follows an edit to the flags, to the tree, and a deletion', async () => {
  const flipped = await edited(({ questions }) =>
    questions[0].options.forEach((option) => (option.correct = !option.correct)),
  );
  expect(flipped.questions[0].key.correct).toEqual([1]);
  expect((await edited(({ exam }) => (exam.items[0].items[0].marks = 9))).questions[0].marks).toBe(9);
  expect((await edited(({ questions }) => questions.shift())).questions.map(({ id }) => id)).toEqual(['q2']);
});

test('says when it cannot apply an edit', async () => {
  const { problems } = await edited(({ questions }) => (questions[1].text = 'Another stem. Why?'));
  expect((await edited(({ questions }) => (questions[0].text = ''))).messages).toEqual([
    expect.stringContaining('is empty'),
  ]);
  expect(problems).toEqual([{ where: 'entry 2', questionId: 'q2', message: expect.stringContaining('not applied') }]);
});

test('names the place of damage', async () => {
  await expect(edited(({ exam }) => (exam.items[0].items[0].key.correct = [7]))).rejects.toThrow(
    'exam.items[0].items[0].key',
  );
  await expect(edited((document) => (document.version = 2))).rejects.toThrow('newer Thistle');
  await expect(read(jsonFormat, '[{"question": }]')).rejects.toThrow('not valid JSON');
});

test('validates each part, and refuses deep nesting', () => {
  expect([contentSchema.parse(part.wording), keySchema.parse(choice.key)]).toEqual([part.wording, choice.key]);
  const deep = JSON.parse(
    `{"type":"root","children":[${'{"type":"strong","children":['.repeat(5000)}${']}'.repeat(5001)}`,
  );
  expect(contentSchema.safeParse(deep).error.message).toContain('levels deep');
});

test.each([
  [{ question: 'Which?', choices: ['x', 'y'], answer: 'B' }],
  [{ Question: 'Which?', options: { A: 'x', B: 'y' }, correctAnswer: 'y' }],
  [{ text: 'Which?', answers: [{ text: 'x' }, { text: 'y', isCorrect: true }] }],
  [{ prompt: 'Which?', option_a: 'x', option_b: 'y', answer: 1 }],
  [{ question: 'Which?', choices: { text: ['x', 'y'], label: ['A', 'B'] }, answerKey: 'B' }],
])('reads and patches %j', async (entry) => {
  const expected = {
    type: 'multiple-choice',
    wording: 'Which?',
    options: ['x', 'y'],
    key: { kind: 'choice', correct: [1] },
  };
  for (const text of [
    JSON.stringify([entry]),
    JSON.stringify({ questions: [entry] }, null, 2),
    JSON.stringify(entry),
  ]) {
    expect((await read(jsonFormat, text)).questions.map(gist)).toEqual([expected]);
    const { bytes } = await patch(jsonFormat, text, () => ({
      options: ['p', 'q', 'r'].map(plainContent),
      key: { kind: 'choice', correct: [2] },
    }));
    expect((await read(jsonFormat, bytes)).questions.map(gist)).toEqual([
      { ...expected, options: ['p', 'q', 'r'], key: { kind: 'choice', correct: [2] } },
    ]);
  }
});

test('reads what it describes', async () => {
  const questions = describeQuestions(EXAM).map(({ partOf: _, ...question }) => question);
  expect(describeQuestions((await read(jsonFormat, JSON.stringify({ questions, problems: [] }))).exam)).toEqual(
    questions,
  );
});

test('reads JSON Lines around a bad line, and patches one line alone', async () => {
  const text =
    '{"question": "One?",  "answer": 7, "solution": "Add."}\r\n{oops\r\n\r\n{"question":"Two?","extra":1}\r\n';
  const { questions, problems } = await read(jsonFormat, text, 'a.jsonl');
  expect([questions.map(({ type }) => type), questions[0].feedback, problems[0].where]).toEqual([
    ['numeric', 'essay'],
    plainContent('Add.'),
    'line 2',
  ]);
  expect(
    (await patch(jsonFormat, text, (each) => (each.id === 'q2' ? reworded(each) : {}), { name: 'a.jsonl' })).text,
  ).toBe(text.replace('Two', 'Think again. Two'));
});

const data = publicFiles('data');
test.skipIf(!data).each(['gsm8k/test_sample', 'mmlu/college_computer_science', 'mmlu/high_school_biology'])(
  'keeps every answer of %s',
  async (name) => {
    const text = readFileSync(`${data}/${name}.jsonl`, 'utf8');
    const { exam, problems } = await read(jsonFormat, text, 'a.jsonl');
    const entries = text
      .trim()
      .split('\n')
      .map((each) => JSON.parse(each));
    expect(
      describeQuestions(exam).map(({ id, answer, options }) => [id, answer, options?.map((option) => option.text)]),
    ).toEqual(entries.map(({ id, answer, choices }) => [id, String(answer), choices?.map((each) => each.trim())]));
    expect(problems).toEqual([]);
  },
);
