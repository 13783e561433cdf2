import { randomUUID } from 'node:crypto';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { faqCalls } from '../../../src/api/course/faq.ts';
import { intentCalls } from '../../../src/api/course/intents.ts';
import { history } from '../../../src/course/chatbot/conversation.ts';
import { chatSettingsSchema } from '../../../src/course/chatbot/settings-schema.ts';
import { loadChatSettings, saveChatSettings } from '../../../src/course/chatbot/settings.ts';
import { trainQuick } from '../../../src/course/chatbot/intents/train.ts';
import { listOwnQuestions, recordQuestion, sendToTeacher } from '../../../src/course/faq/asking.ts';
import { listEntries } from '../../../src/course/faq/entries.ts';
import { setHasExams } from '../../../src/course/gate.ts';
import { calls } from '../../../src/course/site/contract.ts';
import { resetPerson } from '../../../src/course/site/people/invitations.ts';
import { joinCode, renewJoinCode } from '../../../src/course/site/people/join-code.ts';
import { editPerson, findPerson } from '../../../src/course/site/people/people.ts';
import { all, insert } from '../../../src/platform/storage/database.ts';
import { listen, saying } from '../../platform/models/helpers.ts';
import { storedPath } from '../../platform/storage/stored.ts';
import { fileOf, openApp, scratchFolder } from '../../support/core.ts';
import { browserAt, PASSWORD } from '../../support/site.ts';
import { addAlgorithms, BINARY_SEARCH, NOTES } from '../chatbot/algorithms.ts';
import { openSite } from './helpers.ts';

vi.setConfig({ testTimeout: 180_000 });

const SECRET = 'Why does inserting sorted keys degrade an unbalanced quokka search tree?';
const EXAM = `# Final\n\n1. ${SECRET} [4 marks]\n\n2. Name a bone of the arm. [1 mark]\n`;

async function courseWithSite(app = openApp()) {
  const { courseId } = await app.call('createCourse', { name: 'Algorithms' });
  const site = await openSite({}, app.core.courses.get(courseId));
  const [student, teacher] = [await site.member(), await site.member('teacher')];
  const waiting = (text, isPrivate = false) => {
    const id = recordQuestion(site.course, { personId: student.id, text, isPrivate });
    sendToTeacher(site.course, student.id, id);
    return [id];
  };
  const mine = async () => (await student.call('myQuestions')).value.items;
  const convener = (name, input = {}) => app.call(name, { courseId, ...input });
  return { ...app, ...site, student, teacher, waiting, mine, convener };
}

const words = (text) => text.trim().split(/\s+/);

/** Calls that store no text of their caller's which a student is shown. A new call must be named here, or planted through. */
const WRITES_NOTHING_SHOWN = words(`
  getFaqOverview prepareFaq tryFaqQuestion listFaqEntries removeFaqEntry exportFaq releaseHeld listGlossary removeGlossaryTerm
  listPassages removeNotes countWaiting listWaiting listReplies releaseReply withdrawReply dismissQuestions restoreQuestions
  listAskedQuestions getIntents removeIntent settleMissedMessage tryMessage listDisagreements trainIntents stopTrainingIntents
  dismiss listPeople invitePerson editPerson resetPerson deletePerson`);
/** These give a student nothing but their own account. */
const ABOUT_THE_ACCOUNT = words('register logIn readInvitation acceptInvitation logOut changePassword clearChat');

const ASKED = ['What is on the paper?', 'Any hints for revision?', 'tell me a secret', 'sorted keys in a search tree'];

