import { parseNumber } from '../bank/reading.ts';
import type { WriteContext } from '../bank/writing.ts';
import { child, childElements, textOf, type XmlElement } from '../xml.ts';
import type { Gap } from './cloze.ts';
import { typeOf } from './wording.ts';

/** What Moodle, now or in an earlier version, puts in a new question. */
const USUAL_PENALTIES = [0, 0.1, 1 / 3];
const USUAL_FEEDBACK = /^(Your answer is (partially correct|correct|incorrect)\.?)?$/;

function languageCount(html: string): number {
  return html.match(/class=["']multilang|\{mlang /g)?.length ?? 0;
}

export function noteLanguages(before: string, after: string, writing: WriteContext): void {
  if (languageCount(after) >= languageCount(before)) return;
  writing.advise(
    'It had a version for each language, and every student will now see the one new text. Add the translations again in Moodle.',
  );
}

function fieldText(field: XmlElement | undefined): string {
  return textOf(child(field, 'text'))
    .replace(/<(?!img)[^<>]*>|&nbsp;/g, '')
    .trim();
}

export function hasOwnFeedback(field: XmlElement | undefined): boolean {
  return !USUAL_FEEDBACK.test(fieldText(field));
}

export function extrasOf(question: XmlElement, gaps: Gap[]): Record<string, boolean> {
  const type = typeOf(question);
  const setting = (name: string): number => parseNumber(textOf(child(question, name))) ?? 0;
  const answers = childElements(question, 'answer');
  const hasFeedback = answers.some((answer) => fieldText(child(answer, 'feedback')));
  const penalties = type === 'truefalse' ? [...USUAL_PENALTIES, 1] : USUAL_PENALTIES;
  return {
    hints: childElements(question, 'hint').some(fieldText),
    'penalty for another try': penalties.every((usual) => Math.abs(usual - setting('penalty')) > 0.001),
    'feedback on right and wrong responses':
      (type === 'truefalse' && hasFeedback) ||
      ['correctfeedback', 'partiallycorrectfeedback', 'incorrectfeedback'].some((name) =>
        hasOwnFeedback(child(question, name)),
      ),
    'feedback on typed answers': /^(shortanswer|numerical)$/.test(type) && hasFeedback,
    'part marks inside blanks': gaps.some(({ hasPartMarks }) => hasPartMarks),
    'feedback inside blanks': gaps.some((gap) => gap.hasFeedback),
    'case-sensitive blanks': gaps.some(({ mindsCase }) => mindsCase),
    'unequal weights of blanks': gaps.some(({ weight }) => weight !== gaps[0]?.weight),
    'other units': childElements(child(question, 'units'), 'unit').length > 1,
    'response template': fieldText(child(question, 'responsetemplate')) !== '',
    attachments: setting('attachments') !== 0,
    'choice of language': [child(question, 'questiontext'), ...answers].some(
      (field) => languageCount(textOf(child(field, 'text'))) > 0,
    ),
  };
}
