import { expect, test, vi } from 'vitest';
import {
  ask,
  listOwnQuestions,
  listPublicQuestions,
  recordQuestion,
  sendToTeacher,
} from '../../../src/course/faq/asking.ts';
import { listEntries, removeEntry, saveEntry } from '../../../src/course/faq/entries.ts';
import { preparingOf } from '../../../src/course/faq/reading.ts';
import { searchFaq, suggestQuestions } from '../../../src/course/faq/search.ts';
import { inferTopics, listTagged, retag } from '../../../src/course/faq/tags.ts';
import { reply } from '../../../src/course/faq/replies.ts';
import { countWaiting, dismiss, listWaiting, restore } from '../../../src/course/faq/waiting.ts';
import { addPerson } from '../../support/course.ts';
import { courseAt, encoders, load, NO_MODEL } from './support.ts';

vi.setConfig({ testTimeout: 120_000 });

const FAQ = `question,answer,topic
When is assignment 1 due?,Week 5.,Assignments
When is assignment 2 due?,Week 10.,Assignments
How does merge sort work?,Split and merge.,Sorting
`;

async function smallCourse(its = encoders) {
  const course = courseAt(undefined, its);
  await load(course, 'faq', 'faq.csv', FAQ);
  for (const id of ['s1', 's2']) addPerson(course, id);
  return course;
}

async function answerTo(course, text) {
  const { answered, matches } = await searchFaq(course, text);
  return answered ? matches[0]!.answer : null;
}

async function sent(course, text, isPrivate = false) {
  const { questionId } = await ask(course, { personId: 's1', text, isPrivate });
  sendToTeacher(course, 's1', questionId);
  return questionId;
}

test('an FAQ of three entries answers its own questions, and no others', async () => {
  const course = await smallCourse();
  const expected = {
    'when is ASSIGNMENT 1 due': 'Week 5.',
    'What is the deadline for the second assignment?': 'Week 10.',
    'Can you explain how merge sort works?': 'Split and merge.',
    'When is assignment 3 due?': null,
    'When is the assignment due?': null,
    'How much is assignment 1 worth?': null,
    'How does heap sort work?': null,
    'Is merge sort stable?': null,
    'How much memory does merge sort use?': null,
    'What is assignment 1 about?': null,
    'Where can I park?': null,
    '作业一难吗？': null,
    '???': null,
  };
  for (const [text, answer] of Object.entries(expected)) expect.soft(await answerTo(course, text), text).toBe(answer);
  expect(suggestQuestions(course, 'how does mer').map(({ question }) => question)).toEqual([
    'How does merge sort work?',
  ]);
  expect(suggestQuestions(course, 'how does')).toEqual([]);
});

test('a contrast is seen in any subject', async () => {
  const course = courseAt();
  const pairs = [
    ['What is an exothermic reaction?', 'One that gives out heat.', 'What is an endothermic reaction?'],
    ['What is a pre-order traversal?', 'The root comes first.', 'What is a post-order traversal?'],
    ['When is the final exam?', 'On 4 May.', 'When is the midterm exam?'],
    ['When is the lab?', 'At noon.', 'Where is the lab?'],
    ['Why do prices rise?', 'Demand grows.', 'Why do prices fall?'],
  ];
  for (const [question, answer] of pairs) saveEntry(course, { question, answer });
  for (const [, , other] of pairs) expect.soft(await answerTo(course, other), other).toBeNull();
});

test('in Chinese', async () => {
  const course = courseAt();
  await load(
    course,
    'faq',
    'faq.md',
    '问：作业一什么时候截止？\n答：第五周\n问：作业二什么时候截止？\n答：第十周\n问：什么是栈？\n答：后进先出\n问：栈和队列有什么区别？\n答：顺序',
  );
  expect(await answerTo(course, '请问第二次作业什么时候截止')).toBe('第十周');
  for (const text of ['作业三什么时候截止？', '什么是队列？', '数组和链表有什么区别？', '食堂几点开门？'])
    expect(await answerTo(course, text)).toBeNull();
});

