import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { listEntries, saveEntry } from '../../../src/course/faq/entries.ts';
import { readMaterial } from '../../../src/course/faq/import/index.ts';
import { replaceNotes, searchNotes } from '../../../src/course/faq/notes.ts';
import { searchFaq, suggestQuestions } from '../../../src/course/faq/search.ts';
import { reasonHeld, setHasExams, UNCHECKED } from '../../../src/course/gate.ts';
import { matcherOf } from '../../../src/holdback/matcher.ts';
import { screenCourse } from '../../../src/holdback/screen.ts';
import { all } from '../../../src/platform/storage/database.ts';
import { thistle } from '../../support/cli.ts';
import { fileOf, openApp, scratchFolder, textOf } from '../../support/core.ts';
import { courseAt, NO_MODEL, source } from './support.ts';

vi.setConfig({ testTimeout: 180_000 });

const LEAK = 'What is the chief advantage of linked lists over arrays, and what is the cost?';

test('the sample course gives nothing away, and whatever does is held with its reason', async () => {
  const { call, core } = openApp();
  await call('importSample');
  const { courseId } = await call('openSampleCourse');
  expect(await call('openSampleCourse')).toEqual({ courseId });
  expect(await call('getFaqOverview', { courseId })).toMatchObject({ entries: 41, heldEntries: 0, heldPassages: 0 });

  const save = async (question, answer = 'See me.') =>
    (await call('saveFaqEntry', { courseId, question, answer })).held;
  expect(await save(LEAK)).toMatch(/^It matches question 4 of “Data Structures/);
  expect(await save('How do I traverse a binary search tree to get its keys in ascending order?')).toMatch(
    'question 1 ',
  );
  expect(await save('What is a linked list?', 'A chain of nodes. Unlike an array, it can grow.')).toBeNull();
  const notes = `# Probing\nLinear probing tries the next slot.\n# Deleting\nTake care. A search stops at the first empty slot, so a search for 24 starts at slot 3 and stops at slot 4, wrongly reporting 24 absent. Leave a tombstone that searches pass over. More next week.`;
  await call('importNotes', { courseId, file: fileOf('hashing.md', notes) });
  expect((await call('listPassages', { courseId, onlyHeld: true })).items).toMatchObject([
    { heading: 'Deleting', held: expect.stringContaining('the answer to question 7(b)') },
  ]);

  const course = core.courses.get(courseId);
  const seen = [
    await searchFaq(course, LEAK),
    suggestQuestions(course, LEAK),
    listEntries(course),
    await searchNotes(course, 'tombstone in a slot'),
  ];
  expect(JSON.stringify(seen) + textOf(await call('exportFaq', { courseId }))).not.toMatch(/chief advantage|tombstone/);
  expect(course.db.serialize().includes('main advantage')).toBe(false);
});

test('an exam that comes later, or is edited, holds back too; a release lasts until something changes', async () => {
  const { call, core, importText } = openApp();
  const { courseId } = await call('createCourse', { name: 'Biology' });
  const faq =
    'question,answer\nWhich organ makes insulin?,The pancreas.\nWhy do leaves change colour in autumn?,Pigments.';
  await call('importFaq', { courseId, file: fileOf('faq.csv', faq) });
  const held = async () => {
    await core.screener.screenAll();
    return (await call('listFaqEntries', { courseId, show: 'held' })).items.map(({ id }) => id);
  };
  const examId = await importText('1. Which organ makes insulin?\n\n2. Name a bone of the arm.');
  expect(await held()).toEqual([1]);

  await call('releaseHeld', { courseId, table: 'entries', id: 1 });
  const itemId = (await call('getExam', { examId })).rows[1].id;
  const form = await call('getItemForm', { examId, itemId });
  await call('saveItem', { examId, itemId, edit: { ...form, wording: 'Explain why leaves change colour in autumn.' } });
  await call('importFaq', { courseId, file: fileOf('faq.csv', faq) });
  expect(await held()).toEqual([2]);

  await call('saveFaqEntry', { courseId, id: 1, question: 'Which organ makes insulin?', answer: 'The pancreas does.' });
  await call('deleteExam', { examId });
  await call('prepareFaq', { courseId });
  expect(await held()).toEqual([1, 2]);
});

test('nothing imported is visible before it has been compared', async () => {
  const course = courseAt();
  setHasExams(course.db, true);
  (await readMaterial('faq', source('faq.csv', 'question,answer\nWhy?,Because.')))(course);
  expect(await searchFaq(course, 'Why?')).toEqual({ answered: false, matches: [] });
  expect(listEntries(course, { show: 'held' }).items).toEqual([]);
});

