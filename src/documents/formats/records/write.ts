import { type Content, hasFigure } from '../../questions/content.ts';
import { type Exam, questionsOf } from '../../questions/exam.ts';
import { toText } from '../../questions/text.ts';
import { formatKey } from '../answer-text.ts';
import { changesBetween, placesOfAdded } from '../changes.ts';
import type { PatchRequest, Problem } from '../format.ts';
import { problemWith, refusalOf } from '../problems.ts';
import { cellText } from './cell-text.ts';
import { habitsOf, type QuestionRecord } from './exam.ts';
import type { Fields } from './fields.ts';
import { type FlatQuestion, flatten } from './flatten.ts';
import { type Habits, type QuestionBody, questionFrom } from './question.ts';

function answerText(question: QuestionBody): string {
  return question.key.kind === 'open' ? cellText(question.key.guide) : formatKey(question);
}

export function fieldsOf({ question, sections, stems }: FlatQuestion): Fields {
  return {
    id: question.id,
    label: question.label,
    section: sections.filter(Boolean).join(' / '),
    title: question.title ?? '',
    type: question.type,
    stem: stems.map(cellText).filter(Boolean).join('\n\n'),
    question: cellText(question.wording),
    prompts: question.prompts?.map(cellText) ?? [],
    options: question.options?.map(cellText) ?? [],
    answer: answerText(question),
    marks: String(question.marks ?? ''),
    feedback: question.feedback ? cellText(question.feedback) : '',
    bloom: question.bloom ?? '',
    tags: question.tags?.join(', ') ?? '',
  };
}

/** What a record of plain text cannot hold. */
export function losses({ question, stems }: FlatQuestion): Problem[] {
  const { wording, options = [], prompts = [], key, feedback, optionFeedback } = question;
  const contents: (Content | undefined)[] = [...stems, wording, ...options, ...prompts, feedback];
  if (key.kind === 'open') contents.push(key.guide);
  const weighted = key.kind === 'choice' && key.credits?.some((credit) => credit !== 0 && credit !== 1);
  return [
    contents.some((content) => content && hasFigure(content)) &&
      'This format holds no pictures, so its picture is left out.',
    optionFeedback?.some(Boolean) && 'The feedback on its options is left out.',
    weighted && 'The weights of its options are left out.',
    key.kind === 'short' &&
      (key.wildcards || key.caseSensitive) &&
      'Its rules for wildcards and letter case are left out.',
  ].flatMap((message) => (message ? problemWith(question, message) : []));
}

function essence(question: QuestionBody): string {
  const { type, wording, options = [], key } = question;
  return JSON.stringify([
    type,
    [wording, ...options].map(toText),
    key.kind === 'open' ? toText(key.guide) : formatKey(question),
  ]);
}

/** The fields to set in `old` so that it reads as `after`, in the file's own way where there is one; null if none does. */
function editedFields(old: Fields, before: FlatQuestion | null, after: FlatQuestion, habits: Habits): Fields | null {
  const [was, now] = [before ? fieldsOf(before) : {}, fieldsOf(after)];
  const differs = (field: keyof Fields): boolean => String(was[field] ?? '') !== String(now[field] ?? '');
  const { type, answer, options, id, label, section, ...rest } = now;
  const edit: Fields = Object.fromEntries(Object.entries(rest).filter(([field]) => differs(field as keyof Fields)));
  if (!before) {
    const placing = Object.entries({ id, label, section, type }).filter(([field]) => field in old);
    Object.assign(edit, Object.fromEntries(placing));
  }
  if (differs('options')) Object.assign(edit, { options }, old.distractors?.length && { distractors: [] });
  if (differs('type') && old.type !== undefined) edit.type = type;

  const { key } = after.question;
  const keyField =
    old.solution !== undefined && !old.answer && (old.solution || key.kind === 'open') ? 'solution' : 'answer';
  const positions = key.kind === 'choice' && key.correct.map((index) => index + (habits.firstOption ?? NaN)).join(', ');
  // A model answer beside an answer is read as feedback.
  if (differs('feedback') && old.answer && old.solution) edit.solution = '';
  const attempts: Fields[] = [
    {},
    { [keyField]: positions && habits.firstOption !== undefined ? positions : answer },
    { type },
    { type, [keyField]: answer },
    { type, answer, options, solution: '', distractors: [] },
  ];
  const wanted = essence(after.question);
  const reads = (attempt: Fields): boolean =>
    essence(questionFrom({ ...old, ...edit, ...attempt }, habits, () => {})) === wanted;
  const attempt = attempts.find(reads);
  return attempt ? { ...edit, ...attempt } : null;
}

interface RecordEdits {
  /** By the record's position; `null` removes it. */
  changed: Map<number, Fields | null>;
  /** `follows` is the position of the record before it, unless it goes at the end. */
  added: { fields: Fields; follows?: number }[];
  problems: Problem[];
}

/** What a patch must do to the records that `request.imported` was read from. */
export function recordEdits(records: QuestionRecord[], request: PatchRequest, usualFirst: 0 | 1): RecordEdits {
  const { imported, current, onlyChangedIn } = request;
  const habits = habitsOf(records, usualFirst);
  const changes = changesBetween(imported, current);
  const touched = new Set([
    ...changes.questions.map(({ after }) => after.id),
    ...changes.groups.flatMap((group) =>
      group.fields.has('stem') ? questionsOf(group.after).map(({ id }) => id) : [],
    ),
  ]);
  const now = new Map(flatten(current.items).map((flat) => [flat.question.id, flat]));
  const edits: RecordEdits = { changed: new Map(), added: [], problems: [] };
  const edit = (old: Fields, before: FlatQuestion | null, after: FlatQuestion): Fields | null => {
    const fields = editedFields(old, before, after, habits);
    const refusal = refusalOf(after.question, 'This format cannot hold the change, so the question is as it was.');
    edits.problems.push(...(fields ? losses(after) : [refusal]));
    return fields && { ...fields, ...(onlyChangedIn && { section: onlyChangedIn }) };
  };

  flatten(imported.items).forEach((before, index) => {
    const after = now.get(before.question.id);
    const fields = after && touched.has(after.question.id) ? edit(records[index]?.fields ?? {}, before, after) : null;
    const { label } = (after ?? before).question;
    const isRenumbered = !onlyChangedIn && records[index]?.fields.label && label !== before.question.label;
    if (isRenumbered) edits.changed.set(index, { ...fields, label });
    else if (fields || !after || onlyChangedIn) edits.changed.set(index, fields);
  });
  const blank = Object.fromEntries(
    Object.entries(records.at(-1)?.fields ?? {}).map(([field, value]) => [field, Array.isArray(value) ? [] : '']),
  );
  const [places, positions] = [
    placesOfAdded(imported, current),
    new Map(questionsOf(imported).map(({ id }, at) => [id, at])),
  ];
  for (const { id } of changes.added) {
    const fields = edit(blank, null, now.get(id) as FlatQuestion);
    if (fields) edits.added.push({ fields, follows: positions.get(places.get(id) ?? '') });
  }
  return edits;
}

/** Text outside the questions, which has no row. */
export function unplacedText(exam: Exam): Problem[] {
  const sections = exam.items.filter((item) => item.kind === 'section');
  return [exam, ...sections]
    .filter(({ intro }) => intro && toText(intro))
    .map(({ title }) => ({
      where: title || 'Instructions',
      message: 'The instructions have no place in a table, and are left out.',
    }));
}
