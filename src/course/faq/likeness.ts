/** The search's evidence for a ready-made reply: how like its question is to the one that was asked. */
import type { EncoderName } from '../../platform/models/encoder/catalogue.ts';
import { sum } from '../../platform/stats.ts';
import type { Fit } from './details.ts';
import type { Likeness, Query } from './rank.ts';
import type { Evidence } from './evidence.ts';
import { isContent } from './terms.ts';
import type { TextIndex } from './text-index.ts';

/** In a small FAQ no entry has a close rival, which is no evidence for it. So a rival with this score is assumed. */
const ASSUMED_RIVAL = 0.4;
const MOST_LEAD = 0.3;
/** Below this cosine two questions are unrelated, unless they number the same thing. */
const LEAST_MEANING = 0.3;
const SWAPPED_WORDS = 3;
/** Questions that share only a subject of up to `words` words need a cosine that rises with their overlap, up to `most`. */
const SUBJECT = { words: 2, perWords: 0.3, most: 0.78 };
/** The multilingual model finds any two questions of one form alike, so it always needs the most. */
const SUBJECT_LEAST: Record<EncoderName, number> = { english: 0.62, multilingual: SUBJECT.most };

export interface Wording extends Likeness {
  terms: readonly string[];
  fit: Fit;
  /** How far its score is above that of the best entry with a different answer. */
  lead: number;
}

const onlyIn = (a: readonly string[], b: readonly string[]): string[] =>
  [...new Set(a).difference(new Set(b))].filter(isContent);

/** Whether two texts are one sentence with its subject changed or narrowed: "How does merge sort work?" for "…heap sort…". */
export function isSwap(a: readonly string[], b: readonly string[]): boolean {
  if (onlyIn(a, b).length + onlyIn(b, a).length === 0) return false;
  const sameUntil = (one: readonly string[], other: readonly string[]): number =>
    [...one, ''].findIndex((term, at) => term !== other[at]);
  const frame = sameUntil(a, b) + sameUntil(a.toReversed(), b.toReversed());
  return Math.max(a.length, b.length) - frame <= SWAPPED_WORDS;
}

/** "How much memory does merge sort use?" shares no more than a name with "How does merge sort work?". */
function sharesOnlySubject(
  asked: readonly string[],
  { terms, words, fit, meaning }: Wording,
  encoder: EncoderName,
): boolean {
  if (fit !== 'same' && onlyIn(asked, terms).length === 0) return false;
  const shared = terms.filter((term) => isContent(term) && asked.includes(term));
  const isOnePhrase = [asked, terms].every((some) => some.join(' ').includes(shared.join(' ')));
  // Two that name the same assignment are near in meaning for that alone.
  const needed =
    fit === 'same' ? SUBJECT.most : Math.min(SUBJECT.most, SUBJECT_LEAST[encoder] + SUBJECT.perWords * words);
  return meaning! < needed && (shared.length <= SUBJECT.words || isOnePhrase);
}

/** False where a rule refuses it. */
export function evidenceFor(index: TextIndex, query: Query, wording: Wording, encoder: EncoderName): Evidence | false {
  const { meaning, words, blend, fit, terms } = wording;
  if (meaning === null || (meaning < LEAST_MEANING && fit !== 'same') || fit === 'other' || fit === 'doubtful')
    return false;
  const [unmet, unasked] = [onlyIn(query.terms, terms), onlyIn(terms, query.terms)];
  const hasCourseTerm = (some: string[]): boolean => some.some((term) => index.glossary.terms.has(term));
  if (hasCourseTerm(unmet) && hasCourseTerm(unasked)) return false;
  // “The second assignment” asks all that “assignment 2” does.
  const isRespelt = fit === 'same' && unasked.every((term) => /^[\p{N}一二三四五六七八九十]+$/u.test(term));
  return {
    meaning,
    words,
    lead: Math.min(MOST_LEAD, blend - ASSUMED_RIVAL, wording.lead),
    margin: Math.min(MOST_LEAD, wording.lead),
    elsewhere: sum(unmet.filter((term) => index.holding(term) > 0).map((term) => query.weights.get(term)! ** 2)),
    swap: Number(!isRespelt && isSwap(query.terms, terms)),
    subjectOnly: Number(!isRespelt && sharesOnlySubject(query.terms, wording, encoder)),
  };
}
