import { parse } from 'node:path';
import { UserError } from '../../platform/errors.ts';
import type { ExamDraft } from '../library/store.ts';
import { sameValue } from '../../documents/formats/changes.ts';
import type { Edition, Format, Problem, SourceFile } from '../../documents/formats/format.ts';
import { changedQuestions, withoutOldFeedback } from '../../documents/formats/outdated.ts';
import { isRefusal } from '../../documents/formats/problems.ts';
import { formatById } from '../../documents/formats/registry.ts';
import { type Exam, type Group, type Question, walkItems } from '../../documents/questions/exam.ts';
import { contentsOf } from '../../documents/formats/suspects/find.ts';
import { type Suspect, withAnswers } from '../../documents/formats/suspects/settle.ts';
import { findItem } from '../library/edit.ts';
import { requireSettled, suspectsOf } from '../library/suspects.ts';
import { firstDisagreement, halfRegrouped, hasNewOutline } from './agreement.ts';
import { clearedProblems, hasOwnKeys, type Patched, patchSource, withKeysOfPaper, withMarksOfPaper } from './patch.ts';
import { sourceChanges } from './source-changes.ts';
import { withOwnTitleLine } from './title.ts';

export interface ExportOutput {
  /** `beside` is set on a companion to the first file, and is the suffix for its name, such as "solutions". */
  files: (SourceFile & { beside?: string })[];
  problems: Problem[];
}

export interface WriteRequest {
  draft: ExamDraft;
  /** The exam as it is to go out. */
  exam: Exam;
  format: Format;
  trackChanges: boolean;
}

export function outputName(draft: ExamDraft, suffix: string, extension: string): string {
  const { source, imported, current } = draft;
  const base =
    source && current.title === imported.title ? parse(source.file.name).name.replace(/\.tex$/i, '') : current.title;
  return `${
    base
      .replace(/[\\/:*?"<>|\p{Cc}]/gu, ' ')
      .trim()
      .slice(0, 120) || 'Exam'
  } (${suffix})${extension}`;
}

export function canPatch({ draft, format }: Pick<WriteRequest, 'draft' | 'format'>): boolean {
  return draft.source?.format === format.id && 'patch' in format;
}

export async function writePatched(
  { draft, exam, format, trackChanges }: WriteRequest,
  edition: Edition,
  suffix: string,
  onlyChangedIn?: string,
): Promise<ExportOutput & Pick<Patched, 'exam' | 'outdated'>> {
  const { bytes, ...rest } = await patchSource(
    { draft, format, edition, trackChanges: trackChanges && edition === 'guide', onlyChangedIn },
    exam,
  );
  return { ...rest, files: [{ name: outputName(draft, suffix, parse(draft.source!.file.name).ext), bytes }] };
}

/** A new file, without the feedback that was written for a question before it changed. */
export async function writeNewFile(
  { draft, exam, format }: WriteRequest,
  edition: Edition,
  suffix: string,
): Promise<ExportOutput> {
  const fresh = withoutOldFeedback(draft.current, exam, changedQuestions(draft.current, exam));
  const { bytes, problems } = await format.write(fresh.exam, draft.assets, edition);
  return {
    files: [{ name: outputName(draft, suffix, format.extensions[0]!), bytes }],
    problems: [...problems, ...(edition === 'guide' ? clearedProblems(exam, fresh.cleared) : [])],
  };
}

/** Why the convener's file, as it was patched, cannot go to students. */
function whyUnfitForStudents(
  { exam, problems }: Pick<Patched, 'exam' | 'problems'>,
  before: Exam,
  answers: Suspect[],
): string | undefined {
  const refusal = problems.find(isRefusal);
  if (refusal) return `A change could not be made in it (${refusal.where})`;
  // An answer is left in if its item's text did not change, or if it is in an option: there it is only a colour, which
  // a patch of the text does not remove.
  const shown = (from: Exam, id: string): unknown => contentsOf(findItem(from, id) as Question | Group);
  const kept = new Set(Array.from(walkItems(exam.items), ({ id }) => id));
  const left = answers.find(
    ({ itemId, stretches }) =>
      kept.has(itemId) &&
      (stretches.slice(1).some((own) => own.length > 0) || sameValue(shown(before, itemId), shown(exam, itemId))),
  );
  return left && `The answer to question ${left.label} could not be taken out of it`;
}

function withFallbackNotice({ files, problems }: ExportOutput, fault: string): ExportOutput {
  const message = `${fault}, so a new file was written instead. Look it over.`;
  return { files, problems: [{ where: 'Your file', message }, ...problems] };
}