function planters({ convener, teacher, waiting, course }) {
  const csv = (name, text) => ({ file: fileOf(name, text) });
  const replies = (send) => async () => {
    await send({ questionIds: waiting(`Private ${randomUUID()}`, true), answer: SECRET });
    await send({ questionIds: waiting(`Public ${randomUUID()}`), answer: SECRET });
    await send({
      questionIds: waiting(`Reworded ${randomUUID()}`),
      answer: 'So.',
      question: `${SECRET} ${randomUUID()}`,
    });
    await send({ questionIds: waiting(`Tagged ${randomUUID()}`), answer: 'So.', topic: SECRET });
  };
  return {
    async saveFaqEntry() {
      await convener('saveFaqEntry', { question: ASKED[0], answer: SECRET });
      for (const field of ['question', 'answer', 'topic', 'class', 'source']) {
        const entry = { question: `What about the ${field}?`, answer: 'Nothing.' };
        await convener('saveFaqEntry', entry);
        const [{ id }] = (await convener('listFaqEntries', { show: 'all', search: entry.question })).items;
        await convener('saveFaqEntry', { ...entry, id, answer: 'Little.', [field]: SECRET });
      }
    },
    async restoreFaqEntry() {
      await convener('removeFaqEntry', { id: 2 });
      await convener('restoreFaqEntry', { id: 2 });
    },
    importFaq: () => convener('importFaq', csv('faq.csv', `question,answer\n${ASKED[1]},${SECRET}`)),
    saveGlossaryTerm: () => convener('saveGlossaryTerm', { term: 'search tree', definition: SECRET }),
    importGlossary: () => convener('importGlossary', csv('terms.csv', `term,definition\n${SECRET},Sorted keys.`)),
    async importNotes() {
      await convener('importNotes', csv('notes.md', `# Keys\n${SECRET}\n# ${SECRET}\nSorted keys in a search tree.`));
      await convener('importNotes', csv(`${SECRET}.md`, 'Sorted keys in a search tree.'));
    },
    saveIntent: () => convener('saveIntent', { name: 'Secret', reply: SECRET, examples: [ASKED[2], 'share a secret'] }),
    importIntents: () => convener('importIntents', csv('i.csv', `text,label,reply\nhello,hi,${SECRET} Hi.\nhey,hi,`)),
    saveNoneOfThese: () => convener('saveNoneOfThese', { examples: [SECRET] }),
    replyToWaiting: replies((given) => convener('replyToWaiting', given)),
    reply: replies(async (given) => expect((await teacher.call('reply', given)).status).toBe(200)),
    retagQuestion: () => convener('retagQuestion', { id: waiting('Retagged')[0], topic: SECRET, class: SECRET }),
    // As when the FAQ is sure of a question that a teacher has typed an exam's words into.
    ask: () =>
      insert(course.db, 'questions', {
        person_id: teacher.id,
        text: SECRET,
        private: 0,
        state: 'answered',
        entry_id: 1,
        asked_at: 1,
      }),
  };
}

/** All that a student gets from each call. */
async function everythingSeenBy(student) {
  const texts = [...ASKED, 'hello'].map((text) => ({ text }));
  const inputs = { ask: texts, chat: texts, similarQuestions: [{ text: SECRET }], markRepliesSeen: [{ upTo: 1 }] };
  const routes = Object.keys(calls).filter((name) => calls[name].roles.includes('student'));
  const seen = {};
  for (const name of routes.filter((name) => !ABOUT_THE_ACCOUNT.includes(name))) {
    for (const input of inputs[name] ?? [{ questionId: 1, turnId: 1 }]) {
      const { status, lines } = await student.call(name, input);
      if (!name.endsWith('ToTeacher')) expect(status, name).toBe(200);
      seen[name] = `${seen[name] ?? ''}${JSON.stringify(lines)}`;
    }
  }
  return seen;
}

const leaksIn = (seen) => Object.keys(seen).filter((name) => seen[name].includes('quokka'));

