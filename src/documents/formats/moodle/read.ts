import { UserError } from '../../../platform/errors.ts';
import type { Key } from '../../questions/exam.ts';
import { blanksKey } from '../bank/fields.ts';
import {
  creditOf,
  matchingOf,
  newBank,
  NOT_A_QUESTION,
  openKey,
  parseNumber,
  toOrder,
  UNKNOWN,
  type Draft,
  type Scan,
} from '../bank/reading.ts';
import { decodeText } from '../encoding.ts';
import type { SourceFile } from '../format.ts';
import { checkQuestionCount } from '../limits.ts';
import { countTags, xmlRootOf } from '../sniff.ts';
import { child, childElements, findAll, lineFinder, parseXml, textOf, type XmlElement } from '../xml.ts';
import { categoryTitle } from './category.ts';
import { extrasOf } from './extras.ts';
import { rawText, readField, type Source } from './field.ts';
import { shortKey, weightedKey } from './grades.ts';
import { readPlain } from './text-formats.ts';
import { readWording, typeOf, variablesOf } from './wording.ts';

type Answering = Pick<Draft, 'type' | 'key' | 'options' | 'prompts' | 'optionFeedback'>;

/** `siteOf` says what to keep of each question's XML: an import keeps nothing. */
export function scanMoodle<Site>(
  { name: fileName, bytes }: SourceFile,
  siteOf: (question: XmlElement) => Site,
): Scan<Site> & { root: XmlElement } {
  if (xmlRootOf(bytes) !== 'quiz')
    throw new UserError(`${fileName} is not a question bank in Moodle XML, QTI 1.2 or QTI 2.1.`);
  checkQuestionCount(fileName, countTags(bytes, /<question\s+type=["'](?!category|description)/g));
  const xml = decodeText(bytes);
  const lineAt = lineFinder(xml);
  const bank = newBank<Site>(fileName);
  const take = (question: XmlElement): void => {
    const where = `line ${lineAt(question.start)}`;
    const category = child(question, 'category');
    if (typeOf(question) === 'category') bank.enter(categoryTitle(textOf(child(category, 'text') ?? category)), where);
    else if (typeOf(question) === 'description') bank.report(where, NOT_A_QUESTION);
    else if (question.local === 'question') {
      const name = textOf(child(question, 'name')).trim();
      bank.add(name ? `${where} (${name.slice(0, 80)})` : where, question.start, siteOf(question), (report) => {
        if (question.brokenAt !== undefined)
          throw new UserError(`A tag at line ${lineAt(question.brokenAt)} is never closed.`);
        return readQuestion({ xml, question, assets: bank.assets, report, fields: variablesOf(question) });
      });
    }
    // A question that is never closed holds all those after it.
    if (question.brokenAt !== undefined || question.local !== 'question') findAll(question, 'question').forEach(take);
  };
  const root = parseXml(xml, fileName, take);
  return { ...bank.finish(), root };
}

function readQuestion(source: Source): Draft {
  const { question } = source;
  if (!child(question, 'questiontext')) throw new UserError('It has no <questiontext>.');
  const { wording, gaps } = readWording(source);
  const isCloze = gaps.length > 0 && typeOf(question) !== 'multianswerwiris';
  const weights = gaps.reduce((sum, { weight }) => sum + weight, 0);
  return {
    title: textOf(child(question, 'name')).trim(),
    wording,
    ...(isCloze ? { type: 'cloze', key: blanksKey(gaps) } : readAnswers(source)),
    marks: typeOf(question) === 'cloze' ? weights : parseNumber(textOf(child(question, 'defaultgrade'))),
    feedback: readField(child(question, 'generalfeedback'), source),
    tags: childElements(child(question, 'tags'), 'tag').map((each) => textOf(each).trim()),
    shuffled: flag(question, 'shuffleanswers', false),
    extras: extrasOf(question, gaps),
  };
}

export function shareOf(answer: XmlElement): number {
  const percent = parseNumber(answer.attributes.fraction);
  // Before Moodle 1.9 the weight could be an element, on a scale of one.
  return percent === undefined ? (parseNumber(textOf(child(answer, 'fraction'))) ?? 0) : percent / 100;
}

function flag(question: XmlElement, name: string, fallback: boolean): boolean {
  const value = textOf(child(question, name)).trim();
  return value ? !/^(false|0)$/i.test(value) : fallback;
}

function readAnswers(source: Source): Answering {
  const { question, xml } = source;
  const answers = childElements(question, 'answer');
  const type = typeOf(question);
  switch (type) {
    case 'multichoice':
    case 'calculatedmulti':
    case 'multichoiceset':
    case 'oumultiresponse':
      return readChoice(answers, source);
    case 'truefalse':
      return { type: 'true-false', key: booleanKey(answers, xml) };
    case 'shortanswer': {
      const typed = answers.map((answer) => ({ text: rawText(answer, xml), share: shareOf(answer) }));
      return { type: 'short-answer', key: shortKey(typed, flag(question, 'usecase', false)) };
    }
    case 'numerical':
      return { type: 'numeric', key: numericKey(answers, source) };
    case 'calculated':
    case 'calculatedsimple':
      return { type: 'numeric', key: UNKNOWN };
    case 'matching': {
      const pairs = childElements(question, 'subquestion').map((pair) => ({
        prompt: readField(pair, source),
        answer: rawText(child(pair, 'answer'), xml),
      }));
      return matchingOf(pairs, readPlain);
    }
    case 'essay':
      return { type: 'essay', key: openKey(readField(child(question, 'graderinfo'), source)) };
    default:
      source.report(`Thistle does not know the question type “${type}”. The question is kept as it is.`);
      return {
        type: 'other',
        key: UNKNOWN,
        ...toOrder(type === 'ordering' ? answers.map((item) => readField(item, source)) : []),
      };
  }
}

function readChoice(answers: XmlElement[], source: Source): Answering {
  if (answers.length < 2) throw new UserError('It has fewer than two options.');
  const type = typeOf(source.question);
  const isPlugin = type === 'multichoiceset' || type === 'oumultiresponse';
  const single = !isPlugin && flag(source.question, 'single', true);
  const key = type === 'calculatedmulti' ? UNKNOWN : weightedKey(answers.map(shareOf), single);
  return {
    type: single ? 'multiple-choice' : 'multiple-answer',
    options: answers.map((answer) => readField(answer, source)),
    optionFeedback: answers.map((answer) => readField(child(answer, 'feedback'), source)),
    key: isPlugin && key.kind === 'choice' ? { kind: 'choice', correct: key.correct } : key,
  };
}

/** Old exports name the two answers in the site's language. Moodle then takes the first for true. */
export function saysTrue(answer: XmlElement, index: number, xml: string): boolean {
  const text = rawText(answer, xml).toLowerCase();
  return text === 'true' || (text !== 'false' && index === 0);
}

function booleanKey(answers: XmlElement[], xml: string): Key {
  const right = answers.flatMap((answer, index) => (shareOf(answer) > 0 ? saysTrue(answer, index, xml) : []));
  return right.length === 1 ? { kind: 'boolean', value: right[0]! } : UNKNOWN;
}

function numericKey(elements: XmlElement[], { question, xml, report }: Source): Key {
  const answers = elements.flatMap((answer) => {
    const text =
      rawText(answer, xml) ||
      answer.children
        .filter((node) => typeof node === 'string')
        .join('')
        .trim();
    const value = parseNumber(text);
    if (value === undefined && text !== '*') report(`The answer “${text}” is not a number.`);
    if (value === undefined || shareOf(answer) <= 0) return [];
    return {
      value,
      tolerance: Math.abs(parseNumber(textOf(child(answer, 'tolerance'))) ?? 0),
      ...creditOf(shareOf(answer)),
    };
  });
  const base = childElements(child(question, 'units'), 'unit').find(
    (each) => parseNumber(textOf(child(each, 'multiplier'))) === 1,
  );
  const unit = textOf(child(base, 'unit_name')).trim();
  return answers.length > 0 ? { kind: 'numeric', answers, ...(unit && { unit }) } : UNKNOWN;
}