test('another process’s changes are noticed, and no text is embedded twice', async () => {
  const read: string[] = [];
  const counting = { ...encoders, embed: (name, texts) => (read.push(...texts), encoders.embed(name, texts)) };
  const course = await smallCourse(counting);
  const other = courseAt(course.folder, counting);
  expect(await answerTo(other, 'are lectures recorded')).toBeNull();
  const id = saveEntry(course, { question: 'Are lectures recorded?', answer: 'Yes.' });
  expect(await answerTo(other, 'Are the lectures recorded?')).toBe('Yes.');
  await load(course, 'faq', 'faq.csv', FAQ.replace('Week 5', 'Week 6'));
  expect(await answerTo(course, 'when is assignment 1 due')).toBe('Week 6.');
  removeEntry(course, id);
  expect(await answerTo(other, 'Are the lectures recorded?')).toBeNull();
  expect(read).toEqual([...new Set(read)]);
});

test('with no model, questions are stored and only exact ones are answered', async () => {
  const course = await smallCourse(NO_MODEL);
  expect(await answerTo(course, 'How does merge sort work')).toBe('Split and merge.');
  const asked = await ask(course, { personId: 's1', text: 'Explain merge sort', isPrivate: false });
  expect(asked).toMatchObject({ state: 'unsure', matches: [{ answer: 'Split and merge.' }] });
  expect(preparingOf(course)).toEqual({ failure: 'There is no network.' });
});

test('a question goes to the teacher if the search breaks', async () => {
  const course = await smallCourse();
  vi.spyOn(console, 'error').mockImplementationOnce(() => {});
  course.db.exec('ALTER TABLE glossary RENAME TO lost');
  expect(await ask(course, { personId: 's1', text: 'Anyone?', isPrivate: false })).toMatchObject({ state: 'waiting' });
  expect(countWaiting(course)).toBe(1);
});

test('500 questions at once are all stored and answered', async () => {
  const course = await smallCourse();
  const texts = Array.from({ length: 500 }, (_, at) => `When is assignment ${1 + (at % 20)} due?`);
  const asked = await Promise.all(texts.map((text) => ask(course, { personId: 's1', text, isPrivate: false })));
  expect(asked.map(({ state }) => state)).toEqual(texts.map((_, at) => (at % 20 < 2 ? 'answered' : 'unsure')));
  expect(listOwnQuestions(course, 's1').total).toBe(500);
  expect(listPublicQuestions(course).total).toBe(2);
});

test('in a rush most questions skip the judge, none gets a wrong answer, and a repeated one keeps its verdict', async () => {
  const judged: unknown[] = [];
  let gate = Promise.resolve();
  const judge = (pair) => (judged.push(pair), gate.then(() => encoders.judge(pair)));
  const course = await smallCourse({ ...encoders, judge });
  const reworded = 'What is the deadline for the second assignment?';
  expect(await answerTo(course, reworded)).toBe('Week 10.');

  const stalled = Promise.withResolvers<void>();
  [gate, judged.length] = [stalled.promise, 0];
  const others = 'heap quick bubble shell radix bucket tree cocktail comb gnome'.split(' ');
  const first = others.map((name) => answerTo(course, `How does ${name} sort work?`));
  expect(await first.at(-1)).toBeNull();
  expect(await answerTo(course, reworded)).toBe('Week 10.');
  expect(await answerTo(course, 'When is assignment 1 due? Thanks, Sam')).toBe('Week 5.');
  expect(judged.length).toBeLessThan(others.length);
  stalled.resolve();
  expect(await Promise.all(first)).toEqual(others.map(() => null));
});

