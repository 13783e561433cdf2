import { z } from 'zod';
import * as material from '../../exam/hardening/material/store.ts';
import { openExam } from '../../exam/hardening/review/open-exam.ts';
import { materialView } from '../../exam/hardening/review/material-view.ts';
import { CASE_FILE, type MaterialKind } from '../../exam/hardening/views.ts';
import { whenUnlocked } from '../../platform/storage/write-lock.ts';
import { action, call } from '../calls.ts';
import { bringsExamText } from '../effects.ts';
import { exam, file, fileOf, name } from '../fields.ts';

const kindOf = (inClass: boolean): MaterialKind => (inClass ? 'in-class' : 'reading');

export const materialCalls = {
  getMaterial: call(exam, ({ examId }, { examDb }) => materialView(openExam(examDb, examId))),
  addReading: bringsExamText(
    action(
      exam.extend({ file, inClass: z.boolean().default(false) }),
      async ({ examId, file, inClass }, { examDb }) => {
        const text = await material.textOfReading(fileOf(file));
        await whenUnlocked(examDb, () => material.saveReading(examDb, examId, file.name, kindOf(inClass), text));
      },
    ),
  ),
  setReadingKind: bringsExamText(
    action(exam.extend({ name, inClass: z.boolean() }), ({ examId, name, inClass }, { examDb }) =>
      material.setReadingKind(examDb, examId, name, kindOf(inClass)),
    ),
  ),
  removeReading: action(exam.extend({ name }), ({ examId, name }, { examDb }) =>
    material.removeReading(examDb, examId, name),
  ),
  addCourseNotes: call(exam.extend({ courseId: z.string() }), async ({ examId, courseId }, { examDb, courses }) => {
    const { copyCourseNotes } = await import('../../holdback/course-notes.ts');
    return { added: await whenUnlocked(examDb, () => copyCourseNotes(courses.get(courseId), examDb, examId)) };
  }),
  setOpenBook: action(exam.extend({ openBook: z.boolean() }), ({ examId, openBook }, { examDb }) =>
    material.setOpenBook(examDb, examId, openBook),
  ),
  strikeAnchor: action(
    exam.extend({ anchorId: z.string(), struck: z.boolean() }),
    ({ examId, anchorId, struck }, { examDb }) => material.strikeAnchor(examDb, examId, anchorId, struck),
  ),
  saveCase: action(
    exam.extend({ markdown: z.string().trim().min(1).max(200_000) }),
    ({ examId, markdown }, { examDb }) => material.editCase(examDb, examId, markdown),
  ),
  setCaseTaught: action(exam.extend({ taught: z.boolean() }), ({ examId, taught }, { examDb }) =>
    material.setCaseTaught(examDb, examId, taught),
  ),
  removeCase: action(exam, ({ examId }, { examDb }) => material.removeReading(examDb, examId, CASE_FILE)),
};