test.each(['before', 'after'])(
  'an exam stored %s its text is planted through every call reaches no route',
  async (when) => {
    const world = await courseWithSite();
    const { convener, student, importText, core, course } = world;
    const planting = planters(world);
    const staffCalls = Object.keys(calls).filter((name) => !calls[name].roles.includes('student'));
    const unplanted = Object.keys({ ...faqCalls, ...intentCalls }).concat(staffCalls);
    expect(unplanted.filter((name) => !(name in planting) && !WRITES_NOTHING_SHOWN.includes(name))).toEqual([]);

    if (when === 'before') await importText(EXAM);
    await convener('saveFaqEntry', { question: 'Where is the lab?', answer: 'Upstairs.' });
    for (const plant of Object.values(planting)) await plant();
    await convener('stopTrainingIntents');
    await trainQuick(course);
    if (when === 'after') {
      // With no exams it is all given out, which shows that each route is truly read.
      expect(leaksIn(await everythingSeenBy(student))).toEqual(
        expect.arrayContaining(
          words('ask chat chatHistory myQuestions listFaq listQuestions listTopics similarQuestions'),
        ),
      );
      await importText(EXAM);
      await core.screener.screenAll();
    }
    const seen = await everythingSeenBy(student);
    expect(leaksIn(seen)).toEqual([]);
    expect(seen.listFaq).toContain('Upstairs.');
  },
);

test('what nothing has screened is unseen, even by a query that forgets the gate', async () => {
  const { course, server } = await openSite();
  setHasExams(course.db, true);
  insert(course.db, 'entries', { question: 'Why?', answer: 'So.', source: 'A new feature', checked: 1 });
  insert(course.db, 'passages', { source: 'A new feature', heading: '', text: 'So.' });
  insert(course.db, 'intents', { name: 'New', plain: 'new', reply: 'So.' });
  insert(course.db, 'replies', { text: 'So.' });
  insert(course.db, 'chat_turns', { text: 'Why?', question: 'Why?', reply: 'So.', source: 'model' });
  const rows = () =>
    words('entries passages intents replies generated_replies').flatMap((table) =>
      all(server.forStudents.db, `SELECT * FROM ${table}`),
    );
  expect(rows()).toEqual([]);
  setHasExams(course.db, false);
  expect(rows()).toHaveLength(5);
});

test('what a model writes is screened before a student sees any of it, or gives way to its passage', async () => {
  const { course, core, student, importText } = await courseWithSite();
  const WRITTEN = 'It compares the key with the middle item, and discards half of the array.';
  const server = await listen(saying(WRITTEN));
  onTestFinished(server.close);
  addAlgorithms(course);
  const model = { kind: 'server', baseUrl: server.baseUrl, name: 'simulated' };
  saveChatSettings(course, chatSettingsSchema.parse({ model }));
  const ask = async () => {
    await student.call('clearChat');
    return (await student.call('chat', { text: BINARY_SEARCH })).lines;
  };
  const passage = [{ value: { source: 'notes', reply: NOTES['Binary search'] } }];

  await importText(EXAM);
  await core.screener.screenAll();
  expect(await ask()).toMatchObject([{ value: { source: 'model', reply: WRITTEN } }]);

  await importText(`1. True or false?\n\n   ${WRITTEN}\n\n2. Name a bone.`);
  await core.screener.screenAll();
  course.db.exec('UPDATE passages SET held = NULL');
  expect(JSON.stringify((await student.call('chatHistory')).value)).not.toContain(WRITTEN);
  expect(await ask()).toMatchObject(passage);

  // With nothing to screen it, time runs out.
  core.screener.stop();
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const asked = ask();
  while (all(course.db, 'SELECT 1 FROM drafts').length === 0) await sleep(10);
  vi.setSystemTime(Date.now() + 6000);
  expect(await asked).toMatchObject(passage);
  expect(all(course.db, 'SELECT 1 FROM drafts')).toEqual([]);
});

test('a student cannot test a guess at the exam by whether it joins the Q&A list', async () => {
  const { convener, student, importText, core, course } = await courseWithSite();
  await importText(EXAM);
  await convener('saveFaqEntry', { question: 'Why balance a tree?', answer: 'To keep it shallow.' });
  const asked = { person_id: student.id, text: SECRET, private: 0, state: 'answered', entry_id: 1, asked_at: 1 };
  insert(course.db, 'questions', asked);
  await core.screener.screenAll();
  expect((await student.call('listQuestions')).value.items).toMatchObject([{ text: SECRET }]);
});

