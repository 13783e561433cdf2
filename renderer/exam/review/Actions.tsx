import type { ReactNode } from 'react';
import type { QuestionView, WordingView } from '../../../src/exam/hardening/views.ts';
import { useTask } from '../../core/queries.ts';
import { reportFailure } from '../../core/toasts.ts';
import { showDialog } from '../../ui/dialogs.tsx';
import { DecisionBar } from '../DecisionBar.tsx';
import { KeyButton } from '../KeyButton.tsx';
import { type NewDecision, decide, hasGainOrPromise, advisesOriginal } from './deciding.ts';
import { KeyDialog, OwnWordingDialog, RedesignDialog } from './review-dialogs.tsx';

const ACCEPT_NAMES: Record<WordingView['keyState'], string> = {
  original: 'Accept',
  approved: 'Accept',
  confirmed: 'Accept',
  drafted: 'Accept with its key',
  stale: 'Check its key first…',
};

interface Props {
  examId: string;
  view: QuestionView;
  shown: WordingView | undefined;
  onShow: (wordingId: string) => void;
}

export function Actions({ examId, view, shown, onShow }: Props): ReactNode {
  const questionId = view.row.id;
  const base = shown ?? view.original;
  const place = { examId, questionId, wordingId: base.id };
  const deciding = useTask((decision: NewDecision) => decide(examId, view, decision).catch(reportFailure));
  const choose: typeof deciding.mutate = (decision) => {
    if (!deciding.isPending) deciding.mutate(decision);
  };
  const noGain = shown?.comparison ? !hasGainOrPromise(shown) : advisesOriginal(view, shown);
  const accept = (): void => {
    if (base.keyState === 'stale') showDialog(<KeyDialog place={place} wording={base} />);
    else choose({ kind: 'accept', wordingId: base.id });
  };
  return (
    <DecisionBar>
      {view.redesigns.length > 0 && (
        <KeyButton
          letter="g"
          onClick={() => showDialog(<RedesignDialog examId={examId} questionId={questionId} moves={view.redesigns} />)}
        >
          Redesign…
        </KeyButton>
      )}
      <KeyButton
        letter="e"
        onClick={() => showDialog(<OwnWordingDialog place={place} wording={base} onSaved={onShow} />)}
      >
        Try my wording…
      </KeyButton>
      {(shown || noGain) && (
        <KeyButton
          decides
          letter="r"
          variant={noGain ? 'filled' : 'default'}
          onClick={() => choose({ kind: 'reject' })}
        >
          Keep the original
        </KeyButton>
      )}
      {shown && (
        <KeyButton decides letter="a" variant={noGain ? 'default' : 'filled'} miw="8rem" onClick={accept}>
          {ACCEPT_NAMES[shown.keyState]}
        </KeyButton>
      )}
    </DecisionBar>
  );
}
