import { plainContent, type Content } from '../../questions/content.ts';
import type { NumericAnswer, Question } from '../../questions/exam.ts';
import { allOrNothing, answersOf, type Answers, type Choice } from '../bank/answers.ts';
import { withBlanksAs } from '../bank/fields.ts';
import { identifierFor } from '../bank/package.ts';
import { rounded } from '../bank/reading.ts';
import { nameOf, plainLine, plainText, type WriteContext } from '../bank/writing.ts';
import { escapeHtml, writeBare, writeHtml, type HtmlStyle } from '../html/write.ts';
import { escapeXml, tag } from '../xml.ts';
import { NOTES } from './layout.ts';

const RESPONSE = 'response1';
/** Canvas Classic keeps four decimal places. */
const SMALLEST = 0.0001;

interface Body {
  type: string;
  wording?: Content;
  responses: string[];
  conditions: string[];
  feedback?: string[];
  notes?: string;
}

interface Writer {
  writing: WriteContext;
  style: HtmlStyle;
}

export function itemXml(
  question: Question,
  writing: WriteContext,
  style: HtmlStyle,
  ident = identifierFor(JSON.stringify(question)),
): string {
  const body = bodyOf(allOrNothing(answersOf(question, writing), writing), { writing, style });
  const named: HtmlStyle = {
    ...style,
    opaque: (node) => (body.wording && node.role === 'field' ? node.source : style.opaque(node)),
  };
  const fields = [
    metadataField('question_type', body.type),
    metadataField('points_possible', `${question.marks ?? 1}`),
    body.notes ? metadataField(NOTES, body.notes) : '',
  ];
  const outcomes = tag(
    'outcomes',
    {},
    tag('decvar', { maxvalue: 100, minvalue: 0, varname: 'SCORE', vartype: 'Decimal' }),
  );
  const parts = [
    tag('itemmetadata', {}, tag('qtimetadata', {}, ...fields)),
    tag('presentation', {}, htmlMaterial(writeHtml(body.wording ?? question.wording, named)), ...body.responses),
    tag(
      'resprocessing',
      {},
      outcomes,
      question.feedback ? showFeedback(tag('other'), 'general_fb') : '',
      ...body.conditions,
    ),
    ...(question.feedback ? [feedbackXml('general_fb', question.feedback, style)] : []),
    ...(body.feedback ?? []),
  ];
  return tag('item', { ident, title: nameOf(question) }, ...parts.map((part) => `\n  ${part}`), '\n');
}

export function metadataField(label: string, entry: string): string {
  return tag('qtimetadatafield', {}, tag('fieldlabel', {}, label), tag('fieldentry', {}, escapeXml(entry)));
}

function htmlMaterial(html: string): string {
  return tag('material', {}, tag('mattext', { texttype: 'text/html' }, escapeXml(html)));
}

function plainMaterial(text: string): string {
  return tag('material', {}, tag('mattext', { texttype: 'text/plain' }, escapeXml(text)));
}

/** New Quizzes cleans even plain text as HTML, and would take "<int>" for a tag. */
function wordsMaterial(text: string): string {
  return /<[a-z/!?]|&#?\w+;/i.test(text) ? htmlMaterial(escapeHtml(text)) : plainMaterial(text);
}

export function feedbackXml(ident: string, content: Content, style: HtmlStyle): string {
  const flow = tag('flow_mat', {}, htmlMaterial(writeHtml(content, style)));
  return tag(
    'itemfeedback',
    { ident },
    ident === 'solution' ? tag('solution', {}, tag('solutionmaterial', {}, flow)) : flow,
  );
}

function showFeedback(test: string, linkrefid: string): string {
  return tag(
    'respcondition',
    { continue: 'Yes' },
    tag('conditionvar', {}, test),
    tag('displayfeedback', { feedbacktype: 'Response', linkrefid }),
  );
}

function compare(name: string, value: string | number, respident = RESPONSE): string {
  return tag(name, { respident }, escapeXml(String(value)));
}

function fullMarks(...tests: string[]): string {
  return tag(
    'respcondition',
    { continue: 'No' },
    tag('conditionvar', {}, ...tests),
    tag('setvar', { action: 'Set', varname: 'SCORE' }, '100'),
  );
}

function shareOfMarks(test: string, count: number): string {
  return tag(
    'respcondition',
    {},
    tag('conditionvar', {}, test),
    tag('setvar', { action: 'Add', varname: 'SCORE' }, (100 / count).toFixed(2)),
  );
}

/** Canvas wants answers to have numbers for identifiers, each used once in a question. */
function labelId(index: number, group = 0): number {
  return (group + 1) * 1000 + index + 1;
}

function choices(materials: string[], group = 0): string {
  return tag(
    'render_choice',
    {},
    ...materials.map((material, index) => tag('response_label', { ident: labelId(index, group) }, material)),
  );
}

function box(fibtype?: string): string[] {
  const render = tag('render_fib', { fibtype }, tag('response_label', { ident: 'answer1', rshuffle: 'No' }));
  return [tag('response_str', { ident: RESPONSE, rcardinality: 'Single' }, render)];
}