test('without the model, a likely match is held', async () => {
  const { match } = matcherOf(
    [{ id: 'a', place: '', kind: 'question', text: 'What is the main advantage of a linked list over an array?' }],
    NO_MODEL,
  );
  expect(await match('What is the benefit of a linked list over an array?')).toHaveLength(1);
  expect(await match('An array is a row of cells.')).toEqual([]);
});

test('the commands import, ask, hold back and export', async () => {
  const data = scratchFolder();
  const run = (args, input?) => thistle([...args, '--data', data, '--json'], {}, input);
  const path = join(scratchFolder(), 'faq.csv');
  writeFileSync(path, `question,answer,topic\nWhen is lab 1 due?,Friday,Labs\n"${LEAK}",Inserts,Lists\nWhy?,,\n`);
  expect((await run(['faq', 'import', path])).json).toMatchObject({
    imported: 2,
    problems: [{ where: 'row 4' }],
    held: [],
  });
  expect(existsSync(join(data, 'exams.db'))).toBe(false);

  await openApp(data).call('importSample');
  const { results } = (await run(['faq', 'ask', '-'], `When is the first lab due?\n${LEAK}\n`)).json;
  expect(results).toMatchObject([
    { query: 'When is the first lab due?', answered: true, matches: [{ answer: 'Friday', score: expect.any(Number) }] },
    { answered: false, matches: [] },
  ]);
  expect((await run(['faq', 'export', `${path}.csv`])).json).toEqual({ exported: 1, held: 1 });
  expect(readFileSync(`${path}.csv`, 'utf8')).toContain('When is lab 1 due?,Friday,Labs');
});

const KEYED = `# Final Examination

1. Which structure is last in, first out?

   A. A queue
   B. A stack
   C. A heap

   Answer: B

2. Which sort is stable?

   A. Heapsort
   B. Quicksort
   C. Merge sort

   Answer: C

3. How many nodes has a full binary tree of five levels?

   Answer: 31

4. Why must a hash table be resized as it fills?

   Answer: Collisions grow with the load factor, so probing takes longer and lookups stop being constant time.

5. Name the structure that keeps its keys in order.

   Answer: binary search tree
`;

async function notesBeside(exam) {
  const app = openApp();
  const examId = await app.importText(exam);
  const { courseId } = await app.call('createCourse', { name: 'Algorithms' });
  const held = async () => (await app.call('listPassages', { courseId, onlyHeld: true })).items;
  const add = (name, text) => app.call('importNotes', { courseId, file: fileOf(name, text) });
  return { ...app, examId, courseId, held, add };
}

test('a bare key is held, also by an exam in Recently deleted, whose title goes when it is erased', async () => {
  const { call, core, examId, courseId, held, add } = await notesBeside(KEYED);
  await call('deleteExam', { examId });
  await add('key.md', '# Final Examination\n\n1. B, 2. C, 3. 31');
  await add('table.md', '| Question | Answer |\n|---|---|\n| Q1 | (b) |\n| Q2 | (c) |\n| Q3 | 31 |');
  await add('quiz.md', '# Practice quiz\n\n1. B, 2. A, 3. 15, 4. D');
  expect((await held()).map(({ source, held }) => [source, held])).toEqual([
    ['key.md', 'It matches the key of “Exam”.'],
    ['table.md', 'It matches the key of “Exam”.'],
  ]);
  await call('eraseExam', { examId });
  expect((await held())[0].held).toBe('It matches the key of an exam that has been erased.');
  expect(core.courses.get(courseId).db.serialize().includes('“Exam”')).toBe(false);
});

test('a passage is not held merely because a question rests on it', async () => {
  const quoted = 'In this course a table is full once three quarters of its slots are taken.';
  const why = 'Collisions grow with the load factor, so probing takes longer and lookups stop being constant time.';
  const { call, examId, held, add } = await notesBeside(
    `${KEYED}\n6. ${quoted}\n\n   Is a table of 40 slots with 29 keys full?\n`,
  );
  const notes = `# Binary search tree\n\nIt has two subtrees.\n\n# Resizing\n\n${why}\n\n# Full tables\n\n${quoted}`;
  await call('addReading', { examId, file: fileOf('week1.md', notes) });
  await add('week1.md', notes);
  await add(
    'solutions.md',
    `# Solutions\n\nFor the fourth: ${why}\n\n# Next\n\nIs a table of 40 slots with 29 keys full?`,
  );
  expect((await held()).map(({ heading }) => heading)).toEqual(['Solutions', 'Next']);
});

