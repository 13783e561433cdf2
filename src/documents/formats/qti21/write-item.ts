import { plainContent, type Content } from '../../questions/content.ts';
import { optionLetter, type NumericAnswer, type Question } from '../../questions/exam.ts';
import { answersOf, NO_WILDCARDS, noteUnit, type Answers, type Choice } from '../bank/answers.ts';
import { fieldsIn, withBlanksAs, type Blank } from '../bank/fields.ts';
import { parseNumber, rounded } from '../bank/reading.ts';
import { nameOf, type WriteContext } from '../bank/writing.ts';
import { writeBare, writeHtml, type HtmlStyle } from '../html/write.ts';
import { escapeXml, tag } from '../xml.ts';
import { addToScore, byMapping, declare, firstOf, float, outcome, RESPONSE, setOutcome, variable } from './rules.ts';

export const NAMESPACE = 'http://www.imsglobal.org/xsd/imsqti_v2p1';
const MAP_RESPONSE = 'http://www.imsglobal.org/question/qti_v2p1/rptemplates/map_response';

/** One interaction, with the declaration and the rule that mark it. */
interface Asking {
  interaction: string;
  declaration: string;
  rule: string;
}

interface Writer {
  writing: WriteContext;
  style: HtmlStyle;
  marks: number;
}

export function itemXml(
  question: Question,
  identifier: string,
  writing: WriteContext,
  style: HtmlStyle,
  xmlns = NAMESPACE,
): string {
  const marks = question.marks ?? 1;
  const answers = answersOf(question, writing);
  const askings = askingsOf(answers, { writing, style, marks });
  const comments =
    answers.kind === 'choice'
      ? answers.feedback.flatMap((content, index) =>
          content ? modal(optionLetter(index), 'show', content, style) : [],
        )
      : [];
  const rules = [
    ...askings.map(({ rule }) => rule),
    ...(comments.length > 0 ? [setOutcome('FEEDBACK', variable(RESPONSE))] : []),
  ].join('');
  const isSeveral = answers.kind === 'choice' && !answers.single;
  const parts = [
    ...askings.map(({ declaration }) => declaration),
    outcome('SCORE', 0),
    outcome('MAXSCORE', marks),
    tag('outcomeDeclaration', {
      identifier: 'FEEDBACK',
      cardinality: isSeveral ? 'multiple' : 'single',
      baseType: 'identifier',
    }),
    tag('itemBody', {}, bodyXml(question.wording, answers, askings, style)),
    rules === byMapping(RESPONSE)
      ? tag('responseProcessing', { template: MAP_RESPONSE })
      : tag('responseProcessing', {}, rules),
    // QTI has no unconditional feedback, so it is hidden on an outcome that never occurs.
    ...(question.feedback ? [modal('never', 'hide', question.feedback, style)] : []),
    ...comments,
  ];
  const attributes = { xmlns, identifier, title: nameOf(question), adaptive: false, timeDependent: false };
  return tag('assessmentItem', attributes, ...parts.map((part) => `\n  ${part}`), '\n');
}

function bodyXml(wording: Content, answers: Answers, askings: Asking[], style: HtmlStyle): string {
  const isTyped = answers.kind === 'short' || answers.kind === 'numeric';
  const { interaction } = askings[0]!;
  if (answers.kind === 'blanks' || (isTyped && fieldsIn(wording).length === 1)) {
    const filled = withBlanksAs(
      answers.kind === 'blanks' ? answers.wording : wording,
      'qti21',
      (index) => askings[index]?.interaction ?? interaction,
    );
    return writeHtml(filled, {
      ...style,
      opaque: (node) => (node.role === 'field' ? node.source : style.opaque(node)),
    });
  }
  const guide = answers.kind === 'essay' && answers.guide ? rubricXml(answers.guide, style) : '';
  return writeHtml(wording, style) + (isTyped ? tag('p', {}, interaction) : interaction) + guide;
}

export function rubricXml(guide: Content, style: HtmlStyle): string {
  return tag('rubricBlock', { view: 'scorer' }, writeHtml(guide, style));
}

function modal(identifier: string, showHide: string, content: Content, style: HtmlStyle): string {
  return tag('modalFeedback', { outcomeIdentifier: 'FEEDBACK', identifier, showHide }, writeHtml(content, style));
}

function askingsOf(answers: Answers, writer: Writer): Asking[] {
  const { writing, marks } = writer;
  switch (answers.kind) {
    case 'choice':
      return [choice(answers, writer)];
    case 'boolean':
      return [
        choice(
          {
            kind: 'choice',
            single: true,
            options: ['True', 'False'].map(plainContent),
            feedback: [],
            correct: [answers.value ? 0 : 1],
          },
          writer,
        ),
      ];
    case 'short':
      if (answers.wildcards) writing.lose(NO_WILDCARDS);
      return [typed(RESPONSE, answers.accepted, marks, answers.caseSensitive)];
    case 'numeric':
      noteUnit(answers, writing);
      return [numeric(RESPONSE, answers.answers, marks)];
    case 'matching':
      return [matching(answers, writer)];
    case 'blanks':
      return answers.blanks.map((each, index) => blank(`${RESPONSE}${index + 1}`, each, marks / answers.blanks.length));
    case 'essay':
      return [
        {
          interaction: tag('extendedTextInteraction', { responseIdentifier: RESPONSE }),
          declaration: declare({ baseType: 'string' }, []),
          rule: '',
        },
      ];
  }
}

