/** Where an LMS shuffles the options, their author may well have typed the right one first every time. */
import { idOf } from '../../platform/hash.ts';
import { type Exam, mapQuestions, type Question, questionsOf } from '../questions/exam.ts';
import { toText } from '../questions/text.ts';
import { anchorOf } from './anchor.ts';
import type { Format, Problem } from './format.ts';

/** The order gives the answers away if the first option is right in this share of at least this many questions. */
const TELLING = { share: 0.75, count: 3 };

/** Only if its own bank says so, since an option such as "both A and B" needs its place. */
export function isShuffled(question: Question): boolean {
  return anchorOf(question).shuffled === true && question.options !== undefined;
}

/** The order depends only on the text, so a student paper and its marking guide agree. */
function reordered(question: Question): Question {
  const { key, options = [], optionFeedback, wording } = question;
  if (!isShuffled(question) || key.kind !== 'choice') return question;
  const ranks = options.map((option) => idOf([toText(wording), toText(option)]));
  const order = [...options.keys()].sort((a, b) => (ranks[a]! < ranks[b]! ? -1 : 1));
  const moved = <T>(list: T[]): T[] => order.map((from) => list[from]!);
  const correct = order.flatMap((from, to) => (key.correct.includes(from) ? to : []));
  return {
    ...question,
    options: moved(options),
    key: { ...key, correct, ...(key.credits && { credits: moved(key.credits) }) },
    ...(optionFeedback?.length === options.length && { optionFeedback: moved(optionFeedback) }),
  };
}

/** The exam as a new file of this format is to hold it. A paper gets one fixed shuffle where it needs one. */
export function withoutShuffling(exam: Exam, format: Format): { exam: Exam; problems: Problem[] } {
  const shuffled = questionsOf(exam).filter(isShuffled);
  if (shuffled.length === 0 || format.keepsShuffling) return { exam, problems: [] };
  const noted = (message: string): Problem[] => [{ where: exam.title, message }];
  if (format.kind === 'bank')
    return {
      exam,
      problems: noted('Its own bank shuffles the options, and this file does not. Turn that on in the quiz.'),
    };
  const first = shuffled.filter(({ key }) => key.kind === 'choice' && key.correct.includes(0));
  if (first.length < Math.max(TELLING.count, TELLING.share * shuffled.length)) return { exam, problems: [] };
  return {
    exam: mapQuestions(exam, reordered),
    problems: noted(
      'The right option was nearly always typed first, so the options are printed in another order. Mark from a guide that is exported with this paper.',
    ),
  };
}
