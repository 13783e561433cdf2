import type { Course } from '../course.ts';
import { visibleEntry } from './entries.ts';
import { evidenceFor } from './likeness.ts';
import { MAX_QUESTION } from './limits.ts';
import { candidatesFor, queryOf, rank } from './rank.ts';
import { readCourse, searchVector } from './reading.ts';
import { indexedTexts } from './indexed-texts.ts';
import type { Offer } from './evidence.ts';
import { SURE, weigh, type Weighed } from './sure.ts';
import { isContent } from './terms.ts';
import { folded } from '../../platform/text/words.ts';
import { canRead } from './vectors.ts';
import type { Found, Match, Suggestion } from './views.ts';

const MOST_MATCHES = 10;
const MOST_SUGGESTIONS = 5;
/** Below this blend an entry has nothing to do with the question. */
const NEAR = 0.18;

/** The matches, and the chance that the first answers the question. */
export async function weighFaq(course: Course, typed: string): Promise<Weighed & { matches: Match[] }> {
  const text = typed.trim().slice(0, MAX_QUESTION);
  const { matches, evidence } = matchesFor(course, text, await searchVector(course, 'entries', text));
  const [best] = matches;
  if (!best) return { matches, chance: 0 };
  const offer = { kind: 'ready', title: best.question, text: best.answer, evidence } as const;
  const weighed = await weigh(course, indexedTexts(course, 'entries').encoder, text, offer);
  // An entry may have been changed or held back while the judge read.
  const hasChanged = matches.some(({ entryId, answer }) => visibleEntry(course, entryId)?.answer !== answer);
  return hasChanged ? weighFaq(course, text) : { ...weighed, matches };
}

function matchesFor(
  course: Course,
  text: string,
  vector: Float32Array | null,
): Pick<Offer, 'evidence'> & { matches: Match[] } {
  return course.db.transaction(() => {
    const { index, encoder, unread } = indexedTexts(course, 'entries');
    const query = queryOf(index, text, vector);
    const ranked = rank(index, query).map((its) => ({ ...its, entry: visibleEntry(course, its.item.id)! }));
    const near = ranked.filter(({ blend, isExact }) => blend >= NEAR || isExact).slice(0, MOST_MATCHES);
    const [best] = near;
    if (!best) return { matches: [], evidence: false };

    const rival = ranked.find(({ entry, fit }) => fit !== 'other' && entry.answer !== best.entry.answer);
    const matches = near.map(({ entry: { id, question, answer, source, topic }, merit, blend, isExact }) => {
      const score = isExact
        ? 1
        : Math.max(0, Math.min(1, best.blend, best.isExact ? blend : best.blend + merit - best.merit));
      return { entryId: id, question, answer, source, topic, score };
    });
    for (let at = 1; at < matches.length; at++)
      matches[at]!.score = Math.min(matches[at]!.score, matches[at - 1]!.score);
    if (best.isExact) return { matches, evidence: !rival?.isExact };
    const wording = { ...best, terms: best.item.terms, lead: best.merit - (rival?.merit ?? -Infinity) };
    const isRead = unread.size === 0 && canRead(encoder, best.item.text);
    return { matches, evidence: isRead && evidenceFor(index, query, wording, encoder) };
  })();
}

export async function searchFaq(course: Course, text: string): Promise<Found> {
  const { matches, chance } = await weighFaq(course, text);
  return { answered: chance >= SURE, matches };
}

/** By words alone, since it is called at every pause in typing. The last word may be unfinished. */
export function suggestQuestions(course: Course, typed: string): Suggestion[] {
  const { index } = indexedTexts(course, 'entries');
  const text = typed.slice(0, MAX_QUESTION);
  const { terms } = queryOf(index, text, null);
  const unfinished = /[a-z]{2,}$/.exec(folded(text).slice(-40))?.[0];
  const completion = unfinished && index.holding(terms.at(-1)!) === 0 ? index.completion(unfinished) : undefined;
  if (completion) terms[terms.length - 1] = completion;
  const subject = terms.filter(isContent);
  return candidatesFor(index, { text, terms, vector: null, weights: index.weigh(terms) })
    .filter(({ weights }) => subject.some((term) => weights.has(term)))
    .slice(0, MOST_SUGGESTIONS)
    .map(({ item }) => ({ entryId: item.id, question: item.text }));
}

/** Reads whatever is unread, and starts the model, so that the first question does not wait for either. */
export async function prepareSearch(course: Course): Promise<void> {
  await readCourse(course);
  await searchVector(course, 'entries', 'Is it ready?');
}
