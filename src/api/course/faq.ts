import { z } from 'zod';
import { type Course, courseName } from '../../course/course.ts';
import { listEntries, removeEntry, restoreEntry, saveEntry } from '../../course/faq/entries.ts';
import { listTerms, removeTerm, replaceTerm } from '../../course/faq/glossary.ts';
import type { Material } from '../../course/faq/import/index.ts';
import { dismissInput, idInput, pagingInput, replyInput, tagInput } from '../../course/faq/limits.ts';
import { GLOSSARY, listPassages, passagesFrom, removeNotes, searchNotes } from '../../course/faq/notes.ts';
import { overviewOf } from '../../course/faq/overview.ts';
import { readCourse } from '../../course/faq/reading.ts';
import { listReplies, releaseReply, reply, sentReply, withdrawReply } from '../../course/faq/replies.ts';
import { searchFaq } from '../../course/faq/search.ts';
import { inferTopics, listTagged, retag } from '../../course/faq/tags.ts';
import type { Imported, Page } from '../../course/faq/views.ts';
import { countWaiting, dismiss, listWaiting, restore } from '../../course/faq/waiting.ts';
import { isPending, reasonHeld, release } from '../../course/gate.ts';
import { explained } from '../../holdback/reasons.ts';
import type { Screener } from '../../holdback/screener.ts';
import type { Database } from '../../platform/storage/database.ts';
import { log } from '../../platform/storage/log.ts';
import { action, call, type Context } from '../calls.ts';
import { course, file, fileOf, name } from '../fields.ts';

const listing = course.extend({ ...pagingInput.shape, search: z.string().optional() });
const upload = course.extend({ file, replace: z.boolean().default(false) });

/** Has the sentence model read what has passed. It goes on behind, and the screens show how far it is. */
function readBehind(course: Course, tag: () => Promise<void> = async () => {}): void {
  readCourse(course)
    .then(tag)
    .catch((error: unknown) => log('the FAQ was not prepared', error));
}

/** Waits for this verdict alone, and not for a large import that is being screened too. */
async function screenEntry(course: Course, screener: Screener, entryId: number | null): Promise<void> {
  await screener.screenNew(course, () => isPending(course, 'entries', entryId));
  readBehind(course, async () => (entryId === null ? undefined : inferTopics(course, entryId)));
}

function explainedPage<Row extends { held: string | null }>(
  examDb: Database,
  { items, total }: Page<Row>,
): Page<Row & { isPending: boolean }> {
  return { items: items.map((row) => explained(examDb, row)), total };
}

const importing =
  (material: Material) =>
  async ({ courseId, file, replace }: z.output<typeof upload>, { courses, screener }: Context): Promise<Imported> => {
    const store = await (
      await import('../../course/faq/import/index.ts')
    ).readMaterial(material, fileOf(file), replace);
    const course = courses.get(courseId);
    const imported = store(course);
    await screener.screenNew(course);
    readBehind(course, () => inferTopics(course));
    return imported;
  };

