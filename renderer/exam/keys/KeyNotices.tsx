import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { paths } from '../../core/routes.ts';
import { count } from '../../core/words.ts';
import { Notice } from '../../ui/Notice.tsx';
import { isUnderWay, type ExamData } from '../exam-data.ts';
import { proposeRun } from '../runs/RunDialog.tsx';

export function proposeMarking(examId: string): void {
  proposeRun(examId, 'Mark the stored answers', { kind: 'remark' });
}

/** Notices of why answers have no mark (a missing or unjudged key, or no marker), each with a button that fixes it. */
export function KeyNotices({ data: { exam, rows, summary } }: { data: ExamData }): ReactNode {
  const { keyless, keysToJudge, undecided } = summary;
  const toKeys = (name: string): ReactNode => (
    <Button component={Link} href={paths.keys(exam.id)} size="xs" variant={keysToJudge > 0 ? 'filled' : 'default'}>
      {name}
    </Button>
  );
  if (keysToJudge > 0) {
    return (
      <Notice tone="accent" action={toKeys('Judge the keys')}>
        <b>{count(keysToJudge, 'answer key waits', 'answer keys wait')} for your judgement.</b> The AI gets no mark on a
        question until you approve its key.
      </Notice>
    );
  }
  const marking = (
    <Button size="xs" variant="default" onClick={() => proposeMarking(exam.id)}>
      Mark them…
    </Button>
  );
  return (
    <>
      {keyless > 0 && (
        <Notice action={toKeys('Get the keys')}>
          <b>{count(keyless, 'question has', 'questions have')} no answer key,</b> so the AI’s answers get no mark.
          Thistle can draft keys for you to judge.
        </Notice>
      )}
      {undecided > 0 && !rows.some(isUnderWay) && (
        <Notice action={marking}>
          <b>{count(undecided, 'answer is', 'answers are')} undecided,</b> and in no figure. Have a model mark them, or
          give your own verdict in Review.
        </Notice>
      )}
    </>
  );
}
