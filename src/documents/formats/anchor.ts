import type { Group, Question } from '../questions/exam.ts';

/** What a reader keeps in an item's `place.anchor`. */
export type Anchor = {
  /** By which a bank finds the question again. */
  site?: string;
  /** What the file holds for the question and the exam does not, such as "hints". */
  extras?: string[];
  /** Its bank shows the options in a random order. */
  shuffled?: true;
  /** Words that the file sets apart as it might an answer, one stretch a line. */
  suspect?: string;
};

export function anchorOf({ place }: Question | Group): Anchor {
  return (place?.anchor ?? {}) as Anchor;
}
