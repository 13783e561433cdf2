/** Checks what a model wrote against the passage, a sentence at a time. */
import type { Course } from '../course.ts';
import { verdictOf } from '../faq/judge.ts';
import { indexedTexts } from '../faq/indexed-texts.ts';
import { shareHeld, subjectTermsOf } from '../faq/subject.ts';
import { unitsOf } from '../faq/terms.ts';
import { sentencesByLine } from '../../platform/text/sentences.ts';
import { figuresIn } from './labels.ts';
import { premisesFor } from './premises.ts';
import { NOTES_LABEL } from './prompt.ts';

/** Chosen on the claims of the tuning courses. */
const FOLLOWS = 0.8;
const LEAST_SHARE = 0.5;
const LONGEST_REPLY = 1500;
const ATTRIBUTION = /^(?:(?:according to|based on) the (?:course )?notes|yes|no),? /i;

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
  return REFUSAL.test(sentencesByLine(reply)[0] ?? '');
}

const addressesIn = (text: string): string[] => text.match(/(?:https?:\/\/|www\.)[^\s)]*[\w/]|\w@[\w.]*\w/g) ?? [];

const ordersIn = (text: string): string[] =>
  (text.match(/(?:\b[Oo]|[ΘΩ]|Theta|Omega)\([^)]*\)/g) ?? []).map((order) =>
    order.normalize('NFKC').replace(/[\s\\{}^]/g, ''),
  );

/** Numbers, addresses and orders of growth are compared by rule, since the model reads past them. */
async function isSupported(course: Course, sentence: string, passage: string): Promise<boolean> {
  const claim = sentence.replace(ATTRIBUTION, '');
  const [terms, figures] = [subjectTermsOf(claim), figuresIn(claim)];
  if (REFUSAL.test(claim) || addressesIn(claim).some((address) => !passage.includes(address))) return false;
  if (sentencesByLine(passage).some((its) => its.trim() === claim)) return true;
  const isEnglish = indexedTexts(course, 'passages').encoder === 'english';
  for (const premise of premisesFor(claim, passage)) {
    const share = shareHeld(terms, premise);
    if (share < LEAST_SHARE || !figures.isSubsetOf(figuresIn(premise))) continue;
    if (ordersIn(claim).some((order) => !ordersIn(premise).includes(order))) continue;
    // The model reads only English. In other languages a claim must keep to its premise's words.
    if (isEnglish ? ((await verdictOf(course, [premise, claim]))?.follows ?? 0) >= FOLLOWS : share === 1) return true;
  }
  return false;
}

/** Without a last sentence that may yet turn into something else. */
function settledSentences(reply: string, isWhole: boolean): string[] {
  if (reply.length > LONGEST_REPLY) return settledSentences(reply.slice(0, LONGEST_REPLY), false);
  const sentences = sentencesByLine(reply);
  return isWhole || /(?:(?<!\d)[.!?]|[。\n])\s*$/.test(reply) ? sentences : sentences.slice(0, -1);
}

/**
 * The reply up to its first sentence that the passage does not support, or that repeats itself. It is empty unless that
 * holds something of the passage's which the question did not, or is a yes or no with its reason.
 */
export async function supportedPart(
  course: Course,
  { question, passage }: { question: string; passage: string },
  reply: string,
  isWhole: boolean,
): Promise<string> {
  // A small model may begin by copying the lines that introduced the passage.
  const isEcho = (line: string): boolean =>
    line === NOTES_LABEL || (/[^.!?]$/.test(line) && passage.startsWith(`${line}\n`));
  const said = new Set<string>();
  let kept = '';
  for (const sentence of settledSentences(reply, isWhole)) {
    const bare = sentence.replace(/^\s*(?:\d+[.)]|[-*])\s/, '').trim();
    if (kept === '' && isEcho(bare)) continue;
    // A bare yes or no stands or falls with the reason that follows it.
    const isClaim = bare !== '' && !(kept === '' && /^(?:yes|no)\W*$/i.test(bare));
    if (isClaim && (said.has(bare) || !(await isSupported(course, bare, passage)))) break;
    said.add(bare);
    kept += sentence;
  }
  kept = kept.trim();
  const fresh = new Set(subjectTermsOf(passage)).difference(new Set(unitsOf(question)));
  const saysSomething = subjectTermsOf(kept).some((term) => fresh.has(term)) || /^(?:yes|no)\b.* /i.test(kept);
  // What ends in a colon promised a list that was then left out.
  return saysSomething && !kept.endsWith(':') ? kept : '';
}