test('after an edit, the course is compared only with the text that is new', async () => {
  const { call, core, examId, courseId, add } = await notesBeside(KEYED);
  // The model is asked only about what is like a question and not the same, as this is like the fourth.
  await add('hashing.md', 'A hash table fills with tombstones.');
  await core.screener.screenAll();
  core.screener.stop();
  const { db } = core.courses.get(courseId);
  const embed = vi.fn(NO_MODEL.embed);
  const edit = async (row, wording) => {
    const itemId = (await call('getExam', { examId })).rows[row].id;
    await call('saveItem', { examId, itemId, edit: { ...(await call('getItemForm', { examId, itemId })), wording } });
    await screenCourse({ db, encoders: { ...NO_MODEL, embed } }, core.db);
    return embed.mock.calls.length;
  };
  expect(await edit(2, 'How many leaves has a full binary tree of six levels?')).toBe(0);
  expect(await edit(3, 'Why must a hash table be rebuilt as it fills?')).toBeGreaterThan(0);
});

/** A course that only the test screens, with a sentence model that stalls until it is told to fail. */
async function withStalledModel() {
  const app = openApp();
  app.core.screener.stop();
  const course = app.core.courses.get((await app.call('createCourse', { name: 'Algorithms' })).courseId);
  const stall = Promise.withResolvers();
  stall.promise.catch(() => {});
  const encoders = { ...NO_MODEL, embed: () => stall.promise };
  return {
    ...app,
    course,
    screen: () => screenCourse({ db: course.db, encoders }, app.core.db),
    shown: () => all(course.db, 'SELECT heading FROM shown_passages').map(({ heading }) => heading),
    fail: () => stall.reject(new Error('No model.')),
  };
}

const PASSAGES = Object.entries({
  Copy: 'Try this. why must a hash table be resized as it fills?',
  Doubt: 'Why is a hash table fast?',
  Graphs: 'A graph has vertices and edges.',
  Bones: 'Which bone of the forearm lies beside the thumb?',
}).map(([heading, text]) => ({ heading, text }));

test.each(['first', 'second'])('a course’s %s exam hides its matches without waiting for the model', async (which) => {
  const { course, importText, screen, shown, fail } = await withStalledModel();
  setHasExams(course.db, false);
  replaceNotes(course, 'notes.md', PASSAGES);
  if (which === 'second') await importText('1. Name a prime.\n\n2. Name a river.').then(screen);
  expect(shown()).toHaveLength(4);

  await importText(KEYED);
  const screening = screen();
  await expect.poll(shown).toEqual(['Graphs', 'Bones']);
  const { id } = all(course.db, `INSERT INTO replies (text) VALUES ('On Friday.') RETURNING id`)[0];
  expect(reasonHeld(course, 'replies', id)).toBe(UNCHECKED);
  await expect.poll(() => reasonHeld(course, 'replies', id)).toBeNull();
  await importText('1. Which bone of the forearm lies beside the thumb?\n\n2. Name a muscle.');
  await expect.poll(shown, { timeout: 20_000 }).toEqual(['Graphs']);
  fail();
  await screening;
  expect(all(course.db, 'SELECT id FROM passages WHERE checked = 0')).toEqual([]);
});

test('a held text is compared with later exams, so releasing it waives nothing unsaid', async () => {
  const { course, importText, screen, fail } = await withStalledModel();
  fail();
  await importText(KEYED);
  saveEntry(course, { question: PASSAGES[0].text, answer: PASSAGES[3].text });
  await screen();
  const reason = () => reasonHeld(course, 'entries', 1);
  expect(reason()).not.toContain('question 2');
  await importText(`1. Name a muscle.\n\n2. ${PASSAGES[3].text}`).then(screen);
  expect(reason()).toMatch(/question 4 .*question 2|question 2 .*question 4/);
});

test('a short question stays held when a rewrite has it as one of its sentences', async () => {
  const { call, importText } = openApp();
  const examId = await importText('1. What is a lahar?\n');
  const basedOn = (await call('getQuestion', { examId, questionId: 'q1' })).original.id;
  await call('saveWording', { examId, questionId: 'q1', basedOn, markdown: 'Rain falls on ash. What is a lahar?' });
  const { courseId } = await call('createCourse', { name: 'Geology' });
  const { held } = await call('saveFaqEntry', { courseId, question: 'What is a lahar?', answer: 'A mudflow.' });
  expect(held).toMatch('question 1');
});

test('one sentence of a longer question is held, and a note that is only like it is not', async () => {
  const sentences = [
    'A village lies 8 km from a rhyolitic dome that has begun to swell.',
    'Advise the mayor on the two greatest hazards and justify an evacuation radius.',
  ];
  const { call, importText } = openApp();
  await importText(`1. ${sentences.join(' ')} Use a sketch of the valley.\n`);
  const { courseId } = await call('createCourse', { name: 'Geology' });
  const held = async (answer, at) => (await call('saveFaqEntry', { courseId, question: `Tip ${at}?`, answer })).held;
  for (const [at, sentence] of sentences.entries()) expect(await held(sentence, at)).toMatch('question 1');
  expect(await held('A rhyolitic dome may swell before it collapses.', 2)).toBeNull();
});
