import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { classifyIntent } from '../../../../src/course/chatbot/intents/classify.ts';
import { saveModel } from '../../../../src/course/chatbot/intents/models.ts';
import { trainPaper } from '../../../../src/course/chatbot/intents/paper/train.ts';
import {
  examplesOf,
  importIntents,
  listIntents,
  listMissed,
  noteMissed,
  removeIntent,
  replaceExamples,
  saveIntent,
  settleMissed,
} from '../../../../src/course/chatbot/intents/store.ts';
import {
  embedTrainingSet,
  trainingSetOf,
  trainByPaper,
  trainQuick,
} from '../../../../src/course/chatbot/intents/train.ts';
import { editAndTrain, intentsView, trainerOf } from '../../../../src/course/chatbot/intents/trainer.ts';
import { thistle } from '../../../support/cli.ts';
import { scratchFolder } from '../../../support/core.ts';
import { addPerson, scratchCourse } from '../../../support/course.ts';

const csv = (text) => ({ name: 'intents.csv', bytes: Buffer.from(text) });
const SAMPLE = csv(readFileSync('fixtures/sample-course/intents.csv'));
const SMALL = `text,label,reply
When is the essay due?,deadline,Friday.
what's the deadline,deadline,
last day to hand it in,deadline,
When are office hours?,office_hours,Tuesdays.
where is your office,office_hours,
can I meet the lecturer,office_hours,
`;
const intentOf = async (course, text) => (await classifyIntent(course, text)).intent;

describe('the store', () => {
  test('an import adds nothing twice, whatever the case, and reports what it left out', () => {
    const course = scratchCourse();
    importIntents(course, csv(SMALL));
    const more = `Utterance;Intent;Response\nWHAT'S the  deadline;Deadline;Monday.\ndue when;ｄeadline.;Sunday.\npizza;oos;\nlost;;\n${'x'.repeat(2001)};deadline;`;
    const { problems, ...counts } = importIntents(course, csv(more));
    expect(counts).toEqual({ intents: 1, examples: 3 });
    expect(problems.map(({ message }) => message)).toEqual([
      'It has no label. It was left out.',
      'Its example has more than 2,000 characters. It was left out.',
      '“ｄeadline.” has more than one reply. The first was kept.',
    ]);
    expect(listIntents(course).map(({ name, reply, examples }) => [name, reply, examples.length])).toEqual([
      ['deadline', 'Monday.', 4],
      ['office_hours', 'Tuesdays.', 3],
    ]);
    expect(examplesOf(course.db, null)).toEqual(['pizza']);
  });

  test('replacing keeps what was written in the app, and a bad file changes nothing', () => {
    const course = scratchCourse();
    importIntents(course, csv(SMALL));
    saveIntent(course, { name: 'Mine', reply: 'Yes.', examples: ['typed'] });
    const before = listIntents(course);
    const tooMany = `text,label\n${Array.from({ length: 501 }, (_, at) => `a,b${at}`).join('\n')}`;
    expect(() => importIntents(course, csv(tooMany), 'replace')).toThrow('up to 500 intents');
    expect(() => importIntents(course, csv('text,label\n'), 'replace')).toThrow('no examples');
    expect(() => saveIntent(course, { name: 'MINE', reply: '', examples: ['x'] })).toThrow('already an intent');
    expect(listIntents(course)).toEqual(before);
    importIntents(course, csv('text,label\nnew,deadline'), 'replace');
    expect(listIntents(course)).toMatchObject([
      { name: 'deadline', reply: 'Friday.', examples: ['new'] },
      { name: 'Mine' },
    ]);
  });

  test('missed messages are counted by person, become examples, and go with their sender', () => {
    const course = scratchCourse();
    const id = saveIntent(course, { name: 'Parking', reply: '', examples: ['car park'] });
    const [first, second] = ['first', 'second'].map((name) => addPerson(course, name));
    for (const person of [first, first, second, null]) noteMissed(course, person, 'Where do I park?');
    for (let at = 0; at < 49; at++) noteMissed(course, second, `private ${at}`);
    expect(listMissed(course)[0]).toEqual({ id: expect.any(Number), text: 'Where do I park?', times: 2 });
    noteMissed(course, second, 'one too many');
    expect(listMissed(course).at(-1)).toMatchObject({ text: 'Where do I park?', times: 1 });
    course.db.prepare('DELETE FROM people WHERE id = ?').run(second);
    expect(listMissed(course)).toHaveLength(1);
    settleMissed(course, listMissed(course)[0].id, id, 'Where to park?');
    expect([listMissed(course), examplesOf(course.db, id)]).toEqual([[], ['car park', 'Where to park?']]);
  });
});

