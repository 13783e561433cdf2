import { hash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import { MAX_FILE_BYTES, MAX_UNPACKED_BYTES, MEGABYTE } from '../../documents/formats/limits.ts';
import { isZip, unzip } from '../../documents/formats/zip.ts';
import { UserError } from '../../platform/errors.ts';
import { copyExam, copyInTurns } from '../library/copy.ts';
import { listExams, loadDraft } from '../library/store.ts';
import type { SourceFile } from '../../documents/formats/format.ts';
import { planView } from '../hardening/exposure/plan.ts';
import { openExam } from '../hardening/review/open-exam.ts';
import { questionView } from '../hardening/review/question-view.ts';
import { underWay } from '../hardening/review/rows.ts';
import { runDetail } from '../hardening/review/run-view.ts';
import { loadRuns } from '../hardening/stored-runs/store.ts';
import { examSchema } from '../../documents/questions/schema.ts';
import { readSourceFile } from '../../documents/formats/source-file.ts';
import { fixturePath } from '../../platform/fixtures.ts';
import { all, change, type Database, memoryDatabase, one } from '../../platform/storage/database.ts';
import { EXAM_SCHEMA } from '../../platform/storage/exam-schema.ts';
import { causeOf, isDamage } from '../../platform/storage/faults.ts';
import { whenUnlocked } from '../../platform/storage/write-lock.ts';

/** A larger bundle is compressed. */
const PLAIN_BYTES = 10 * MEGABYTE;

/**
 * Each entry of the source files that are zips (such as .docx), with its hash. Pictures are stored under the same hash.
 */
function* packedPictures(bundle: Database): Generator<[hash: string, bytes: Uint8Array]> {
  const sources = all<SourceFile>(bundle, 'SELECT hash AS name, bytes FROM files WHERE mime IS NULL');
  for (const source of sources.filter(isZip))
    for (const bytes of unzip(source).values()) yield [hash('sha256', bytes), bytes];
}

/** Empties each stored picture that the source file also contains, so that the bundle does not hold it twice. */
function leaveOutPackedPictures(bundle: Database): void {
  for (const [key] of packedPictures(bundle))
    change(bundle, `UPDATE files SET bytes = x'' WHERE hash = ? AND mime IS NOT NULL`, key);
}

function putBackPackedPictures(bundle: Database): void {
  if (!one(bundle, 'SELECT 1 FROM files WHERE length(bytes) = 0')) return;
  for (const [key, bytes] of packedPictures(bundle))
    change(bundle, 'UPDATE files SET bytes = ? WHERE hash = ? AND length(bytes) = 0', bytes, key);
}

function serialised(db: Database, examId: string): Buffer {
  const bundle = memoryDatabase(EXAM_SCHEMA);
  try {
    // Freed pages are then given back, and so are no part of the file.
    bundle.exec('PRAGMA auto_vacuum = FULL; VACUUM');
    copyExam(db, examId, bundle);
    leaveOutPackedPictures(bundle);
    return bundle.serialize();
  } finally {
    bundle.close();
  }
}

/** A bundle is a database that holds one exam, so the same migrations keep it opening in later releases. */
export function writeBundle(db: Database, examId: string): Uint8Array {
  const plain = serialised(db, examId);
  const bytes = plain.length > PLAIN_BYTES ? gzipSync(plain, { level: 1 }) : plain;
  if (bytes.length > MAX_FILE_BYTES || plain.length > MAX_UNPACKED_BYTES)
    throw new UserError(
      `This exam and its evidence are more than a Thistle file holds (${MAX_FILE_BYTES / MEGABYTE} MB, or ${MAX_UNPACKED_BYTES / MEGABYTE} MB unpacked), so your colleague could not open it. Send them the paper and the report instead.`,
    );
  return bytes;
}

function unpacked({ name, bytes }: SourceFile): SourceFile {
  const isCompressed = bytes[0] === 0x1f && bytes[1] === 0x8b;
  return { name, bytes: isCompressed ? gunzipSync(bytes, { maxOutputLength: MAX_UNPACKED_BYTES }) : bytes };
}

function layoutOf(db: Database): string {
  return JSON.stringify(all(db, 'SELECT type, name FROM sqlite_schema ORDER BY name'));
}

/** Builds every view of the exam, so that a damaged file fails before anything is copied in. Returns the exam's id. */
function checkedExam(bundle: Database): string {
  // A view in place of a table could be a query with no end.
  if (layoutOf(bundle) !== layoutOf(memoryDatabase(EXAM_SCHEMA))) throw new Error('Its tables are not ours.');
  putBackPackedPictures(bundle);
  const { id } = listExams(bundle)[0]!;
  const { imported, current } = loadDraft(bundle, id);
  for (const exam of [imported, current]) examSchema.parse(exam);
  const opened = openExam(bundle, id);
  const busy = underWay(opened);
  planView(opened);
  for (const questionId of opened.questions.keys()) questionView(opened, questionId, busy);
  for (const run of loadRuns(bundle, id)) runDetail(opened, run);
  return id;
}

export async function openBundle(
  db: Database,
  file: SourceFile,
  onProgress: (text: string) => void = () => {},
): Promise<string> {
  onProgress('Checking that it is whole…');
  let bundle: Database | undefined;
  try {
    bundle = memoryDatabase(EXAM_SCHEMA, unpacked(file));
    return await copyInTurns(bundle, checkedExam(bundle), db, onProgress);
  } catch (error) {
    // A newer format, or a full disk here, is no fault of the file's.
    if (bundle ? causeOf(error) && !isDamage(error) : error instanceof UserError) throw error;
    throw new UserError(
      `${file.name} is damaged, or is not an exam that Thistle saved. Ask for it to be exported again.`,
    );
  } finally {
    bundle?.close();
  }
}

/** Synchronous, so that a second request for the sample cannot start a second copy meanwhile. */
function copyAtOnce(sample: SourceFile, db: Database): string {
  const bundle = memoryDatabase(EXAM_SCHEMA, sample);
  try {
    return copyExam(bundle, listExams(bundle)[0]!.id, db);
  } finally {
    bundle.close();
  }
}

/** The sample exam, with its course material and a recorded run. It is opened only once. */
export async function openSample(db: Database): Promise<string> {
  const file = await readSourceFile(fixturePath('sample-exam.thistle'));
  const sql = `SELECT exams.id FROM exams JOIN runs ON exam_id = exams.id WHERE recorded AND deleted_at IS NULL ORDER BY created_at`;
  return whenUnlocked(db, () => one<{ id: string }>(db, sql)?.id ?? copyAtOnce(file, db));
}
