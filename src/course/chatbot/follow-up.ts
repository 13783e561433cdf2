/** Puts the last turn's subject into a follow-up, for the search. The result may be clumsy, and is never shown. */
import { numberingOf } from '../faq/numbering.ts';
import { asQuestion } from '../faq/evidence.ts';
import { labelsIn, renumbered } from './labels.ts';
import { type Earlier, itemsOf, namedPart, phrasesOf, subjectOf } from './phrases.ts';
import { subjectTermsOf } from '../faq/subject.ts';
import { wordsOf } from '../../platform/text/words.ts';

export interface FollowUp {
  question: string;
  /** It is the last question with another number, and so is fit to be shown. */
  isRenumbered?: boolean;
  /** It asks for more than the last reply said, as “why?” does. */
  wantsMore?: boolean;
  /** The terms of the new subject in “what about…?”, of which an answer must hold one. */
  adds?: string[];
  /** Whether it may instead be a change of subject. */
  isGuess?: boolean;
}

/** How alike in meaning a text is to each of some others. */
export type Likeness = (text: string, others: string[]) => Promise<number[]>;

const LONGEST_FRAGMENT = 5;
const ALIKE = 0.33;

const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');
const LEAD_IN = /^(?:(?:ok|okay|thanks|thank you|right|so|but|and|then|also|sorry)\b[\s,.!]*)+/i;
const WHAT_ABOUT = /^(?:what|how) about\s+/i;
const ORDINAL = new RegExp(
  `\\b(?:the )?(${ORDINALS.join('|')}|last|latter|former)(?: one\\b|(?<=latter|former)|(?=[?.!\\s]*$))`,
  'i',
);
const PRONOUN =
  /\b(?:its|their|his|it|they|them|s?he|him|her|th(?:is|at|ese|ose)(?: ones?\b|(?= *[?.!]| *$| (?:mean|work|for|an?|the)\b)))\b/i;