test('the sample course answers routine messages, and lets subject questions through', async () => {
  const course = scratchCourse();
  importIntents(course, SAMPLE);
  expect(await classifyIntent(course, 'hello')).toBeNull();
  const report = await trainQuick(course);
  expect(report.accuracy.n).toBe(120);
  expect(report.accuracy.mean).toBeGreaterThan(0.8);
  const expected = {
    'what time are office hours': 'Office hours',
    "when's assignment 2 due": 'Deadlines',
    'I am unwell, may I have two more days?': 'Extensions',
    'how long does quicksort take': null,
    'When should I use a hash table?': null,
    'what did the lecture say about AVL rotations': null,
    'how do I do task 2 of assignment 2': null,
    'Thanks, and what about deletion?': null,
    'Hi! When is the exam?': 'Exam arrangements',
    'hello, how are you?': 'Greeting',
    '???': null,
  };
  for (const [text, intent] of Object.entries(expected)) expect(await intentOf(course, text), text).toBe(intent);

  const scheduling = 'what is earliest deadline first scheduling';
  replaceExamples(course, null, ['explain the earliest deadline first algorithm']);
  await trainQuick(course);
  expect(await classifyIntent(course, scheduling)).toMatchObject({ intent: null, best: 'Deadlines', reply: null });
});

test('edits hide old figures, reach another process, and never serve a deleted intent', async () => {
  const folder = scratchFolder();
  const [app, site] = [scratchCourse(folder), scratchCourse(folder)];
  const trained = () =>
    expect.poll(() => intentsView(app), { timeout: 100_000 }).toMatchObject({ isTrained: true, training: null });
  editAndTrain(app, () => importIntents(app, csv(SMALL)));
  await trained();
  expect(await classifyIntent(site, 'when is it due')).toMatchObject({ intent: 'deadline', reply: 'Friday.' });

  const [deadline] = listIntents(app);
  editAndTrain(app, () => saveIntent(app, { ...deadline, reply: 'Monday.' }));
  expect(intentsView(app)).toMatchObject({ training: null, quick: { accuracy: { n: 6 } } });
  expect((await classifyIntent(site, 'when is it due')).reply).toBe('Monday.');

  removeIntent(app, deadline.id);
  expect(intentsView(app)).toMatchObject({ isTrained: false, quick: null });
  expect(await classifyIntent(site, 'when is it due')).toEqual({
    intent: null,
    best: 'office_hours',
    score: 0,
    reply: null,
  });

  editAndTrain(app, () => saveIntent(app, { name: 'Parking', reply: '', examples: ['where can I park'] }));
  await trained();
  expect(await classifyIntent(site, 'is there a car park')).toMatchObject({ intent: 'Parking', reply: null });
  await expect(trainByPaper(app, 1)).rejects.toThrow('at least two intents with 5 or more');

  app.db.exec(`UPDATE intent_models SET format = format + 1`);
  expect([intentsView(app).isTrained, await classifyIntent(site, 'hello')]).toEqual([false, null]);
});

test('the deep network can be stopped, serves once it has won, and stands down after an edit', async () => {
  const course = scratchCourse();
  importIntents(
    course,
    csv(`${SMALL}due date,deadline\nhand-in time,deadline\nconsultation,office_hours\ndrop-in time,office_hours`),
  );
  trainerOf(course).start(10);
  await expect
    .poll(() => intentsView(course).training.stage, { timeout: 100_000 })
    .toMatch(/encoders|features|networks/);
  await trainerOf(course).close();
  expect(intentsView(course)).toMatchObject({ isTrained: true, training: null, failure: null, paper: null });

  // Taught the opposite labels, so that it shows which of the two answers.
  const trainingSet = trainingSetOf(course);
  const swapped = (await embedTrainingSet(course, trainingSet)).examples.map((example) => ({
    ...example,
    label: 1 - example.label,
  }));
  let now = 0;
  const { model, report } = await trainPaper(swapped, { seconds: 80, elapsed: () => ++now, onProgress() {} });
  saveModel(course.db, 'paper', trainingSet.revision, report, { serves: 'paper', model });
  expect((await classifyIntent(course, 'When are office hours?')).best).toBe('deadline');

  replaceExamples(course, null, ['pizza']);
  await trainQuick(course);
  expect(intentsView(course).paper).toBeNull();
  expect(await intentOf(course, 'When are office hours?')).toBe('office_hours');
});

test('the command line trains on two intents of three examples, and classifies a message a line', async () => {
  const data = scratchFolder();
  const run = (args, input?) => thistle(['intents', ...args, '--data', data, '--json'], {}, input);
  expect(await run(['classify', 'hello'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('intents train FILE'),
  });
  writeFileSync(join(data, 'small.csv'), SMALL);
  expect((await run(['train', join(data, 'small.csv')])).json).toMatchObject({ intents: 2, examples: 6 });
  const { results } = (await run(['classify', '-'], 'when is the report due\r\n\r\nwhat is photosynthesis\n')).json;
  expect(results).toMatchObject([
    { text: 'when is the report due', intent: 'deadline', best: 'deadline' },
    { text: 'what is photosynthesis', intent: null, best: expect.any(String) },
  ]);
  expect(results.map(({ score }) => score >= 0.5)).toEqual([true, false]);
});

test('a damaged classifier counts as untrained, and is learnt again', async () => {
  const course = scratchCourse();
  importIntents(course, csv(SMALL));
  await trainQuick(course);
  course.db.exec(`UPDATE intent_models SET stamp = 'other', body = json_remove(body, '$.model.metric')`);
  expect(await classifyIntent(course, 'when is it due')).toBeNull();
  expect(intentsView(course).isTrained).toBe(false);
  await trainQuick(course);
  expect(await intentOf(course, 'when is the essay due')).toBe('deadline');
}, 120_000);