/** Why a paper, as it was patched, would not agree with its guide. It is read back only if numbers or marks have changed. */
async function disagreementOf(
  { draft, format, exam }: WriteRequest,
  own: ExportOutput & Pick<Patched, 'exam'>,
): Promise<string | undefined> {
  if (!hasNewOutline(draft.imported, exam)) return undefined;
  const halfDone = halfRegrouped(draft.imported, exam, own.problems);
  if (halfDone) return `Question ${halfDone} could not be split or joined in it`;
  if (format.kind === 'bank') return undefined;
  // A given outline names blocks of the old file, so it cannot be used to read the new one back.
  const readBack =
    draft.imported.outline || hasNewOutline(exam, own.exam)
      ? own.exam
      : await format.read(own.files[0]!).then((reading) => reading.exam, orNoQuestions);
  const label = firstDisagreement(exam, readBack);
  return label && `Question ${label} could not be given its place, number and marks in it`;
}

function orNoQuestions(error: unknown): Exam {
  if (error instanceof UserError) return { title: '', items: [] };
  throw error;
}

/** The convener's file with the changes, or a new paper where that would disagree with the guide. */
async function ownFile(given: WriteRequest): Promise<ExportOutput & Pick<Patched, 'exam' | 'outdated'>> {
  const { draft, format } = given;
  const writing = format.kind === 'paper' ? { ...given, exam: withMarksOfPaper(draft.imported, given.exam) } : given;
  const own = await writePatched(writing, 'guide', 'hardened');
  const fault = await disagreementOf(writing, own);
  if (!fault) return own;
  const keyed = format.kind === 'bank' ? given.exam : withKeysOfPaper(draft.imported, given.exam);
  const exam = { ...keyed, title: draft.imported.title };
  const fresh = await writeNewFile(
    { ...given, exam },
    format.kind === 'bank' || hasOwnKeys(draft.imported) ? 'guide' : 'student',
    'hardened',
  );
  return {
    ...withFallbackNotice(fresh, fault),
    exam: given.exam,
    outdated: changedQuestions(draft.current, given.exam),
  };
}

/** What `writeInPlace` saves: the file keeps its title, and a paper gains no marks or keys that it came without. */
export function asInOwnFile(draft: ExamDraft, exam: Exam): Exam {
  const { imported, source } = draft;
  const titled = { ...exam, title: imported.title };
  if (ownFormat(draft).kind === 'bank') return titled;
  const marked = withMarksOfPaper(imported, titled);
  return source?.solutions ? marked : withKeysOfPaper(imported, marked);
}

export async function writeInPlace(writing: WriteRequest): Promise<ExportOutput> {
  const { draft, trackChanges } = writing;
  if (!canPatch(writing))
    throw new UserError(
      'This exam cannot be written back into its own file. Export a student paper or a marking guide instead.',
    );
  const { exam: current, outdated, ...paper } = await ownFile(writing);
  const source = draft.source?.solutions;
  if (!source) return paper;
  const { updateSolutions } = await import('../../documents/formats/solutions.ts');
  const { name, bytes, problems } = await updateSolutions({
    source,
    imported: draft.imported,
    current,
    outdated,
    assets: draft.assets,
    trackChanges,
  });
  return {
    files: [...paper.files, { name: `${parse(name).name} (hardened)${parse(name).ext}`, bytes, beside: 'solutions' }],
    problems: [...paper.problems, ...problems],
  };
}

function withSourceChanges({ draft, exam }: WriteRequest, { files, problems }: ExportOutput): ExportOutput {
  const list = draft.source?.format === 'pdf' && sourceChanges(draft.source.file.name, draft.imported, exam);
  if (!list) return { files, problems };
  const beside = 'changes to make';
  return { files: [...files, { name: outputName(draft, beside, '.txt'), bytes: Buffer.from(list), beside }], problems };
}

export async function writeEdition(writing: WriteRequest, edition: Edition): Promise<ExportOutput> {
  const { format } = writing;
  if (edition === 'student' && format.kind === 'bank') {
    throw new UserError(
      `${format.name} always holds the answers, so it cannot be a student paper. Choose Word or PDF.`,
    );
  }
  const suffix = edition === 'student' ? 'student paper' : format.kind === 'bank' ? 'hardened' : 'marking guide';
  const suspects = suspectsOf(writing.draft, writing.exam);
  if (edition === 'student') requireSettled(suspects);
  const answers = suspects.filter(({ verdict }) => verdict === 'answer');
  const settled = { ...writing, exam: withOwnTitleLine(writing.draft, withAnswers(writing.exam, answers)) };
  if (edition !== 'student' || !canPatch(writing))
    return withSourceChanges(writing, await writeNewFile(settled, edition, suffix));

  const own = await writePatched(settled, edition, suffix);
  const fault = whyUnfitForStudents(own, writing.exam, answers) ?? (await disagreementOf(settled, own));
  return fault
    ? withFallbackNotice(await writeNewFile(settled, edition, suffix), fault)
    : { files: own.files, problems: own.problems };
}

export function ownFormat(draft: ExamDraft): Format {
  return formatById(draft.source?.format ?? 'markdown');
}
