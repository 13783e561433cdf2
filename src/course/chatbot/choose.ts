/** Weighs what the FAQ, the intents, the notes and the last reply offer for a message, all by one measure. */
import { parse } from 'node:path';
import type { Course } from '../course.ts';
import { visibleEntry } from '../faq/entries.ts';
import { cosinesOf } from '../faq/reading.ts';
import { weighFaq } from '../faq/search.ts';
import { indexedTexts } from '../faq/indexed-texts.ts';
import { shareHeld, subjectTermsOf } from '../faq/subject.ts';
import type { Offer } from '../faq/evidence.ts';
import { SURE, weigh, type Weighed } from '../faq/sure.ts';
import { termsOf, wordingOf } from '../faq/terms.ts';
import type { Found, Match } from '../faq/views.ts';
import { wordsOf } from '../../platform/text/words.ts';
import { detailOffer } from './detail-offer.ts';
import { disagreementsWith } from './disagreements.ts';
import { type FollowUp, type Likeness, readFollowUp } from './follow-up.ts';
import { intentOffer, nearestIntent } from './intent-offer.ts';
import { isAboutAnother } from './labels.ts';
import { passageOffer } from './passage-offer.ts';
import type { Earlier } from './phrases.ts';
import type { Citation, Turn } from './views.ts';

/** An entry this sure is given without judging the rest. Only an intent's very example outranks it. */
const CERTAIN = 0.9;
/** A longer message says what it is about, so it is first taken as new. */
const LONGEST_AFTERTHOUGHT = 3;
const ENTRIES_READ = 4;
const LONGEST_FOLLOW_UP = 14;

export interface Origin {
  entryId?: number | null;
  passageId?: number | null;
}

export type EarlierTurn = Turn & Origin;

export interface Choice extends Weighed, Origin {
  kind: Offer['kind'];
  source: 'faq' | 'intent' | 'notes';
  text: string;
  citation: Citation | null;
  /** What it was weighed against. For a follow-up that is a guess, fit for a search but not to be shown. */
  asked: string;
}

export interface Considered {
  /** All that was weighed. The first is the answer if its chance is `SURE`. */
  choices: Choice[];
  /** The FAQ's matches, which give the question its topic. */
  found: Found;
  /** The message in a form that a teacher can read alone. */
  question: string;
}

const byChance = (choices: Choice[]): Choice[] => choices.toSorted((a, b) => b.chance - a.chance);
const isSure = ([best]: Choice[]): boolean => best !== undefined && best.chance >= SURE;

/** Whether the FAQ contradicts an intent's reply. That is slow to find, so it is asked only of one that would be given. */
async function isDisputed(course: Course, intent: string, reply: string, { chance }: Weighed): Promise<boolean> {
  return chance >= SURE && (await disagreementsWith(course, intent, reply)).length > 0;
}

async function fromIntents(course: Course, asked: string, onlyExact = false): Promise<Choice[]> {
  const offer = await intentOffer(course, asked);
  if (!offer || (onlyExact && offer.evidence !== true)) return [];
  const { kind, name, text } = offer;
  const weighed = await weigh(course, offer.encoder, asked, offer);
  if (await isDisputed(course, name, text, weighed)) return [];
  return [{ ...weighed, kind, source: 'intent', text, citation: null, asked }];
}

async function fromNotes(course: Course, asked: string): Promise<Choice[]> {
  const offer = await passageOffer(course, asked);
  if (!offer) return [];
  const { id: passageId, source, heading, text } = offer.passage;
  const title = heading.startsWith(parse(source).name) ? heading : [source, heading].filter(Boolean).join(' › ');
  const weighed = await weigh(course, indexedTexts(course, 'passages').encoder, asked, offer);
  return [{ ...weighed, kind: offer.kind, source: 'notes', text, citation: { title, text }, passageId, asked }];
}

async function fromDetails(course: Course, asked: string, matches: Match[]): Promise<Choice[]> {
  const { encoder } = indexedTexts(course, 'entries');
  if (encoder !== 'english') return [];
  const entries = matches
    .slice(0, ENTRIES_READ)
    .map(({ entryId, question: title, answer: text }) => ({ entryId, title, text }));
  const intent = await nearestIntent(course, asked);
  const intents = intent ? [{ entryId: null, title: `${wordsOf(intent.name).join(' ')}:`, text: intent.reply }] : [];
  const offer = await detailOffer(course, asked, [...entries, ...intents]);
  if (!offer) return [];
  const { entryId, title, text } = offer.reply;
  const choice = { ...(await weigh(course, encoder, asked, offer)), kind: offer.kind, text, asked };
  if (entryId === null) {
    return (await isDisputed(course, intent!.name, text, choice))
      ? []
      : [{ ...choice, source: 'intent', citation: null }];
  }
  // The entry may have been changed or held back while the models read.
  const stands = visibleEntry(course, entryId)?.answer === text;
  return stands ? [{ ...choice, source: 'faq', citation: { title, text }, entryId }] : [];
}

