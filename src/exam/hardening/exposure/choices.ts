/** Which questions a student has to answer: "either… or", and "answer two of four". */
import type { Content } from '../../../documents/questions/content.ts';
import type { Exam, Item, Section } from '../../../documents/questions/exam.ts';
import { toText } from '../../../documents/questions/text.ts';
import type { QuestionChoice } from '../views.ts';
import type { Sitting } from './sitting.ts';
import type { Part } from './tally.ts';

export const WHOLE_PAPER = 'paper';

const NUMBERS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
const NUMBER = String.raw`(\d{1,3}|${NUMBERS.join('|')})`;
/** Students also choose among options, so a verb other than these two needs the word "questions" after it. */
const ANSWER_SOME = new RegExp(
  String.raw`\b(?:answer|attempt|(?:choose|complete|do)(?=(?: \w+){1,6} questions?\b)) (?:any |only |exactly )*${NUMBER}(?: \(\d+\))?(?= (?:out of|of|from|questions?|parts?)\b|[.,:;\n]|$)`,
  'i',
);
const FROM_SECTION = new RegExp(
  String.raw`\b${NUMBER}(?: of (?:the )?\w+)?(?: questions?)? (?:from|in) (each section|(?:section|part) \w+)`,
  'gi',
);

const numberOf = (word: string): number => NUMBERS.indexOf(word.toLowerCase()) + 1 || Number(word);
const textOf = (content: Content | undefined): string => (content ? toText(content) : '');

function statedIn(text: string): number | undefined {
  const found = ANSWER_SOME.exec(text);
  return found ? numberOf(found[1]!) : undefined;
}

function statedFor({ title, intro }: Section, cover: string): number | undefined {
  const onCover = [...cover.matchAll(FROM_SECTION)].find(
    ([, , name]) => /^each/i.test(name!) || new RegExp(`^${name}\\b`, 'i').test(title),
  );
  return statedIn(`${title}\n${textOf(intro)}`) ?? (onCover && numberOf(onCover[1]!));
}

const withoutSections = (items: Item[]): Item[] =>
  items.flatMap((item) => (item.kind === 'section' ? withoutSections(item.items) : item));

/**
 * The paper as a tree of choices, and the places that could offer one. Its own instructions give a first reading, which
 * the convener's `given` overrules. A choice that is read where there is none can only overstate the AI's share.
 */
export function structureOf(exam: Exam, given: Sitting['choices']): { paper: Part; choices: QuestionChoice[] } {
  const cover = textOf(exam.intro);
  const choices: QuestionChoice[] = [];

  /** Groups each item with its "either… or" alternatives. */
  function unitsOf(items: Item[]): Item[][] {
    const units: Item[][] = [];
    for (const item of items)
      if (item.kind !== 'section' && item.alternative && units.length > 0) units.at(-1)!.push(item);
      else units.push([item]);
    return units;
  }

  function choose(id: string, title: string, items: Item[], stated: number | undefined, isAsked = true): number | null {
    const of = unitsOf(withoutSections(items)).length;
    const answer = Math.min(of, (Object.hasOwn(given, id) ? given[id] : stated) || of);
    if (of > 1 && (isAsked || stated !== undefined || answer < of)) choices.push({ id, title, answer, of });
    return answer < of ? answer : null;
  }

  function among(items: Item[], take: number | null): Part {
    const parts = unitsOf(take === null ? items : withoutSections(items)).map((unit) =>
      unit.length === 1 ? partOf(unit[0]!) : { take: 1, parts: unit.map(partOf) },
    );
    return { take: take ?? parts.length, parts };
  }

  function partOf(item: Item): Part {
    if (item.kind === 'question') return item.id;
    const take =
      item.kind === 'section'
        ? choose(item.id, item.title, item.items, statedFor(item, cover))
        : choose(item.id, `Question ${item.label}`, item.items, statedIn(textOf(item.stem)), false);
    return among(item.items, take);
  }

  const isBySection = exam.items.some((item) => item.kind === 'section' && statedFor(item, cover) !== undefined);
  const take = choose(WHOLE_PAPER, 'The whole paper', exam.items, isBySection ? undefined : statedIn(cover));
  return { paper: among(exam.items, take), choices };
}
