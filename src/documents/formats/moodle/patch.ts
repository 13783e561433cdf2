import { UserError } from '../../../platform/errors.ts';
import { emptyContent, type Content } from '../../questions/content.ts';
import type { Question } from '../../questions/exam.ts';
import { answersOf, type Answers, type Choice } from '../bank/answers.ts';
import { clearText, feedbackEdits } from '../bank/feedback.ts';
import { withBlanksAs } from '../bank/fields.ts';
import {
  applyEdits,
  changesAnswers,
  insertAt,
  patchText,
  replace,
  replaceInner,
  setAttribute,
  type QuestionChange,
  encodeXml,
} from '../bank/patching.ts';
import { parseNumber } from '../bank/reading.ts';
import type { WriteContext } from '../bank/writing.ts';
import { sameValue } from '../changes.ts';
import { decodeText } from '../encoding.ts';
import type { Cleared, PatchRequest, SourceFile, Written } from '../format.ts';
import { withoutBlanks } from '../html/originals.ts';
import type { Edit } from '../splice.ts';
import {
  cdata,
  child,
  childElements,
  escapeXml,
  findAll,
  outerSource,
  parseXml,
  tag,
  textOf,
  type XmlElement,
} from '../xml.ts';
import { categoryPath } from './category.ts';
import { writeBlank } from './cloze.ts';
import { hasOwnFeedback, noteLanguages } from './extras.ts';
import { FORMAT_NAMES, formatOf, rawText, readField, type Source } from './field.ts';
import { choiceGrades } from './grades.ts';
import { saysTrue, scanMoodle, shareOf } from './read.ts';
import { writeText } from './text-formats.ts';
import { readWording, typeOf, variablesOf } from './wording.ts';
import { answerParts, categoryXml, clozeWording, fieldXml, filingStyle, quizXml, writeQuestion } from './write.ts';

/** What every type of question has, and so keeps when its type changes. */
const COMMON = new Set(
  'name questiontext generalfeedback defaultgrade penalty hidden idnumber hint tags image image_base64'.split(' '),
);
const KEY_PARTS = new Set(['answer', 'subquestion', 'single', 'usecase']);
const UNIT_PARTS = new Set(['units', 'unitgradingtype', 'showunits']);
const REWRITABLE = new Set(['multichoice', 'truefalse', 'shortanswer', 'numerical', 'matching', 'essay', 'cloze']);

interface Target extends Pick<Source, 'xml' | 'question'> {
  writing: WriteContext;
}

export function patchMoodle(request: PatchRequest): Written {
  const xml = decodeText(request.source.bytes);
  const { sites, root } = scanMoodle(request.source, (question) => question);
  return patchText(request, xml, {
    sites,
    edit: (question, change, writing) => editQuestion({ xml, question, writing }, change),
    add: writeQuestion,
    encode: encodeXml,
    append: (questions) => insertAt(root.innerEnd, questions.map((each) => `  ${each}\n`).join('')),
    alone: (questions, category) => quizXml([categoryXml(categoryPath(category)), ...questions]),
  });
}

export function clearMoodleFeedback(source: SourceFile, questions: Question[]): Cleared {
  const xml = decodeText(source.bytes);
  const found = feedbackEdits(questions, scanMoodle(source, (question) => question).sites, (question) => {
    // A typed answer that earns nothing is there only for its feedback.
    const isTyped = /^(?:shortanswer|numerical)$/.test(typeOf(question));
    const isSpare = (each: XmlElement): boolean =>
      each.local === 'hint' || (isTyped && each.local === 'answer' && shareOf(each) <= 0);
    return findAll(question, (each) => isSpare(each) || each.local.endsWith('feedback')).flatMap((each) => {
      if (isSpare(each)) return replace(each, '');
      return hasOwnFeedback(each) ? replaceInner(xml, each, tag('text', {}, '')) : [];
    });
  });
  return clearText(source, found, (edits) => encodeXml(applyEdits(xml, edits), source.bytes));
}

