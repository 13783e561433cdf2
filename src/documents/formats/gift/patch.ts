import type { Question } from '../../questions/exam.ts';
import { clearText, feedbackEdits } from '../bank/feedback.ts';
import { applyEdits, changesAnswers, insertAt, patchText, replace, type QuestionChange } from '../bank/patching.ts';
import { inlinePicture } from '../bank/reading.ts';
import { noteMarks, type WriteContext } from '../bank/writing.ts';
import { decodeText } from '../encoding.ts';
import type { Cleared, PatchRequest, SourceFile, Written } from '../format.ts';
import type { HtmlContext } from '../html/context.ts';
import { categoryPath } from '../moodle/category.ts';
import { noteLanguages } from '../moodle/extras.ts';
import { type Edit, splice } from '../splice.ts';
import { partsOf, type Parts, unescapeGift } from './blocks.ts';
import { formatted, readQuestion, scanGift, hasAnswerFeedback } from './read.ts';
import { answersText, categoryLine, giftFile, giftText, writeQuestion, type Writer } from './write.ts';

export function patchGift(request: PatchRequest): Written {
  const text = decodeText(request.source.bytes);
  return patchText(request, text, {
    sites: scanGift(text, request.source.name).sites,
    edit: (block, change, writing) => editQuestion(partsOf(text, block), change, writing),
    add: writeQuestion,
    append: (questions) => insertAt(text.length, `\n\n${giftFile(questions)}`),
    alone: (questions, category) => giftFile([categoryLine(categoryPath(category)), ...questions]),
  });
}

/** Feedback runs from a # to the next answer. A # at the start only says that the answers are numbers. */
const FEEDBACK = /####[^]*|(?<!^\s*)#[^=~#]*/g;

export function clearGiftFeedback(source: SourceFile, questions: Question[]): Cleared {
  const text = decodeText(source.bytes);
  const found = feedbackEdits(questions, scanGift(text, source.name).sites, (block) => {
    const { answers } = partsOf(text, block);
    const spans = Array.from(answers?.marks.matchAll(FEEDBACK) ?? [], ({ 0: feedback, index }) => ({
      start: index,
      end: index + feedback.trimEnd().length,
      text: '',
    }));
    return answers && spans.length > 0 ? [replace(answers, splice(answers.typed, spans))] : [];
  });
  return clearText(source, found, (edits) => Buffer.from(applyEdits(text, edits)));
}

function editQuestion(parts: Parts, change: QuestionChange, writing: WriteContext): Edit[] {
  const { before, after, fields } = change;
  const { head, tail, answers } = parts;
  if (fields.has('marks')) noteMarks(after, 'GIFT', writing);
  const context: HtmlContext = {
    picture: (address) => inlinePicture(new Map(), address),
    report: () => {},
    originals: new Map(),
  };
  readQuestion(parts, context);
  const named = formatted(head.typed).format;
  const writer: Writer = { writing, format: named ?? 'moodle', originals: context.originals };
  const edits: Edit[] = [];
  if (fields.has('wording')) {
    // Moodle shows a line where a missing word's answers stood, so with that line written out they can stand last.
    const text = giftText(after.wording, writer, named !== undefined);
    noteLanguages(unescapeGift(head.typed + tail.typed), unescapeGift(text), writing);
    edits.push(replace(head, text), replace(tail, ''));
  }
  if (answers && (changesAnswers(change) || fields.has('feedback'))) {
    if (hasAnswerFeedback(answers) && !before.optionFeedback)
      writing.advise('The feedback on its earlier answers went with them.');
    edits.push(replace(answers, answersText(after, writer).trim()));
  }
  return edits;
}
