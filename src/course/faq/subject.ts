import { isContent, unitsOf } from './terms.ts';
import { sentencesByLine } from '../../platform/text/sentences.ts';
import { wordsOf } from '../../platform/text/words.ts';

/** In characters: enough for an answer, and little enough to be judged at once. */
const EXCERPT = 300;

/** Beyond the FAQ's fillers, the words that a question to a chatbot might hold, whatever it is about. */
const SMALL_WORDS = new Set(
  `actually again all also another anyone anything aren because between both briefly but cannot couldn d define definition
  describe detail details didn doesn don done each either elaborate else exactly example examples explain further give go
  happen happens help here instead into isn itself let like ll m main many meant more most much need no not now ok okay one
  ones only other out really re same say says show simply someone something such sure t thing things too understand up use
  used uses using ve very want whats when where whether who whose why won yes`.split(/\s+/),
);

/** Leaves out the last word of “How does it work?” and “What does it mean?”, though not of “What is the mean?”. */
export function withoutLightVerb(question: string): string {
  return /\bdo(?:es)?\b/i.test(question) ? question.replace(/\b(?:works?|means?)(?=[?.!]?$)/i, '') : question;
}

/** What a text is about: its stems, each once, without those that any question might hold. */
export function subjectTermsOf(text: string): string[] {
  const words = wordsOf(withoutLightVerb(text)).filter((word) => !SMALL_WORDS.has(word));
  return [...new Set(unitsOf(words.join(' ')).filter(isContent))];
}

/** The share of the terms that a text holds, or none if there are none. */
export function shareHeld(terms: readonly string[], text: string): number {
  const held = new Set(unitsOf(text));
  return terms.filter((term) => held.has(term)).length / (terms.length || 1);
}

/** A text's sentences, those with the most of another's terms first. */
export function nearestSentences(text: string, other: string): string[] {
  const terms = subjectTermsOf(other);
  return sentencesByLine(text)
    .map((sentence) => ({ sentence, share: shareHeld(terms, sentence) }))
    .toSorted((a, b) => b.share - a.share)
    .map(({ sentence }) => sentence);
}

/** The sentences that bear most on a question, in their own order. */
export function excerptOf(text: string, question: string): string {
  let room = EXCERPT;
  const kept = nearestSentences(text, question).filter((sentence, at) => (room -= sentence.length) >= 0 || at === 0);
  return kept
    .toSorted((a, b) => text.indexOf(a) - text.indexOf(b))
    .map((sentence) => sentence.trim().slice(0, 2 * EXCERPT))
    .join(' ');
}
