import { UserError } from '../../../platform/errors.ts';
import type { Content } from '../../questions/content.ts';
import type { Key } from '../../questions/exam.ts';
import { BLANK_LINE } from '../bank/fields.ts';
import {
  creditOf,
  inlinePicture,
  matchingOf,
  newBank,
  NOT_A_QUESTION,
  parseNumber,
  rangeAnswer,
  UNKNOWN,
  type Draft,
  type Scan,
} from '../bank/reading.ts';
import type { HtmlContext } from '../html/context.ts';
import { checkQuestionCount } from '../limits.ts';
import { categoryTitle } from '../moodle/category.ts';
import { shortKey, weightedKey } from '../moodle/grades.ts';
import { readPlain, readText, type TextFormat } from '../moodle/text-formats.ts';
import {
  blocksOf,
  cutAt,
  cutBefore,
  partsOf,
  slice,
  unescapeGift,
  type Block,
  type Parts,
  type Piece,
} from './blocks.ts';

type Answering = Pick<Draft, 'type' | 'key' | 'options' | 'prompts' | 'optionFeedback'>;
type ReadPiece = (piece: Piece | undefined) => Content;

export function scanGift(text: string, fileName: string): Scan<Block> {
  const blocks = blocksOf(text);
  checkQuestionCount(fileName, blocks.filter(({ category }) => category === undefined).length);
  const bank = newBank<Block>(fileName);
  const picture = (address: string): string | undefined => inlinePicture(bank.assets, address);
  for (const block of blocks) {
    const where = `line ${block.line}`;
    if (block.category !== undefined) bank.enter(categoryTitle(block.category), where);
    else bank.add(where, block.start, block, (report) => readQuestion(partsOf(text, block), { picture, report }));
  }
  return bank.finish();
}

/** A text and the format named in square brackets before it, if one is. */
export function formatted(typed: string): { text: string; format?: TextFormat } {
  const text = unescapeGift(typed);
  const name = /^\[(html|moodle|plain|markdown)\]/i.exec(text);
  return name ? { text: text.slice(name[0].length), format: name[1]!.toLowerCase() as TextFormat } : { text };
}

function readStem({ head, tail }: Parts, context: HtmlContext): { wording: Content; format: TextFormat } {
  const { text, format = 'moodle' } = formatted(tail.typed.trim() ? head.typed + BLANK_LINE + tail.typed : head.typed);
  return { wording: readText(text, format, context), format };
}

function pieceReader(format: TextFormat, context: HtmlContext): ReadPiece {
  return (piece) => {
    const own = formatted(piece?.typed ?? '');
    return readText(own.text, own.format ?? format, context);
  };
}

/** The answers proper, and the general feedback after the last `####`. */
function splitFeedback(answers: Piece): [Piece, Piece | undefined] {
  const at = answers.marks.lastIndexOf('####');
  return at < 0 ? [answers, undefined] : [slice(answers, 0, at), slice(answers, at + 4)];
}

export function hasAnswerFeedback(answers: Piece): boolean {
  return /#\s*[^\s=~#]/.test(splitFeedback(answers)[0].marks.trim().slice(1));
}

export function readQuestion(parts: Parts, context: HtmlContext): Draft | undefined {
  if (!parts.answers) {
    context.report(NOT_A_QUESTION);
    return undefined;
  }
  if (parts.looseMaths)
    context.report('Its maths has braces with no backslash before them, which Moodle will misread.');
  const { wording, format } = readStem(parts, context);
  const read = pieceReader(format, context);
  const [answers, feedback] = splitFeedback(parts.answers);
  const title = parts.title;
  if (wording.children.length === 0 && !title) throw new UserError('It has answers but no text.');
  const answering = readAnswers(answers, read);
  return {
    title,
    wording: wording.children.length > 0 ? wording : readPlain(title ?? ''),
    ...answering,
    feedback: read(feedback),
    tags: parts.tags,
    // GIFT cannot say, and Moodle shuffles unless it is told not to.
    shuffled: true,
    extras: { 'feedback on its answers': !answering.options && hasAnswerFeedback(parts.answers) },
  };
}

/** The type is told in the order that Moodle tells it, so an arrow in an option does not make a matching question. */
function readAnswers(answers: Piece, read: ReadPiece): Answering {
  const marks = answers.marks.trim();
  if (!marks) return { type: 'essay', key: UNKNOWN };
  if (marks.startsWith('#')) return { type: 'numeric', key: numericKey(cutAt(cutAt(answers, '#')[1]!, '~')[0]) };
  if (marks.includes('~')) return readChoice(answers, read);
  if (marks.includes('=') && marks.includes('->')) {
    const pairs = cutBefore(answers, /=/g).map((pair) => {
      const [prompt, answer] = cutAt(cutAt(pair, '=')[1] ?? pair, '->');
      return { prompt: read(prompt), answer: unescapeGift(answer?.typed ?? '') };
    });
    return matchingOf(pairs, readPlain);
  }
  const word = /^(?:(t|true)|f|false)\s*(?:#|$)/i.exec(marks);
  if (word) return { type: 'true-false', key: { kind: 'boolean', value: word[1] !== undefined } };
  const typed = cutBefore(answers, /=/g)
    .map(weighted)
    .map(({ share, answer }) => ({ share, text: formatted(answer.typed).text }));
  return { type: 'short-answer', key: shortKey(typed, false) };
}

function weighted(piece: Piece): { share: number; answer: Piece; feedback?: Piece } {
  const [prefix, sign, percent] = /^\s*([=~]?)\s*(?:%(-?[\d.,]+)%)?/.exec(piece.marks)!;
  const [answer, feedback] = cutAt(slice(piece, prefix.length), '#');
  return { share: (parseNumber(percent) ?? (sign === '~' ? 0 : 100)) / 100, answer, feedback };
}

function readChoice(answers: Piece, read: ReadPiece): Answering {
  const pieces = cutBefore(answers, /[=~]/g);
  // Moodle gives nothing to a first option that has no sign.
  const options = pieces.map((piece) =>
    weighted(/^[=~]/.test(piece.marks) ? piece : { typed: `~${piece.typed}`, marks: `~${piece.marks}` }),
  );
  if (options.length < 2) throw new UserError('It has fewer than two options.');
  const shares = options.map(({ share }) => share);
  const single = answers.marks.includes('=') || shares.every((share) => share <= 0);
  return {
    type: single ? 'multiple-choice' : 'multiple-answer',
    options: options.map(({ answer }) => read(answer)),
    optionFeedback: options.map(({ feedback }) => read(feedback)),
    key: weightedKey(shares, single),
  };
}

function numericKey(piece: Piece): Key {
  const answers = cutBefore(piece, /=/g)
    .map(weighted)
    .flatMap(({ share, answer }) => {
      const text = unescapeGift(answer.typed);
      if (text === '*' || share <= 0) return [];
      const isRange = text.includes('..');
      const [first, second] = (isRange ? text : `${text}:0`).split(isRange ? '..' : ':').map(parseNumber);
      if (first === undefined || second === undefined) throw new UserError(`The answer “${text}” is not a number.`);
      return {
        ...(isRange ? rangeAnswer(first, second) : { value: first, tolerance: Math.abs(second) }),
        ...creditOf(share),
      };
    });
  return answers.length > 0 ? { kind: 'numeric', answers } : UNKNOWN;
}
