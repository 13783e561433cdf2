import { emptyContent, type Content } from '../../questions/content.ts';
import type { Exam, Question } from '../../questions/exam.ts';
import { answersOf, pairsOf, type Answers } from '../bank/answers.ts';
import { withBlanksAs } from '../bank/fields.ts';
import { htmlStyle, nameOf, plainLine, writeEach, type WriteContext } from '../bank/writing.ts';
import type { Assets, Written } from '../format.ts';
import type { HtmlStyle } from '../html/write.ts';
import { cdata, escapeXml, tag, type Attributes } from '../xml.ts';
import { categoryPath } from './category.ts';
import { writeBlank } from './cloze.ts';
import { choiceGrades, gradeFor, shortText } from './grades.ts';
import { writeText } from './text-formats.ts';

export function writeMoodle(exam: Exam, assets: Assets): Written {
  const { runs, problems } = writeEach(exam, assets, writeQuestion);
  const questions = runs.flatMap(({ sections, written }) => [
    categoryXml(categoryPath(exam.title, sections)),
    ...written,
  ]);
  return { bytes: Buffer.from(quizXml(questions)), problems };
}

export function quizXml(questions: string[]): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n${questions.map((each) => `  ${each}\n`).join('')}</quiz>\n`;
}

export function categoryXml(path: string): string {
  return tag('question', { type: 'category' }, tag('category', {}, textXml(path)));
}

function textXml(text: string): string {
  return tag('text', {}, escapeXml(text));
}

/** A style whose pictures are gathered as `<file>` elements, to stand beside the text. */
export function filingStyle(writing: WriteContext, own: string | undefined): { style: HtmlStyle; files: Set<string> } {
  const files = new Set<string>();
  const style = htmlStyle(
    writing,
    ({ bytes }, name) => {
      files.add(tag('file', { name, path: '/', encoding: 'base64' }, Buffer.from(bytes).toString('base64')));
      return `@@PLUGINFILE@@/${name}`;
    },
    own,
  );
  return { style, files };
}

export function fieldXml(
  name: string,
  content: Content | null | undefined,
  writing: WriteContext,
  extras: { attributes?: Attributes; more?: string; own?: string } = {},
): string {
  const { attributes, more = '', own } = extras;
  const { style, files } = filingStyle(writing, own);
  const { text } = writeText(content ?? emptyContent(), 'html', style, name === 'answer');
  return tag(name, { ...attributes, format: 'html' }, tag('text', {}, text && cdata(text)), ...files, more);
}

export function writeQuestion(question: Question, writing: WriteContext): string {
  const answers = answersOf(question, writing);
  const { type, parts } = answerParts(answers, writing);
  const wording = answers.kind === 'blanks' ? clozeWording(answers, question.marks, writing) : question.wording;
  const children = [
    tag('name', {}, textXml(nameOf(question))),
    fieldXml('questiontext', wording, writing, { own: type === 'cloze' ? 'moodle' : undefined }),
    fieldXml('generalfeedback', question.feedback, writing),
    ...(question.marks === undefined || type === 'cloze' ? [] : [tag('defaultgrade', {}, String(question.marks))]),
    ...parts,
    ...(question.tags?.length ? [tag('tags', {}, ...question.tags.map((each) => tag('tag', {}, textXml(each))))] : []),
  ];
  return tag('question', { type }, ...children.map((each) => `\n    ${each}`), '\n  ');
}

/** A cloze question is worth the sum of its blanks' weights, which are whole numbers. */
export function clozeWording(
  { wording, blanks }: Answers & { kind: 'blanks' },
  marks: number | undefined,
  writing: WriteContext,
): Content {
  const total = Math.max(blanks.length, Math.round(marks ?? 0));
  if (marks !== undefined && total !== marks) {
    writing.lose(`Each blank is worth a whole mark or more in Moodle, which makes ${total} marks, not ${marks}.`);
  }
  const weightOf = (index: number): number =>
    Math.floor(total / blanks.length) + (index < total % blanks.length ? 1 : 0);
  return withBlanksAs(wording, 'moodle', (index) => writeBlank(blanks[index]!, weightOf(index)));
}

function typedAnswer(text: string, fraction: number, ...more: string[]): string {
  return tag(
    'answer',
    { fraction, format: 'moodle_auto_format' },
    textXml(text),
    tag('feedback', { format: 'html' }, textXml('')),
    ...more,
  );
}

function settings(values: Record<string, string | number | boolean>): string[] {
  return Object.entries(values).map(([name, value]) => tag(name, {}, escapeXml(String(value))));
}

/** Moodle's name for the type, and the elements that belong to that type alone. */
export function answerParts(answers: Answers, writing: WriteContext): { type: string; parts: string[] } {
  switch (answers.kind) {
    case 'choice': {
      const options = choiceGrades(answers, writing).map((fraction, index) =>
        fieldXml('answer', answers.options[index], writing, {
          attributes: { fraction },
          more: fieldXml('feedback', answers.feedback[index], writing),
        }),
      );
      const layout = settings({
        single: answers.single,
        shuffleanswers: answers.shuffled ?? false,
        answernumbering: 'ABCD',
      });
      return { type: 'multichoice', parts: [...layout, ...options] };
    }
    case 'boolean':
      return {
        type: 'truefalse',
        parts: [true, false].map((value) => typedAnswer(String(value), value === answers.value ? 100 : 0)),
      };
    case 'short': {
      const accepted = answers.accepted.map(({ text, credit = 1 }) =>
        typedAnswer(shortText(text, answers.wildcards), gradeFor(credit, writing)),
      );
      return { type: 'shortanswer', parts: [...settings({ usecase: answers.caseSensitive ? 1 : 0 }), ...accepted] };
    }
    case 'numeric': {
      const accepted = answers.answers.map(({ value, tolerance, credit = 1 }) =>
        typedAnswer(String(value), gradeFor(credit, writing), ...settings({ tolerance })),
      );
      const unit =
        answers.unit && tag('units', {}, tag('unit', {}, ...settings({ multiplier: 1, unit_name: answers.unit })));
      return {
        type: 'numerical',
        parts: [...accepted, ...(unit ? [unit, ...settings({ unitgradingtype: 0, showunits: 0 })] : [])],
      };
    }
    case 'matching': {
      const pairs = pairsOf(answers).map(([prompt, option]) =>
        fieldXml('subquestion', prompt, writing, { more: tag('answer', {}, textXml(plainLine(option, writing))) }),
      );
      return { type: 'matching', parts: [...settings({ shuffleanswers: true }), ...pairs] };
    }
    case 'blanks':
      return { type: 'cloze', parts: [] };
    case 'essay': {
      const layout = settings({
        responseformat: 'editor',
        responserequired: 1,
        responsefieldlines: 15,
        attachments: 0,
      });
      return { type: 'essay', parts: [...layout, fieldXml('graderinfo', answers.guide, writing)] };
    }
  }
}
