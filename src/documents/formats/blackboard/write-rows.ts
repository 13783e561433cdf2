import { UserError } from '../../../platform/errors.ts';
import type { Content } from '../../questions/content.ts';
import type { Exam, Question } from '../../questions/exam.ts';
import { allOrNothing, answersOf, pairsOf, type Answers } from '../bank/answers.ts';
import { withBlanksAs } from '../bank/fields.ts';
import { changesOnly, insertAt, patchText, replace } from '../bank/patching.ts';
import { inlinePicture } from '../bank/reading.ts';
import { htmlStyle, noteFeedback, noteMarks, writeEach, type WriteContext } from '../bank/writing.ts';
import { decodeText } from '../encoding.ts';
import type { Assets, PatchRequest, Written } from '../format.ts';
import { withoutBlanks, type Originals } from '../html/originals.ts';
import type { HtmlStyle } from '../html/write.ts';
import { writeText } from '../moodle/text-formats.ts';
import { readRow, scanRows } from './read-rows.ts';

const NAME = "Blackboard's upload file";
const MOST_PER_UPLOAD = 250;

export function writeRows(exam: Exam, assets: Assets): Written {
  const { runs, problems } = writeEach(exam, assets, writeRow, ['sections', 'tags']);
  const rows = runs.flatMap(({ written }) => written);
  if (rows.length > MOST_PER_UPLOAD) {
    problems.push({
      where: exam.title,
      message: `Blackboard may refuse more than ${MOST_PER_UPLOAD} questions in one upload. If so, split the file.`,
    });
  }
  return { bytes: Buffer.from(rowsFile(rows)), problems };
}

export function patchRows(request: PatchRequest): Written {
  const text = decodeText(request.source.bytes);
  return patchText(request, text, {
    sites: scanRows(text, request.source.name).sites,
    edit(row, change, writing) {
      const originals: Originals = new Map();
      readRow(row, { picture: (address) => inlinePicture(new Map(), address), report: () => {}, originals });
      if (!changesOnly(change, 'wording'))
        return [replace(row, writeRow(change.after, writing, withoutBlanks(originals)))];
      return [
        replace(
          row.cells[1]!,
          htmlCell(change.after.wording, { ...htmlStyle(writing, undefined, 'blackboard'), originals }),
        ),
      ];
    },
    add: writeRow,
    // Blackboard takes an empty line for a faulty question.
    separator: '\n',
    append: (rows) => insertAt(text.length, (/[\r\n]$/.test(text) ? '' : '\n') + rowsFile(rows)),
    alone: rowsFile,
  });
}

function rowsFile(rows: string[]): string {
  return rows.map((row) => `${row}\n`).join('');
}

/** The file is often opened in a spreadsheet, where a leading = or quote would not stay text. */
function htmlCell(content: Content, style: HtmlStyle): string {
  return writeText(content, 'moodle', style).text.replace(
    /\t|^[="@]|^[+-](?![\d.]+$)/g,
    (mark) => `&#${mark.charCodeAt(0)};`,
  );
}

function typedCell(text: string): string {
  return text.replace(/\s+/g, ' ');
}

function writeRow(question: Question, writing: WriteContext, originals?: Originals): string {
  const answers = allOrNothing(answersOf(question, writing), writing);
  const style = { ...htmlStyle(writing, undefined), originals };
  const stem =
    answers.kind === 'blanks'
      ? htmlCell(
          withBlanksAs(answers.wording, 'blackboard', (index) => `[blank${index + 1}]`),
          { ...htmlStyle(writing, undefined, 'blackboard'), originals },
        )
      : htmlCell(question.wording, style);
  const [code, ...cells] = answerCells(answers, writing, (content) => htmlCell(content, style));
  noteMarks(question, NAME, writing);
  noteFeedback(question, NAME, writing);
  return [code, stem, ...cells].join('\t');
}

function answerCells(answers: Answers, writing: WriteContext, cell: (content: Content) => string): string[] {
  switch (answers.kind) {
    case 'choice': {
      const { single, options, correct } = answers;
      if (correct.length === 0) throw new UserError('Its key is unknown, and Blackboard needs one.');
      if (single && correct.length > 1)
        throw new UserError('Blackboard takes only one option of a multiple-choice question as right.');
      return [
        single ? 'MC' : 'MA',
        ...options.flatMap((option, index) => [cell(option), correct.includes(index) ? 'correct' : 'incorrect']),
      ];
    }
    case 'boolean':
      return ['TF', String(answers.value)];
    case 'short':
      return ['FIB', ...answers.accepted.map(({ text }) => typedCell(text))];
    case 'numeric': {
      if (answers.answers.length > 1) writing.lose('Blackboard takes one numeric answer, so only the first is kept.');
      const { value, tolerance } = answers.answers[0]!;
      return ['NUM', String(value), ...(tolerance > 0 ? [String(tolerance)] : [])];
    }
    case 'matching': {
      const pairs = pairsOf(answers);
      if (pairs.some(([prompt]) => !prompt))
        writing.lose(`${NAME} holds only pairs, so the answers that match nothing are left out.`);
      return ['MAT', ...pairs.flatMap(([prompt, option]) => (prompt ? [cell(prompt), cell(option)] : []))];
    }
    case 'blanks':
      if (answers.blanks.some(({ choices, tolerance }) => choices ?? tolerance))
        writing.lose('Its blanks become typed ones, with no choices and no tolerance.');
      return [
        'FIB_PLUS',
        answers.blanks
          .map(({ accepted }, index) => [`blank${index + 1}`, ...accepted.map(typedCell)].join('\t'))
          .join('\t\t'),
      ];
    case 'essay':
      return ['ESS', ...(answers.guide ? [cell(answers.guide)] : [])];
  }
}