function editQuestion(target: Target, change: QuestionChange): Edit[] {
  const { question, writing, xml } = target;
  const { after, fields } = change;
  const type = typeOf(question);
  const answers =
    changesAnswers(change) || (type === 'cloze' && fields.has('marks')) ? newAnswers(target, after) : undefined;
  const edits = answers ? editAnswers(target, answers, change) : [];
  const wording = answers?.kind === 'blanks' ? editBlanks(target, answers, change) : after.wording;
  if (!sameValue(wording, change.before.wording) || (type === 'cloze' && fields.has('type'))) {
    const isOwn = !answers || answers.kind === 'blanks';
    edits.push(...editField(target, question, 'questiontext', wording, isOwn ? 'moodle' : ''));
  }
  if (fields.has('feedback')) edits.push(...editField(target, question, 'generalfeedback', after.feedback));
  if (answers?.kind !== 'blanks' && (fields.has('marks') || (type === 'cloze' && answers))) {
    const grade = child(question, 'defaultgrade');
    const marks = String(after.marks ?? 1);
    edits.push(grade ? replaceInner(xml, grade, marks) : appendTo(question, tag('defaultgrade', {}, marks)));
  }
  if (childElements(question, 'hint').length > 0 && fields.has('wording')) {
    writing.advise('Its hints were written for the earlier question. Check that they still fit.');
  }
  return edits;
}

function newAnswers({ question, writing }: Target, after: Question): Answers {
  if (REWRITABLE.has(typeOf(question))) return answersOf(after, writing);
  throw new UserError(`In a question of the type “${typeOf(question)}” Thistle can change only the wording and marks.`);
}

function appendTo(parent: XmlElement, markup: string): Edit {
  return insertAt(childElements(parent).at(-1)?.end ?? parent.innerStart, `\n    ${markup}`);
}

function editField(
  target: Target,
  parent: XmlElement,
  name: string,
  content: Content | null | undefined,
  own = 'moodle',
): Edit[] {
  const field = child(parent, name);
  if (!field) return [appendTo(parent, fieldXml(name, content, target.writing))];
  return editText(target, field, content ?? emptyContent(), own);
}

/** Replaces a field's `<text>` alone, so its files and its format stay. */
function editText({ xml, question, writing }: Target, field: XmlElement, content: Content, own = 'moodle'): Edit[] {
  const source: Source = {
    xml,
    question,
    assets: new Map(),
    report: () => {},
    fields: variablesOf(question),
    originals: new Map(),
  };
  if (field.local === 'questiontext') readWording(source);
  else readField(field, source);
  const { style, files } = filingStyle(writing, own);
  const was = formatOf(field, source);
  const originals = own ? source.originals : withoutBlanks(source.originals);
  const { text, format } = writeText(content, was, { ...style, originals }, !rawText(field, xml).startsWith('<p'));
  noteLanguages(rawText(field, xml), text, writing);
  const old = child(field, 'text');
  const markup = /[<>&]/.test(text) ? cdata(text) : escapeXml(text);
  return [
    ...(format === was ? [] : [setAttribute(xml, field, 'format', FORMAT_NAMES[format])]),
    old ? replaceInner(xml, old, markup) : replaceInner(xml, field, tag('text', {}, markup) + [...files].join('')),
    ...(old && files.size > 0 ? [insertAt(old.end, [...files].join(''))] : []),
  ];
}

