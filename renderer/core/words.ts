import type { MaterialKind, MoveInfo, RunKind, Stat } from '../../src/exam/hardening/views.ts';
import { points, thinCount } from '../../src/exam/hardening/stat-text.ts';
import { count } from '../../src/platform/text/counts.ts';
import type { BloomLevel } from '../../src/documents/questions/bloom.ts';
import type { QuestionType } from '../../src/documents/questions/exam.ts';

export const BLOOM_NAMES: Record<BloomLevel, string> = {
  remember: 'Remember',
  understand: 'Understand',
  apply: 'Apply',
  analyze: 'Analyse',
  evaluate: 'Evaluate',
  create: 'Create',
};

export const TYPE_NAMES: Record<QuestionType, string> = {
  'multiple-choice': 'Multiple choice',
  'multiple-answer': 'Multiple answer',
  'true-false': 'True or false',
  numeric: 'Numeric',
  'short-answer': 'Short answer',
  matching: 'Matching',
  cloze: 'Fill the blanks',
  essay: 'Written answer',
  other: 'Other',
};

export const ANSWER_HINTS: Record<QuestionType, string> = {
  'multiple-choice': 'The letter of the right option, such as B.',
  'multiple-answer': 'The letters of the right options, such as A, C.',
  'true-false': 'True or False.',
  numeric: 'A number, with any tolerance and unit: 9.8 ± 0.1 m/s.',
  'short-answer': 'Each accepted answer on a line of its own.',
  matching: 'One letter for each prompt, in order.',
  cloze: 'The answers to the blanks.',
  essay: 'A model answer or a marking guide.',
  other: 'A question of this type is kept, but never sent to a model.',
};

export const MATERIAL_NAMES: Record<MaterialKind, string> = {
  reading: 'Handed out',
  'in-class': 'Seen in class only',
  case: 'The case that Thistle drafted',
};

export const RUN_NAMES: Record<RunKind, string> = {
  audit: 'Audit',
  harden: 'Hardening',
  measure: 'Measurement',
  redesign: 'Redesign',
  mark: 'Marking',
  remark: 'Marking',
  giveaways: 'Give-away check',
  anchors: 'Reading the material',
  keys: 'Key drafting',
  'follow-ups': 'Follow-up drafting',
};

/** A table of names as the choices of a select. */
export function choicesOf<Value extends string>(names: Record<Value, string>): { value: Value; label: string }[] {
  return (Object.keys(names) as Value[]).map((value) => ({ value, label: names[value] }));
}

export function percent(share: number): string {
  return `${points(share)}%`;
}

export function interval(stat: Stat): string {
  if (stat.thin) return thinCount(stat);
  const { low, high, n } = stat;
  return `${points(low)}${low < 0 ? ' to ' : '–'}${points(high)}, n\u00a0=\u00a0${n}`;
}

export function statText(stat: Stat | null | undefined): string {
  return stat ? `${percent(stat.mean)} (${interval(stat)})` : 'Not measured';
}

export function duration(seconds: number): string {
  if (seconds < 60) return 'under a minute';
  if (seconds < 90 * 60) return `about ${count(Math.round(seconds / 60), 'minute')}`;
  if (seconds < 48 * 3600) return `about ${count(Math.round(seconds / 3600), 'hour')}`;
  return `about ${count(Math.round(seconds / 86_400), 'day')}`;
}

export function dollars(amount: number): string {
  return amount > 0 && amount < 0.01 ? 'under $0.01' : `$${amount.toFixed(2)}`;
}

export function size(bytes: number): string {
  if (bytes < 1e6) return 'under 1 MB';
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.round(bytes / 1e6)} MB`;
}

export function day(time: number): string {
  return new Date(time).toLocaleDateString('en-GB', { dateStyle: 'medium' });
}

export function moment(time: number): string {
  return new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The parts that there are, as one line. */
export function dotted(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

export function moveTitles(moves: MoveInfo[]): string {
  return moves.map(({ title }) => title).join(' + ');
}

export { boundPoints, points } from '../../src/exam/hardening/stat-text.ts';
export { count, listed } from '../../src/platform/text/counts.ts';
export { modelName } from '../../src/platform/models/spec.ts';
