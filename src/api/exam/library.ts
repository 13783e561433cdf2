import { z } from 'zod';
import { FORMATS } from '../../documents/formats/registry.ts';
import { openExam } from '../../exam/hardening/review/open-exam.ts';
import { paperView } from '../../exam/hardening/review/paper-view.ts';
import { loadRuns } from '../../exam/hardening/stored-runs/store.ts';
import { eraseExam, listDeleted, setDeleted } from '../../exam/library/deleted.ts';
import { itemEditSchema } from '../../exam/library/edit-schema.ts';
import { addQuestion, editItem, findItem, formOf, newQuestionId } from '../../exam/library/edit.ts';
import { previewDraft } from '../../exam/library/previews.ts';
import { emptyDraft } from '../../exam/library/read.ts';
import { readingNames } from '../../exam/hardening/material/store.ts';
import { markByRules } from '../../exam/hardening/review/decisions.ts';
import { removeQuestion, undoRemoval } from '../../exam/library/removals.ts';
import * as exams from '../../exam/library/store.ts';
import { openExamWithServed } from '../../holdback/served.ts';
import { UserError } from '../../platform/errors.ts';
import { whenUnlocked } from '../../platform/storage/write-lock.ts';
import { action, call, progressTo } from '../calls.ts';
import { bringsExamText } from '../effects.ts';
import { exam, file, fileOf, name, none, question } from '../fields.ts';

export interface FormatInfo {
  id: string;
  name: string;
  extensions: string[];
  kind: 'paper' | 'bank';
}

export const libraryCalls = {
  listFormats: call(none, (): FormatInfo[] =>
    FORMATS.map(({ id, name, extensions, kind }) => ({ id, name, extensions, kind })),
  ),
  importSample: bringsExamText(
    call(none, async (_, { examDb }) => ({
      examId: await (await import('../../exam/export/bundle.ts')).openSample(examDb),
    })),
  ),
  /** A colleague's `.thistle` file. */
  openBundle: bringsExamText(
    call(z.object({ file }), async ({ file }, { examDb, workers }, watch) => ({
      examId: await workers.files.call('openBundle', { path: examDb.name, file: fileOf(file) }, progressTo(watch)),
    })),
  ),
  /** Empty, for typing questions into. */
  createExam: call(z.object({ title: name, course: z.string() }), ({ title, course }, { examDb }) => ({
    examId: exams.addExam(examDb, emptyDraft(title), title, course.trim()),
  })),

  listExams: call(none, (_, { examDb }) => exams.listExams(examDb)),
  /** An exam belongs to the course that it names; an empty name is none. */
  updateExam: action(
    exam.extend({ title: name.optional(), course: z.string().optional() }),
    ({ examId, title, course }, { examDb }) => {
      const isRenamed = title !== undefined && title !== exams.examSummary(examDb, examId).title;
      exams.describeExam(examDb, examId, title, course);
      if (isRenamed) exams.editExam(examDb, examId, (current) => ({ ...current, title }));
    },
  ),
  renameCourse: action(z.object({ from: z.string(), to: z.string() }), ({ from, to }, { examDb }) =>
    exams.renameCourse(examDb, from, to),
  ),
  duplicateExam: call(exam, async ({ examId }, { examDb, workers }, watch) => {
    const title = `${exams.examSummary(examDb, examId).title} (copy)`;
    return { examId: await workers.files.call('duplicate', { path: examDb.name, examId, title }, progressTo(watch)) };
  }),
  deleteExam: action(exam, async ({ examId }, { examDb, runner }) => {
    await Promise.all(
      loadRuns(examDb).flatMap((run) => (run.examId === examId ? [runner.halt(run.id, 'paused', true)] : [])),
    );
    await whenUnlocked(examDb, () => setDeleted(examDb, examId, true));
  }),
  restoreExam: bringsExamText(action(exam, ({ examId }, { examDb }) => setDeleted(examDb, examId, false))),
  listDeletedExams: call(none, (_, { examDb }) => listDeleted(examDb)),
  /** Takes a deleted exam out of the database and every backup. */
  eraseExam: action(exam, ({ examId }, { examDb, spawn }) => eraseExam(examDb, spawn, examId)),
  getExam: call(exam, ({ examId }, { examDb, courses }) => ({
    exam: exams.examSummary(examDb, examId),
    ...paperView(openExamWithServed(examDb, courses, examId)),
    problems: exams.importProblems(examDb, examId),
    readings: readingNames(examDb, examId),
  })),
  /** Give `examId`, or `previewId`. */
  getAsset: call(
    z.object({ examId: z.string().optional(), previewId: z.string().optional(), assetId: z.string() }),
    ({ examId = '', previewId, assetId }, { examDb, previews }) => {
      const asset = previewId
        ? previewDraft(previews, previewId).assets.get(assetId)
        : exams.findAsset(examDb, examId, assetId);
      if (!asset) throw new UserError('That picture was not in the file.');
      return { dataUrl: exams.dataUrlOf(asset) };
    },
  ),
  /** A question or a shared stem, as it is typed. */
  getItemForm: call(exam.extend({ itemId: z.string() }), (input, { examDb }) =>
    formOf(findItem(openExam(examDb, input.examId).exam, input.itemId)),
  ),
  /** With no `itemId`, a new question at the end. */
  saveItem: bringsExamText(
    call(
      exam.extend({ itemId: z.string().optional(), edit: itemEditSchema }),
      ({ examId, itemId, edit }, { examDb }) => {
        const id = itemId ?? newQuestionId();
        exams.editExam(examDb, examId, (exam) => (itemId ? editItem(exam, id, edit) : addQuestion(exam, id, edit)));
        markByRules(openExam(examDb, examId), id);
        return { itemId: id };
      },
    ),
  ),
  removeQuestion: call(question, ({ examId, questionId }, { examDb, removals }) => ({
    removalId: removeQuestion(examDb, removals, examId, questionId),
  })),
  undoRemoval: bringsExamText(
    action(z.object({ removalId: z.string() }), ({ removalId }, { examDb, removals }) =>
      undoRemoval(examDb, removals, removalId),
    ),
  ),
};
