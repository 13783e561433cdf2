import { Button, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Further as Step } from '../../../src/exam/hardening/settings.ts';
import type { RunDetail } from '../../../src/exam/hardening/views.ts';
import { call } from '../../core/api.ts';
import { useTask } from '../../core/queries.ts';
import { navigate, paths } from '../../core/routes.ts';
import { count } from '../../core/words.ts';
import { Failure } from '../../ui/Notice.tsx';

/** A finished run by copy and paste, and the ways to go on from it. */
export function NextSteps({ detail: { run, results } }: { detail: RunDetail }): ReactNode {
  const going = useTask(async (step: Step) => {
    const { runId } = await call('goFurther', { runId: run.id, step });
    navigate(paths.runs(run.examId, runId));
  });
  const inState = (wanted: string): number => results.filter(({ state }) => state === wanted).length;
  const hardening = run.kind === 'harden';
  const offer = (step: Step, name: string, text: string): ReactNode => (
    <Stack gap={6} align="flex-start">
      <Button variant="default" disabled={going.isPending} onClick={() => going.mutate(step)}>
        {name}
      </Button>
      <p className="note">{text}</p>
    </Stack>
  );
  return (
    <Stack component="section" aria-label="Progress of the run" className="card" gap="sm">
      <div role="status">
        <Title order={2} size="h3">
          Finished
        </Title>
      </div>
      {hardening && (
        <Text>
          {inState('promising')} of {count(results.length, 'question')} {inState('promising') === 1 ? 'has' : 'have'} a
          promising rewrite, which the AI failed.
        </Text>
      )}
      {(hardening || run.kind === 'audit') && (
        <div className="columns" style={{ '--column': '16rem' }}>
          {offer(
            'sitting',
            'Another sitting',
            'The AI sits the paper again, as it would now be set. One paste, and a second if any answer needs a model to mark it.',
          )}
          {hardening &&
            inState('unchanged') > 0 &&
            offer(
              'generation',
              'Another generation',
              `New rewrites for the ${count(inState('unchanged'), 'question')} with no promising one yet. About four pastes.`,
            )}
        </div>
      )}
      <Failure error={going.error} />
    </Stack>
  );
}