function choice({ single, shuffled = false, options, correct, credits }: Choice, { style, marks }: Writer): Asking {
  const choices = options.map((option, index) =>
    tag('simpleChoice', { identifier: optionLetter(index) }, writeBare(option, style)),
  );
  const right = correct.map(optionLetter);
  const scores =
    credits?.map((credit, index): [string, number] => [optionLetter(index), credit * marks]) ??
    (single ? right.map((id): [string, number] => [id, marks]) : []);
  const isExact = tag('match', {}, variable(RESPONSE), tag('correct', { identifier: RESPONSE }));
  return {
    interaction: tag(
      'choiceInteraction',
      { responseIdentifier: RESPONSE, shuffle: shuffled, maxChoices: single ? 1 : 0 },
      ...choices,
    ),
    declaration: declare(
      { cardinality: single ? 'single' : 'multiple', baseType: 'identifier' },
      single ? right.slice(0, 1) : right,
      scores,
    ),
    rule:
      scores.length > 0 ? byMapping(RESPONSE) : right.length > 0 ? firstOf([[isExact, addToScore(float(marks))]]) : '',
  };
}

function typed(
  identifier: string,
  accepted: { text: string; credit?: number }[],
  marks: number,
  caseSensitive = false,
): Asking {
  const best = accepted.filter(({ credit = 1 }) => credit === 1).slice(0, 1);
  const scores = accepted.map(({ text, credit = 1 }): [string, number] => [text, credit * marks]);
  return {
    interaction: tag('textEntryInteraction', { responseIdentifier: identifier }),
    declaration: declare(
      { identifier, baseType: 'string' },
      best.map(({ text }) => text),
      scores,
      caseSensitive,
    ),
    rule: byMapping(identifier),
  };
}

function numeric(identifier: string, answers: NumericAnswer[], marks: number): Asking {
  const branches = answers.map(({ value, tolerance, credit = 1 }): [string, string] => {
    const mode =
      tolerance > 0
        ? { toleranceMode: 'absolute', tolerance: `${tolerance} ${tolerance}` }
        : { toleranceMode: 'exact' };
    return [tag('equal', mode, variable(identifier), float(value)), addToScore(float(rounded(credit * marks)))];
  });
  return {
    interaction: tag('textEntryInteraction', { responseIdentifier: identifier }),
    declaration: declare(
      { identifier, baseType: 'float' },
      answers.slice(0, 1).map(({ value }) => value),
    ),
    rule: firstOf(branches),
  };
}

function matching({ prompts, options, matches }: Answers & { kind: 'matching' }, { style, marks }: Writer): Asking {
  const set = (contents: Content[], side: string, matchMax: number): string =>
    tag(
      'simpleMatchSet',
      {},
      ...contents.map((content, index) =>
        tag('simpleAssociableChoice', { identifier: `${side}${index}`, matchMax }, writeBare(content, style)),
      ),
    );
  const pairs = matches.map((match, index) => `L${index} R${match}`);
  return {
    interaction: tag(
      'matchInteraction',
      { responseIdentifier: RESPONSE, shuffle: true, maxAssociations: prompts.length },
      set(prompts, 'L', 1),
      set(options, 'R', 0),
    ),
    declaration: declare(
      { cardinality: 'multiple', baseType: 'directedPair' },
      pairs,
      pairs.map((pair) => [pair, marks / pairs.length]),
    ),
    rule: byMapping(RESPONSE),
  };
}

function blank(identifier: string, { accepted, tolerance, choices }: Blank, marks: number): Asking {
  if (choices) {
    const right = accepted.map((text) => optionLetter(choices.indexOf(text)));
    const offered = choices.map((text, index) =>
      tag('inlineChoice', { identifier: optionLetter(index) }, escapeXml(text)),
    );
    return {
      interaction: tag('inlineChoiceInteraction', { responseIdentifier: identifier, shuffle: false }, ...offered),
      declaration: declare(
        { identifier, baseType: 'identifier' },
        right.slice(0, 1),
        right.map((id) => [id, marks]),
      ),
      rule: byMapping(identifier),
    };
  }
  const numbers = accepted.flatMap((text) => parseNumber(text) ?? []);
  if (tolerance === undefined || numbers.length < accepted.length)
    return typed(
      identifier,
      accepted.map((text) => ({ text })),
      marks,
    );
  return numeric(
    identifier,
    numbers.map((value) => ({ value, tolerance })),
    marks,
  );
}
