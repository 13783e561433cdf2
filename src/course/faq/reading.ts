/** Gets a sentence vector for each entry, passage and question, once. A text without one is “unread”. */
import { similarity } from '../../platform/models/encoder/encoder.ts';
import type { Course } from '../course.ts';
import { messageOf } from '../../platform/errors.ts';
import type { EncoderName } from '../../platform/models/encoder/catalogue.ts';
import type { EncoderProgress } from '../../platform/models/encoder/encoder.ts';
import { atomically } from '../../platform/storage/database.ts';
import { startJudge } from './judge.ts';
import { type TextTable, indexedTexts } from './indexed-texts.ts';
import { RecentResults } from './recent.ts';
import { canRead, saveVector } from './vectors.ts';
import type { Preparing } from './views.ts';

/** Read and stored together. Cores stand idle between batches, and a student's question is fitted in between their texts. */
const BATCH = 32;
/** A search waits for so many unread texts. With more, it finds them by their words alone. */
const MOST_AWAITED: Record<TextTable, number> = { entries: 128, passages: 32 };
const RETRY_MS = 60_000;
const QUESTIONS_KEPT = 5000;

interface Reader {
  work: Partial<Record<TextTable, Promise<void>>>;
  preparing: Preparing | null;
  failedAt: number;
  questions: RecentResults<Float32Array>;
}

const reader = (): Reader => ({ work: {}, preparing: null, failedAt: 0, questions: new RecentResults(QUESTIONS_KEPT) });

export function preparingOf(course: Course): Preparing | null {
  return course.part(reader).preparing;
}

function report(course: Course, preparing: Preparing | null): void {
  course.part(reader).preparing = preparing;
  course.announce();
}

async function readUnread(course: Course, name: TextTable): Promise<void> {
  const onProgress = (progress: EncoderProgress): void => {
    if (progress.stage !== 'reading') report(course, progress);
  };
  for (let done = 0; ;) {
    const { index, unread, encoder } = indexedTexts(course, name);
    if (unread.size === 0) return;
    report(course, { stage: 'reading', done: done / (done + unread.size) });
    const items = Array.from(unread.values().take(BATCH), (id) => index.get(id)!);
    const texts = items.map(({ text }) => text);
    const vectors = await course.encoders.embed(encoder, texts, { onProgress });
    atomically(course.db, () => {
      const now = indexedTexts(course, name).index;
      for (const [at, { id, text }] of items.entries()) {
        if (now.get(id)?.text === text) saveVector(course.db, name, id, encoder, vectors[at]!);
      }
    });
    done += items.length;
  }
}

/** It never rejects. After a failure `preparingOf` gives the cause, and searches go by words alone. */
async function readTable(course: Course, name: TextTable): Promise<void> {
  const state = course.part(reader);
  if (indexedTexts(course, name).unread.size === 0) return;
  state.work[name] ??= readUnread(course, name)
    .then(
      () => report(course, null),
      (error: unknown) => {
        state.failedAt = Date.now();
        report(course, { failure: messageOf(error) });
      },
    )
    .finally(() => delete state.work[name]);
  await state.work[name];
}

export async function readCourse(course: Course): Promise<void> {
  await readTable(course, 'entries');
  await readTable(course, 'passages');
  const both = [indexedTexts(course, 'entries'), indexedTexts(course, 'passages')];
  if (!both.some(({ encoder, index, unread }) => encoder === 'english' && index.size > unread.size)) return;
  await startJudge(course, (progress) => report(course, progress)).then(
    () => both.every(({ unread }) => unread.size === 0) && preparingOf(course) && report(course, null),
    (error: unknown) => report(course, { failure: messageOf(error) }),
  );
}

/** The vector of a short text that is not stored, such as a student's question. */
export function embedOnce(course: Course, encoder: EncoderName, text: string): Promise<Float32Array> {
  const embed = async (): Promise<Float32Array> => (await course.encoders.embed(encoder, [text]))[0]!;
  return course.part(reader).questions.get(`${encoder} ${text}`, embed);
}

/** Null where the model cannot read the text's script, or has failed. */
export async function vectorOf(course: Course, encoder: EncoderName, text: string): Promise<Float32Array | null> {
  return canRead(encoder, text) ? embedOnce(course, encoder, text).catch(() => null) : null;
}

/** The cosine of a text with each of some others. It is 0 where either has no vector. */
export async function cosinesOf(
  course: Course,
  encoder: EncoderName,
  text: string,
  others: string[],
): Promise<number[]> {
  const [vector, ...vectors] = await Promise.all([text, ...others].map((its) => vectorOf(course, encoder, its)));
  return vectors.map((other) => (vector && other ? similarity(vector, other) : 0));
}

/** The vector with which to search entries or passages, once their newest texts have been read. */
export async function searchVector(course: Course, name: TextTable, text: string): Promise<Float32Array | null> {
  const { unread, index } = indexedTexts(course, name);
  if (unread.size > 0 && Date.now() > course.part(reader).failedAt + RETRY_MS) {
    const work = readTable(course, name);
    if (unread.size <= MOST_AWAITED[name]) await work;
  }
  if (unread.size === index.size) return null;
  const { encoder } = indexedTexts(course, name);
  const vector = await vectorOf(course, encoder, text);
  return indexedTexts(course, name).encoder === encoder ? vector : null;
}