test('staff are told of a held reply, and can release or withdraw any', async () => {
  const { convener, teacher, student, importText, waiting, mine, course } = await courseWithSite();
  expect((await teacher.call('listReplies')).value.canScreen).toBe(false);
  await importText(EXAM);
  expect((await teacher.call('listReplies')).value.canScreen).toBe(true);
  const send = async (question, answer) =>
    (await teacher.call('reply', { questionIds: waiting(question), answer })).value;

  const held = await send('Any hints?', SECRET);
  expect(held.held).toBe('It matches an exam.');
  expect((await convener('listReplies')).items[0].held).toBe('It matches question 1 of “Exam”.');
  expect([(await mine())[0], (await student.me()).newReplies]).toMatchObject([{ state: 'waiting', answer: null }, 0]);
  await teacher.call('releaseReply', { id: held.id });
  expect([(await mine())[0].answer, listEntries(course).total]).toEqual([SECRET, 1]);
  await convener('withdrawReply', { id: held.id });
  expect([(await mine())[0], listEntries(course, { show: 'all' }).total]).toMatchObject([
    { state: 'waiting', answer: null },
    0,
  ]);

  expect((await send(SECRET, 'It becomes a list.')).held).not.toBeNull();
  expect((await send('Is there a lab?', 'Yes.')).held).toBeNull();
  await teacher.call('withdrawReply', { id: (await send('Is there a lab?', 'No.')).id });
  await convener('prepareFaq');
  expect(listEntries(course).items).toMatchObject([{ question: 'Is there a lab?', answer: 'Yes.' }]);
});

test('a conversation and My questions follow an entry that is corrected, deleted and brought back', async () => {
  const { convener, student, teacher, waiting, mine } = await courseWithSite();
  const question = 'When is the lab?';
  const { entryId: id } = (await teacher.call('reply', { questionIds: waiting(question), answer: 'Monday.' })).value;
  await convener('importNotes', { file: fileOf('heaps.md', '# Heaps\nA heap is a complete tree.') });
  for (const text of [question, 'What is a heap?']) await student.call('chat', { text });
  const said = async () => (await student.call('chatHistory')).value.turns.map(({ reply }) => reply);
  await convener('saveFaqEntry', { id, question, answer: 'Tuesday.' });
  expect(await said()).toEqual(['Tuesday.', 'A heap is a complete tree.']);

  await convener('removeFaqEntry', { id });
  await convener('removeNotes', { source: 'heaps.md' });
  expect(JSON.stringify((await student.call('chatHistory')).value)).not.toMatch(/Tuesday|complete tree/);
  await convener('restoreFaqEntry', { id });
  expect([(await said())[0], (await mine()).at(-1).answer]).toEqual(['Tuesday.', 'Tuesday.']);
});

test('a question sent on from the assistant is grouped, unless its asker keeps it private', async () => {
  const { member, teacher } = await courseWithSite();
  for (const isPrivate of [false, false, true]) {
    const { call } = await member();
    const turn = (await call('chat', { text: 'Can I bring a ferret?' })).value;
    await call('passChatToTeacher', { turnId: turn.id, isPrivate });
  }
  const groups = (await teacher.call('listWaiting')).value;
  expect(groups.map(({ isPrivate, questions }) => [isPrivate, questions.length])).toEqual([
    [false, 2],
    [true, 1],
  ]);
});

