import { hash, randomUUID } from 'node:crypto';
import { UserError } from '../../platform/errors.ts';
import type { Asset, Assets, Doubt, Problem, ReadBlock, SourceFile } from '../../documents/formats/format.ts';
import { formatById } from '../../documents/formats/registry.ts';
import { type Settled, settledSchema } from '../../documents/formats/suspects/settle.ts';
import { type Exam, questionsOf } from '../../documents/questions/exam.ts';
import type { GivenOutline } from '../../documents/questions/roles.ts';
import { all, atomically, change, type Database, insert, one, type Row } from '../../platform/storage/database.ts';
import { renumbered } from './numbering.ts';
import { type KnownQuestion, knownSchema } from './versions/match.ts';
import type { ExamSummary } from './views.ts';

/** An exam that has been read, and perhaps corrected, but not yet stored. */
export interface ExamDraft {
  source: { file: SourceFile; format: string; solutions: SourceFile | null } | null;
  imported: Exam;
  current: Exam;
  settled: Settled;
  assets: Assets;
  problems: Problem[];
  /** `doubts` and `blocks` are set when a file is read, and are not stored. */
  doubts?: Doubt[];
  blocks?: ReadBlock[];
}

interface SummaryRow {
  id: string;
  title: string;
  course: string;
  format: string | null;
  source_name: string | null;
  question_count: number;
  created_at: number;
}
const SUMMARY =
  'SELECT id, title, course, format, source_name, question_count, created_at FROM exams WHERE deleted_at IS NULL';

export const hashOf = (file: SourceFile | null | undefined): string | null =>
  file ? hash('sha256', file.bytes) : null;

function required<Found>(row: Found | undefined): Found {
  if (!row) throw new UserError('That exam is no longer here. Choose another from the list of exams.');
  return row;
}

function sourceColumns({ source, imported, current, problems }: ExamDraft): Row {
  return {
    format: source?.format ?? null,
    source_name: source?.file.name ?? null,
    source_hash: hashOf(source?.file),
    solutions_name: source?.solutions?.name ?? null,
    solutions_hash: hashOf(source?.solutions),
    question_count: questionsOf(current).length,
    problems: JSON.stringify(problems),
    imported: JSON.stringify(imported),
    current: JSON.stringify(current),
  };
}

function saveFiles(db: Database, id: string, { source, assets }: ExamDraft): void {
  for (const [key, { mime, bytes }] of assets) insert(db, 'files', { exam_id: id, hash: key, mime, bytes }, 'REPLACE');
  for (const file of [source?.file, source?.solutions]) {
    if (file) insert(db, 'files', { exam_id: id, hash: hashOf(file), mime: null, bytes: file.bytes }, 'IGNORE');
  }
}

export function addExam(db: Database, draft: ExamDraft, title: string, course: string): string {
  const id = randomUUID();
  atomically(db, () => {
    insert(db, 'exams', {
      id,
      title,
      course,
      version: 1,
      created_at: Date.now(),
      settled: JSON.stringify(draft.settled),
      ...sourceColumns({ ...draft, current: { ...draft.current, title } }),
    });
    saveFiles(db, id, draft);
  });
  return id;
}

/** The old file goes, but its pictures stay, since rewrites may show them. */
export function replaceSource(db: Database, id: string, draft: ExamDraft, retired: KnownQuestion[]): void {
  const row = { ...sourceColumns(draft), retired: JSON.stringify(retired) };
  const columns = Object.keys(row).map((name) => `${name} = :${name}`);
  change(db, `UPDATE exams SET ${columns.join(', ')}, version = version + 1 WHERE id = :id`, { ...row, id });
  change(db, 'DELETE FROM files WHERE exam_id = ? AND mime IS NULL', id);
  saveFiles(db, id, draft);
}

/** The questions that only earlier versions of the file had. One that comes back finds its evidence by these. */
export function retiredQuestions(db: Database, id: string): KnownQuestion[] {
  return knownSchema.array().parse(column(db, id, 'retired'));
}

export function setPathId(db: Database, id: string, pathId: string): void {
  change(db, 'UPDATE exams SET path_id = ? WHERE id = ?', pathId, id);
}

/** The outline that this very file was last imported with, if it was given one. */
export function storedOutline(db: Database, file: SourceFile): GivenOutline | undefined {
  const sql = 'SELECT id FROM exams WHERE source_hash = ? AND deleted_at IS NULL ORDER BY created_at DESC';
  return all<{ id: string }>(db, sql, hashOf(file))
    .map(({ id }) => currentExam(db, id).outline)
    .find(Boolean);
}