/** Only the blanks whose answers changed are written anew, so the others keep their feedback and part marks. */
function editBlanks(
  { question, writing }: Target,
  answers: Answers & { kind: 'blanks' },
  { before, after, fields }: QuestionChange,
): Content {
  if (typeOf(question) !== 'cloze' || before.key.kind !== 'blanks' || after.key.kind !== 'blanks') {
    return clozeWording(answers, after.marks, writing);
  }
  if (fields.has('marks'))
    throw new UserError('A cloze question is worth the sum of its blanks. Change their weights in Moodle.');
  const [old, wanted] = [before.key.blanks, after.key.blanks];
  return withBlanksAs(answers.wording, 'moodle', (index, { source }) =>
    sameValue(old[index], wanted[index])
      ? source
      : writeBlank(answers.blanks[index]!, Number(/^\{(\d+)/.exec(source)?.[1] ?? 1)),
  );
}

function editAnswers(target: Target, answers: Answers, change: QuestionChange): Edit[] {
  const { xml, question, writing } = target;
  const old = childElements(question, 'answer');
  const oldType = typeOf(question);
  if (answers.kind === 'essay' && oldType === 'essay') return editField(target, question, 'graderinfo', answers.guide);
  if (answers.kind === 'choice' && oldType === 'multichoice' && old.length === answers.options.length) {
    return editOptions(target, old, answers, change);
  }
  if (answers.kind === 'boolean' && oldType === 'truefalse' && old.length === 2) {
    writing.advise('Its answer changed. Check the feedback on True and on False.');
    return old.map((answer, index) =>
      setAttribute(xml, answer, 'fraction', saysTrue(answer, index, xml) === answers.value ? '100' : '0'),
    );
  }
  const { type, parts } = answerParts(answers, writing);
  if (type !== oldType) {
    const dropped = childElements(question).filter(({ local }) => !COMMON.has(local));
    return [setAttribute(xml, question, 'type', type), ...swap(question, dropped, parts)];
  }
  const { key } = change.before;
  const isNewUnit = answers.kind === 'numeric' && answers.unit !== (key.kind === 'numeric' ? key.unit : undefined);
  const isKeyPart = ({ local }: XmlElement): boolean => KEY_PARTS.has(local) || (isNewUnit && UNIT_PARTS.has(local));
  const fresh = parts
    .map((markup) => ({ markup, element: parseXml(markup, 'The question') }))
    .filter(({ element }) => isKeyPart(element));
  // Unchanged typed answers keep their feedback. Wrong ones exist only to give feedback, so they are kept too.
  const isTyped = answers.kind === 'short' || answers.kind === 'numeric';
  const kept = new Map((isTyped ? old : []).map((answer) => [typedIdentity(answer, xml), outerSource(xml, answer)]));
  const wrong = isTyped ? old.filter((answer) => shareOf(answer) <= 0).map((answer) => outerSource(xml, answer)) : [];
  const written = fresh.map(({ markup, element }) => kept.get(typedIdentity(element, markup)) ?? markup);
  return swap(question, childElements(question).filter(isKeyPart), [...written, ...wrong]);
}

function typedIdentity(answer: XmlElement, xml: string): string {
  const tolerance = parseNumber(textOf(child(answer, 'tolerance'))) ?? 0;
  return JSON.stringify([answer.local, rawText(answer, xml), shareOf(answer), tolerance]);
}

function swap(question: XmlElement, old: XmlElement[], fresh: string[]): Edit[] {
  const markup = fresh.join('\n    ');
  return old.length === 0
    ? [appendTo(question, markup)]
    : old.map((element, index) => replace(element, index === 0 ? markup : ''));
}

function editOptions(target: Target, old: XmlElement[], choice: Choice, { before, fields }: QuestionChange): Edit[] {
  const { xml, question, writing } = target;
  const grades = fields.has('key') || fields.has('type') ? choiceGrades(choice, writing) : undefined;
  const edits = old.flatMap((answer, index) => {
    const [option, feedback] = [choice.options[index]!, choice.feedback[index]];
    return [
      ...(grades && Math.abs(grades[index]! - shareOf(answer) * 100) > 1e-3
        ? [setAttribute(xml, answer, 'fraction', String(grades[index]))]
        : []),
      ...(sameValue(option, before.options?.[index]) ? [] : editText(target, answer, option)),
      ...(sameValue(feedback, before.optionFeedback?.[index]) ? [] : editField(target, answer, 'feedback', feedback)),
    ];
  });
  return fields.has('type')
    ? [...edits, ...swap(question, childElements(question, 'single'), [tag('single', {}, String(choice.single))])]
    : edits;
}
