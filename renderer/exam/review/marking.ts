import type { AnswerView, QuestionView, WordingView } from '../../../src/exam/hardening/views.ts';
import { call } from '../../core/api.ts';
import { queryClient } from '../../core/queries.ts';

/** Which wording of which question. */
export interface WordingPlace {
  examId: string;
  questionId: string;
  wordingId: string;
}

export interface OwnMark {
  value: number | null;
  note: string;
}

export function ownMarkOf({ mark }: AnswerView): OwnMark {
  return mark?.by === 'convener' ? { value: mark.value, note: mark.reason } : { value: null, note: '' };
}

function withOwnMark(answer: AnswerView, { value, note }: OwnMark): AnswerView {
  const automatic = answer.mark?.by === 'convener' ? answer.overruled : answer.mark;
  if (value === null) return { ...answer, mark: automatic, overruled: null };
  return { ...answer, mark: { value, by: 'convener', reason: note }, overruled: automatic };
}

let saving: Promise<unknown> = Promise.resolve();

/** Shown at once, and saved in order: a note and a verdict can be a moment apart. */
export function saveMark(place: WordingPlace, answerId: string, own: OwnMark): Promise<unknown> {
  const { examId, questionId } = place;
  const queryKey = ['getQuestion', { examId, questionId }];
  const marked = (answers: AnswerView[]): AnswerView[] =>
    answers.map((answer) => (answer.id === answerId ? withOwnMark(answer, own) : answer));
  const correct = ({ comparison, ...wording }: WordingView): WordingView => ({
    ...wording,
    answers: marked(wording.answers),
    comparison: comparison && { ...comparison, originalAnswers: marked(comparison.originalAnswers) },
  });
  void queryClient.cancelQueries({ queryKey }, { revert: false });
  const before = queryClient.getQueryData<QuestionView>(queryKey);
  queryClient.setQueryData<QuestionView>(
    queryKey,
    (view) => view && { ...view, original: correct(view.original), rewrites: view.rewrites.map(correct) },
  );
  const save = (): Promise<null> => call('markAnswer', { ...place, answerId, ...own });
  saving = saving.then(save, save);
  return saving.catch((error: unknown) => {
    // Rolled back here, since if the core is down a refetch would fail too, and leave the unsaved mark on screen.
    queryClient.setQueryData(queryKey, before);
    throw error;
  });
}
