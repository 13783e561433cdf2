/** Carries the edits that the convener made in the app over to a changed file. Where both changed one thing, the file counts. */
import { sameValue } from '../../../documents/formats/changes.ts';
import {
  type Exam,
  type Item,
  mapItems,
  mapQuestions,
  type Question,
  questionsOf,
  walkItems,
} from '../../../documents/questions/exam.ts';
import { findItem, replaceItem } from '../edit.ts';

/** The fields that can be edited in the app, apart from the key. The fields of one line are merged as a unit. */
const FIELDS = [
  ['wording'],
  ['type', 'options', 'prompts', 'optionFeedback'],
  ['feedback'],
  ['marks'],
  ['bloom'],
  ['stem'],
  ['intro'],
];

const pick = (item: Item, names: string[]): Record<string, unknown> =>
  Object.fromEntries(names.map((name) => [name, Reflect.get(item, name)]));
const isSame = (a: Item, b: Item, names = [...FIELDS.flat(), 'key']): boolean =>
  sameValue(pick(a, names), pick(b, names));

/** A key names options by their place, so it can go only to a question with as many. */
export function hasSameShape(a: Item, b: Item): boolean {
  const shapeOf = (item: Item): unknown =>
    item.kind === 'question' && [item.type, item.options?.length, item.prompts?.length];
  return sameValue(shapeOf(a), shapeOf(b));
}

const byId = ({ items }: Exam): Map<string, Item> => new Map(Array.from(walkItems(items), (item) => [item.id, item]));

/** A question that was typed in goes at the end. One that was split off follows its first half, whose place it shares. */
function withAdded(exam: Exam, { place, solutionPlace: _, ...added }: Question, previousId?: string): Exam {
  const first = place && previousId ? findItem(exam, previousId) : null;
  if (first?.kind !== 'question') return { ...exam, items: [...exam.items, added] };
  return replaceItem(exam, first.id, [first, { ...added, place: first.place, solutionPlace: first.solutionPlace }]);
}

export interface Merged {
  exam: Exam;
  /** The items in which an edit that was made in the app gave way to the file. */
  overruled: Item[];
}

/** `base` is the file as it was, `ours` that with the app's edits, and `theirs` the file as it is now. All share their ids. */
export function merged(base: Exam, ours: Exam, theirs: Exam): Merged {
  const [before, mine, now] = [byId(base), byId(ours), byId(theirs)];
  const overruled = new Set<Item>();
  let exam = mapItems(theirs, (item): Item => {
    const [was, edited] = [before.get(item.id), mine.get(item.id)];
    if (!was || !edited) return item;
    // Options and a key that were edited along with a wording do not fit the file's wording that replaces it.
    const isReworded =
      [was, edited].every((other) => !isSame(item, other, ['wording'])) && !isSame(was, edited, ['wording']);
    return [...FIELDS, ['key']].reduce((result, names) => {
      if (isSame(was, edited, names) || isSame(item, edited, names)) return result;
      const belongsToWording = names[0] === 'key' || names[0] === 'type';
      const fits = !(belongsToWording && isReworded) && (names[0] !== 'key' || hasSameShape(result, edited));
      if (fits && isSame(was, item, names)) return { ...result, ...pick(edited, names) };
      overruled.add(item);
      return result;
    }, item);
  });

  // A question that was removed in the app stays out, unless the file has changed it.
  exam = mapQuestions(exam, (question) => {
    const was = before.get(question.id);
    return was && !mine.has(question.id) && isSame(was, question) ? null : question;
  });
  const kept = new Set(questionsOf(exam).map(({ id }) => id));
  let previousId: string | undefined;
  for (const question of questionsOf(ours)) {
    const isAdded = !before.has(question.id) && !now.has(question.id);
    if (isAdded) exam = withAdded(exam, question, previousId);
    if (isAdded || kept.has(question.id)) previousId = question.id;
  }
  return { exam, overruled: [...overruled] };
}
