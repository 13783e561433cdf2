import { Button, Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { RunKind, RunView } from '../../../src/exam/hardening/views.ts';
import { useCall } from '../../core/queries.ts';
import { paths } from '../../core/routes.ts';
import { RUN_NAMES } from '../../core/words.ts';
import { Notice } from '../../ui/Notice.tsx';
import { RunBar, RunControls } from './RunProgress.tsx';

interface Props {
  examId: string;
  kinds: RunKind[];
  /** What to show once it has finished. */
  afterwards?: (run: RunView) => ReactNode;
}

/** The progress of the latest run of these kinds, on a screen that it will change. */
export function RunStrip({ examId, kinds, afterwards }: Props): ReactNode {
  const run = useCall('listRuns', { examId }).data?.find(({ kind }) => kinds.includes(kind));
  if (!run || run.state === 'stopped') return null;
  if (run.state === 'done') return afterwards?.(run);
  if (run.models.answer.kind === 'pasted') {
    const action = (
      <Button component={Link} href={paths.runs(examId, run.id)} size="xs">
        Go on
      </Button>
    );
    return (
      <Notice tone="accent" action={action}>
        {RUN_NAMES[run.kind]} is waiting for your next paste.
      </Notice>
    );
  }
  return (
    <Notice tone={run.state === 'running' ? 'accent' : 'warn'}>
      <Stack gap="xs">
        <Group justify="space-between" align="flex-start">
          <span role="status">
            {RUN_NAMES[run.kind]} {run.state === 'running' ? 'is under way.' : 'has paused.'} {run.reason}
          </span>
          <RunControls run={run} />
        </Group>
        <RunBar run={run} />
      </Stack>
    </Notice>
  );
}

/** Why a finished run gave nothing for this question, if so. */
export function NoResultNotice({ run, questionId }: { run: RunView; questionId: string }): ReactNode {
  const result = useCall('getRun', { runId: run.id }).data?.results.find((one) => one.questionId === questionId);
  if (result?.state !== 'failed' && result?.state !== 'set-aside') return null;
  return (
    <Notice tone="warn">
      The last {RUN_NAMES[run.kind].toLowerCase()} gave no result. {result.summary}
    </Notice>
  );
}
