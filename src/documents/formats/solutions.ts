import { parse } from 'node:path';
import type { Table } from 'mdast';
import { UserError } from '../../platform/errors.ts';
import { type Content, emptyContent } from '../questions/content.ts';
import { type Exam, mapQuestions, type Question, questionsOf, walkItems } from '../questions/exam.ts';
import { nodeText, toText } from '../questions/text.ts';
import { formatKey } from './answer-text.ts';
import { changesBetween, type QuestionField, sameValue } from './changes.ts';
import type { Assets, Format, PatchRequest, Problem, Reading, SourceFile, Written } from './format.ts';
import { isTexPath } from './latex/folder.ts';
import { type Document, openDocument } from './open-document.ts';
import { entryContent } from './paper/answer-list.ts';
import type { Edits } from './paper/block.ts';
import { keyContent } from './paper/compose.ts';
import { type Editor, editsOf, replaceContent } from './paper/editor.ts';
import { type Keyed, keyFrom } from './paper/keys.ts';
import { type Line, linesOf } from './paper/lines.ts';
import { parseBlocks } from './paper/parse.ts';
import { patchEntry } from './paper/patch-item.ts';
import { patchPaper } from './paper/patch.ts';
import { relist } from './paper/renumber.ts';
import { excerpt, isRefusal, problemWith } from './problems.ts';
import { formatById, readExam } from './registry.ts';
import { asksOtherwise, type Matches, matchSolutions, resembles, type Solution } from './solutions/match.ts';
import { openSheet } from './solutions/sheet.ts';

interface Opened extends Matches {
  assets: Assets;
  /** Problems with the solutions file as a whole. */
  notes?: Problem[];
  lines: Line[];
  copy?: Exam;
  document?: Document;
  patch?: Format['patch'];
}

async function openLatexAnswers(file: SourceFile): Promise<Document | undefined> {
  const isLatex = isTexPath(file.name) || formatById('latex').recognises?.(file);
  return isLatex ? (await import('./latex/answer-file.ts')).openAnswerFile(file) : undefined;
}

async function open(file: SourceFile, exam: Exam): Promise<Opened> {
  const paper = (await openDocument(file)) ?? (await openLatexAnswers(file));
  const document = paper ?? openSheet(file);
  if (!document) {
    const { exam: copy, assets, format } = await readExam(file);
    return { ...matchSolutions(exam, copy, []), assets, lines: [], copy, patch: format.patch };
  }
  const parsed = paper && parseBlocks(paper.blocks, file.name, paper.title);
  const lines = parsed?.lines ?? document.blocks.flatMap(linesOf);
  const matches = matchSolutions(exam, parsed?.exam, lines);
  const { rewrite, assets } = document;
  const patch = rewrite && ((request: PatchRequest): Promise<Written> => patchPaper({ ...document, rewrite }, request));
  return {
    ...matches,
    notes: document.problems,
    assets,
    lines,
    copy: parsed?.exam,
    document,
    patch,
  };
}

/** A copy may have its options in another order, so they are told by their text. */
function twinKey(twin: Question, question: Question): Keyed | undefined {
  const { key, type } = twin;
  if (key.kind === 'choice') {
    const texts = question.options?.map(toText) ?? [];
    const own = twin.options?.map(toText) ?? [];
    const inPlace = texts.length === own.length && resembles(twin.wording, question.wording);
    const correct = key.correct.map((at) =>
      texts[at] === own[at] || (inPlace && !texts.includes(own[at] ?? '')) ? at : texts.indexOf(own[at] ?? ''),
    );
    return correct.includes(-1) ? undefined : { type, key: { kind: 'choice', correct: correct.sort((a, b) => a - b) } };
  }
  if (key.kind === 'matching')
    return sameValue(twin.options?.map(toText), question.options?.map(toText)) ? { type, key } : undefined;
  return question.type === 'essay' || question.type === type
    ? { type, key }
    : keyFrom({ content: keyContent(twin), model: false }, question, false);
}

