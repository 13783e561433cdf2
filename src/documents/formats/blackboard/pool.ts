import { UserError } from '../../../platform/errors.ts';
import { descendants, emptyContent, type Content } from '../../questions/content.ts';
import type { Key } from '../../questions/exam.ts';
import { changesOnly, movedKey, replaceInner, setAttribute, type QuestionChange } from '../bank/patching.ts';
import { choiceKey, openKey, sortedByText, UNKNOWN, type Draft } from '../bank/reading.ts';
import { asDataUrl, htmlStyle, plainText, type WriteContext } from '../bank/writing.ts';
import { sameValue } from '../changes.ts';
import { identityOf, type Originals } from '../html/originals.ts';
import type { HtmlContext } from '../html/context.ts';
import { readHtml } from '../html/read.ts';
import { writeBare } from '../html/write.ts';
import { readText } from '../moodle/text-formats.ts';
import type { Edit } from '../splice.ts';
import { cdata, child, childElements, markupOf, tag, textOf, type XmlElement } from '../xml.ts';

/** A question of Blackboard's older pool format. */
interface PoolSource {
  question: XmlElement;
  xml: string;
  context: HtmlContext;
}

function htmlFlag(field: XmlElement | undefined): XmlElement | undefined {
  return child(field, 'FLAGS', 'ISHTML');
}

/** A picture that stands beside a field's text. */
function readImage(field: XmlElement | undefined, context: HtmlContext): Content {
  const image = child(field, 'IMAGE');
  const src = image?.attributes.value ?? textOf(image).trim();
  return readHtml(src ? tag('img', { src }) : '', context);
}

function readField(field: XmlElement | undefined, { xml, context }: PoolSource): Content {
  const format = htmlFlag(field)?.attributes.value === 'true' ? 'html' : 'moodle';
  const { children } = readText(markupOf(xml, child(field, 'TEXT')), format, context);
  return { type: 'root', children: [...children, ...readImage(field, context).children] };
}

export function readPoolQuestion(source: PoolSource): Draft {
  const { question, context } = source;
  const wording = readField(child(question, 'BODY'), source);
  const answers = childElements(question, 'ANSWER');
  const marked = childElements(child(question, 'GRADABLE'), 'CORRECTANSWER').map(({ attributes }) => attributes);
  const shares = answers.map(({ attributes }) => Number(marked.some((each) => each.answer_id === attributes.id)));
  const contents = answers.map((answer) => readField(answer, source));
  const feedback = readText(textOf(child(question, 'GRADABLE', 'FEEDBACK_WHEN_INCORRECT')), 'moodle', context);
  const praise = textOf(child(question, 'GRADABLE', 'FEEDBACK_WHEN_CORRECT')).trim();
  const common = { wording, feedback, extras: { 'feedback on a right response': praise !== '' } };
  switch (question.local) {
    case 'QUESTION_MULTIPLECHOICE':
      return { ...common, type: 'multiple-choice', options: contents, key: choiceKey(shares, true) };
    case 'QUESTION_MULTIPLEANSWER':
      return { ...common, type: 'multiple-answer', options: contents, key: choiceKey(shares, false) };
    case 'QUESTION_TRUEFALSE':
      if (/^false$/i.test(textOf(answers[0]).trim())) {
        context.report(
          'Its first answer is labelled False, but in this format the first answer means True, and was read so. Check the key.',
        );
      }
      return {
        ...common,
        type: 'true-false',
        key: shares.includes(1) ? { kind: 'boolean', value: shares[0] === 1 } : UNKNOWN,
      };
    case 'QUESTION_FILLINBLANK': {
      const accepted = contents.map((content) => ({ text: plainText(content) })).filter(({ text }) => text);
      return { ...common, type: 'short-answer', key: accepted.length > 0 ? { kind: 'short', accepted } : UNKNOWN };
    }
    case 'QUESTION_ESSAY':
      return { ...common, type: 'essay', key: openKey(contents[0]) };
    case 'QUESTION_MATCH': {
      const choices = childElements(question, 'CHOICE').map((choice) => ({
        id: choice.attributes.id,
        content: readField(choice, source),
      }));
      const sorted = sortedByText(choices);
      const matches = answers.map(({ attributes }) => {
        const wanted = marked.find((each) => each.answer_id === attributes.id)?.choice_id;
        return sorted.findIndex(({ id }) => id === wanted);
      });
      const key: Key = matches.includes(-1) ? UNKNOWN : { kind: 'matching', matches };
      return { ...common, type: 'matching', prompts: contents, options: sorted.map(({ content }) => content), key };
    }
    default:
      context.report(`Thistle does not know the question type ${question.local}. The question is kept as it is.`);
      return { ...common, type: 'other', key: UNKNOWN };
  }
}

export function editPoolQuestion(source: PoolSource, change: QuestionChange, writing: WriteContext): Edit[] {
  const { question } = source;
  const { before, after, fields } = change;
  const answers = childElements(question, 'ANSWER');
  const isSameChoice = before.type.startsWith('multiple-') && answers.length === after.options?.length;
  const moved = isSameChoice ? movedKey(change) : undefined;
  if (
    !changesOnly(
      change,
      'wording',
      ...(isSameChoice ? (['options'] as const) : []),
      ...(moved || before.type === 'essay' ? (['key'] as const) : []),
    )
  ) {
    throw new UserError(
      'In a Blackboard pool Thistle can change only the wording, the text of the options, which one is right and a model answer.',
    );
  }
  const edits = fields.has('wording') ? editField(child(question, 'BODY'), after.wording, source, writing) : [];
  const right = child(question, 'GRADABLE', 'CORRECTANSWER');
  if (moved) edits.push(setAttribute(source.xml, right!, 'answer_id', answers[moved.to]!.attributes.id!));
  else if (fields.has('key') && !answers[0]) writing.advise('This question has no place for a model answer.');
  else if (fields.has('key'))
    edits.push(...editField(answers[0], after.key.kind === 'open' ? after.key.guide : emptyContent(), source, writing));
  const options = (fields.has('options') ? after.options! : []).flatMap((option, index) =>
    sameValue(option, before.options?.[index]) ? [] : editField(answers[index], option, source, writing),
  );
  return [...edits, ...options];
}

function editField(field: XmlElement | undefined, content: Content, source: PoolSource, writing: WriteContext): Edit[] {
  const text = child(field, 'TEXT');
  if (!text) throw new UserError('The question has no text there to replace.');
  const originals: Originals = new Map();
  readField(field, { ...source, context: { ...source.context, originals } });
  const beside = [...descendants(readImage(field, source.context))].slice(1).map(identityOf);
  for (const node of beside) originals.set(node, '');
  const html = writeBare(content, { ...htmlStyle(writing, asDataUrl), originals });
  const flag = htmlFlag(field);
  const needsFlag = flag && flag.attributes.value !== 'true' && /[<&]/.test(html);
  return [
    replaceInner(source.xml, text, cdata(html)),
    ...(needsFlag ? [setAttribute(source.xml, flag, 'value', 'true')] : []),
  ];
}
