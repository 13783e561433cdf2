import type { Input } from '../../../src/api/contract.ts';
import type { QuestionRow, QuestionView, WordingView } from '../../../src/exam/hardening/views.ts';
import { call } from '../../core/api.ts';
import { queryClient } from '../../core/queries.ts';
import { navigate, paths } from '../../core/routes.ts';
import { remember } from '../../core/undo.tsx';
import { awaitsReview, isWorthReviewing } from '../../../src/exam/hardening/states.ts';
import { foundNothing, type ExamData } from '../exam-data.ts';
import { restAfterDeciding } from '../just-decided.ts';

type Decision = Input<'decide'>['decision'];
export type NewDecision = Exclude<Decision, { kind: 'as-before' }>;

const OUTCOMES: Record<Decision['kind'], QuestionRow['decision']> = {
  accept: 'accepted',
  reject: 'rejected',
  undecided: null,
  'as-before': null,
};

export function hasGainOrPromise({ comparison }: WordingView): boolean {
  return isWorthReviewing(comparison?.verdict);
}

/** Rewrites were sought, and none did better than the original. */
export function nothingGains({ row, rewrites }: QuestionView): boolean {
  return foundNothing(row) && !row.hasGain && !rewrites.some(hasGainOrPromise);
}

/**
 * Whether to advise keeping the original. Not once a rewrite is accepted, nor when the one on show may yet gain once it
 * is measured or its key is checked.
 */
export function advisesOriginal(view: QuestionView, shown: WordingView | undefined): boolean {
  const askedFor = shown?.outOfDate || shown?.origin === 'own' || shown?.origin === 'redesign';
  const open = shown?.comparison ? shown.comparison.obstacle === 'unconfirmed-key' : askedFor;
  return nothingGains(view) && !view.acceptedId && !open;
}

/** The next question that waits for a decision, going round from the one at `index`. */
export function nextToReview(rows: QuestionRow[], index: number): QuestionRow | undefined {
  return rows.slice(index + 1).find(awaitsReview) ?? rows.slice(0, Math.max(index, 0)).find(awaitsReview);
}

/** The list is corrected at once, since reading a large bank again takes longer than the next key press. */
async function record(examId: string, questionId: string, decision: Decision): Promise<QuestionRow[]> {
  await call('decide', { examId, questionId, decision });
  const correct = (row: QuestionRow): QuestionRow =>
    row.id === questionId ? { ...row, decision: OUTCOMES[decision.kind] } : row;
  const exam = queryClient.setQueryData<ExamData>(
    ['getExam', { examId }],
    (data) => data && { ...data, rows: data.rows.map(correct) },
  );
  return exam?.rows ?? [];
}

function decisionOf({ acceptedId, row }: QuestionView): Decision {
  if (acceptedId) return { kind: 'accept', wordingId: acceptedId };
  if (row.acceptedBeforeId) return { kind: 'as-before' };
  return { kind: row.decision === 'rejected' ? 'reject' : 'undecided' };
}

/** Saves the decision, makes it undoable, and moves on. */
export async function decide(examId: string, view: QuestionView, decision: NewDecision): Promise<void> {
  const { id, label } = view.row;
  const rows = await record(examId, id, decision);
  const done = { accept: 'Accepted', reject: 'Kept the original', undecided: 'Reopened' }[decision.kind];
  remember({
    done: `${done} question ${label}`,
    revert: async () => {
      await record(examId, id, decisionOf(view));
      await queryClient.refetchQueries({ queryKey: ['getQuestion', { examId, questionId: id }] });
      navigate(paths.review(examId, id));
    },
  });
  if (decision.kind === 'undecided') return;
  const next = nextToReview(
    rows,
    rows.findIndex((row) => row.id === id),
  );
  restAfterDeciding();
  navigate(paths.review(examId, next?.id));
}
