import { extname } from 'node:path';
import type { Course } from '../../course/course.ts';
import { UserError } from '../../platform/errors.ts';
import { listEntries } from '../../course/faq/entries.ts';
import { exportFaq } from '../../course/faq/import/faq.ts';
import { type Material, readMaterial } from '../../course/faq/import/index.ts';
import { MAX_QUESTION, withinLimit } from '../../course/faq/limits.ts';
import { listPassages, searchNotes } from '../../course/faq/notes.ts';
import { countsOf } from '../../course/faq/overview.ts';
import { preparingOf, readCourse } from '../../course/faq/reading.ts';
import { searchFaq } from '../../course/faq/search.ts';
import { inferTopics } from '../../course/faq/tags.ts';
import type { Found, Passage } from '../../course/faq/views.ts';
import { readSourceFile } from '../../documents/formats/source-file.ts';
import { withExams } from '../../holdback/exams-file.ts';
import { withTitles } from '../../holdback/reasons.ts';
import { defaultDataDir } from '../../platform/storage/data-folder.ts';
import { type ReplaceOptions, requireReplaceable, writeReplaceable } from '../replacing.ts';
import { progressBar } from '../progress.ts';
import { note, noteProblems, print, printJson } from '../terminal.ts';
import { count } from '../../platform/text/counts.ts';
import { type CourseOptions, screen, textsFrom, withCourse } from './open.ts';

const NEEDS_FAQ = { advice: 'load an FAQ with “thistle faq import FILE”' };
const PROGRESS_MS = 250;
const NOUNS: Record<Material, string> = { faq: 'question', glossary: 'term', notes: 'passage' };

type Result = Found & { query: string; passages: Passage[] };

async function prepare(course: Course, options: CourseOptions): Promise<void> {
  await screen(course, options);
  const bar = progressBar();
  const timer = setInterval(() => {
    const now = preparingOf(course);
    if (now && 'stage' in now)
      bar.show({ ...now, text: now.stage === 'reading' ? 'indexing' : `${now.stage} the sentence model` });
  }, PROGRESS_MS);
  await readCourse(course).finally(() => clearInterval(timer));
  bar.clear();
  const outcome = preparingOf(course);
  if (outcome && 'failure' in outcome)
    note(`${outcome.failure} Until it is there, questions are matched by their words alone.`);
}

function heldIn(course: Course, material: Material): { where: string; message: string }[] {
  const limit = Number.MAX_SAFE_INTEGER;
  return material === 'faq'
    ? listEntries(course, { show: 'held', limit }).items.map(({ question, held }) => ({
        where: question,
        message: held!,
      }))
    : listPassages(course, { onlyHeld: true, limit }).items.map(({ source, heading, held }) => ({
        where: heading ? `${source}, ${heading}` : source,
        message: held!,
      }));
}

export async function importCommand(
  material: Material,
  path: string,
  options: CourseOptions & { replace?: boolean },
): Promise<void> {
  const store = await readMaterial(material, await readSourceFile(path), options.replace);
  await withCourse(options, 'create', async (course) => {
    const result = store(course);
    await prepare(course, options);
    await inferTopics(course);
    const held = await withExams(options.data ?? defaultDataDir(), (examDb) =>
      heldIn(course, material).map(({ where, message }) => ({ where, message: withTitles(examDb, message) })),
    );
    if (options.json) return printJson({ ...result, held });
    print(
      `${count(result.imported, NOUNS[material])}: ${result.added} new${result.updated ? `, ${result.updated} changed` : ''}${result.removed ? `, ${result.removed} removed` : ''}.`,
    );
    noteProblems([...result.problems, ...result.kept]);
    if (result.kept.length > 0) note('To use the file’s version instead, run this again with --replace.');
    if (held.length > 0) note('These are held back from students. You can release them in the app.');
    noteProblems(held);
  });
}

function described({ answered, matches, passages }: Result): string {
  const [best] = matches;
  if (answered) return `${best!.answer}\n(${best!.source}: “${best!.question}”)`;
  return [
    'Thistle is not sure of this one.',
    ...matches.map(({ question, score }) => `  ${score.toFixed(2)}  ${question}`),
    ...passages.map(({ source, heading }) => `  In the notes: ${heading ? `${heading} (${source})` : source}`),
  ].join('\n');
}

export async function askCommand(argument: string, options: CourseOptions): Promise<void> {
  const queries = await textsFrom(argument);
  if (argument !== '-') withinLimit('question', argument, MAX_QUESTION);
  await withCourse(options, NEEDS_FAQ, async (course) => {
    await prepare(course, options);
    if (countsOf(course).entries === 0) note(`The FAQ is empty: ${NEEDS_FAQ.advice}.`);
    const results: Result[] = [];
    for (const query of queries) {
      const found = await searchFaq(course, query);
      results.push({ query, ...found, passages: found.answered ? [] : await searchNotes(course, query) });
    }
    if (options.json) return printJson({ results });
    print(results.map((result) => `${argument === '-' ? `> ${result.query}\n` : ''}${described(result)}`).join('\n\n'));
  });
}

export async function exportCommand(path: string, options: CourseOptions & ReplaceOptions): Promise<void> {
  if (extname(path).toLowerCase() !== '.csv')
    throw new UserError('The FAQ is written as CSV: give a name that ends in .csv.');
  requireReplaceable(path, options);
  await withCourse(options, NEEDS_FAQ, async (course) => {
    await screen(course, options);
    const { bytes, exported } = exportFaq(course);
    await writeReplaceable(path, bytes, options);
    const held = countsOf(course).heldEntries;
    if (options.json) return printJson({ exported, held });
    print(`Wrote ${count(exported, 'question')} to ${path}${held > 0 ? `, and left out ${held} held back` : ''}.`);
  });
}
