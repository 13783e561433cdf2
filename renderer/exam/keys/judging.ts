import type { KeyDraft } from '../../../src/exam/hardening/views.ts';
import { call } from '../../core/api.ts';
import { queryClient } from '../../core/queries.ts';
import { navigate, paths } from '../../core/routes.ts';
import { remember } from '../../core/undo.tsx';
import { restAfterDeciding } from '../just-decided.ts';

/** With an `answer`, the convener's own key replaces the draft. */
export type KeyVerdict = { verdict: 'right'; answer?: string } | { verdict: 'wrong' };

function verbOf(judgement: KeyVerdict): string {
  if (judgement.verdict === 'wrong') return 'Discarded';
  return judgement.answer === undefined ? 'Approved' : 'Corrected';
}

/** Saves the judgement, makes it undoable, and moves on. */
export async function judgeKey(examId: string, { questionId, label }: KeyDraft, judgement: KeyVerdict): Promise<void> {
  const queryKey = ['listKeyDrafts', { examId }];
  const before = queryClient.getQueryData<KeyDraft[]>(queryKey) ?? [];
  const next = before[before.findIndex((draft) => draft.questionId === questionId) + 1];
  await call('judgeKey', { examId, questionId, ...judgement });
  remember({
    done: `${verbOf(judgement)} the key of question ${label}`,
    revert: async () => {
      await call('judgeKey', { examId, questionId, verdict: 'undecided' });
      await queryClient.refetchQueries({ queryKey });
      navigate(paths.keys(examId, questionId));
    },
  });
  // The list is corrected at once, since reading it again can take longer than the next key press.
  await queryClient.cancelQueries({ queryKey }, { revert: false });
  restAfterDeciding();
  queryClient.setQueryData<KeyDraft[]>(queryKey, (drafts) => drafts?.filter((one) => one.questionId !== questionId));
  navigate(paths.keys(examId, next?.questionId));
}
