import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import type { QuestionView, Stat, WordingView } from '../../../src/exam/hardening/views.ts';
import { boundPoints, points } from '../../core/words.ts';
import { Notice } from '../../ui/Notice.tsx';
import { stateOf } from '../../ui/Tag.tsx';
import { showModel } from '../exposure/PassAnswer.tsx';
import { advisesOriginal } from './deciding.ts';

function movement(what: string, drop: Stat | null): string {
  if (!drop) return '';
  const [verb, size, low, high] =
    drop.mean >= 0 ? ['fell', drop.mean, drop.low, drop.high] : ['rose', -drop.mean, -drop.high, -drop.low];
  const moved =
    points(size) === '0' ? 'did not move' : `${verb} ${points(size)} ${points(size) === '1' ? 'point' : 'points'}`;
  return `${what} ${moved} (95% interval ${boundPoints(low)} to ${boundPoints(high)}, n\u00a0=\u00a0${drop.n}). `;
}

/** What was measured about the wording on show, and no more. */
export function FindingNotice({ view, wording }: { view: QuestionView; wording: WordingView | undefined }): ReactNode {
  if (!wording) return <Notice>{view.row.summary}</Notice>;
  if (wording.outOfDate) {
    return (
      <Notice>
        <b>Out of date. </b>
        This rewrite was made before the question was edited. Check that it still fits, then measure it again.
      </Notice>
    );
  }
  const advice = advisesOriginal(view, wording) && <b>Keep the original. </b>;
  if (!wording.comparison) {
    return (
      <Notice>
        {advice || <b>Not measured. </b>}
        {advice
          ? 'Nothing did better, and this rewrite has not been measured.'
          : `Nothing is known yet about how ${view.row.original?.model ?? 'the AI'} does on this rewrite.`}
      </Notice>
    );
  }
  const { verdict, summary, obstacle, drop, markDrop, demonstration } = wording.comparison;
  return (
    <Notice tone={obstacle === 'unconfirmed-key' ? 'warn' : stateOf({ state: verdict, demonstration }).tone}>
      {advice}
      {summary}
      <p className="note">
        {wording.figures?.mark?.thin
          ? 'So few answers give no interval, and confirm no gain.'
          : movement(`On ${wording.comparison.original.model}, its mark`, markDrop) || 'Its answers have no mark. '}
        {movement('Its confidence', drop)}
      </p>
    </Notice>
  );
}

/** What other models made of the wording, each with the way to its figures. */
export function OtherModelNotices({ examId, wording }: { examId: string; wording: WordingView }): ReactNode {
  return wording.elsewhere.map(({ model, summary }) => (
    <Notice
      key={model.id}
      action={
        <Button size="xs" variant="default" onClick={() => showModel(examId, model.id)}>
          Show its figures
        </Button>
      }
    >
      On {model.name}: {summary}
    </Notice>
  ));
}