const THAT_AS_SUBJECT = /(?<=^(?:why |how )?(?:is|are|was|does|do) )th(?:is|at|ese|ose)(?= \w+[?.!\s]*$)/i;
/** An “it” that stands for nothing: “is it possible to”, “does it matter if”. */
const EMPTY_IT =
  /\bit(?:['’]s| is)? (?:(?:too |still )?\w+ )?(?:to|that|if|whether|for (?:me|us))\b|\b(?:time|day|week) is it\b/i;
const GO_ON =
  /\b(?:why|how come|how so|more|examples?|explain|elaborate|(?:you|that|this) mean|understand|go on|sure|really)\b|^how\W*$/i;
/** “Where?”, “which room?”, “until when?” */
const ELLIPSIS = /^(?:\w+ )?(?:when|where|who|how|(?:which|what|how) \w+)[?\s]*$/i;
const QUESTION_START = /^(?:wh\w+|how|is|are|do|does|did|can|could|should|will|would|I|explain|tell)\b/i;

const withoutLeadIn = (text: string): string => text.replace(LEAD_IN, '');
const isBare = (text: string): boolean => subjectTermsOf(text).length === 0 && GO_ON.test(text);

/** A pronoun points back to the last turn unless an earlier clause of its own message gives it something to mean. */
function pronounIn(text: string): RegExpExecArray | null {
  const pronoun = THAT_AS_SUBJECT.exec(text) ?? PRONOUN.exec(text);
  if (!pronoun || pronoun[0] === 'IT' || EMPTY_IT.test(text)) return null;
  const clauses = text.slice(0, pronoun.index).split(/[,;.?!:]|\b(?:and|but|if|when|because|so|or|before|after)\b/i);
  const isPossessive = /^(?:its|their|his)$/i.test(pronoun[0]);
  return subjectTermsOf(clauses.slice(0, isPossessive ? undefined : -1).join(' ')).length > 0 ? null : pronoun;
}

function ordinalIn(text: string): RegExpExecArray | null {
  const ordinal = ORDINAL.exec(text);
  // “Which comes first?” counts through nothing.
  return ordinal && /^the | one$/i.test(ordinal[0]) ? ordinal : null;
}

function withItem(text: string, ordinal: RegExpExecArray, turns: Earlier[]): string | null {
  const listed = turns.findLast((turn) => !ordinalIn(turn.text) && !isBare(turn.text)) ?? turns.at(-1)!;
  const word = ordinal[1]!.toLowerCase();
  const place = word === 'former' ? 0 : ORDINALS.indexOf(word);
  const isAlone = text.replace(WHAT_ABOUT, '').replace(ORDINAL, '').replace(/\W/g, '') === '';
  const again = isAlone && place >= 0 ? renumbered(listed.question, String(place + 1)) : null;
  const item = itemsOf(listed).at(place);
  return again ?? (item ? asQuestion(isAlone ? `What is ${item}` : text.replace(ORDINAL, () => item)) : null);
}

function withSubject(text: string, pronoun: RegExpExecArray, turns: Earlier[]): string | null {
  const named = turns.findLast((turn) => !pronounIn(withoutLeadIn(turn.text)) && !isBare(turn.text));
  const subject = subjectOf(named ?? turns.at(-1)!);
  if (!subject) return null;
  const isPossessive = /^(?:its|their|his)$/i.test(pronoun[0]);
  const [before, after] = [text.slice(0, pronoun.index), text.slice(pronoun.index + pronoun[0].length)];
  const agreeing = /^an? /i.test(subject) ? before.replace(/\bare $/i, 'is ').replace(/\bdo $/i, 'does ') : before;
  if (!isPossessive) return asQuestion(agreeing + subject + after);
  return asQuestion(`${before.replace(WHAT_ABOUT, '') || 'What is '}${subject}’s${after}`);
}

/** “And a queue?” asks the last question again, with the phrase most like it replaced. */
async function withFragment(fragment: string, last: Earlier, likeness: Likeness): Promise<string | null> {
  const [label] = labelsIn(fragment);
  const number = label?.value ?? (wordsOf(fragment).length === 1 ? numberingOf(fragment).bare[0] : undefined);
  const again = number && renumbered(last.question, number, label?.kind);
  if (again) return again;
  const phrases = phrasesOf(last.question).map((phrase) => namedPart(phrase, last));
  const plain = (text: string): string => text.replace(/^(?:an?|the) /i, '');
  const scores = await likeness(
    plain(fragment),
    phrases.map(({ text }) => plain(text)),
  );
  const phrase = phrases[scores.findIndex((score) => score >= Math.max(ALIKE, ...scores))];
  if (!phrase) return null;
  return phrase.before + (/['’]s $/.test(phrase.before) ? plain(fragment) : fragment) + phrase.after;
}

/** Null for a message that stands alone. `turns` are the last few, oldest first. */
export async function readFollowUp(message: string, turns: Earlier[], likeness: Likeness): Promise<FollowUp | null> {
  const last = turns.findLast((turn) => !isBare(turn.text)) ?? turns.at(-1);
  if (!last) return null;
  const text = withoutLeadIn(message);
  const appended = `${last.question} ${message}`;
  const reading = (question: string | null): FollowUp => ({
    question: question ?? appended,
    isRenumbered: labelsIn(question ?? '').some(
      ({ kind, value }) => renumbered(last.question, value, kind) === question,
    ),
  });
  if (isBare(text)) return { question: appended, wantsMore: true };

  const ordinal = ordinalIn(text);
  if (ordinal) return reading(withItem(text, ordinal, turns));
  const pronoun = pronounIn(text);
  if (pronoun) return reading(withSubject(text, pronoun, turns));
  const subject = subjectOf(last);
  if (ELLIPSIS.test(text)) return reading(subject ? `${text.replace(/[?\s]+$/, '')} is ${subject}?` : null);

  const isElliptical =
    WHAT_ABOUT.test(text) || (/\band\b/i.test(LEAD_IN.exec(message)?.[0] ?? '') && !QUESTION_START.test(text));
  const fragment = text.replace(WHAT_ABOUT, '').replace(/^(?:in|for|with|on) |[?.!\s]+$/gi, '');
  if (!isElliptical || subjectTermsOf(text).length === 0 || wordsOf(fragment).length > LONGEST_FRAGMENT) return null;
  const question = await withFragment(fragment, last, likeness);
  const adds = subjectTermsOf(fragment);
  if (question) return reading(question).isRenumbered ? reading(question) : { question, adds };
  return subject ? { question: `What is ${fragment} of ${subject}?`, adds, isGuess: true } : null;
}
