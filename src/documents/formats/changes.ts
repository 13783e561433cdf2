import { isDeepStrictEqual } from 'node:util';
import { type Exam, type Group, type Item, type Question, questionsOf, walkItems } from '../questions/exam.ts';
import { nodeText } from '../questions/text.ts';

const QUESTION_FIELDS = [
  ...(['type', 'wording', 'options', 'prompts', 'key', 'marks'] as const),
  ...(['feedback', 'optionFeedback', 'title', 'tags', 'bloom'] as const),
];
const GROUP_FIELDS = ['stem', 'marks'] as const;

export type QuestionField = (typeof QUESTION_FIELDS)[number];

export interface Change<T, Field> {
  before: T;
  after: T;
  fields: Set<Field>;
}

export interface Changes {
  questions: Change<Question, QuestionField>[];
  groups: Change<Group, (typeof GROUP_FIELDS)[number]>[];
  /** Questions, and the groups and sections that went with them. Outer items come before their parts. */
  removed: Item[];
  added: Question[];
  /** Nothing differs. */
  none: boolean;
}

/** Equal as stored: the order of properties, and those that are undefined, do not count. */
export function sameValue(a: unknown, b: unknown): boolean {
  const [first, second] = [JSON.stringify(a ?? null), JSON.stringify(b ?? null)];
  return first === second || isDeepStrictEqual(JSON.parse(first), JSON.parse(second));
}

function compare<T, Field extends keyof T>(before: T, after: T, all: readonly Field[]): Change<T, Field>[] {
  const fields = new Set(all.filter((field) => !sameValue(before[field], after[field])));
  return fields.size > 0 ? [{ before, after, fields }] : [];
}

/** Items are matched by id, and listed in the order of the file. */
export function changesBetween(imported: Exam, current: Exam): Changes {
  const unmatched = new Map(Array.from(walkItems(current.items), (item) => [item.id, item]));
  const changes: Omit<Changes, 'added' | 'none'> = { questions: [], groups: [], removed: [] };
  for (const before of walkItems(imported.items)) {
    const after = unmatched.get(before.id);
    if (after?.kind !== before.kind) {
      changes.removed.push(before);
      continue;
    }
    unmatched.delete(before.id);
    if (before.kind === 'question' && after.kind === 'question') {
      changes.questions.push(...compare(before, after, QUESTION_FIELDS));
    } else if (before.kind === 'group' && after.kind === 'group') {
      changes.groups.push(...compare(before, after, GROUP_FIELDS));
    }
  }
  const added = questionsOf(current).filter((question) => unmatched.has(question.id));
  return { ...changes, added, none: [added, ...Object.values(changes)].every((list) => list.length === 0) };
}

/** For each added question, the id of the last one before it that the file has. None for those after all of them. */
export function placesOfAdded(imported: Exam, current: Exam): Map<string, string> {
  const old = new Set(questionsOf(imported).map(({ id }) => id));
  const ids = questionsOf(current).map(({ id }) => id);
  const places = new Map<string, string>();
  let previous: string | undefined;
  for (const id of ids.slice(0, ids.findLastIndex((each) => old.has(each)) + 1)) {
    if (old.has(id)) previous = id;
    else if (previous) places.set(id, previous);
  }
  return places;
}

/** Whether the old title has moved down under a new one, to open the instructions. */
export function keepsOldTitle(imported: Exam, current: Exam): boolean {
  const [opening] = current.intro?.children ?? [];
  return opening !== undefined && nodeText(opening) === imported.title;
}
