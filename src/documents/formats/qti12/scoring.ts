import type { Key, NumericAnswer } from '../../questions/exam.ts';
import { creditOf, parseNumber, rangeAnswer, rounded, UNKNOWN } from '../bank/reading.ts';
import { child, childElements, findAll, textOf, type XmlElement } from '../xml.ts';

/** A condition that earns marks: the comparisons that it asks for, and its share of the best score. */
export interface Reward {
  tests: XmlElement[];
  share: number;
}

function scoreOf(condition: XmlElement): number {
  // Brightspace adds to a separate variable for a wrong answer, which must not be taken for marks.
  const settings = childElements(condition, 'setvar').filter(
    ({ attributes }) => !/incorrect/i.test(attributes.varname ?? ''),
  );
  const [setting] = settings;
  if (!setting)
    return childElements(condition, 'displayfeedback').some(({ attributes }) => attributes.linkrefid === 'correct')
      ? 100
      : 0;
  if (setting.attributes.action === 'Subtract') return 0;
  return /\.max/i.test(textOf(setting)) ? 100 : (parseNumber(textOf(setting)) ?? 0);
}

export function rewardsOf(item: XmlElement): Reward[] {
  const scored = findAll(item, 'respcondition').map((condition) => ({ condition, score: scoreOf(condition) }));
  const best = scored.reduce((most, { score }) => Math.max(most, score), 0);
  const isTest = ({ local }: XmlElement): boolean => local === 'not' || local.startsWith('var');
  return scored
    .filter(({ score }) => score > 0)
    .map(({ condition, score }) => ({
      tests: findAll(child(condition, 'conditionvar'), isTest).filter(({ local }) => local !== 'not'),
      share: score / best,
    }));
}

/** Each rewarded value of one response, or of any, with its best share. */
export function rewardedValues(rewards: Reward[], response?: XmlElement): Map<string, number> {
  const ident = response?.attributes.ident ?? response?.attributes.respident;
  const values = new Map<string, number>();
  for (const { tests, share } of rewards) {
    for (const test of tests) {
      const value = textOf(test).trim();
      if (!value || test.local !== 'varequal' || (ident !== undefined && test.attributes.respident !== ident)) continue;
      values.set(value, Math.max(share, values.get(value) ?? 0));
    }
  }
  return values;
}

export function shortKey(rewards: Reward[]): Key {
  const typed = rewards
    .flatMap(({ tests, share }) => tests.map((test) => ({ test, share, text: textOf(test).trim() })))
    .filter(({ text }) => text);
  if (typed.length === 0) return UNKNOWN;
  const wildcards = typed.some(({ test }) => test.local === 'varsubstring');
  const caseSensitive = typed.every(({ test }) => test.attributes.case === 'Yes');
  const accepted = typed.map(({ test, text, share }) => ({
    text: test.local === 'varsubstring' ? `*${text}*` : text,
    ...creditOf(share),
  }));
  return { kind: 'short', accepted, ...(caseSensitive && { caseSensitive }), ...(wildcards && { wildcards }) };
}

export function numericKey(rewards: Reward[]): Key {
  const answers = rewards.flatMap(({ tests, share }) =>
    numericAnswers(tests).map((answer) => ({ ...answer, ...creditOf(share) })),
  );
  return answers.length > 0 ? { kind: 'numeric', answers } : UNKNOWN;
}

function numericAnswers(tests: XmlElement[]): NumericAnswer[] {
  const numbers = (name: string): number[] =>
    tests.filter(({ local }) => local.startsWith(name)).flatMap((test) => parseNumber(textOf(test)) ?? []);
  const [exact, [low], [high]] = [numbers('varequal'), numbers('vargt'), numbers('varlt')];
  if (low === undefined || high === undefined)
    return exact.map((value) => ({ value, tolerance: marginOf(tests[0]!, value) }));
  const range = rangeAnswer(low, high);
  const [value] = exact;
  const isCentre =
    value !== undefined && Math.abs(value - range.value) <= range.tolerance * 1e-6 + Math.abs(value) * 1e-13;
  return [isCentre ? { ...range, value } : range];
}

/** Canvas New Quizzes can give a margin in place of two bounds. */
function marginOf({ attributes }: XmlElement, value: number): number {
  const margin = parseNumber(attributes.margin) ?? 0;
  return attributes.margintype === 'percent' ? rounded((Math.abs(value) * margin) / 100) : margin;
}
