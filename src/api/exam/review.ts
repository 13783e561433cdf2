import { z } from 'zod';
import { BLOOM_LEVELS } from '../../documents/questions/bloom.ts';
import * as decisions from '../../exam/hardening/review/decisions.ts';
import { openExam } from '../../exam/hardening/review/open-exam.ts';
import { judgeKey, keyDraftsIn } from '../../exam/hardening/review/key-drafts.ts';
import { questionView } from '../../exam/hardening/review/question-view.ts';
import { sendingView, setSending } from '../../exam/hardening/review/sending.ts';
import { openExamWithServed } from '../../holdback/served.ts';
import { action, call } from '../calls.ts';
import { bringsExamText } from '../effects.ts';
import { exam, question } from '../fields.ts';

const markdown = z.string().max(200_000);

export const reviewCalls = {
  getQuestion: call(question, (input, { examDb, courses }) =>
    questionView(openExamWithServed(examDb, courses, input.examId), input.questionId),
  ),

  getSending: call(question, (input, { examDb }) => sendingView(openExam(examDb, input.examId), input.questionId)),
  /** Null leaves a choice to Thistle. */
  setSending: action(
    question.extend({
      citedIds: z.array(z.string()).max(50).nullable(),
      taskWords: z.string().trim().min(1).max(5000).nullable(),
    }),
    (input, { examDb }) => setSending(openExam(examDb, input.examId), input.questionId, input),
  ),

  /** The doubtful first. */
  listKeyDrafts: call(exam, ({ examId }, { examDb }) => keyDraftsIn(openExam(examDb, examId))),
  /** `right` makes the draft, or else `answer`, the question's key. `undecided` undoes either verdict. */
  judgeKey: bringsExamText(
    action(
      question.extend({ verdict: z.enum(['right', 'wrong', 'undecided']), answer: markdown.optional() }),
      (input, { examDb }) => judgeKey(openExam(examDb, input.examId), input.questionId, input.verdict, input.answer),
    ),
  ),

  /** Adds the convener's own wording, unmeasured. `basedOn` supplies its options, and its key unless `guide` is given. */
  saveWording: bringsExamText(
    call(question.extend({ basedOn: z.string(), markdown, guide: markdown.optional() }), (input, { examDb }) => ({
      wordingId: decisions.saveWording(
        openExam(examDb, input.examId),
        input.questionId,
        input.basedOn,
        input.markdown,
        input.guide,
      ),
    })),
  ),
  /** Approves the drafted key of a wording, or with `guide` writes one. */
  approveKey: bringsExamText(
    action(question.extend({ wordingId: z.string(), guide: markdown.optional() }), (input, { examDb }) =>
      decisions.approveKey(openExam(examDb, input.examId), input.questionId, input.wordingId, input.guide),
    ),
  ),
  /** Accepting approves a drafted key, and is refused while the key is stale. Undo is deciding as before. */
  decide: action(
    question.extend({
      decision: z.discriminatedUnion('kind', [
        z.object({ kind: z.literal('accept'), wordingId: z.string() }),
        z.object({ kind: z.literal('reject') }),
        z.object({ kind: z.literal('undecided') }),
        /** Back to how the question stood after its last edit. */
        z.object({ kind: z.literal('as-before') }),
      ]),
    }),
    (input, { examDb }) => decisions.decide(openExam(examDb, input.examId), input.questionId, input.decision),
  ),
  setWordingBloom: action(
    question.extend({ wordingId: z.string(), bloom: z.enum(BLOOM_LEVELS) }),
    (input, { examDb }) =>
      decisions.setWordingBloom(openExam(examDb, input.examId), input.questionId, input.wordingId, input.bloom),
  ),
  /** Right is 1, partly right 0.5, wrong 0; null withdraws the convener's mark. */
  markAnswer: action(
    question.extend({
      wordingId: z.string(),
      answerId: z.string(),
      value: z.number().min(0).max(1).nullable(),
      note: z.string().max(5000).default(''),
    }),
    (input, { examDb }) =>
      decisions.saveConvenerMark(
        openExam(examDb, input.examId),
        input.questionId,
        input.wordingId,
        input.answerId,
        input.value,
        input.note,
      ),
  ),
};
