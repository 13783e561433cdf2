/** What a question's state asks of the convener. The screens share this. */
import type { QuestionRow, QuestionState } from './views.ts';

export function isGain(state: QuestionState | undefined): boolean {
  return state === 'harder' || state === 'less-sure';
}

export function isWorthReviewing(state: QuestionState | undefined): boolean {
  return isGain(state) || state === 'promising';
}

/**
 * A confirmed or promising gain, or a rewrite that was accepted before an edit, on which the convener has yet to
 * decide.
 */
export function awaitsReview({ decision, hasGain, acceptedBeforeId }: QuestionRow): boolean {
  return decision === null && (hasGain || acceptedBeforeId !== null);
}
