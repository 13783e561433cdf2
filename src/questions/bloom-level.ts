import { VERB_PRESETS, type BloomLevel } from './bloom.ts';
import type { QuestionType } from './exam.ts';

const VERBS = new Map(
  [...VERB_PRESETS.long, ...VERB_PRESETS.standard].map(({ verb, level }): [string, BloomLevel] => [verb, level]),
);

/** The level that a question's wording asks for. */
export function estimateBloom(text: string, type: QuestionType): BloomLevel {
  for (const word of text.toLowerCase().match(/[a-z]+/g) ?? []) {
    const level = VERBS.get(word);
    if (level) return level;
  }
  return type === 'numeric' ? 'apply' : type === 'essay' ? 'understand' : 'remember';
}
