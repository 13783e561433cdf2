/** Checks what a model wrote against the passage, by its words. A falsehood made of the same words can still pass. */
import { detailsOf } from '../faq/details.ts';
import { unitsOf } from '../faq/terms.ts';
import { sentencesOf, termsOf } from './words.ts';

const LEAST_SHARE = 0.6;
/** A sentence with fewer terms has not yet shown what it is about. */
const FEWEST_TERMS_TO_SHOW = 3;
const ATTRIBUTION = 'according to the course notes';

const NOT = String.raw`(?: not|n['’]t)`;
const REFUSAL = new RegExp(
  [
    String.raw`\bI (?:do${NOT}|cannot|can['’]t|am not|am unable to) (?:know|answer|help|find|say|tell|have|sure)`,
    String.raw`\bI['’]m (?:sorry|not sure|unable|afraid)`,
    String.raw`\b(?:notes|passage)(?: \w+)? do(?:es)?${NOT} (?:\w+ly )?(?:say|mention|cover|contain|provide|answer|specify|explain|include|give|discuss|state|address)`,
    String.raw`^they do${NOT} cover`,
    String.raw`${NOT} (?:\w+ ){0,2}(?:in|by) the (?:\w+ ){0,2}(?:notes|passage)`,
  ].join('|'),
  'i',
);

export function isRefusal(reply: string): boolean {
  return REFUSAL.test(sentencesOf(reply)[0] ?? '');
}

const numbersIn = (text: string): string[] => text.normalize('NFKC').match(/\d+(?:[.:]\d+)*/g) ?? [];
const addressesIn = (text: string): string[] => text.match(/(?:https?:\/\/|www\.)[^\s)]*[\w/]|\w@[\w.]*\w/g) ?? [];

/** Whether it denies something in a passage that denies nothing of the kind, or affirms what the passage only denies. */
function reverses(sentence: string, passage: string): boolean {
  const [ours, theirs] = [detailsOf(sentence.replace(/^no[,.]/i, '')), detailsOf(passage)];
  const times = (term: string, terms: string[]): number => terms.filter((other) => other === term).length;
  if (ours.denied.length > 0) return !theirs.denied.some((term) => ours.units.has(term));
  return theirs.denied.some(
    (term) => ours.units.has(term) && times(term, theirs.denied) >= times(term, unitsOf(passage)),
  );
}

function strays(sentence: string, passage: string, known: Set<string>): boolean {
  const terms = termsOf(sentence);
  return (
    terms.filter((term) => known.has(term)).length < LEAST_SHARE * terms.length ||
    numbersIn(sentence).some((number) => !known.has(number)) ||
    addressesIn(sentence).some((address) => !passage.includes(address)) ||
    REFUSAL.test(sentence) ||
    reverses(sentence, passage)
  );
}

type End = 'whole' | 'growing' | 'cut-off';

/** Without a last word or sentence that may yet turn into something else. */
function settledSentences(reply: string, end: End): string[] {
  if (end === 'whole') return sentencesOf(reply);
  const sentences = sentencesOf(reply.replace(/[\w.:/]{1,200}(?<![a-z)]\.)$/i, ''));
  const last = sentences.at(-1) ?? '';
  const isShown = /[.!?。\n]\s*$/.test(last) || (end === 'growing' && termsOf(last).length >= FEWEST_TERMS_TO_SHOW);
  return isShown ? sentences : sentences.slice(0, -1);
}

/**
 * The reply up to its first sentence that strays from the passage or repeats itself. It is empty unless that holds
 * something of the passage's which the question did not, or is a yes or no with its reason.
 */
export function supportedPart(reply: string, question: string, passage: string, end: End): string {
  const asked = new Set(termsOf(`${question} ${ATTRIBUTION}`));
  const known = new Set([...asked, ...termsOf(passage), ...numbersIn(`${passage} ${question}`)]);
  const said = new Set<string>();
  let kept = '';
  for (const sentence of settledSentences(reply, end)) {
    const bare = sentence.replace(/^\s*\d+[.)]\s/, '').trim();
    if ((said.has(bare) && termsOf(bare).length > 0) || strays(bare, passage, known)) break;
    said.add(bare);
    kept += sentence;
  }
  kept = kept.trim();
  const saysSomething =
    termsOf(kept).some((term) => known.has(term) && !asked.has(term)) || /^(?:yes|no)\b.* /i.test(kept);
  // What ends in a colon promised a list that was then left out.
  return saysSomething && (end === 'growing' || !kept.endsWith(':')) ? kept : '';
}
