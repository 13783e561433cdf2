import { z } from 'zod';
import { modelSpecSchema } from '../../exam/hardening/settings.ts';
import { previewEditSchema } from '../../exam/library/edit-schema.ts';
import { findItem, formOf } from '../../exam/library/edit.ts';
import { editPreview, holdDraft, openPreview, previewDraft, previewView, reread } from '../../exam/library/previews.ts';
import { proposeOutline } from '../../exam/library/propose-outline.ts';
import { addExam, examSummary, loadDraft } from '../../exam/library/store.ts';
import { likelyEarlier } from '../../exam/library/versions/earlier.ts';
import { describeChanges } from '../../exam/library/versions/sentences.ts';
import { nextVersion, updateExam } from '../../exam/library/versions/update.ts';
import { UserError } from '../../platform/errors.ts';
import { outsideHost } from '../../platform/models/servers.ts';
import { call } from '../calls.ts';
import { bringsExamText } from '../effects.ts';
import { file, fileOf, name } from '../fields.ts';

const preview = z.object({ previewId: z.string() });

export const importCalls = {
  /** Pasted text goes as a file named `Pasted.md`. */
  previewImport: call(z.object({ file, solutions: file.optional() }), ({ file, solutions }, { examDb, previews }) =>
    openPreview(examDb, previews, fileOf(file), solutions ? fileOf(solutions) : null),
  ),
  getPreview: call(preview, ({ previewId }, { previews }) => previewView(previews, previewId)),
  editPreview: call(preview.extend({ edit: previewEditSchema }), ({ previewId, edit }, { previews }) =>
    editPreview(previews, previewId, edit),
  ),
  addSolutions: call(preview.extend({ solutions: file }), ({ previewId, solutions }, { previews }) =>
    reread(previews, previewId, { solutions: fileOf(solutions) }),
  ),
  /** The host that would see a paper that is sent to this model, or null. */
  getOutsideHost: call(z.object({ model: modelSpecSchema }), ({ model }) => ({ host: outsideHost(model) })),
  proposeOutline: call(
    preview.extend({ model: modelSpecSchema, allowedHost: z.string().optional() }),
    async ({ previewId, model, allowedHost }, { previews, spawn }, watch) => {
      const host = outsideHost(model);
      if (host && host !== allowedHost)
        throw new UserError(`This would send the exam to ${host}, which you have not allowed.`);
      const { signal } = watch ?? new AbortController();
      const { blocks = [] } = previewDraft(previews, previewId);
      const outline = await proposeOutline(blocks, model, { spawn, signal, onProgress: () => undefined });
      return reread(previews, previewId, { outline });
    },
  ),
  previewForm: call(preview.extend({ itemId: z.string() }), ({ previewId, itemId }, { previews }) =>
    formOf(findItem(previewDraft(previews, previewId).current, itemId)),
  ),
  /** What the file would do as a new version of this exam, or else of the one that it is most like. Null if it is like none. */
  previewVersion: call(preview.extend({ examId: z.string().optional() }), (input, { examDb, previews }) => {
    const draft = previewDraft(previews, input.previewId);
    const examId = input.examId ?? likelyEarlier(examDb, draft);
    if (!examId) return null;
    const { changes } = nextVersion(examDb, examId, draft);
    return { exam: examSummary(examDb, examId), changes, sentences: describeChanges(changes) };
  }),
  /** To undo it, confirm `formerId` in the same way. */
  confirmVersion: bringsExamText(
    call(preview.extend({ examId: z.string() }), ({ previewId, examId }, { examDb, previews }) => {
      const former = loadDraft(examDb, examId);
      updateExam(examDb, examId, previewDraft(previews, previewId));
      previews.delete(previewId);
      return { formerId: holdDraft(previews, former) };
    }),
  ),
  confirmImport: bringsExamText(
    call(preview.extend({ title: name, course: z.string() }), ({ previewId, title, course }, { examDb, previews }) => {
      const examId = addExam(examDb, previewDraft(previews, previewId), title, course.trim());
      previews.delete(previewId);
      return { examId };
    }),
  ),
};
