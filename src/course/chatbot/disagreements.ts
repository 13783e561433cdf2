/** Finds where an intent's reply and an entry answer one question differently, as when only one has been corrected. */
import type { Course } from '../course.ts';
import { detailsOf } from '../faq/details.ts';
import { visibleEntry } from '../faq/entries.ts';
import { verdictOf } from '../faq/judge.ts';
import { searchVector } from '../faq/reading.ts';
import { indexedTexts } from '../faq/indexed-texts.ts';
import { nearestSentences, shareHeld, subjectTermsOf } from '../faq/subject.ts';
import type { Entry } from '../faq/views.ts';
import { similarity } from '../../platform/models/encoder/encoder.ts';
import { all } from '../../platform/storage/database.ts';
import { sentencesByLine } from '../../platform/text/sentences.ts';
import { examplesNamed } from './intent-offer.ts';
import { figuresIn } from './labels.ts';
import type { Disagreement } from './views.ts';

/** An entry this like one of an intent's examples asks what the intent answers. */
const SAME_QUESTION = 0.8;
const EXAMPLES_LOOKED_AT = 30;
const SENTENCES_COMPARED = 4;
/** Two sentences are about one thing if the reply's holds this share of the entry's terms. */
const SAME_SUBJECT = 0.4;
const CONTRADICTS = 0.9;

async function entriesCovered(course: Course, intent: string): Promise<Entry[]> {
  const examples = examplesNamed(course, intent).slice(0, EXAMPLES_LOOKED_AT);
  const vectors = await Promise.all(examples.map((example) => searchVector(course, 'entries', example)));
  const { index } = indexedTexts(course, 'entries');
  const near = vectors.flatMap((vector) =>
    vector ? index.nearestByVector(vector, 2).filter((item) => similarity(vector, item.vector!) >= SAME_QUESTION) : [],
  );
  return [...new Set(near)].flatMap(({ id }) => visibleEntry(course, id) ?? []);
}

const denials = (text: string): number => detailsOf(text).denied.length;

async function disagree(course: Course, reply: string, { question, answer }: Entry): Promise<boolean> {
  for (const sentence of sentencesByLine(answer.replace(/^(?:yes|no)[,.] /i, '')).slice(0, SENTENCES_COMPARED)) {
    const [terms, both] = [subjectTermsOf(sentence), `${question} ${sentence}`];
    const [counterpart] = nearestSentences(reply, both);
    if (!counterpart || shareHeld(subjectTermsOf(both), counterpart) < SAME_SUBJECT) continue;
    const [ours, theirs] = [figuresIn(counterpart), figuresIn(sentence)];
    if (!theirs.isSubsetOf(figuresIn(reply)) && !ours.isSubsetOf(figuresIn(`${question} ${answer}`))) return true;
    const isRepeated = sentencesByLine(reply).some(
      (its) => shareHeld(terms, its) === 1 && denials(its) === denials(sentence),
    );
    if (isRepeated || indexedTexts(course, 'entries').encoder !== 'english') continue;
    const verdict = await verdictOf(course, [counterpart.trim(), sentence.trim()]);
    if (verdict && verdict.contradicts >= CONTRADICTS) return true;
  }
  return false;
}

/** While there are any, students are not given the reply. */
export async function disagreementsWith(course: Course, intent: string, reply: string): Promise<Disagreement[]> {
  const found: Disagreement[] = [];
  for (const entry of await entriesCovered(course, intent)) {
    if (await disagree(course, reply, entry))
      found.push({ intent, reply, question: entry.question, answer: entry.answer });
  }
  return found;
}

export async function listDisagreements(course: Course): Promise<Disagreement[]> {
  const found: Disagreement[] = [];
  const sql = `SELECT name, reply FROM shown_intents WHERE reply != '' ORDER BY id`;
  for (const { name, reply } of all<{ name: string; reply: string }>(course.db, sql))
    found.push(...(await disagreementsWith(course, name, reply)));
  return found;
}
