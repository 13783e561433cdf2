import { Button, Group, NativeSelect, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { barsWith } from '../../../src/exam/hardening/stat-text.ts';
import { call } from '../../core/api.ts';
import { perform, useCall } from '../../core/queries.ts';
import { paths } from '../../core/routes.ts';
import type { ExamData } from '../exam-data.ts';
import { proposeRun } from '../runs/RunDialog.tsx';
import classes from './exposure.module.css';
import { PassChart } from './PassChart.tsx';
import { SittingLine } from './SittingDialog.tsx';

export const PASS_QUESTION = 'Could a student pass with an AI alone?';

export function showModel(examId: string, modelId: string): void {
  void perform(() => call('showModel', { examId, modelId }));
}

export function PassAnswer({ data: { exam, exposure, models, model, rows } }: { data: ExamData }): ReactNode {
  const { answer, notes, assumptions, otherModels, sitting, verdict } = exposure;
  const plan = useCall('getPlan', { examId: exam.id }).data;
  const unmeasured = rows.some(({ decision, rewrite }) => decision === 'accepted' && !rewrite);
  const remarks = [...assumptions, ...otherModels.map((other) => `Another model’s answer. ${other}`)];
  return (
    <Stack component="section" aria-label={PASS_QUESTION} className="card" gap="sm">
      <Group justify="space-between">
        <h2 className="eyebrow">{PASS_QUESTION}</h2>
        {models.length > 1 && (
          <NativeSelect
            size="xs"
            aria-label="Whose figures are shown"
            data={models.map(({ id, name }) => ({ value: id, label: `Figures of ${name}` }))}
            value={model?.id}
            onChange={(event) => showModel(exam.id, event.currentTarget.value)}
          />
        )}
      </Group>
      <div className={classes.answer}>
        <Stack gap="xs" align="flex-start">
          <p className={classes.sentence}>{answer}</p>
          {notes.length > 0 && <Text size="sm">{notes.join(' ')}</Text>}
          {plan?.isMade && (
            <Text size="sm" fw={550}>
              {plan.outcome}
            </Text>
          )}
          <Group gap="xs" mt={4}>
            {verdict !== 'no' && sitting.setting !== 'supervised' && (
              <Button component={Link} href={paths.plan(exam.id)} variant="light" size="xs">
                Plan for the exposed marks
              </Button>
            )}
            {unmeasured && (
              <Button
                variant="default"
                size="xs"
                onClick={() => proposeRun(exam.id, 'Measure the accepted rewrites', { kind: 'remeasure' })}
              >
                Measure the accepted rewrites…
              </Button>
            )}
          </Group>
        </Stack>
        <PassChart exposure={exposure} bars={barsWith(exposure, plan)} />
      </div>
      {remarks.length > 0 && <p className="note">{remarks.join(' ')}</p>}
      <SittingLine examId={exam.id} sitting={sitting} />
    </Stack>
  );
}
