import { UserError } from '../../platform/errors.ts';
import { changesBetween } from '../../documents/formats/changes.ts';
import { type Placed, placeQuestions } from '../hardening/task.ts';
import { type Exam, type Item, mapQuestions, questionsOf } from '../../documents/questions/exam.ts';
import { toText } from '../../documents/questions/text.ts';
import { type ExportOutput, type WriteRequest, outputName, canPatch, writePatched, writeNewFile } from './write.ts';

/** The questions that are not as the file has them, whether they were rewritten, edited by hand or added. */
export function changedIn(imported: Exam, exam: Exam): string[] {
  const { questions, groups, added } = changesBetween(imported, exam);
  const changed = [
    ...questions.map(({ after }) => after),
    ...groups.flatMap(({ after }) => questionsOf(after)),
    ...added,
  ];
  return [...new Set(changed.map(({ id }) => id))];
}

/** Reverts the questions whose only change is a key where they had none, since they do not count as changed. */
export function withoutFirstKeys(imported: Exam, exam: Exam): Exam {
  const { questions, groups } = changesBetween(imported, exam);
  const keyed = questions.filter(
    ({ before, fields }) => before.key.kind === 'unknown' && fields.size === 1 && fields.has('key'),
  );
  const restemmed = new Set(groups.flatMap(({ after }) => questionsOf(after)));
  const old = new Map(keyed.flatMap(({ before, after }) => (restemmed.has(after) ? [] : [[before.id, before]])));
  return mapQuestions(exam, (question) => old.get(question.id) ?? question);
}

/** Importing into an LMS adds rather than replaces, so this gives the changed questions alone, and what to swap. */
export async function writeChanged(given: WriteRequest): Promise<ExportOutput> {
  const writing = { ...given, exam: withoutFirstKeys(given.draft.imported, given.exam) };
  const { draft, exam, format } = writing;
  const before = new Map(placeQuestions(draft.imported).map((placed) => [placed.task.id, placed]));
  const ids = new Set(changedIn(draft.imported, exam));
  const changed = placeQuestions(exam).filter(({ task }) => ids.has(task.id));
  if (changed.length === 0) throw new UserError('No question has changed yet. Accept a rewrite first.');

  const category = `Hardened ${new Date().toISOString().slice(0, 10)}`;
  const only = mapQuestions(exam, (question) => (ids.has(question.id) ? question : null));
  const unsectioned = (items: Item[]): Item[] =>
    items.flatMap((item) => (item.kind === 'section' ? unsectioned(item.items) : item));
  const alone: Exam = {
    title: exam.title,
    items: [{ kind: 'section', id: 'changed', title: category, items: unsectioned(only.items) }],
  };
  const { files, problems } =
    canPatch(writing) && format.kind === 'bank'
      ? await writePatched(writing, 'guide', 'changed questions', category)
      : await writeNewFile({ ...writing, exam: alone }, 'guide', 'changed questions');

  const excerpt = ({ question }: Placed): string => toText(question.wording).replace(/\s+/g, ' ').slice(0, 160);
  const swaps = changed.map((now) => {
    const was = before.get(now.task.id);
    const name = [now.section, now.question.title ?? `Question ${now.task.label}`].filter(Boolean).join(' / ');
    return `${name}\n  Take out: ${was ? excerpt(was) : '(nothing: this question is new)'}\n  Put in:   ${excerpt(now)}`;
  });
  const list = [
    `The changed questions import into “${category}”. In each quiz, swap them for the old ones.`,
    ...swaps,
  ].join('\n\n');
  return {
    files: [
      ...files,
      { name: outputName(draft, 'what to swap', '.txt'), beside: 'what to swap', bytes: Buffer.from(`${list}\n`) },
    ],
    problems,
  };
}
