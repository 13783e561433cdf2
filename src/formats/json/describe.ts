import type { BloomLevel } from '../../questions/bloom.ts';
import type { Exam, QuestionType } from '../../questions/exam.ts';
import { toText } from '../../questions/text.ts';
import { formatKey } from '../answer-text.ts';
import { type FlatQuestion, flatten } from '../records/flatten.ts';

export interface QuestionDescription {
  id: string;
  type: QuestionType;
  /** A part's shared stems come first. */
  text: string;
  /** For matching: `answer` gives the letter of each one's option. */
  prompts?: string[];
  options?: { text: string; correct: boolean }[];
  answer?: string;
  marks?: number;
  bloom?: BloomLevel;
}

export function describeQuestion({ question, stems }: FlatQuestion): QuestionDescription {
  const { id, type, wording, prompts, options, key, marks, bloom } = question;
  const correct = key.kind === 'choice' ? key.correct : [];
  return {
    id,
    type,
    text: [...stems, wording].map(toText).filter(Boolean).join('\n\n'),
    ...(prompts && { prompts: prompts.map(toText) }),
    ...(options && { options: options.map((option, at) => ({ text: toText(option), correct: correct.includes(at) })) }),
    ...(key.kind !== 'unknown' && { answer: key.kind === 'open' ? toText(key.guide) : formatKey(question) }),
    ...(marks !== undefined && { marks }),
    ...(bloom && { bloom }),
  };
}

/** The questions in order, in plain text, as scripts read them. */
export function describeQuestions(exam: Exam): QuestionDescription[] {
  return flatten(exam.items).map(describeQuestion);
}
