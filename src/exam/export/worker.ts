/** The process that works through a whole exam, so that the core stays free to answer. Each job loads only its own code. */
import type { SourceFile } from '../../documents/formats/format.ts';
import { offer, type Watch } from '../../platform/processes/service.ts';
import { type Database, openDatabase } from '../../platform/storage/database.ts';
import { EXAM_SCHEMA } from '../../platform/storage/exam-schema.ts';
import { explained } from '../../platform/storage/faults.ts';
import { copyInTurns } from '../library/copy.ts';
import type { ExportRequest } from './request.ts';

interface Stored {
  /** Of the convener's database. */
  path: string;
  examId: string;
}

async function withDatabase<T>(path: string, work: (db: Database) => Promise<T>): Promise<T> {
  const db = openDatabase(path, EXAM_SCHEMA);
  try {
    return await work(db);
  } catch (error) {
    // Only an error's message reaches the parent, so it is put into words here.
    throw explained(error);
  } finally {
    db.close();
  }
}

/** The work sees the database as it was at one moment, whatever is saved meanwhile. */
function withSnapshot<T>(path: string, work: (db: Database) => Promise<T>): Promise<T> {
  return withDatabase(path, (db) => work(db.exec('BEGIN')));
}

const methods = {
  preview: ({ path, examId }: Stored) =>
    withSnapshot(path, async (db) => {
      const [{ previewOf }, { openExam }] = await Promise.all([
        import('./preview.ts'),
        import('../hardening/review/open-exam.ts'),
      ]);
      return previewOf(openExam(db, examId));
    }),

  write: (
    { path, served, ...request }: Stored & ExportRequest & { served: { files: string[]; text: string } },
    { onProgress }: Watch<string>,
  ) =>
    withSnapshot(path, async (db) => {
      const [{ exportExam }, { openExam }] = await Promise.all([
        import('./export.ts'),
        import('../hardening/review/open-exam.ts'),
      ]);
      const opened = openExam(db, request.examId, { files: () => served.files, text: () => served.text });
      const { files, problems } = await exportExam(opened, request, onProgress);
      const encoded = files.map(({ name, bytes }) => ({
        name,
        base64: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64'),
      }));
      return { files: encoded, problems };
    }),

  duplicate: ({ path, examId, title }: Stored & { title: string }, { onProgress }: Watch<string>) =>
    withSnapshot(path, (from) => withDatabase(path, (to) => copyInTurns(from, examId, to, onProgress, title))),

  openBundle: ({ path, file }: { path: string; file: SourceFile }, { onProgress }: Watch<string>) =>
    withDatabase(path, async (db) => (await import('./bundle.ts')).openBundle(db, file, onProgress)),
};

export type ExportWorker = typeof methods;
offer(methods);
