import { UserError } from '../../../platform/errors.ts';
import { plainContent, type Content } from '../../questions/content.ts';
import type { Key, Question } from '../../questions/exam.ts';
import { isShuffled } from '../shuffling.ts';
import { blanksOf, fieldsIn, isVariable, type Blank } from './fields.ts';
import type { WriteContext } from './writing.ts';

export const NO_WILDCARDS = 'A * in an accepted answer no longer stands for any text.';

export interface Choice {
  kind: 'choice';
  single: boolean;
  shuffled?: boolean;
  options: Content[];
  feedback: (Content | null)[];
  /** Empty when the key is unknown. */
  correct: number[];
  credits?: number[];
}

/** The answering part of a question, in the shapes that every LMS shares. */
export type Answers =
  | Choice
  | Extract<Key, { kind: 'boolean' | 'numeric' | 'short' }>
  | { kind: 'matching'; prompts: Content[]; options: Content[]; matches: number[] }
  | { kind: 'blanks'; wording: Content; blanks: Blank[] }
  | { kind: 'essay'; guide?: Content };

/** Throws a UserError for a question that no bank can hold as it stands. */
export function answersOf(question: Question, writing: WriteContext): Answers {
  const { type, key, wording, options = [], prompts = [], optionFeedback = [] } = question;
  if (type === 'other') throw new UserError('Thistle does not know this type of question, so cannot convert it.');
  if (isCalculated(question))
    throw new UserError('It is a calculated question, whose variables only its own LMS can fill in.');
  if (type === 'multiple-choice' || type === 'multiple-answer' || key.kind === 'choice') {
    if (options.length < 2) throw new UserError('It has fewer than two options.');
    const known = key.kind === 'choice' ? key : { correct: [], credits: undefined };
    if (known.correct.length === 0) writing.lose('Its key is unknown, so no option is marked as right.');
    const feedback = optionFeedback.length === options.length ? optionFeedback : [];
    return {
      kind: 'choice',
      single: type !== 'multiple-answer',
      shuffled: isShuffled(question),
      options,
      feedback,
      correct: known.correct,
      credits: known.credits,
    };
  }
  if (key.kind === 'boolean' || key.kind === 'numeric' || key.kind === 'short') return key;
  if (key.kind === 'matching') {
    if (!prompts.every((_, index) => options[key.matches[index] ?? -1]))
      throw new UserError('Its key does not match every prompt.');
    return { kind: 'matching', prompts, options, matches: key.matches };
  }
  if (fieldsIn(wording).some(({ source }) => /^\{\d*:(MR|MULTIRESPONSE)/.test(source))) {
    writing.lose(
      'A blank with several boxes to tick can be written only as a dropdown, which takes any one right answer.',
    );
  }
  if (key.kind === 'blanks') return { kind: 'blanks', ...blanksOf(wording, key) };
  if (type === 'matching' || type === 'cloze') throw new UserError('Its key is unknown, and this type needs one.');
  if (type === 'true-false') {
    const choice = { type: 'multiple-choice', options: ['True', 'False'].map(plainContent) } as const;
    return answersOf({ ...question, ...choice }, writing);
  }
  if (type !== 'essay')
    writing.lose('It has no exact key, so it is written as an essay question, to be marked by hand.');
  return { kind: 'essay', guide: key.kind === 'open' ? key.guide : undefined };
}

function isCalculated({ wording, options = [] }: Question): boolean {
  return [wording, ...options].some((content) => fieldsIn(content).some(isVariable));
}

export function noteUnit({ unit }: Answers & { kind: 'numeric' }, writing: WriteContext): void {
  if (unit) writing.lose(`The unit, ${unit}, has no place in the key. Name it in the wording.`);
}

/** For an LMS in which an answer is right or wrong, and a typed one is compared as it stands. */
export function allOrNothing(answers: Answers, writing: WriteContext): Answers {
  const lose = (): void => writing.lose('This format has no part marks, so only the fully right answers count.');
  const best = <T extends { credit?: number }>(list: T[]): T[] => {
    const top = list.reduce((most, { credit = 1 }) => Math.max(most, credit), 0);
    if (list.some(({ credit = 1 }) => credit < 1)) lose();
    return list.filter(({ credit = 1 }) => credit === top);
  };
  if (answers.kind === 'choice' && answers.credits)
    writing.lose('This format cannot weight options, so each is only right or wrong.');
  if (answers.kind === 'numeric') {
    noteUnit(answers, writing);
    return { ...answers, answers: best(answers.answers) };
  }
  if (answers.kind !== 'short') return answers;
  if (answers.wildcards) writing.lose(NO_WILDCARDS);
  if (answers.caseSensitive) writing.lose('This format cannot make an answer case-sensitive.');
  return { ...answers, accepted: best(answers.accepted) };
}

/** Each prompt with its answer, and then the answers that match nothing. */
export function pairsOf({
  prompts,
  options,
  matches,
}: Answers & { kind: 'matching' }): [Content | undefined, Content][] {
  const spare = options.filter((_, index) => !matches.includes(index));
  return [
    ...prompts.map((prompt, index): [Content, Content] => [prompt, options[matches[index]!]!]),
    ...spare.map((option): [undefined, Content] => [undefined, option]),
  ];
}
