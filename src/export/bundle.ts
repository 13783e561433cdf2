import { UserError } from '../errors.ts';
import { copyExam } from '../exams/copy.ts';
import { currentExam } from '../exams/store.ts';
import type { SourceFile } from '../formats/format.ts';
import { openDesk } from '../hardening/review/desk.ts';
import { entriesOf } from '../hardening/review/rows.ts';
import { examSchema } from '../questions/schema.ts';
import { type Database, memoryDatabase, one } from '../storage/database.ts';
import { EXAM_SCHEMA } from '../storage/exam-schema.ts';

/** A bundle is a database that holds one exam, so the same migrations keep it opening in later releases. */
export function writeBundle(db: Database, examId: string): Uint8Array {
  const bundle = memoryDatabase(EXAM_SCHEMA);
  try {
    copyExam(db, examId, bundle);
    return bundle.serialize();
  } finally {
    bundle.close();
  }
}

export function openBundle(db: Database, file: SourceFile): string {
  let bundle: Database | undefined;
  try {
    bundle = memoryDatabase(EXAM_SCHEMA, file);
    const { id } = one<{ id: string }>(bundle, 'SELECT id FROM exams')!;
    examSchema.parse(currentExam(bundle, id));
    // Reading all of its evidence shows that the file is whole, before any of it is taken in.
    entriesOf(openDesk(bundle, id));
    return copyExam(bundle, id, db);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      `${file.name} is damaged, or is not an exam that Thistle saved. Ask for it to be exported again.`,
    );
  } finally {
    bundle?.close();
  }
}
