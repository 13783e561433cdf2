import { expect, test } from 'vitest';
import { importIntents, listIntents, saveIntent } from '../../../src/course/chatbot/intents/store.ts';
import { listOwnQuestions, recordQuestion, sendToTeacher } from '../../../src/course/faq/asking.ts';
import { listEntries, saveEntry } from '../../../src/course/faq/entries.ts';
import { listTerms, replaceTerm, saveTerm } from '../../../src/course/faq/glossary.ts';
import { readMaterial } from '../../../src/course/faq/import/index.ts';
import { listPassages } from '../../../src/course/faq/notes.ts';
import { reply } from '../../../src/course/faq/replies.ts';
import { courseAt, load, source } from './support.ts';

const replace = async (course, material, name, text) =>
  (await readMaterial(material, source(name, text), true))(course);

test('importing the FAQ again keeps replies and corrections, says so, and replaces them only when told to', async () => {
  const course = courseAt();
  const file = (room) => `question,answer,topic\nWhen?,Monday,Labs\nWho?,Me,Labs\nWhere?,${room},Labs`;
  const entries = () =>
    listEntries(course).items.map(({ question, answer, topic }) => `${question} ${answer} ${topic}`);
  await load(course, 'faq', 'faq.csv', file('B1'));
  const id = recordQuestion(course, { personId: null, text: 'When?', isPrivate: false });
  sendToTeacher(course, null, id);
  reply(course, { questionIds: [id], answer: 'Now Friday' });
  saveEntry(course, { id: 2, question: 'Who teaches?', answer: 'A tutor', topic: 'Staff' });

  for (const updated of [1, 0]) {
    const kept = [{ where: 'row 2' }, { where: 'row 3' }];
    expect(await load(course, 'faq', 'faq.csv', file('B2'))).toMatchObject({ added: 0, updated, kept });
    expect(entries()).toEqual(['When? Monday\n\nNow Friday Labs', 'Who teaches? A tutor Staff', 'Where? B2 Labs']);
  }
  expect(listOwnQuestions(course, null).items[0].answer).toContain('Now Friday');
  expect(await replace(course, 'faq', 'faq.csv', file('B2'))).toMatchObject({ updated: 2, kept: [] });
  expect(entries()).toEqual(['When? Monday Labs', 'Who? Me Labs', 'Where? B2 Labs']);
});

test('other notes of the same name are kept beside the first, and each is updated by its own next version', async () => {
  const course = courseAt();
  const stacks = '# Stacks\nA stack gives back first what it was given last.';
  const graphs = (end) => `# Graphs\nA graph is a set of vertices that are joined by ${end}.`;
  const stored = () =>
    listPassages(course, {})
      .items.map(({ source, heading }) => `${source} ${heading}`)
      .sort();
  await load(course, 'notes', 'slides.md', stacks);
  expect((await load(course, 'notes', 'slides.md', graphs('arcs'))).kept[0].message).toContain('“slides (2).md”');
  expect(await load(course, 'notes', 'slides.md', graphs('edges'))).toMatchObject({ added: 1, removed: 1, kept: [] });
  expect(stored()).toEqual(['slides (2).md Graphs', 'slides.md Stacks']);
  await replace(course, 'notes', 'slides.md', graphs('edges'));
  expect(stored()).toEqual(['slides.md Graphs']);
});

test('a corrected definition or set reply outlives an import, and the others follow the file', async () => {
  const course = courseAt();
  await load(course, 'glossary', 'terms.txt', 'heap: Old\ntrie: Old');
  saveTerm(course, 'heap', 'Mine');
  expect((await load(course, 'glossary', 'terms.txt', 'heap: New\ntrie: New')).kept).toHaveLength(1);
  expect(listTerms(course, {}).items.map(({ definition }) => definition)).toEqual(['Mine', 'New']);

  const file = (said) => source('intents.csv', `text,label,reply\nhi,greeting,${said}\nbye,parting,${said}`);
  importIntents(course, file('Old'));
  saveIntent(course, { ...listIntents(course)[0], reply: 'Mine' });
  expect(importIntents(course, file('New'), 'replace').problems).toMatchObject([{ where: 'row 2' }]);
  expect(listIntents(course).map(({ reply }) => reply)).toEqual(['Mine', 'New']);
});

test('a definition is not lost to another of the same term, typed or in the same file', async () => {
  const course = courseAt();
  const { problems } = await load(course, 'glossary', 'terms.txt', 'heap: A tree\ntrie: Letters\nHeap: Free memory');
  expect(problems).toMatchObject([{ where: 'line 3', message: expect.stringContaining('line 1') }]);
  for (const before of ['', 'trie'])
    expect(() => replaceTerm(course, before, 'Heap', 'New')).toThrow('already defines');
  expect(listTerms(course, {}).items.map(({ definition }) => definition)).toEqual(['A tree', 'Letters']);
  replaceTerm(course, 'heap', 'Heap', 'New');
  expect(listTerms(course, {}).items[0]).toMatchObject({ term: 'Heap', definition: 'New' });
});