function bodyOf(answers: Answers, writer: Writer): Body {
  const { writing, style } = writer;
  switch (answers.kind) {
    case 'choice':
      return choiceBody(answers, writer);
    case 'boolean': {
      const options = ['True', 'False'].map(plainContent);
      const choice: Choice = { kind: 'choice', single: true, options, feedback: [], correct: [answers.value ? 0 : 1] };
      return { ...choiceBody(choice, writer), type: 'true_false_question' };
    }
    case 'short':
      return {
        type: 'short_answer_question',
        responses: box(),
        conditions: [fullMarks(...answers.accepted.map(({ text }) => compare('varequal', text)))],
      };
    case 'numeric':
      return {
        type: 'numerical_question',
        responses: box('Decimal'),
        conditions: answers.answers.map((answer) => numericCondition(answer, writing)),
      };
    case 'matching': {
      const offered = choices(answers.options.map((option) => wordsMaterial(plainLine(option, writing))));
      const identOf = (index: number): string => `response_${labelId(index, 1)}`;
      return {
        type: 'matching_question',
        responses: answers.prompts.map((prompt, index) =>
          tag('response_lid', { ident: identOf(index) }, contentMaterial(prompt, style), offered),
        ),
        conditions: answers.matches.map((match, index) =>
          shareOfMarks(compare('varequal', labelId(match), identOf(index)), answers.matches.length),
        ),
      };
    }
    case 'blanks':
      return blanksBody(answers, writing);
    case 'essay': {
      const feedback = answers.guide && [feedbackXml('solution', answers.guide, style)];
      return {
        type: 'essay_question',
        responses: box(),
        conditions: [tag('respcondition', { continue: 'No' }, tag('conditionvar', {}, tag('other')))],
        feedback,
        notes: answers.guide && plainText(answers.guide),
      };
    }
  }
}

function contentMaterial(content: Content, style: HtmlStyle): string {
  const html = writeBare(content, style);
  return /[<&]/.test(html) ? htmlMaterial(html) : plainMaterial(html);
}

function choiceBody({ single, options, correct, feedback }: Choice, { writing, style }: Writer): Body {
  const picks = (index: number): string => compare('varequal', labelId(index));
  const exactly = options.map((_, index) => (correct.includes(index) ? picks(index) : tag('not', {}, picks(index))));
  if (single && correct.length > 1)
    writing.lose('Canvas takes only one option of a multiple-choice question as right.');
  const rewards = single
    ? correct.map((index) => fullMarks(picks(index)))
    : correct.length > 0
      ? [fullMarks(tag('and', {}, ...exactly))]
      : [];
  const comments = feedback.flatMap((content, index) =>
    content ? { content, index, ident: `${labelId(index)}_fb` } : [],
  );
  const offered = choices(options.map((option) => contentMaterial(option, style)));
  return {
    type: single ? 'multiple_choice_question' : 'multiple_answers_question',
    responses: [tag('response_lid', { ident: RESPONSE, rcardinality: single ? 'Single' : 'Multiple' }, offered)],
    conditions: [...comments.map(({ index, ident }) => showFeedback(picks(index), ident)), ...rewards],
    feedback: comments.map(({ ident, content }) => feedbackXml(ident, content, style)),
  };
}

function numericCondition({ value, tolerance }: NumericAnswer, writing: WriteContext): string {
  if ([value, tolerance].some((number) => number !== 0 && Math.abs(number) < SMALLEST)) {
    writing.advise(
      `Canvas Classic rounds values below ${SMALLEST} to zero. Ask for the answer in a smaller unit, or use New Quizzes.`,
    );
  }
  const [low, high] = [value - tolerance, value + tolerance].map((bound) =>
    tolerance === 0 ? value : rounded(bound, Math.abs(value) + tolerance),
  );
  return fullMarks(
    tag('or', {}, compare('varequal', value), tag('and', {}, compare('vargte', low!), compare('varlte', high!))),
  );
}

function blanksBody({ wording, blanks }: Answers & { kind: 'blanks' }, writing: WriteContext): Body {
  const dropdowns = blanks.every((blank) => blank.choices);
  if (!dropdowns && blanks.some((blank) => blank.choices))
    writing.lose('Canvas cannot mix dropdowns with typed blanks, so all are typed.');
  if (blanks.some(({ tolerance }) => tolerance))
    writing.lose('A blank in Canvas has no tolerance, so only the exact number is accepted.');
  const offered = blanks.map((blank) => (dropdowns ? blank.choices! : blank.accepted));
  const nameAt = (index: number): string => `blank${index + 1}`;
  return {
    type: dropdowns ? 'multiple_dropdowns_question' : 'fill_in_multiple_blanks_question',
    wording: withBlanksAs(wording, 'qti12', (index) => `[${nameAt(index)}]`),
    responses: offered.map((texts, index) =>
      tag(
        'response_lid',
        { ident: `response_${nameAt(index)}` },
        plainMaterial(nameAt(index)),
        choices(texts.map(dropdowns ? wordsMaterial : plainMaterial), index),
      ),
    ),
    conditions: blanks.flatMap(({ accepted }, index) =>
      accepted
        .slice(0, dropdowns ? undefined : 1)
        .map((right) =>
          shareOfMarks(
            compare('varequal', labelId(offered[index]!.indexOf(right), index), `response_${nameAt(index)}`),
            blanks.length,
          ),
        ),
    ),
  };
}
