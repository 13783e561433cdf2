import { UserError } from '../../../platform/errors.ts';
import type { Content } from '../../questions/content.ts';
import type { Exam, Question } from '../../questions/exam.ts';
import { answersOf, noteUnit, pairsOf, type Answers, type Choice } from '../bank/answers.ts';
import { asDataUrl, htmlStyle, nameOf, noteMarks, plainLine, writeEach, type WriteContext } from '../bank/writing.ts';
import type { Assets, Written } from '../format.ts';
import type { Originals } from '../html/originals.ts';
import { categoryPath } from '../moodle/category.ts';
import { choiceGrades, gradeFor, shortText } from '../moodle/grades.ts';
import { writeText, type TextFormat } from '../moodle/text-formats.ts';
import { escapeGift } from './blocks.ts';

/** How the texts of one question are written. */
export interface Writer {
  writing: WriteContext;
  format: TextFormat;
  originals?: Originals;
}

export function writeGift(exam: Exam, assets: Assets): Written {
  const { runs, problems } = writeEach(exam, assets, writeQuestion);
  const blocks = runs.flatMap(({ sections, written }) => [
    categoryLine(categoryPath(exam.title, sections)),
    ...written,
  ]);
  return { bytes: Buffer.from(giftFile(blocks)), problems };
}

export function giftFile(blocks: string[]): string {
  return `${blocks.join('\n\n')}\n`;
}

export function categoryLine(path: string): string {
  return `$CATEGORY: ${path}`;
}

export function writeQuestion(question: Question, writing: WriteContext): string {
  const writer: Writer = { writing, format: 'html' };
  const answers = answersText(question, writer);
  noteMarks(question, 'GIFT', writing);
  const tags = question.tags?.map((name) => `[tag:${name.replace(/[[\]\s]+/g, ' ')}]`).join(' ');
  return `${tags ? `// ${tags}\n` : ''}::${escapeGift(nameOf(question))}::${giftText(question.wording, writer, true)}{${answers}}`;
}

/** The format is named when asked, when it had to change, or when the text starts like a weight, a name or a comment. */
export function giftText(content: Content, { writing, format, originals }: Writer, named = false): string {
  const written = writeText(content, format, { ...htmlStyle(writing, asDataUrl), originals }, true);
  const needsName = named || written.format !== format || /^([[%/$]|$)/.test(written.text);
  return (needsName ? `[${written.format}]` : '') + escapeGift(written.text);
}

/** What goes between the braces. */
export function answersText(question: Question, writer: Writer): string {
  const lines = answerLines(answersOf(question, writer.writing), writer);
  if (question.feedback) lines.push(`####${giftText(question.feedback, writer)}`);
  return lines.length > 1 ? `\n${lines.map((line) => `\t${line}\n`).join('')}` : lines.join('');
}

function answerLines(answers: Answers, writer: Writer): string[] {
  const { writing } = writer;
  switch (answers.kind) {
    case 'choice':
      return choiceLines(answers, writer);
    case 'boolean':
      return [answers.value ? 'TRUE' : 'FALSE'];
    case 'short':
      if (answers.caseSensitive) writing.lose('GIFT cannot make an answer case-sensitive.');
      if (answers.accepted.some(({ text }) => text.includes('->')))
        throw new UserError('GIFT would take the -> in its answer for a matching pair.');
      return answers.accepted.map(
        ({ text, credit = 1 }) =>
          `=%${gradeFor(credit, writing)}%${text.startsWith('[') ? '[plain]' : ''}${escapeGift(shortText(text, answers.wildcards))}`,
      );
    case 'numeric':
      noteUnit(answers, writing);
      return [
        '#',
        ...answers.answers.map(
          ({ value, tolerance, credit = 1 }) => `=%${gradeFor(credit, writing)}%${value}:${tolerance}`,
        ),
      ];
    case 'matching':
      // As HTML, an arrow in a prompt is no longer GIFT's arrow.
      return pairsOf(answers).map(([prompt, option]) => {
        const left = prompt ? giftText(prompt, { ...writer, format: 'html' }, writer.format !== 'html') : '';
        return `=${left} -> ${escapeGift(plainLine(option, writing))}`;
      });
    case 'blanks':
      throw new UserError('GIFT cannot hold a cloze question. Moodle XML can.');
    case 'essay':
      if (answers.guide) writing.advise('GIFT has no place for a model answer. Moodle XML has.');
      return [];
  }
}

function choiceLines(choice: Choice, writer: Writer): string[] {
  const grades = choiceGrades(choice, writer.writing);
  const right = choice.single ? grades.indexOf(100) : -1;
  return grades.map((grade, index) => {
    const feedback = choice.feedback[index];
    const sign = index === right ? '=' : `~${grade === 0 ? '' : `%${grade}%`}`;
    return sign + giftText(choice.options[index]!, writer) + (feedback ? `#${giftText(feedback, writer)}` : '');
  });
}