async function fromAll(course: Course, asked: string): Promise<Omit<Considered, 'question'>> {
  const { matches, ...weighed } = await weighFaq(course, asked);
  const found = { matches, answered: weighed.chance >= SURE };
  const entry = matches.slice(0, 1).map(({ entryId, question: title, answer: text }): Choice => {
    return { ...weighed, kind: 'ready', source: 'faq', text, citation: { title, text }, entryId, asked };
  });
  if (weighed.chance === 1) return { found, choices: entry };
  if (weighed.chance >= CERTAIN) return { found, choices: [...(await fromIntents(course, asked, true)), ...entry] };
  const others = await Promise.all([fromIntents(course, asked), fromNotes(course, asked)]);
  const choices = byChance([...entry, ...others.flat()]);
  if (isSure(choices)) return { found, choices };
  return { found, choices: byChance([...choices, ...(await fromDetails(course, asked, matches))]) };
}

/** "Which room?" is often answered by the reply that has just been given. */
async function fromLast(course: Course, message: string, asked: string, last?: EarlierTurn): Promise<Choice[]> {
  if (!last || last.source === 'none' || last.source === 'greeting') return [];
  const { citation, entryId, passageId } = last;
  const source = last.source === 'model' ? 'notes' : last.source;
  const [title, text] = [source === 'faq' ? citation!.title : '', citation?.text ?? last.reply];
  if (isAboutAnother(asked, `${title} ${text}`)) return [];
  const offer = { kind: 'last', title, text, evidence: {} } as const;
  const weighed = await weigh(course, indexedTexts(course, 'entries').encoder, message, offer);
  return [{ ...weighed, kind: 'last', source, text, citation, entryId, passageId, asked }];
}

function likenessIn(course: Course): Likeness {
  const { encoder } = indexedTexts(course, 'entries');
  return (text, others) => cosinesOf(course, encoder, text, others);
}

/** Reads the conversation from its start, since the guesses at earlier follow-ups are not stored. */
async function followUpTo(course: Course, turns: EarlierTurn[], message: string): Promise<FollowUp | null> {
  const [likeness, { glossary }] = [likenessIn(course), indexedTexts(course, 'entries').index];
  const earlier: Earlier[] = [];
  for (const { text, question: stored, reply, source, citation } of turns) {
    const guess = stored === text ? null : await readFollowUp(text, earlier, likeness);
    const question = stored === text ? text : (guess?.question ?? earlier.at(-1)?.question ?? stored);
    const names = termsOf(question, glossary).flatMap((term) => glossary.terms.get(term) ?? []);
    earlier.push({
      text,
      question,
      reply,
      context: [source === 'none' ? '' : reply, citation?.text, ...names].join('\n'),
    });
  }
  return readFollowUp(message, earlier, likeness);
}

export async function consider(course: Course, message: string, turns: EarlierTurn[]): Promise<Considered> {
  const asNew = async (): Promise<Considered> => ({ ...(await fromAll(course, message)), question: message });
  const { index } = indexedTexts(course, 'entries');
  const [words, [nearest]] = [
    wordsOf(message).length,
    index.nearestByTerms(index.weigh(termsOf(message, index.glossary)), 1),
  ];
  const isInFaq = nearest !== undefined && wordingOf(nearest.text) === wordingOf(message);
  if (turns.length === 0 || words > LONGEST_FOLLOW_UP || isInFaq) return asNew();

  const thread = turns.slice(
    Math.max(
      0,
      turns.findLastIndex(({ text, question }) => text === question),
    ),
  );
  const last = thread.findLast(({ source }) => source !== 'none');
  const question = `${message} (after “${thread[0]!.text}”)`;
  const followUp = await followUpTo(course, turns, message);
  if (!followUp) {
    const fresh = await asNew();
    if ((isSure(fresh.choices) && words > LONGEST_AFTERTHOUGHT) || subjectTermsOf(message).length === 0) return fresh;
    const again = await fromLast(course, message, question, last);
    if (isSure(again)) return { ...fresh, question, choices: [...again, ...fresh.choices] };
    return { ...fresh, choices: byChance([...fresh.choices, ...again]) };
  }

  const read = await fromAll(course, followUp.question);
  const { wantsMore, adds } = followUp;
  const fits = ({ text, citation }: Choice): boolean =>
    wantsMore
      ? text !== (last?.citation?.text ?? last?.reply)
      : !adds || shareHeld(adds, `${citation?.title ?? ''} ${text}`) > 0;
  const others = read.choices.filter(fits);
  const again = (others[0]?.chance ?? 0) >= CERTAIN ? [] : await fromLast(course, message, followUp.question, last);
  const choices = byChance([...others, ...again.filter(fits)]);
  const fresh = followUp.isGuess && !isSure(choices) ? await asNew() : null;
  if (fresh && isSure(fresh.choices)) return fresh;
  return { found: read.found, choices, question: followUp.isRenumbered ? followUp.question : question };
}
