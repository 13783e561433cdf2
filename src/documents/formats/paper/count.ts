import { checkQuestionCount, MAX_QUESTIONS } from '../limits.ts';
import { sum } from '../../../platform/stats.ts';
import { headsAnswerList } from './cues.ts';
import { readLabel } from './notation.ts';

const NUMBERED = /^(?:#{1,6} )?(?:\*\*)?(?:(?:Question |Q)(\d{1,6})\b|(\d{1,6})(?:[.):*]+(?!\d)|\t))/i;
/** How many lists may lie between a question and the next. */
const MOST_INNER_LISTS = 20;

/**
 * Refuses a paper of too many questions from the numbers that open its lines, before the costly work of reading it.
 * Each count from 1 is taken for a section, unless the count before it goes on: then it was a list within a question.
 */
export function checkNumbering(fileName: string, lines: string[]): void {
  if (lines.length <= MAX_QUESTIONS) return;
  const counts: number[] = [];
  let [previous, isInAnswers] = ['', false];
  for (const line of lines) {
    const opening = line.slice(0, 80);
    const [, named, bare] = NUMBERED.exec(opening) ?? [];
    const number = Number(named ?? bare);
    if (number > 1) {
      const from = Math.max(0, counts.length - MOST_INNER_LISTS);
      const at = counts.slice(from).lastIndexOf(number - 1);
      if (at >= 0) counts.splice(from + at, Infinity, number);
    } else if (number === 1) {
      isInAnswers ||= counts.length > 0 && readLabel(previous)?.length === previous.length;
      if (!isInAnswers) counts.push(1);
    } else if (opening.trim()) {
      previous = opening.replace(/[#*_]/g, '').trim();
      isInAnswers ||= counts.length > 0 && headsAnswerList(previous);
    }
  }
  checkQuestionCount(fileName, sum(counts));
}
