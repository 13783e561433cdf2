/** Finds the passage of the notes that is likeliest to answer a question, and the evidence for it. */
import type { Course } from '../course.ts';
import { detailsOf, fitOf } from '../faq/details.ts';
import { type Candidate, candidatesFor, queryOf } from '../faq/rank.ts';
import { searchVector } from '../faq/reading.ts';
import { indexedTexts } from '../faq/indexed-texts.ts';
import type { Evidence, Offer } from '../faq/evidence.ts';
import { chanceOf, PASSAGE_BY_SEARCH } from '../faq/sure.ts';
import { tfIdf, unitsOf } from '../faq/terms.ts';
import type { TextIndex } from '../faq/text-index.ts';
import type { Passage } from '../faq/views.ts';
import { mean, sum } from '../../platform/stats.ts';
import { one } from '../../platform/storage/database.ts';
import { subjectTermsOf } from '../faq/subject.ts';
import { sentencesByLine } from '../../platform/text/sentences.ts';

const PASSAGES_WEIGHED = 3;
const LEAST_MEANING = 0.2;
const RIVALS = 4;
/** In notes too few to have rivals, their place is taken by this similarity, that of texts on one broad subject. */
const USUAL_RIVAL = 0.25;
const MOST_LEAD = 0.35;
const MOST_TERMS = 6;

const headingOf = ({ item }: Candidate): string => item.text.slice(0, item.text.indexOf('\n'));

/** The share of the terms that a text holds, each weighed by its rarity in the notes. */
function coverage(index: TextIndex, terms: string[], text: string): number {
  const held = new Set(unitsOf(text));
  const weight = (some: string[]): number => sum(some.map((term) => tfIdf(1, index.size, index.holding(term))));
  return weight(terms.filter((term) => held.has(term))) / weight(terms);
}

/** “What is a heap?” has too few words to weigh, but a section called “Heaps” answers it. */
function asksForHeading(question: string, terms: string[], heading: string): boolean {
  const named = subjectTermsOf(heading.split(' › ').at(-1)!);
  return named.toSorted().join() === terms.toSorted().join() && !/\b(?:who|when|where|why|many|much)\b/i.test(question);
}

function evidenceOf(index: TextIndex, terms: string[], candidate: Candidate, candidates: Candidate[]): Evidence {
  const heading = headingOf(candidate);
  const { text } = candidate.item;
  const meaning = candidate.meaning ?? 0;
  // The rest of its own section is no rival.
  const rivals = candidates
    .filter((other) => other !== candidate && (heading === '' || headingOf(other) !== heading))
    .map((other) => other.meaning ?? 0)
    .toSorted((a, b) => b - a);
  const lead = meaning - mean(Array.from({ length: RIVALS }, (_, at) => rivals[at] ?? USUAL_RIVAL));
  const bySentence = sentencesByLine(text).map((sentence) => coverage(index, terms, `${heading} ${sentence}`));
  return {
    meaning,
    lead: Math.min(lead, MOST_LEAD),
    coverage: coverage(index, terms, text),
    sentenceCoverage: Math.max(...bySentence),
    terms: Math.log(Math.min(terms.length, MOST_TERMS)),
  };
}

/** It is never one that is held back. */
export async function passageOffer(
  course: Course,
  question: string,
): Promise<(Offer & { passage: Omit<Passage, 'score'> }) | null> {
  const terms = subjectTermsOf(question);
  if (terms.length === 0) return null;
  const vector = await searchVector(course, 'passages', question);
  return course.db.transaction(() => {
    const { index } = indexedTexts(course, 'passages');
    const candidates = candidatesFor(index, queryOf(index, question, vector));
    const asked = detailsOf(question);
    const [best] = candidates
      .slice(0, PASSAGES_WEIGHED)
      .filter(({ item }) => fitOf(asked, detailsOf(item.text)) !== 'other')
      .map((candidate) => {
        const evidence = evidenceOf(index, terms, candidate, candidates);
        const isNamed = asksForHeading(question, terms, headingOf(candidate));
        return {
          id: candidate.item.id,
          evidence,
          isNamed,
          promise: Number(isNamed) + chanceOf(evidence, PASSAGE_BY_SEARCH),
        };
      })
      .toSorted((a, b) => b.promise - a.promise);
    if (!best) return null;
    const passage = one<Passage>(
      course.db,
      'SELECT id, source, heading, text FROM shown_passages WHERE id = ?',
      best.id,
    )!;
    const isWorthJudging = best.evidence.meaning! >= LEAST_MEANING || best.evidence.coverage! > 0;
    const evidence = best.isNamed || (isWorthJudging && best.evidence);
    return {
      kind: 'passage' as const,
      title: passage.heading && `${passage.heading}:`,
      text: passage.text,
      evidence,
      passage,
    };
  })();
}
