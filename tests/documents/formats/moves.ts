/** The changes that a move can make to an exam, and what must hold of the files that are written after them. */
import { expect } from 'vitest';
import { isRefusal } from '../../../src/documents/formats/problems.ts';
import { keyText } from '../../../src/documents/formats/key-text.ts';
import { formatById } from '../../../src/documents/formats/registry.ts';
import { isZip, unzip } from '../../../src/documents/formats/zip.ts';
import { plainContent } from '../../../src/documents/questions/content.ts';
import { questionsOf } from '../../../src/documents/questions/exam.ts';
import { parseMarkdown } from '../../../src/documents/questions/markdown.ts';
import { toText } from '../../../src/documents/questions/text.ts';
import { writeEdition, writeInPlace } from '../../../src/exam/export/write.ts';
import { readDraft } from '../../../src/exam/library/read.ts';
import { decode } from './banks/helpers.ts';

const long = (n) =>
  parseMarkdown(
    `Mill ${n} kept a log.\n\n| Day | Flow |\n|---|---|\n| Mon | 4${n} |\n\nWhat does $q^2$ show in log ${n}?`,
  );
const bare = ({ options: _, prompts: __, ...question }) => question;
const choice = (n, count) => ({
  type: 'multiple-choice',
  options: Array.from({ length: count }, (_, at) => plainContent(`Weir ${n} of kind ${at}`)),
  key: { kind: 'choice', correct: [n % count] },
});
const KEYS = {
  numeric: (n) => ({ kind: 'numeric', answers: [{ value: 7700.5 + n, tolerance: n % 2 }] }),
  'short-answer': (n) => ({ kind: 'short', accepted: [{ text: `Secret${n}` }] }),
  essay: (n) => ({ kind: 'open', guide: plainContent(`Secret${n} is the point.${n % 2 ? '\n\nSecret too.' : ''}`) }),
};
const retyped = (type) => (question, n) => ({ ...bare(question), type, key: KEYS[type](n) });

/** Each takes a question and a number that makes the change its own. */
export const MOVES = {
  none: (question) => question,
  wording: (question, n) => ({ ...question, wording: plainContent(`What does mill ${n} show?`) }),
  long: (question, n) => ({ ...question, wording: long(n) }),
  options: (question, n) => ({ ...bare(question), ...choice(n, 2 + (n % 5)) }),
  optionTexts: (question, n) =>
    question.type === 'multiple-choice'
      ? { ...question, options: choice(n, question.options.length).options }
      : question,
  key(question, n) {
    const { type, key, options } = question;
    if (key.kind === 'boolean') return { ...question, key: { ...key, value: !key.value } };
    if (key.kind !== 'choice') return KEYS[type] ? { ...question, key: KEYS[type](n) } : question;
    return { ...question, key: { kind: 'choice', correct: [(key.correct[0] + 1) % options.length] } };
  },
  essay: retyped('essay'),
  short: retyped('short-answer'),
  numeric: retyped('numeric'),
};

/** `plans` gives each item in turn its moves and its number. A group's stem changes with a wording. */
export function moved(exam, plans) {
  let count = 0;
  const visit = (item) => {
    if (item.kind === 'section') return { ...item, items: item.items.map(visit) };
    const { names, seed } = plans[count % plans.length];
    const n = 100 * ++count + seed;
    if (item.kind === 'question') {
      if (['other', 'cloze', 'matching'].includes(item.type)) return item;
      return names.reduce((question, name) => MOVES[name](question, n), item);
    }
    const stem = [item.stem, plainContent(`Mill ${n} has two weirs.`), long(n)][seed % 3];
    return { ...item, stem, items: item.items.map(visit) };
  };
  return { ...exam, items: exam.items.map(visit) };
}

export const everythingIn = (file) => (isZip(file) ? [...unzip(file).values()] : [file.bytes]).map(decode).join();
const squeezed = (text) => text.replace(/\s/g, '');

/** For each question, what a student is asked, and its key. */
function gists(items, stems = [], groups = []) {
  return items.flatMap((item) => {
    if (item.kind === 'section') return gists(item.items, stems, groups);
    if (item.kind === 'group') return gists(item.items, [...stems, item.stem], [...groups, item.id]);
    const options = (item.options ?? []).map(toText).filter((text) => !/^(?:True|False)$/.test(text));
    const asked = [...stems, item.wording].map(toText).join('') + (item.prompts ? options.sort() : options).join('|');
    const key = item.prompts ? '' : squeezed(keyText(item.key));
    return { ids: [...groups, item.id], type: item.type, asked: squeezed(asked), key };
  });
}

/**
 * Writes the exam back and reads it again. Each question must be as it was asked for, or be reported and wholly as it
 * was. Gives the ids of those that changed and of those that were refused.
 */
export async function expectWrittenBack(draft, exam, trackChanges = false) {
  const format = formatById(draft.source.format);
  const { files, problems } = await writeInPlace({ draft, exam, format, trackChanges });
  const back = await readDraft(files[0], files[1] ?? null);
  const [old, wanted, got] = [draft.imported, exam, back.imported].map(({ items }) => gists(items));
  const noted = (ids, test) => problems.some((problem) => ids.includes(problem.questionId) && test(problem));
  const isKeyless = problems.some(({ message }) => message.includes('came without its keys'));
  const outcome = { files, problems, changed: [], refused: [] };
  expect(got).toHaveLength(wanted.length);
  wanted.forEach(({ ids, type, asked, key }, at) => {
    const isRefused = noted(ids, isRefusal);
    const lacksPlace = noted(ids, ({ message }) => /no place for (?:a model|its) answer/.test(message));
    const expected = isRefused ? old[at] : { asked, key: isKeyless || lacksPlace ? '' : key };
    expect([got[at].asked, got[at].key], `${ids.at(-1)} of ${files[0].name}`).toEqual([expected.asked, expected.key]);
    // A page does not say whether a word is to be matched exactly.
    const shown = (own) => (format.kind === 'paper' && own === 'short-answer' ? 'essay' : own);
    if (!isRefused && !isKeyless && !files[1]) expect(shown(got[at].type), ids.at(-1)).toBe(shown(type));
    if (asked !== old[at].asked || key !== old[at].key) outcome[isRefused ? 'refused' : 'changed'].push(ids.at(-1));
  });
  return outcome;
}

/** Gives the student paper, which must ask the new questions and hold no key. */
export async function expectStudentPaper(draft, exam) {
  const format = formatById(draft.source.format);
  const { files, problems } = await writeEdition({ draft, exam, format, trackChanges: false }, 'student');
  const { imported } = await readDraft(files[0], null);
  expect(questionsOf(imported).filter(({ key }) => key.kind !== 'unknown')).toEqual([]);
  expect(everythingIn(files[0])).not.toMatch(/Secret\d|\b[789]\d{3}\.5/);
  const refused = new Set(problems.filter(isRefusal).map(({ questionId }) => questionId));
  const got = gists(imported.items);
  gists(exam.items).forEach(({ ids, asked }, at) => {
    if (!ids.some((id) => refused.has(id))) expect(got[at]?.asked, ids.at(-1)).toBe(asked);
  });
  return { files, problems };
}
