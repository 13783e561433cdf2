import { Button, Group, NativeSelect, Stack } from '@mantine/core';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Outputs } from '../../../src/api/contract.ts';
import type { RunDetail } from '../../../src/exam/hardening/views.ts';
import { call } from '../../core/api.ts';
import { perform, useCall } from '../../core/queries.ts';
import { navigate, paths } from '../../core/routes.ts';
import { count, dotted, modelName, moment, RUN_NAMES } from '../../core/words.ts';
import { countToReview } from '../exam-data.ts';
import { KeyNotices } from '../keys/KeyNotices.tsx';
import { NextSteps } from '../pasting/NextSteps.tsx';
import { Pasting } from '../pasting/Pasting.tsx';
import { whereItRuns } from '../../models/address.ts';
import { METHOD_NAMES } from '../../settings/names.ts';
import { Sentences } from '../../ui/Notice.tsx';
import { Empty, Heading, Loaded } from '../../ui/states.tsx';
import { Tag } from '../../ui/Tag.tsx';
import { MovesTable } from './MovesTable.tsx';
import { RunComparison, Results } from './Results.tsx';
import { proposeRun } from './RunDialog.tsx';
import { RunProgress, RunStateTag } from './RunProgress.tsx';
import classes from './runs.module.css';

const Plots = lazy(() => import('./Plots.tsx'));

function History({ runs, currentId }: { runs: Outputs['listRuns']; currentId: string }): ReactNode {
  return (
    <nav aria-label="Run history" className={classes.history}>
      <p className="eyebrow">History</p>
      {runs.map((run, at) => (
        <Link
          key={run.id}
          href={paths.runs(run.examId, run.id)}
          aria-current={run.id === currentId ? 'page' : undefined}
        >
          <Group justify="space-between" gap={4}>
            <b>
              {runs.length - at}. {RUN_NAMES[run.kind]}
            </b>
            {run.recorded && <Tag>Recorded</Tag>}
            {run.state !== 'done' && <RunStateTag run={run} />}
          </Group>
          <p className="note">{dotted(modelName(run.models.answer), run.scope)}</p>
          <p className="note">{moment(run.startedAt)}</p>
        </Link>
      ))}
    </nav>
  );
}

function Run({ detail, otherId }: { detail: RunDetail; otherId: string }): ReactNode {
  const { run, results } = detail;
  const exam = useCall('getExam', { examId: run.examId }).data;
  const toReview = countToReview(exam?.rows);
  const remeasurable = run.kind === 'harden' && run.state === 'done' && results.some((result) => result.rewrite);
  const pasted = run.models.answer.kind === 'pasted';
  const about = dotted(
    run.recorded
      ? `Recorded on ${modelName(run.models.answer)}`
      : `${modelName(run.models.answer)}, ${whereItRuns(run.models.answer)}`,
    run.kind === 'harden' && !pasted && METHOD_NAMES[run.settings.method],
    moment(run.startedAt),
  );
  const remove = async (): Promise<void> => {
    await call('removeRun', { runId: run.id });
    navigate(paths.questions(run.examId));
  };
  if (pasted && run.state !== 'done') {
    return (
      <Stack miw={0}>
        <Heading title={RUN_NAMES[run.kind]} about={about} />
        <Pasting run={run} />
      </Stack>
    );
  }
  return (
    <Stack miw={0}>
      <Heading title={RUN_NAMES[run.kind]} about={about}>
        {detail.removable && (
          <Button variant="default" onClick={() => void perform(remove)}>
            Remove this run
          </Button>
        )}
        {remeasurable && (
          <Button
            variant="default"
            onClick={() =>
              proposeRun(
                run.examId,
                'Measure on another model',
                { kind: 'remeasure', runId: run.id },
                run.models.answer,
              )
            }
          >
            Measure on another model…
          </Button>
        )}
        {toReview > 0 ? (
          <Button component={Link} href={paths.review(run.examId)}>
            Review {count(toReview, 'rewrite')}
          </Button>
        ) : (
          run.state === 'done' && (
            <Button component={Link} href={paths.questions(run.examId)}>
              See the questions
            </Button>
          )
        )}
      </Heading>
      <Sentences
        tone="warn"
        title={run.demonstration ? 'A demonstration, and not evidence' : undefined}
        sentences={run.caveats}
      />
      {pasted ? <NextSteps detail={detail} /> : <RunProgress run={run} />}
      {exam && <KeyNotices data={exam} />}
      {otherId ? (
        <RunComparison detail={detail} otherId={otherId} />
      ) : (
        <>
          <MovesTable detail={detail} />
          <Suspense>{!pasted && <Plots detail={detail} />}</Suspense>
          <Results detail={detail} />
        </>
      )}
    </Stack>
  );
}

function Runs({ runs, runId }: { runs: Outputs['listRuns']; runId: string }): ReactNode {
  const [otherId, setOtherId] = useState('');
  const others = runs.filter((run) => run.id !== runId && ['audit', 'harden', 'measure'].includes(run.kind));
  return (
    <div className={`page ${classes.runs}`}>
      <Loaded query={useCall('getRun', { runId })}>{(detail) => <Run detail={detail} otherId={otherId} />}</Loaded>
      <Stack miw={0}>
        {others.length > 0 && (
          <NativeSelect
            label="Compare with"
            size="xs"
            px="sm"
            value={otherId}
            onChange={(event) => setOtherId(event.currentTarget.value)}
            data={[
              { value: '', label: 'No other run' },
              ...others.map((other) => ({
                value: other.id,
                label: dotted(
                  `${runs.length - runs.indexOf(other)}. ${RUN_NAMES[other.kind]}`,
                  modelName(other.models.answer),
                  other.scope,
                ),
              })),
            ]}
          />
        )}
        <History runs={runs} currentId={runId} />
      </Stack>
    </div>
  );
}

export function RunsScreen({ examId, runId }: { examId: string; runId: string | undefined }): ReactNode {
  return (
    <Loaded query={useCall('listRuns', { examId })}>
      {(runs) => {
        const shownId = runId ?? runs[0]?.id;
        if (shownId) return <Runs key={shownId} runs={runs} runId={shownId} />;
        return (
          <div className="page">
            <Heading title="Runs" />
            <Empty
              title="Nothing has been run yet"
              text="Each audit and each search for rewrites is kept here, with its progress, cost and plots."
            >
              <Button onClick={() => proposeRun(examId, 'Harden the paper', { kind: 'harden' })}>
                Harden the paper…
              </Button>
            </Empty>
          </div>
        );
      }}
    </Loaded>
  );
}