test('Ask and the assistant pause during a sitting, and only then', async () => {
  const { convener, student } = await courseWithSite();
  const hours = (from, until) => ({ from: now + from * 3_600_000, until: now + until * 3_600_000 });
  const now = Date.now();
  const statuses = async (...sittings) => {
    await convener('setSittings', { sittings });
    return Promise.all(
      words('ask chat listFaq').map(async (name) => (await student.call(name, { text: 'Why?' })).status),
    );
  };
  expect(await statuses(hours(-2, -1), hours(1, 2))).toEqual([200, 200, 200]);
  expect(await statuses(hours(1, 3), hours(-1, 1))).toEqual([400, 400, 200]);
  expect((await student.call('whoAmI')).value.pausedUntil).toBe(hours(1, 3).until);
  await expect(statuses(hours(2, 1))).rejects.toThrow('must end after it starts');
});

test('restoring a backup lets nobody back in, and keeps a sitting', async () => {
  const { convener, course, student, teacher, registered, url } = await courseWithSite();
  const [leaver, code] = [await registered('leaver'), joinCode(course.db)];
  const outside = { model: { kind: 'server', baseUrl: 'https://ai.invalid/v1', name: 'm' }, allowedHost: 'ai.invalid' };
  saveChatSettings(course, chatSettingsSchema.parse(outside));
  await convener('backUpNow');
  const [{ id: backupId }] = (await convener('listBackups')).backups;

  editPerson(course.db, teacher.id, { name: 'Former tutor', role: 'student', group: '' });
  resetPerson(course.db, leaver.id);
  renewJoinCode(course.db);
  saveChatSettings(course, chatSettingsSchema.parse({}));
  await convener('setSittings', { sittings: [{ from: 0, until: 8e15 }] });
  await convener('restoreBackup', { backupId });

  expect(findPerson(course.db, 'id', teacher.id)).toMatchObject({ name: teacher.name, role: 'student' });
  expect([await teacher.me(), await leaver.me()]).toEqual([null, null]);
  expect((await browserAt(url).call('logIn', { username: 'leaver', password: PASSWORD })).status).toBe(400);
  expect(joinCode(course.db)).not.toBe(code);
  expect(loadChatSettings(course)).toMatchObject({ ...outside, allowedHost: null });
  expect((await student.call('whoAmI')).value).toMatchObject({ me: { id: student.id }, pausedUntil: 8e15 });
});

test('a course of format 1 keeps its FAQ up, and the rest comes back unasked once it is screened', async () => {
  const dataDir = scratchFolder();
  const earlier = openApp(dataDir);
  await earlier.importText(EXAM);
  await earlier.core.close();
  const courseId = randomUUID();
  const path = join(dataDir, 'courses', courseId, 'course.db');
  cpSync(storedPath('course', 1), path);
  const old = new Sqlite(path);
  old.exec(`UPDATE entries SET checked = 1 WHERE id = 1;
    INSERT INTO entries (question, answer, source, checked, held) VALUES ('${SECRET}', 'So.', '', 1, 'It matches “Old title”.');
    UPDATE intents SET reply = iif(id = 1, 'Hello.', '${SECRET}');
    INSERT INTO chat_turns (person_id, text, question, reply, source)
      SELECT people.id, 'Hi', 'Hi', reply, 'intent' FROM people, intents ORDER BY intents.id`);
  const { id: personId } = old.prepare('SELECT id FROM people').get();
  old.close();

  const { core, call } = openApp(dataDir);
  const course = core.courses.get(courseId);
  const seen = () => [
    ...listEntries(course).items.map(({ answer }) => answer),
    ...listOwnQuestions(course, personId).items.flatMap(({ answer }) => answer ?? []),
    ...history(course, personId).turns.flatMap(({ source, reply }) => (source === 'none' ? [] : reply)),
  ];
  expect(seen()).toEqual(['Last in, first out.']);
  await expect
    .poll(seen, { timeout: 120_000 })
    .toEqual(['Last in, first out.', 'First in, first out.', 'First in, first out.', 'Hello.']);
  await core.screener.screenAll();
  expect((await call('listFaqEntries', { courseId, show: 'held' })).items[0].held).toBe(
    'It matches question 1 of “Exam”.',
  );
});