/** The latest exams of this format that were read with an outline. */
export function outlinedExams(db: Database, format: string, most: number): string[] {
  const sql = `SELECT id FROM exams WHERE format = ? AND deleted_at IS NULL AND imported -> 'outline' IS NOT NULL
    ORDER BY created_at DESC LIMIT ?`;
  return all<{ id: string }>(db, sql, format, most).map(({ id }) => id);
}

function summaryOf(row: SummaryRow): ExamSummary {
  const { id, title, course, format, source_name: name } = row;
  const source = format && name ? { name, format, inPlace: 'patch' in formatById(format) } : null;
  return { id, title, course, source, questions: row.question_count, createdAt: row.created_at };
}

export function listExams(db: Database): ExamSummary[] {
  return all<SummaryRow>(db, `${SUMMARY} ORDER BY created_at DESC`).map(summaryOf);
}

export function examSummary(db: Database, id: string): ExamSummary {
  return summaryOf(required(one<SummaryRow>(db, `${SUMMARY} AND id = ?`, id)));
}

/** Rises with each edit to the questions. */
export function examVersion(db: Database, id: string): number {
  return required(one<{ version: number }>(db, 'SELECT version FROM exams WHERE id = ? AND deleted_at IS NULL', id))
    .version;
}

function column<T>(db: Database, id: string, name: 'current' | 'imported' | 'problems' | 'settled' | 'retired'): T {
  return JSON.parse(
    required(one<{ body: string }>(db, `SELECT ${name} AS body FROM exams WHERE id = ?`, id)).body,
  ) as T;
}

export function currentExam(db: Database, id: string): Exam {
  return column(db, id, 'current');
}

export function treeBytes(db: Database, id: string): number {
  const sql = 'SELECT octet_length(current) + octet_length(imported) AS bytes FROM exams WHERE id = ?';
  return required(one<{ bytes: number }>(db, sql, id)).bytes;
}

export function importProblems(db: Database, id: string): Problem[] {
  return column(db, id, 'problems');
}

export function editExam(db: Database, id: string, edit: (exam: Exam) => Exam): void {
  atomically(db, () => {
    const exam = renumbered(column(db, id, 'imported'), edit(currentExam(db, id)));
    const sql = 'UPDATE exams SET current = ?, question_count = ?, version = version + 1 WHERE id = ?';
    change(db, sql, JSON.stringify(exam), questionsOf(exam).length, id);
  });
}

/** A null verdict takes the earlier one back. */
export function settleSuspects(db: Database, id: string, verdicts: Record<string, Settled[string] | null>): void {
  const sql = 'UPDATE exams SET settled = json_patch(settled, ?), version = version + 1 WHERE id = ?';
  if (Object.keys(verdicts).length > 0) change(db, sql, JSON.stringify(verdicts), id);
}

export function settledVerdicts(db: Database, id: string): Settled {
  return settledSchema.parse(column(db, id, 'settled'));
}

export function findAsset(db: Database, examId: string, key: string): Asset | undefined {
  return one<Asset>(
    db,
    'SELECT mime, bytes FROM files WHERE exam_id = ? AND hash = ? AND mime IS NOT NULL',
    examId,
    key,
  );
}

export function dataUrlOf({ mime, bytes }: Asset): string {
  return `data:${mime};base64,${Buffer.from(bytes).toString('base64')}`;
}

export function loadDraft(db: Database, id: string): ExamDraft {
  const file = (kind: 'source' | 'solutions'): SourceFile | undefined =>
    one(
      db,
      `SELECT ${kind}_name AS name, bytes FROM exams JOIN files ON exam_id = id AND hash = ${kind}_hash WHERE id = ?`,
      id,
    );
  const [source, format] = [file('source'), examSummary(db, id).source?.format];
  const assets = all<Asset & { hash: string }>(
    db,
    'SELECT hash, mime, bytes FROM files WHERE exam_id = ? AND mime IS NOT NULL',
    id,
  );
  return {
    source: source && format ? { file: source, format, solutions: file('solutions') ?? null } : null,
    imported: column(db, id, 'imported'),
    current: currentExam(db, id),
    settled: settledVerdicts(db, id),
    assets: new Map(assets.map(({ hash: key, ...asset }) => [key, asset])),
    problems: importProblems(db, id),
  };
}

export function isSourceFile(db: Database, sha256: string): boolean {
  return one(db, 'SELECT 1 FROM exams WHERE source_hash = ? OR solutions_hash = ?', sha256, sha256) !== undefined;
}

export function describeExam(db: Database, id: string, title: string | undefined, course: string | undefined): void {
  change(
    db,
    'UPDATE exams SET title = coalesce(?, title), course = coalesce(?, course) WHERE id = ?',
    title ?? null,
    course?.trim() ?? null,
    id,
  );
}

export function renameCourse(db: Database, from: string, to: string): void {
  change(db, 'UPDATE exams SET course = ? WHERE course = ?', to.trim(), from);
}
