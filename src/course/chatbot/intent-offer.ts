/** An intent competes as an entry would whose question was the intent's nearest example. */
import type { Course } from '../course.ts';
import { evidenceFor } from '../faq/likeness.ts';
import { likeness, queryOf } from '../faq/rank.ts';
import { vectorOf } from '../faq/reading.ts';
import { indexedTexts } from '../faq/indexed-texts.ts';
import { shareHeld, subjectTermsOf } from '../faq/subject.ts';
import type { Offer } from '../faq/evidence.ts';
import { wordingOf } from '../faq/terms.ts';
import type { EncoderName } from '../../platform/models/encoder/catalogue.ts';
import { all, one } from '../../platform/storage/database.ts';
import { log } from '../../platform/storage/log.ts';
import { classifyIntent } from './intents/classify.ts';
import { servingModels } from './intents/models.ts';
import { pointOf } from './intents/text.ts';
import { isAboutAnother, labelsIn } from './labels.ts';

/** Those with the most words in common. */
const EXAMPLES_COMPARED = 16;

export interface IntentOffer extends Offer {
  name: string;
  encoder: EncoderName;
}

/** The numbered things that an intent is about: those of its name and reply, or else one that most of its examples name. */
function scopeOf(name: string, reply: string, examples: string[]): string {
  const named = Map.groupBy(examples.flatMap(labelsIn), ({ kind, value }) => `${kind} ${value}`);
  const usual = [...named].filter(([, times]) => times.length > examples.length / 2).map(([label]) => label);
  return [name, reply, ...usual].join('. ');
}

export function examplesNamed({ db }: Course, name: string): string[] {
  const sql = 'SELECT text FROM intent_examples JOIN intents ON intents.id = intent_id WHERE name = ?';
  return all<{ text: string }>(db, sql, name).map(({ text }) => text);
}

/** The intent that a message is most like, however little, if it has a reply. */
export async function nearestIntent(course: Course, message: string): Promise<{ name: string; reply: string } | null> {
  const name = (await classifyIntent(course, message).catch(() => null))?.best;
  const sql = `SELECT name, reply FROM shown_intents WHERE name = ? AND reply != ''`;
  const intent = name ? one<{ name: string; reply: string }>(course.db, sql, name) : undefined;
  if (!intent) return null;
  return isAboutAnother(message, scopeOf(intent.name, intent.reply, examplesNamed(course, intent.name)))
    ? null
    : intent;
}

/** Null unless the classifier takes it for an intent that has a reply, and is about the same assignment, lab or week. */
export async function intentOffer(course: Course, message: string): Promise<IntentOffer | null> {
  // The FAQ can still answer by words alone when the sentence model has failed.
  const classified = await classifyIntent(course, message).catch((error: unknown) =>
    log('no intent could be tried', error),
  );
  const { intent: name, reply: text } = classified ?? {};
  const encoder = servingModels(course).quick?.scope.encoder;
  if (!name || !text || !encoder) return null;
  const question = pointOf(message);
  const examples = examplesNamed(course, name);
  if (labelsIn(question).length > 0 && isAboutAnother(question, scopeOf(name, text, examples))) return null;
  const offer = { kind: 'ready', name, text, encoder } as const;
  if (examples.some((example) => wordingOf(example) === wordingOf(question)))
    return { ...offer, title: question, evidence: true };

  const terms = subjectTermsOf(question);
  const compared = examples
    .map((example) => ({ example, share: shareHeld(terms, example) }))
    .toSorted((a, b) => b.share - a.share)
    .slice(0, EXAMPLES_COMPARED)
    .map(({ example }) => example);
  const [vector = null, ...vectors] = await Promise.all(
    [question, ...compared].map((its) => vectorOf(course, encoder, its)),
  );
  const { index } = indexedTexts(course, 'entries');
  const query = queryOf(index, question, vector);
  const [nearest] = compared
    .map((example, at) => queryOf(index, example, vectors[at]!))
    .map((example) => ({ ...example, ...likeness(query, example.weights, example.vector) }))
    .toSorted((a, b) => b.blend - a.blend);
  if (!nearest) return null;
  const evidence = evidenceFor(index, query, { ...nearest, fit: 'silent', lead: Infinity }, encoder);
  return { ...offer, title: nearest.text, evidence };
}
