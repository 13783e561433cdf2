import type { BloomLevel } from '../../questions/bloom.ts';
import { type Exam, type QuestionType, walkItems } from '../../questions/exam.ts';
import { toText } from '../../questions/text.ts';
import { keyText } from '../key-text.ts';
import { type FlatQuestion, flatten } from '../records/flatten.ts';

interface QuestionDescription {
  id: string;
  type: QuestionType;
  /** A part's shared stems come first. */
  text: string;
  /** For matching: `answer` gives the letter of each one's option. */
  prompts?: string[];
  /** A true/false question has True and False. */
  options?: { text: string; correct: boolean }[];
  answer?: string;
  marks?: number;
  bloom?: BloomLevel;
  /** For a part: the whole question, whose marks its parts may share. */
  partOf?: { id: string; marks?: number };
}

export function describeQuestion({ question, stems }: FlatQuestion): QuestionDescription {
  const { id, type, wording, prompts, options, key, marks, bloom } = question;
  const correct = key.kind === 'choice' ? key.correct : key.kind === 'boolean' ? [Number(!key.value)] : [];
  const texts = type === 'true-false' ? ['True', 'False'] : options?.map(toText);
  return {
    id,
    type,
    text: [...stems, wording].map(toText).filter(Boolean).join('\n\n'),
    ...(prompts && { prompts: prompts.map(toText) }),
    ...(texts && { options: texts.map((text, at) => ({ text, correct: correct.includes(at) })) }),
    ...(key.kind !== 'unknown' && { answer: keyText(key) }),
    ...(marks !== undefined && { marks }),
    ...(bloom && { bloom }),
  };
}

/** The questions in order, in plain text, as scripts read them. */
export function describeQuestions(exam: Exam): QuestionDescription[] {
  const wholes = new Map<string, QuestionDescription['partOf']>();
  for (const item of walkItems(exam.items)) {
    if (item.kind !== 'group') continue;
    const whole = wholes.get(item.id) ?? { id: item.id, ...(item.marks !== undefined && { marks: item.marks }) };
    for (const { id } of item.items) wholes.set(id, whole);
  }
  return flatten(exam.items).map((flat) => {
    const partOf = wholes.get(flat.question.id);
    return { ...describeQuestion(flat), ...(partOf && { partOf }) };
  });
}
