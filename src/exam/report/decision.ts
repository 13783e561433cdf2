import type { QuestionView, WordingView } from '../hardening/views.ts';

export interface DecisionSummary {
  /** The accepted wording, or else the one that is proposed. */
  after?: WordingView;
  decision: string;
  fairness: string;
}

function fairnessOf({ fairness }: WordingView): string {
  if (fairness.status === 'rejected') return `Failed the check: ${fairness.reason}`;
  return fairness.status === 'fair' ? 'Passed a model’s check' : 'Not checked by a trusted model';
}

export function decisionSummaryOf({ row, rewrites }: QuestionView): DecisionSummary {
  const after = rewrites.find(({ id }) => id === row.rewriteId);
  const undecided = row.hasGain ? 'Not yet decided' : after ? 'Original stands' : 'No rewrite';
  const decision = { accepted: 'Accepted', rejected: 'Original kept', none: undecided }[row.decision ?? 'none'];
  return {
    after,
    decision,
    fairness: after ? fairnessOf(after) : '',
  };
}
