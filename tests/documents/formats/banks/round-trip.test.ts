import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { aikenFormat } from '../../../../src/documents/formats/aiken/index.ts';
import { blackboardFormat } from '../../../../src/documents/formats/blackboard/index.ts';
import { giftFormat } from '../../../../src/documents/formats/gift/index.ts';
import { moodleFormat } from '../../../../src/documents/formats/moodle/index.ts';
import { qti12Format } from '../../../../src/documents/formats/qti12/index.ts';
import { qti21Format } from '../../../../src/documents/formats/qti21/index.ts';
import { plainContent } from '../../../../src/documents/questions/content.ts';
import { questionsOf } from '../../../../src/documents/questions/exam.ts';
import { toText } from '../../../../src/documents/questions/text.ts';
import { assets, examOf, fileOf, gist, line, patch, questionKinds, read, reworded, words, write } from './helpers.ts';

const RUNS = { seed: 5, numRuns: Number(process.env.PROPERTY_RUNS ?? 40) };
const FULL = { rich: true, pictures: true, marks: true, without: [] };
const CASES = [
  { format: moodleFormat, ...FULL },
  { format: qti12Format, ...FULL },
  { format: qti21Format, ...FULL },
  { format: giftFormat, ...FULL, marks: false, without: ['guided', 'cloze'] },
  { format: blackboardFormat, ...FULL, marks: false, pictures: false },
  { format: aikenFormat, only: ['choice'], without: [] },
];

describe.each(CASES)('$format.name', ({ format, only, without, marks, ...abilities }) => {
  const kinds = Object.entries(questionKinds(abilities)).filter(
    ([name]) => !without.includes(name) && (only?.includes(name) ?? true),
  );
  const question = fc
    .tuple(fc.oneof(...kinds.map(([, kind]) => kind)), fc.integer({ min: 2, max: 9 }))
    .map(([fields, worth]) => JSON.parse(JSON.stringify({ ...fields, ...(marks && { marks: worth }) })));
  const bank = fc.array(question, { minLength: 2, maxLength: 4 });

  test('what is written reads back with its stems, options, keys, marks and maths', async () => {
    const property = fc.asyncProperty(bank, async (questions) => {
      const { bytes, problems } = await write(format, ...questions);
      const back = await read(format, bytes);
      expect([...problems, ...back.problems]).toEqual([]);
      expect(format.recognises(fileOf(`bank${format.extensions[0]}`, bytes))).toBe(true);
      expect(back.questions.map(gist)).toEqual(questions.map(gist));
      expect(back.questions.map((each) => each.marks)).toEqual(questions.map((each) => each.marks));
      const isWhole = (_, index) => questions[index].type !== 'cloze';
      expect(back.questions.filter(isWhole).map(({ wording }) => wording)).toEqual(
        questions.filter(isWhole).map(({ wording }) => wording),
      );
    });
    await fc.assert(property, RUNS);
  });

  test('a new wording changes that wording and nothing else', async () => {
    const property = fc.asyncProperty(bank, async (questions) => {
      const { bytes } = await write(format, ...questions);
      expect((await patch(format, bytes, () => ({}))).bytes).toBe(bytes);
      const patched = await patch(format, bytes, (each) => (each.id === 'q2' ? reworded(each) : {}));
      expect(patched.problems).toEqual([]);
      const comparable = ({ wording, place: _place, ...rest }) => ({ ...rest, wording: toText(wording) });
      expect((await read(format, patched.bytes)).questions.map(comparable)).toEqual(
        questionsOf(patched.current).map(comparable),
      );
    });
    await fc.assert(property, RUNS);
  });

  test('a question can become any other, and others can go and come', async () => {
    const property = fc.asyncProperty(bank, question, question, async (questions, redesign, added) => {
      const { bytes } = await write(format, ...questions);
      const change = ({ id }) =>
        id === 'q1' ? null : id === 'q2' ? { options: undefined, prompts: undefined, ...redesign } : {};
      fc.pre(!(redesign.type === 'cloze' && questions[1].type === 'cloze'));
      const patched = await patch(format, bytes, change, { added: [added] });
      expect(patched.messages.filter((message) => /stays as it was|left out/.test(message))).toEqual([]);
      const back = await read(format, patched.bytes);
      const wanted = [redesign, ...questions.slice(2), added];
      expect(back.problems).toEqual([]);
      expect(back.questions.map(gist)).toEqual(wanted.map(gist));
      expect(back.questions.map((each) => each.marks)).toEqual(wanted.map((each) => each.marks));
    });
    await fc.assert(property, RUNS);
  });

  test('the changed questions can be had alone, with their pictures', async () => {
    const property = fc.asyncProperty(bank, async (questions) => {
      const { bytes } = await write(format, ...questions);
      const patched = await patch(format, bytes, (each) => (each.id === 'q2' ? reworded(each) : {}), {
        onlyChangedIn: 'Hardened',
      });
      const back = await read(format, patched.bytes);
      expect(back.problems).toEqual([]);
      expect(back.questions.map(gist)).toEqual([gist(questionsOf(patched.current)[1])]);
      if (abilities.pictures) expect([back.exam.title, back.exam.items[0].title]).toContain('Hardened');
    });
    await fc.assert(property, RUNS);
  });

  const choice = {
    type: 'multiple-choice',
    options: ['one', 'two'].map(plainContent),
    key: { kind: 'choice', correct: [1] },
  };

  test('a part carries the stems that it shares', async () => {
    const group = (id, stem, items) => ({ kind: 'group', id, label: id, stem: plainContent(stem), items });
    const exam = {
      title: 'Paper',
      items: [group('q1', 'A ball falls.', [group('q1a', 'It bounces.', examOf(choice).items)])],
    };
    const { questions } = await read(format, (await format.write(exam, assets, 'guide')).bytes);
    expect(toText(questions[0].wording).replaceAll('\n\n', ' ')).toBe('A ball falls. It bounces. Which?');
  });

  test('a superscript and a subscript stay apart', async () => {
    const options = ['superscript', 'subscript'].map((type) => line(words('x'), { type, children: [words('2')] }));
    const { questions } = await read(format, (await write(format, { ...choice, options })).bytes);
    expect(questions[0].options.map(toText)).toEqual(['x²', 'x₂']);
  });

  test('a question that cannot be written is named, and the rest are written', async () => {
    const { bytes, problems } = await write(format, { type: 'other', key: { kind: 'unknown' } }, choice);
    expect(problems).toEqual([
      {
        kind: 'question-left-out',
        where: 'Question 1',
        questionId: 'q1',
        message: expect.stringContaining('left out'),
      },
    ]);
    expect((await read(format, bytes)).questions).toHaveLength(1);
  });

  test('an unknown key is never written as a known one', async () => {
    const { bytes, problems } = await write(format, choice, { ...choice, key: { kind: 'unknown' } });
    expect(problems.map(({ questionId }) => questionId)).toEqual(['q2']);
    expect((await read(format, bytes)).questions.filter(({ key }) => key.kind !== 'unknown')).toHaveLength(1);
  });
});
