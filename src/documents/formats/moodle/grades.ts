import type { Choice } from '../bank/answers.ts';
import { choiceKey, creditOf } from '../bank/reading.ts';
import type { WriteContext } from '../bank/writing.ts';
import type { Key } from '../../questions/exam.ts';

/** The only weights that Moodle imports, as percentages. Each may also be negative. */
const GRADES = [
  100, 90, 83.33333, 80, 75, 70, 66.66667, 60, 50, 40, 33.33333, 30, 25, 20, 16.66667, 14.28571, 12.5, 11.11111, 10, 5,
  0,
];

function nearest(share: number): number {
  const distance = (grade: number): number => Math.abs(grade - Math.abs(share) * 100);
  return Math.sign(share) * GRADES.reduce((best, grade) => (distance(grade) < distance(best) ? grade : best)) + 0;
}

export function gradeFor(share: number, writing: WriteContext): number {
  const grade = nearest(share);
  if (Math.abs(grade - share * 100) > 0.01) {
    writing.lose(`Moodle has no weight of ${Number((share * 100).toFixed(2))}%. The nearest is ${grade}%.`);
  }
  return grade;
}

/** With several right options the wrong ones count against, or ticking every box would earn full marks. */
function usualShares(count: number, correct: number[], single: boolean): number[] {
  const right = new Set(correct);
  const wrong = single || right.size === 0 ? 0 : nearest(-Math.max(0.05, 1 / Math.max(1, count - right.size))) / 100;
  return Array.from({ length: count }, (_, index) => (right.has(index) ? 1 / (single ? 1 : right.size) : wrong));
}

export function choiceGrades({ options, correct, credits, single }: Choice, writing: WriteContext): number[] {
  return (credits ?? usualShares(options.length, correct, single)).map((share) => gradeFor(share, writing));
}

export function weightedKey(shares: number[], single: boolean): Key {
  return choiceKey(shares, single, (correct) => usualShares(shares.length, correct, single));
}

/** In a short answer Moodle takes `*` for any text, and `\*` for a star. */
export function shortKey(answers: { text: string; share: number }[], caseSensitive: boolean): Key {
  const right = answers.filter(({ text, share }) => text && share > 0);
  if (right.length === 0) return { kind: 'unknown' };
  const wildcards = right.some(({ text }) => /(?<!\\)\*/.test(text));
  const accepted = right.map(({ text, share }) => ({
    text: wildcards ? text : text.replaceAll('\\*', '*'),
    ...creditOf(share),
  }));
  return { kind: 'short', accepted, ...(caseSensitive && { caseSensitive }), ...(wildcards && { wildcards }) };
}

export function shortText(text: string, wildcards: boolean | undefined): string {
  return wildcards ? text : text.replaceAll('*', '\\*');
}