test('notes are offered where the FAQ is unsure, and questions and entries get tags', async () => {
  const course = await smallCourse();
  await load(
    course,
    'notes',
    'notes.md',
    '# Heaps\nA heap keeps its smallest key at the root.\n# Parking\nUse the north car park.',
  );
  await load(course, 'glossary', 'terms.txt', 'Heap');
  const asked = await ask(course, { personId: 's1', text: 'What is at the root of a heap?', isPrivate: false });
  expect(asked.passages).toMatchObject([{ heading: 'Heaps', source: 'notes.md' }]);
  await ask(course, { personId: 's1', text: 'Why is merge sort fast?', isPrivate: false });
  retag(course, asked.questionId, { topic: 'Trees', class: 'Definition' });
  expect(listTagged(course, {}).items).toMatchObject([{ topic: 'Sorting', class: 'Reason' }, { topic: 'Trees' }]);

  for (const question of ['Is merge sort stable?', 'What are heaps?'])
    saveEntry(course, { question, answer: 'See the notes.' });
  await searchFaq(course, 'x');
  await inferTopics(course);
  expect(listEntries(course, { offset: 3 }).items).toMatchObject([
    { topic: 'Sorting' },
    { topic: 'Heap', class: 'Definition' },
  ]);
});

test('one reply answers a group and joins the FAQ; a private question reaches nobody', async () => {
  const course = await smallCourse();
  const first = await sent(course, 'Is lab 1 marked?');
  const second = await sent(course, 'will lab 1 be marked');
  const other = await sent(course, 'Is lab 2 marked?');
  const secret = await sent(course, 'Is lab 1 marked? I was in hospital', true);
  const twin = await sent(course, 'Is lab 1 marked?', true);
  const groups = await listWaiting(course);
  expect(groups.map(({ questions }) => questions.map(({ id }) => id))).toEqual([
    [first, second],
    [other],
    [secret],
    [twin],
  ]);
  expect(() => sendToTeacher(course, 's2', first)).toThrow('no longer here');
  expect(() => reply(course, { questionIds: [first, secret], answer: 'Yes.', publish: true })).toThrow('private');

  expect(reply(course, { questionIds: [secret], answer: 'Get well.' })).toMatchObject({ entryId: null });
  reply(course, { questionIds: [first, second], answer: 'Yes.', question: 'Does lab 1 get marked?' });
  expect(() => reply(course, { questionIds: [first], answer: 'No.' })).toThrow('no longer waiting');
  expect(await answerTo(course, 'Is lab 1 marked?')).toBe('Yes.');
  expect(listOwnQuestions(course, 's1').items.map(({ answer }) => answer)).toEqual([
    null,
    'Get well.',
    null,
    'Yes.',
    'Yes.',
  ]);
  expect(listPublicQuestions(course).items).toMatchObject([{ text: 'Does lab 1 get marked?', answer: 'Yes.' }]);
  expect(JSON.stringify([listEntries(course), suggestQuestions(course, 'in hospital')])).not.toMatch(
    /hospital|Get well/,
  );

  dismiss(course, [other, twin]);
  restore(course, [twin]);
  expect(countWaiting(course)).toBe(1);
});

test('a long list is shown before it has been grouped', async () => {
  const gate = Promise.withResolvers<void>();
  const course = courseAt(undefined, {
    ...encoders,
    embed: (...given) => gate.promise.then(() => encoders.embed(...given)),
  });
  for (let at = 0; at < 30; at++)
    sendToTeacher(course, null, recordQuestion(course, { personId: null, text: 'Is it marked?', isPrivate: false }));
  expect(await listWaiting(course)).toHaveLength(30);
  gate.resolve();
  await vi.waitUntil(async () => (await listWaiting(course)).length === 1, 60_000);
});

test('“this did not help” shows the teacher the entry, and the reply adds to it', async () => {
  const course = await smallCourse();
  const id = await sent(course, 'How does merge sort work?');
  expect(listPublicQuestions(course).total).toBe(0);
  expect((await listWaiting(course))[0]!.questions).toMatchObject([
    { asker: 's1', unhelpful: 'How does merge sort work?' },
  ]);
  reply(course, { questionIds: [id], answer: 'Try it with cards.' });
  expect(await answerTo(course, 'How does merge sort work?')).toBe('Split and merge.\n\nTry it with cards.');
});
