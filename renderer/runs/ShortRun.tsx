import { Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { RunKind } from '../../src/hardening/views.ts';
import { useCall } from '../core/queries.ts';
import { RUN_NAMES } from '../core/words.ts';
import { Notice } from '../ui/Notice.tsx';
import { RunBar, RunControls } from './RunProgress.tsx';

/** The progress of the latest job of these kinds, until it ends, on the screen that asked for it. */
export function ShortRun({ examId, kinds }: { examId: string; kinds: RunKind[] }): ReactNode {
  const run = useCall('listRuns', { examId }).data?.find(({ kind }) => kinds.includes(kind));
  if (run?.state !== 'running' && run?.state !== 'paused') return null;
  return (
    <Notice tone={run.state === 'running' ? 'accent' : 'warn'}>
      <Stack gap="xs">
        <Group justify="space-between">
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
