import { z } from 'zod';
import { planView } from '../../exam/hardening/exposure/plan.ts';
import { safeguardSchema, saveSafeguards, saveSitting, sittingSchema } from '../../exam/hardening/exposure/sitting.ts';
import { setOpenBook } from '../../exam/hardening/material/store.ts';
import { openExam, questionIn } from '../../exam/hardening/review/open-exam.ts';
import { showModel } from '../../exam/hardening/review/models.ts';
import { openExamWithServed } from '../../holdback/served.ts';
import { UserError } from '../../platform/errors.ts';
import { atomically } from '../../platform/storage/database.ts';
import { action, call } from '../calls.ts';
import { exam } from '../fields.ts';

export const exposureCalls = {
  /** Chooses whose figures the screens, the report and the spreadsheet show. */
  showModel: action(exam.extend({ modelId: z.string() }), ({ examId, modelId }, { examDb }) => {
    const { all } = openExam(examDb, examId).models();
    if (!all.some(({ id }) => id === modelId)) throw new UserError('That model has not sat this exam.');
    showModel(examDb, examId, modelId);
  }),
  setSitting: action(
    sittingSchema.extend({ ...exam.shape, openBook: z.boolean() }),
    ({ examId, openBook, ...sitting }, { examDb }) =>
      atomically(examDb, () => {
        setOpenBook(examDb, examId, openBook);
        saveSitting(examDb, examId, sitting);
      }),
  ),
  getPlan: call(exam, ({ examId }, { examDb, courses }) => planView(openExamWithServed(examDb, courses, examId))),
  /** By question. Null takes one out of the plan, and those that are not named stay as they are. */
  setSafeguards: action(
    exam.extend({ safeguards: z.record(z.string(), safeguardSchema.nullable()) }),
    ({ examId, safeguards }, { examDb }) => {
      const opened = openExam(examDb, examId);
      for (const id of Object.keys(safeguards)) questionIn(opened, id);
      saveSafeguards(examDb, examId, safeguards);
    },
  ),
};
