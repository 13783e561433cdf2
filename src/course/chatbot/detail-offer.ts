/** A student often asks about a detail of a reply, such as footnotes, and not the question that it was written for. */
import type { Course } from '../course.ts';
import { detailsOf, fitOf } from '../faq/details.ts';
import { highestCosine, type Offer } from '../faq/evidence.ts';
import { nearestSentences, subjectTermsOf } from '../faq/subject.ts';
import { unitsOf } from '../faq/terms.ts';
import { isAboutAnother } from './labels.ts';
import { phrasesOf } from './phrases.ts';

const SENTENCES_READ = 2;
const MOST_MARGIN = 0.3;

/** A ready-made reply, under its entry's question or its intent's name. */
export interface Reply {
  title: string;
  text: string;
}

/** The cosine of the question and the reply's nearest sentence, read with its title. */
function meaningOf(course: Course, question: string, { title, text }: Reply): Promise<number> {
  const sentences = nearestSentences(text, question).slice(0, SENTENCES_READ);
  return highestCosine(
    course,
    question,
    sentences.map((sentence) => `${title} ${sentence.trim()}`),
  );
}

/** "How does insertion sort work?" asks about the thing as a whole, so a reply that names it in passing is no answer. */
function onlyMentions({ title, text }: Reply, question: string): boolean {
  if (phrasesOf(question).length !== 1) return false;
  const name = ` ${subjectTermsOf(question).join(' ')} `;
  const names = (within: string): boolean => ` ${unitsOf(within).join(' ')} `.includes(name);
  return names(text) && !names(title);
}

/** The reply that is likeliest to hold the answer somewhere. Null if that is about another assignment, day or the like. */
export async function detailOffer<Given extends Reply>(
  course: Course,
  question: string,
  replies: Given[],
): Promise<(Offer & { reply: Given }) | null> {
  const scored = await Promise.all(
    replies.map(async (reply) => ({ reply, meaning: await meaningOf(course, question, reply) })),
  );
  const [best, rival] = scored.toSorted((a, b) => b.meaning - a.meaning);
  if (!best) return null;
  const { reply, meaning } = best;
  const fit = fitOf(detailsOf(question), detailsOf(reply.title));
  if (fit === 'other' || fit === 'doubtful' || isAboutAnother(question, `${reply.title} ${reply.text}`)) return null;
  if (onlyMentions(reply, question)) return null;
  const margin = Math.min(MOST_MARGIN, meaning - (rival?.meaning ?? meaning));
  return { kind: 'detail', title: reply.title, text: reply.text, evidence: { meaning, margin }, reply };
}
