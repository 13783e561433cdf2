import type { Group, Question } from '../../questions/exam.ts';
import { type Cut, cutText, noteOn } from './lines.ts';
import { NUMBER_WORDS } from './markers.ts';
import { AMOUNT, amountOf, notesWithin, UNIT } from './notation.ts';

const EACH = String.raw`(?:each|every|all|apiece|per|je(?:weils|de[rs]?)?|cada|chacune?|chaque|par|ciascun[ao]|ogni|elke?|vardera|hver|po|за|кажд\p{L}+|每)`;
const WORTH = String.raw`${AMOUNT} ?(?:${UNIT})(?!\p{L})`;
const RULES = [
  String.raw`${WORTH},? ?\(?(?:(?:for|in|per|c/u) |/ ?)?(?:(?!all)${EACH}\b|(?<=/ ?)\p{L})`,
  String.raw`(?<!\p{L})${UNIT}[\])]?(?:[;,:] | ?[[(]| [-–—@] )${AMOUNT} ${EACH}(?!\p{L})`,
  String.raw`(?<!\p{L})${EACH} (?:[\p{L}/-]+ ){0,7}?\(?${WORTH}`,
  // "The marks for each question are 6."
  String.raw`(?<!\p{L})(?=\p{L}{3})${UNIT} (?:\p{L}{2,4} )?(?!all)${EACH} \p{L}+(?: is| are| ?[:=]) ?${AMOUNT}\.?$`,
  String.raw`[每各]\p{L}{0,4} ?${WORTH}`,
].map((rule) => new RegExp(rule, 'iu'));
const EVERY_WORTH = new RegExp(WORTH, 'giu');
const PRODUCT = /[[(]? ?(\d{1,2}(?:\.\d)?) ?[x×*] ?(\d{1,2}(?:\.\d)?) ?(?:= ?\d|[\])]|marks|points)/i;

const SPELT = new RegExp(String.raw`\b(?:${NUMBER_WORDS.join('|')})(?= (?:mark|point)s?\b)`, 'gi');

/** "One mark" as "1 mark". */
function withDigits(text: string): string {
  return text.replace(SPELT, (word) => `${NUMBER_WORDS.indexOf(word.toLowerCase()) + 1}`);
}

/** The marks of each of `count` items, where these lines give a rule: "2 marks each", or "10 × 2 = 20". */
export function marksEach(texts: string[], count: number): number | undefined {
  for (const text of texts.map(withDigits).filter((each) => /\d/.test(each))) {
    const rule = RULES.map((pattern) => pattern.exec(text)).find(Boolean);
    if (rule && !/\b(?:wrong|incorrect|deduct|penal|minus|late|total of)/i.test(rule[0])) {
      const marks = amountOf(rule.slice(1))!;
      // In "2 marks, or 0.5 off for each slip", the fraction is the penalty and the larger amount is the marks.
      const isReward = (other: number): boolean => other > marks && other <= 5 * marks && other !== count * marks;
      const amounts = Array.from(text.matchAll(EVERY_WORTH), (match) => amountOf(match.slice(1))!);
      return (marks < 1 ? amounts.find(isReward) : undefined) ?? marks;
    }
    const factors = PRODUCT.exec(text)?.slice(1).map(Number) ?? [];
    if (count > 1 && factors.includes(count)) return factors[1 - factors.indexOf(count)];
  }
  return undefined;
}

/** The marks that stayed in this stretch of a wording. */
export function marksWithin(cut: Cut): number[] {
  if (cut.line.block.literal) return [];
  const within = notesWithin(cutText(cut));
  const notes = within.length > 0 ? within : [noteOn('end', cut)];
  return notes.flatMap((note) => note?.marks ?? []);
}

/** A question with no marks of its own is worth those of its steps. */
export function sumOfSteps(cuts: Cut[]): number | undefined {
  const steps = cuts.flatMap(marksWithin);
  return steps.length > 0 ? steps.reduce((sum, marks) => sum + marks) : undefined;
}

/** Its marks, or the sum of its parts' if all of them have theirs. */
export function worthOf(item: Question | Group): number | undefined {
  return item.marks ?? (item.kind === 'group' ? sumOf(item.items) : undefined);
}

export function sumOf(items: (Question | Group)[]): number | undefined {
  const sum = items
    .filter(({ alternative }) => !alternative)
    .reduce((total, item) => total + (worthOf(item) ?? NaN), 0);
  return Number.isNaN(sum) ? undefined : sum;
}

/** Gives the items that have no marks those of any rule in these lines. */
export function applyRule(texts: string[], items: (Question | Group)[]): void {
  const marks = marksEach(texts, items.length);
  if (marks === undefined) return;
  for (const item of items) if (worthOf(item) === undefined) item.marks = marks;
}

/**
 * Gives a section's questions what its total implies: all of it to a lone one, and equal whole or half marks to choices,
 * if none has any. Written questions may differ in weight, so they get none.
 */
export function shareOutTotal(total: number, items: (Question | Group)[]): void {
  const each = total / items.length;
  const isChoice = (item: Question | Group): boolean =>
    item.kind === 'question' && !item.alternative && /^(?:multiple|true)/.test(item.type);
  const isEven = items.length === 1 || (items.every(isChoice) && each % 0.5 === 0);
  if (isEven && items.every((item) => worthOf(item) === undefined)) for (const item of items) item.marks = each;
}

const RANGE = new RegExp(
  String.raw`(?<![\d.])(\d{1,2})(?: ?[-–—&] ?| \p{L}{1,7} )(\d{1,2})(?! ?(?:\d|${UNIT}(?!\p{L})))[^\d.;]{1,40}${WORTH}[^\d.,;]{0,20}`,
  'giu',
);

/** Applies rules such as "Questions 1–5: 2 marks each", and gives back the texts without them. */
export function applyRanges(texts: string[], items: (Question | Group)[]): string[] {
  return texts.map((text) =>
    text.replace(RANGE, (rule: string, from: string, to: string, _amount, at: number) => {
      const own = items.filter(({ label }) => Number(label) >= Number(from) && Number(label) <= Number(to));
      if (own.length < 2 || own.length !== Number(to) - Number(from) + 1) return rule;
      applyRule([text.slice(Math.max(0, at - 20), at).replace(/.*[\d.,;]/, '') + rule.replace(/^\d+\D+\d+/, '')], own);
      return '';
    }),
  );
}

/** Marks that are stated once for "either… or" are those of each alternative. */
export function shareWithAlternatives(items: (Question | Group)[], whole?: number): void {
  const choices: (Question | Group)[][] = [];
  for (const item of items)
    if (item.alternative && choices.length > 0) choices.at(-1)!.push(item);
    else choices.push([item]);
  for (const choice of choices.filter(({ length }) => length > 1)) {
    const marks = choice.map(worthOf).find(Boolean) ?? (choices.length === 1 ? whole : undefined);
    for (const item of choice) if (marks !== undefined && worthOf(item) === undefined) item.marks = marks;
  }
  for (const item of items) if (item.kind === 'group') shareWithAlternatives(item.items, item.marks);
}
