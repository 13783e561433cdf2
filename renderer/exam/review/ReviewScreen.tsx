import { Button, Stack } from '@mantine/core';
import { useEffect, useState, type ReactNode } from 'react';
import { Link, Redirect } from 'wouter';
import type { QuestionRow } from '../../../src/exam/hardening/views.ts';
import { useLetterKeys } from '../../core/keys.ts';
import { queryClient, queryOf, useCall } from '../../core/queries.ts';
import { isPlaceOf, navigate, paths } from '../../core/routes.ts';
import { count } from '../../core/words.ts';
import { DecisionBar } from '../DecisionBar.tsx';
import { foundNothing, isUnderWay, type ExamData } from '../exam-data.ts';
import { KeyNotices } from '../keys/KeyNotices.tsx';
import { proposeRun } from '../runs/RunDialog.tsx';
import { Empty, Heading, Loaded } from '../../ui/states.tsx';
import { nextToReview } from './deciding.ts';
import { QuestionReview } from './QuestionReview.tsx';
import { Rail } from './Rail.tsx';
import classes from './review.module.css';

function NothingWaiting({ data: { exam, rows, summary } }: { data: ExamData }): ReactNode {
  const decided = (decision: QuestionRow['decision']): number => rows.filter((row) => row.decision === decision).length;
  if (rows.some(isUnderWay)) {
    return (
      <Empty
        title="Nothing is waiting yet"
        text="The run has not finished. Each rewrite appears here as soon as its gain is confirmed."
      />
    );
  }
  if (decided(null) < rows.length) {
    const text = `You accepted a rewrite for ${decided('accepted')} of ${count(rows.length, 'question')}. Nothing else in the paper changes.`;
    return (
      <Empty title="All reviewed" text={text}>
        <Button component={Link} href={paths.export(exam.id)} autoFocus>
          Export the paper
        </Button>
        <Button component={Link} href={paths.plan(exam.id)} variant="default">
          Plan for the exposed marks
        </Button>
      </Empty>
    );
  }
  if (summary.tested > 0 || rows.some(foundNothing)) {
    return (
      <Empty
        title="Keep the paper as it is"
        text="No rewrite made a measurable change, which is a normal result. More of your own material may help. You can also open a question to try a wording of your own."
      >
        <Button component={Link} href={paths.review(exam.id, rows[0]?.id)}>
          Open the first question
        </Button>
        <Button component={Link} href={paths.material(exam.id)} variant="default">
          Add course material
        </Button>
      </Empty>
    );
  }
  return (
    <Empty
      title="No rewrites to review yet"
      text="Harden the paper first. Each rewrite then appears here, beside its original and the AI’s answers."
    >
      <Button disabled={rows.length === 0} onClick={() => proposeRun(exam.id, 'Harden the paper', { kind: 'harden' })}>
        Harden the paper…
      </Button>
    </Empty>
  );
}

export function ReviewScreen({ data, place }: { data: ExamData; place: string | undefined }): ReactNode {
  const { rows } = data;
  const examId = data.exam.id;
  const index = rows.findIndex((row) => isPlaceOf(row.id, place));
  const questionId = rows[index]?.id;
  const query = useCall('getQuestion', { examId, questionId: questionId ?? '' }, { enabled: questionId !== undefined });
  const [showChanges, setShowChanges] = useState<boolean>();

  const goTo = (row: QuestionRow | undefined): (() => void) | undefined =>
    row ? () => navigate(paths.review(examId, row.id)) : undefined;
  const neighbours = { previous: goTo(rows[index - 1]), next: goTo(rows[index + 1]) };
  useLetterKeys({ j: neighbours.next, k: neighbours.previous });

  const upcoming = nextToReview(rows, index)?.id;
  const following = rows[index + 1]?.id;
  useEffect(() => {
    for (const id of [upcoming, following])
      if (id) void queryClient.prefetchQuery(queryOf('getQuestion', { examId, questionId: id }));
  }, [examId, upcoming, following]);

  if (!questionId && upcoming) return <Redirect to={paths.review(examId, upcoming)} replace />;
  return (
    <div className={classes.screen}>
      <Rail examId={examId} rows={rows} current={index} />
      <div className={classes.panes}>
        {questionId ? (
          <Loaded query={query}>
            {(view) => (
              <QuestionReview
                key={questionId}
                examId={examId}
                view={view}
                neighbours={neighbours}
                showChanges={showChanges}
                onShowChanges={setShowChanges}
              />
            )}
          </Loaded>
        ) : (
          <>
            <Stack className={classes.sheet}>
              <Heading title="Review" />
              <KeyNotices data={data} />
              <NothingWaiting data={data} />
            </Stack>
            <DecisionBar />
          </>
        )}
      </div>
    </div>
  );
}
