import { z } from 'zod';
import { previewOf } from '../../exam/export/preview.ts';
import { verdictSchema } from '../../documents/formats/suspects/settle.ts';
import { exportRequestSchema } from '../../exam/export/request.ts';
import { openExam } from '../../exam/hardening/review/open-exam.ts';
import * as exams from '../../exam/library/store.ts';
import { servedTo } from '../../holdback/served.ts';
import { action, call, progressTo } from '../calls.ts';
import { exam } from '../fields.ts';

/** A paper with less text than this is previewed in less time than a process takes to start. */
const SHORT_PAPER_BYTES = 50_000;

export const exportCalls = {
  /** The paper with the accepted rewrites, and what to look at before it goes out. */
  previewExport: call(exam, ({ examId }, { examDb, workers }) =>
    exams.treeBytes(examDb, examId) < SHORT_PAPER_BYTES
      ? previewOf(openExam(examDb, examId))
      : workers.previews.call('preview', { path: examDb.name, examId }),
  ),
  /** Says of text that may be an answer whether it is one. A null verdict takes that back. */
  settleSuspects: action(
    exam.extend({ ids: z.array(z.string()), verdict: verdictSchema.nullable() }),
    ({ examId, ids, verdict }, { examDb }) =>
      exams.settleSuspects(examDb, examId, Object.fromEntries(ids.map((id) => [id, verdict]))),
  ),
  exportExam: call(exportRequestSchema, (request, { examDb, courses, workers }, watch) => {
    const handedOut = servedTo(courses, exams.examSummary(examDb, request.examId).course);
    const served = { files: handedOut.files(), text: handedOut.text() };
    return workers.files.call('write', { ...request, path: examDb.name, served }, progressTo(watch));
  }),
  /** Whether bytes with this SHA-256 are those of a file that was imported, which an export must never replace. */
  isSourceFile: call(z.object({ sha256: z.string() }), ({ sha256 }, { examDb }) => exams.isSourceFile(examDb, sha256)),
};
