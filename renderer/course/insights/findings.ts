/** A comparison of scores, in plain words. */
import type { QuizComparison, ScoreComparison } from '../../../src/course/prediction/views.ts';
import { count } from '../../core/words.ts';

const LEVEL = 0.05;

/** The group that scored higher, if chance is an unlikely reason. */
function leaderOf({ test }: QuizComparison, groups: [string, string]): string | null {
  return test && test.adjustedP < LEVEL ? groups[test.difference > 0 ? 0 : 1] : null;
}

export function verdictOf(quiz: QuizComparison, groups: [string, string]): string {
  if (!quiz.test) return 'Cannot be tested';
  const leader = leaderOf(quiz, groups);
  if (leader) return `${leader} higher`;
  return quiz.test.p < LEVEL ? 'Could be chance, among so many quizzes' : 'No clear difference';
}

/** By Cohen's conventions. */
export function sizeWord(effect: number): string {
  return ['very small', 'small', 'medium', 'large'][[0.2, 0.5, 0.8].filter((from) => Math.abs(effect) >= from).length]!;
}

export function pText(p: number): string {
  return p < 0.001 ? 'p\u00a0<\u00a00.001' : `p\u00a0=\u00a0${p.toFixed(3)}`;
}

export function findingOf({ quizzes, compared }: ScoreComparison): string {
  const tested = quizzes.filter(({ test }) => test);
  if (tested.length === 0)
    return 'Nothing could be tested: each group needs two scores or more, and they must not all be alike.';
  const among = count(tested.length, 'quiz', 'quizzes');
  const leads = compared.flatMap((group) => {
    const led = tested.filter((quiz) => leaderOf(quiz, compared) === group).length;
    const where = tested.length > 1 ? ` on ${led} of ${among}` : '';
    return led > 0 ? `${group} scored higher${where}, by more than chance would easily explain.` : [];
  });
  const where = tested.length > 1 ? ` on any of the ${among}` : '';
  return leads.join(' ') || `There is no clear difference between ${compared.join(' and ')}${where}.`;
}

export function cautionsOf({ quizzes, compared }: ScoreComparison): string[] {
  const isUnclear = (quiz: QuizComparison): boolean => quiz.test !== null && !leaderOf(quiz, compared);
  return [
    'It does not show why groups differ. Unless students were put in them at random, they may have differed from the start.',
    quizzes.some(isUnclear) &&
      '“No clear difference” does not mean that there is none: the true one could be anywhere in its interval.',
    quizzes.some(({ absent }) => absent[0] + absent[1] > 0) &&
      'Absent students are left out, not scored as zero. If the weaker ones stayed away, their group looks better than it is.',
  ].filter((caution) => caution !== false);
}