function withSolution(
  question: Question,
  all: Question[],
  solution: Solution | undefined,
  fileName: string,
  problems: Problem[],
): Question {
  const unchanged = (message: string): Question => {
    problems.push(problemWith(question, message));
    return question;
  };
  const content =
    solution && ('twin' in solution ? keyContent(solution.twin) : solution.entry && entryContent(solution.entry));
  // A copy of the paper may still have the empty box that students write in.
  if (!solution || !content || !toText(content).replace(/[\s`]/g, ''))
    return question.key.kind === 'unknown' ? unchanged(`${fileName} has no answer for it.`) : question;
  const keyed =
    'twin' in solution ? twinKey(solution.twin, question) : keyFrom({ content, model: false }, question, false);
  if (!keyed)
    return unchanged(`Its answer in ${fileName}, ${excerpt(toText(content))}, does not fit it and was not used.`);
  if (question.key.kind !== 'unknown')
    return formatKey(keyed) === formatKey(question)
      ? question
      : unchanged(
          `The paper's answer is ${excerpt(formatKey(question))}, but ${fileName} gives ${excerpt(formatKey(keyed))}. The paper's was kept.`,
        );
  if ('twin' in solution && asksOtherwise(solution.twin.wording, question, all))
    problems.push(
      problemWith(question, `It is worded differently in ${fileName}. Check that the answer is for this question.`),
    );
  const where = 'twin' in solution ? solution.twin.place?.where : solution.head.block.where;
  return {
    ...question,
    type: keyed.type,
    key: keyed.key,
    solutionPlace: { where: !where || where === fileName ? fileName : `${fileName}, ${where}` },
  };
}

/** The exam with the keys of a second file, matched by question number. */
export async function applySolutions(exam: Exam, file: SourceFile): Promise<Reading> {
  const { solutions, assets, notes = [], problems: unmatched } = await open(file, exam);
  if (solutions.size === 0)
    throw new UserError(
      `No answer in ${file.name} has the number of a question in the exam. Begin each answer with its number, as in “1. B” or “2(a) …”.`,
    );
  const problems = [...notes, ...unmatched].map(({ where, message }) => ({
    where: where === file.name ? where : `${file.name}, ${where}`,
    message,
  }));
  const all = questionsOf(exam);
  return {
    exam: mapQuestions(exam, (question) =>
      withSolution(question, all, solutions.get(question.id), file.name, problems),
    ),
    assets,
    problems,
  };
}

interface UpdateRequest extends Omit<PatchRequest, 'edition' | 'onlyChangedIn'> {
  /** The questions whose explanations no longer hold. */
  outdated?: Set<string>;
}

/** Writes a new marking guide in place of a solutions file that cannot be patched, such as a PDF. */
async function writtenAnew({ source, current, assets }: UpdateRequest): Promise<{ name: string } & Written> {
  const format = formatById(/\.xlsx$/i.test(source.name) ? 'xlsx' : 'docx');
  const { bytes, problems } = await format.write(current, assets, 'guide');
  const note = {
    where: source.name,
    message: `It cannot be changed in place, so a new marking guide (${format.name}) was written.`,
  };
  return { name: parse(source.name).name + format.extensions[0], bytes, problems: [note, ...problems] };
}

/** Whether questions have come or gone. */
function isRegrouped(before: Exam, after: Exam): boolean {
  const { added, removed } = changesBetween(before, after);
  return added.length + removed.filter(({ kind }) => kind !== 'section').length > 0;
}

/** The file's copy of the paper with the changes, where it repeats what changed. */
function changedCopy({ copy, solutions }: Opened, { imported, current, outdated }: UpdateRequest): Exam | undefined {
  const { questions, groups } = changesBetween(imported, current);
  const fieldsOf = new Map(questions.map(({ after, fields }) => [after.id, fields]));
  const twins = new Map<string, Question>();
  for (const after of questionsOf(current)) {
    const [solution, fields = new Set<QuestionField>()] = [solutions.get(after.id), fieldsOf.get(after.id)];
    if (!solution || !('twin' in solution)) continue;
    const { feedback: _, optionFeedback: __, ...bare } = solution.twin;
    const { type, key, options } = after;
    twins.set(bare.id, {
      ...(outdated?.has(after.id) ? bare : solution.twin),
      ...Object.fromEntries([...fields].map((field) => [field, after[field]])),
      ...((fields.has('key') || fields.has('options')) && { type, key, options }),
    });
  }
  if (!copy) return undefined;
  const own = new Map(questionsOf(copy).map((twin) => [twin.id, twins.get(twin.id) ?? twin]));
  // A copy with the paper's own outline follows its splits, joins, removals and additions.
  const follows = twins.size > 0 && isRegrouped(imported, current) && !isRegrouped(imported, copy);
  const edited = follows
    ? mapQuestions(current, ({ solutionPlace: _, ...question }) => ({
        ...question,
        ...own.get(question.id),
        label: question.label,
      }))
    : mapQuestions(copy, (twin) => own.get(twin.id)!);
  const stems = new Map(groups.map((change) => [change.before.label.toLowerCase(), change]));
  for (const item of follows ? [] : walkItems(edited.items)) {
    const change = item.kind === 'group' && stems.get(item.label.toLowerCase());
    if (change && resembles(item.stem, change.before.stem)) item.stem = change.after.stem;
  }
  return changesBetween(copy, edited).none ? undefined : edited;
}

/** The edits to the answers that stand under a number alone. */
function listEdits({ solutions, listed, cells, lines }: Opened, { imported, current, outdated }: UpdateRequest): Edits {
  const fieldsOf = new Map(changesBetween(imported, current).questions.map(({ after, fields }) => [after.id, fields]));
  const editor: Editor = new Map();
  for (const after of questionsOf(current)) {
    const [solution, fields = new Set<QuestionField>()] = [solutions.get(after.id), fieldsOf.get(after.id)];
    if (!solution || 'twin' in solution) continue;
    const { head, repeated, entry } = solution;
    if (fields.has('wording') && repeated.length > 0)
      replaceContent(editor, head, repeated, after.wording, 'text', { level: 0, explicit: false });
    // The option's text, or a reason, may follow a letter.
    const isExplained =
      (outdated?.has(after.id) || fields.has('options')) &&
      entry &&
      !saysTheSame(entryContent(entry), keyContent(after));
    if (entry && (fields.has('key') || isExplained)) patchEntry(editor, entry, cells, after);
  }
  const isList = [...solutions.values()].every((solution) => 'head' in solution);
  const rekeyed = new Set([...fieldsOf].flatMap(([id, fields]) => (fields.has('key') ? id : [])));
  if (isList && cells.size === 0) relist(editor, listed, imported, current, rekeyed);
  return editsOf(editor, lines);
}

function saysTheSame(a: Content, b: Content): boolean {
  return toText(a).replace(/\s/g, '') === toText(b).replace(/\s/g, '');
}

/** Whether the file gives each of these questions its key, and has at most `spare` answers that match no question. */
async function givesKeys(file: SourceFile, exam: Exam, questions: Question[], spare: number): Promise<boolean> {
  const { solutions, problems } = await open(file, exam);
  return (
    problems.length <= spare &&
    questions.every((question) => {
      const solution = solutions.get(question.id);
      if (!solution) return question.key.kind === 'unknown';
      if ('twin' in solution)
        return saysTheSame(keyContent(twinKey(solution.twin, question) ?? solution.twin), keyContent(question));
      const content = solution.entry ? entryContent(solution.entry) : emptyContent();
      return (
        saysTheSame(content, keyContent(question)) ||
        sameValue(keyFrom({ content, model: false }, question, false)?.key, question.key)
      );
    })
  );
}

/** A table of answers may have other columns, and Thistle cannot tell a worked solution there from a topic. */
function otherCellProblems({ solutions, cells }: Opened, questions: Question[], fileName: string): Problem[] {
  const answers = new Set(Array.from(cells.values(), ({ cell }) => cell));
  return questions.flatMap((question) => {
    const solution = solutions.get(question.id);
    const own = solution && 'head' in solution ? cells.get(solution.head) : undefined;
    const rows = own ? (own.table.block.node as Table).children : [];
    const row = rows.find(({ children }) => children.includes(own!.cell));
    return row?.children.some((cell) => !answers.has(cell) && /\p{L}\P{L}+\p{L}/u.test(nodeText(cell)))
      ? problemWith(question, `The rest of its row in ${fileName} was written for the old question. Check it.`)
      : [];
  });
}

/** The solutions file with the new keys, and with the new stems and wordings where it repeats the questions. */
export async function updateSolutions(request: UpdateRequest): Promise<{ name: string } & Written> {
  const { source, imported, current, assets, trackChanges, outdated } = request;
  const { questions, added } = changesBetween(imported, current);
  const opened = await open(source, imported);
  const regrouped = isRegrouped(imported, current);
  const rekeyed = new Set([...questions.filter(({ fields }) => fields.has('key')).map(({ after }) => after), ...added]);
  const due = questionsOf(current).filter((question) => rekeyed.has(question) || (regrouped && question.solutionPlace));
  const problems: Problem[] = [];
  const copy = changedCopy(opened, request);
  if (!opened.patch) {
    const isChanged = regrouped || due.length > 0 || copy !== undefined || listEdits(opened, request).size > 0;
    return isChanged ? writtenAnew(request) : { ...source, problems };
  }
  const options = { assets, edition: 'guide', trackChanges } as const;
  let [file, latest] = [source, opened];
  const take = (written: Written): void => {
    file = { ...source, bytes: written.bytes };
    problems.push(...written.problems);
  };
  if (copy) {
    take(await opened.patch({ ...options, source, imported: opened.copy!, current: copy }));
    latest = await open(file, imported);
  }
  const edits = copy && regrouped ? new Map() : listEdits(latest, request);
  if (edits.size > 0) take(await latest.document!.rewrite!(edits, options));
  const isRight = (!regrouped && due.length === 0) || (await givesKeys(file, current, due, opened.problems.length));
  if (!isRight || problems.some(isRefusal)) return writtenAnew(request);
  const changed = questionsOf(current).filter(({ id }) => outdated?.has(id));
  return { ...file, problems: [...problems, ...otherCellProblems(opened, changed, source.name)] };
}
