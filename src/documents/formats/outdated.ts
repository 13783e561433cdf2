import type { Content } from '../questions/content.ts';
import { type Exam, type Item, mapQuestions, type Question, questionsOf } from '../questions/exam.ts';
import { sameValue } from './changes.ts';

function* withStems(
  items: Item[],
  stems: Content[] = [],
): Generator<[string, { question: Question; stems: Content[] }]> {
  for (const item of items) {
    if (item.kind === 'question') yield [item.id, { question: item, stems }];
    else yield* withStems(item.items, item.kind === 'group' ? [...stems, item.stem] : stems);
  }
}

/** The questions that ask something else than they did, or have another answer. Gaining a first key does not count. */
export function changedQuestions(before: Exam, after: Exam): Set<string> {
  const old = new Map(withStems(before.items));
  const ids = new Set<string>();
  for (const [id, { question, stems }] of withStems(after.items)) {
    const was = old.get(id);
    if (!was) continue;
    const asked = ({ wording, options = [], prompts = [] }: Question): unknown => [wording, options, prompts];
    const { key } = was.question;
    const isSame =
      sameValue([was.stems, asked(was.question)], [stems, asked(question)]) &&
      (key.kind === 'unknown' || sameValue(key, question.key));
    if (!isSame) ids.add(id);
  }
  return ids;
}

/** `after`, with the feedback that these questions already had in `before` taken out. */
export function withoutOldFeedback(before: Exam, after: Exam, ids: Set<string>): { exam: Exam; cleared: string[] } {
  const old = new Map(questionsOf(before).map((question) => [question.id, question]));
  const cleared: string[] = [];
  const exam = mapQuestions(after, (question) => {
    const was = old.get(question.id);
    if (!was || !ids.has(question.id)) return question;
    const earlier = [was.feedback, ...(was.optionFeedback ?? [])].filter(Boolean);
    if (earlier.length > 0) cleared.push(question.id);
    const fresh = (content?: Content | null): Content | null =>
      content && !earlier.some((each) => sameValue(each, content)) ? content : null;
    const { feedback: general, optionFeedback: onOptions, ...rest } = question;
    const [feedback, optionFeedback] = [fresh(general), onOptions?.map(fresh)];
    return { ...rest, ...(feedback && { feedback }), ...(optionFeedback?.some(Boolean) && { optionFeedback }) };
  });
  return { exam, cleared };
}