export const faqCalls = {
  getFaqOverview: call(course, ({ courseId }, { courses }) => overviewOf(courses.get(courseId))),
  prepareFaq: action(course, async ({ courseId }, { screener, courses }) => {
    await screener.screen(courses.get(courseId));
    readBehind(courses.get(courseId));
  }),
  tryFaqQuestion: call(course.extend({ text: z.string() }), async ({ courseId, text }, { courses }) => {
    const course = courses.get(courseId);
    const found = await searchFaq(course, text);
    return { ...found, passages: found.answered ? [] : await searchNotes(course, text) };
  }),

  listFaqEntries: call(
    listing.extend({ show: z.enum(['all', 'held']), topic: z.string().optional() }),
    ({ courseId, ...filter }, { courses, examDb }) => explainedPage(examDb, listEntries(courses.get(courseId), filter)),
  ),
  saveFaqEntry: call(
    course.extend({
      id: idInput.optional(),
      question: z.string(),
      answer: z.string(),
      topic: tagInput.optional(),
      class: tagInput.optional(),
      source: name.optional(),
    }),
    async ({ courseId, ...draft }, { examDb, screener, courses }) => {
      const course = courses.get(courseId);
      const id = saveEntry(course, draft);
      await screenEntry(course, screener, id);
      return explained(examDb, { held: reasonHeld(course, 'entries', id) });
    },
  ),
  removeFaqEntry: action(course.extend({ id: idInput }), ({ courseId, id }, { courses }) =>
    removeEntry(courses.get(courseId), id),
  ),
  restoreFaqEntry: action(course.extend({ id: idInput }), ({ courseId, id }, { screener, courses }) => {
    restoreEntry(courses.get(courseId), id);
    return screenEntry(courses.get(courseId), screener, id);
  }),
  importFaq: call(upload, importing('faq')),
  exportFaq: call(course, async ({ courseId }, { screener, courses }) => {
    const course = courses.get(courseId);
    await screener.screen(course);
    const { bytes, exported } = (await import('../../course/faq/import/faq.ts')).exportFaq(course);
    const name = `${courseName(course).replace(/[\\/:*?"<>|]/g, ' ')} FAQ.csv`;
    return { name, exported, base64: Buffer.from(bytes).toString('base64') };
  }),
  releaseHeld: action(
    course.extend({ table: z.enum(['entries', 'passages', 'intents']), id: idInput }),
    ({ courseId, table, id }, { courses }) => {
      release(courses.get(courseId), table, id);
      readBehind(courses.get(courseId));
    },
  ),

  listGlossary: call(listing, ({ courseId, ...filter }, { courses, examDb }) =>
    explainedPage(examDb, listTerms(courses.get(courseId), filter)),
  ),
  saveGlossaryTerm: action(
    course.extend({ term: z.string(), definition: z.string(), replaces: z.string().optional() }),
    async ({ courseId, term, definition, replaces = '' }, { screener, courses }) => {
      const course = courses.get(courseId);
      replaceTerm(course, replaces, term, definition);
      const definitions = passagesFrom(course, GLOSSARY).filter(({ id }) => isPending(course, 'passages', id));
      await screener.screenNew(course, () => definitions.some(({ id }) => isPending(course, 'passages', id)));
      readBehind(course);
    },
  ),
  removeGlossaryTerm: action(course.extend({ term: z.string() }), ({ courseId, term }, { courses }) =>
    removeTerm(courses.get(courseId), term),
  ),
  importGlossary: call(upload, importing('glossary')),

  listPassages: call(
    listing.extend({ source: z.string().optional(), onlyHeld: z.boolean().optional() }),
    ({ courseId, ...filter }, { courses, examDb }) =>
      explainedPage(examDb, listPassages(courses.get(courseId), filter)),
  ),
  importNotes: call(upload, importing('notes')),
  removeNotes: action(course.extend({ source: z.string() }), ({ courseId, source }, { courses }) =>
    removeNotes(courses.get(courseId), source),
  ),

  countWaiting: call(course, ({ courseId }, { courses }) => countWaiting(courses.get(courseId))),
  listWaiting: call(course, ({ courseId }, { courses }) => listWaiting(courses.get(courseId))),
  replyToWaiting: call(
    course.extend(replyInput.shape),
    async ({ courseId, ...given }, { examDb, screener, courses }) => {
      const course = courses.get(courseId);
      const { replyId, entryId } = reply(course, given);
      await screener.screenNew(course, () => sentReply(course, replyId).isPending);
      await screenEntry(course, screener, entryId);
      return explained(examDb, sentReply(course, replyId));
    },
  ),
  listReplies: call(
    course.extend({ limit: z.int().min(1).optional() }),
    ({ courseId, ...paging }, { examDb, courses }) => explainedPage(examDb, listReplies(courses.get(courseId), paging)),
  ),
  releaseReply: action(course.extend({ id: idInput }), ({ courseId, id }, { courses }) =>
    releaseReply(courses.get(courseId), id),
  ),
  withdrawReply: call(course.extend({ id: idInput }), ({ courseId, id }, { courses }) =>
    withdrawReply(courses.get(courseId), id),
  ),
  dismissQuestions: action(course.extend(dismissInput.shape), ({ courseId, questionIds }, { courses }) =>
    dismiss(courses.get(courseId), questionIds),
  ),
  restoreQuestions: action(course.extend(dismissInput.shape), ({ courseId, questionIds }, { courses }) =>
    restore(courses.get(courseId), questionIds),
  ),
  listAskedQuestions: call(listing, ({ courseId, ...filter }, { courses }) =>
    listTagged(courses.get(courseId), filter),
  ),
  retagQuestion: action(
    course.extend({ id: idInput, topic: tagInput, class: tagInput }),
    ({ courseId, id, ...tags }, { courses }) => retag(courses.get(courseId), id, tags),
  ),
};
