import { Button, Group, Progress, Stack } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Redraws, RunView } from '../../../src/exam/hardening/views.ts';
import type { Preparation } from '../../../src/platform/models/model.ts';
import { call } from '../../core/api.ts';
import { perform } from '../../core/queries.ts';
import { capitalised, count, dollars, dotted, duration, moment, percent } from '../../core/words.ts';
import { FormDialog, showDialog } from '../../ui/dialogs.tsx';
import { Fact } from '../../ui/Figure.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Tag, type Tone } from '../../ui/Tag.tsx';
import { LimitFields } from './LimitFields.tsx';
import { isCapEnforceable, usesService } from './limits.ts';

const RUN_STATES: Record<RunView['state'], [name: string, tone: Tone]> = {
  running: ['Running', 'accent'],
  paused: ['Paused', 'warn'],
  stopped: ['Stopped', 'neutral'],
  done: ['Finished', 'good'],
};

const STAGES: Record<Preparation['stage'], string> = {
  downloading: 'Downloading the model',
  verifying: 'Checking the download',
  converting: 'Preparing the model',
  loading: 'Loading the model',
};

export function RunStateTag({ run }: { run: RunView }): ReactNode {
  if (run.models.answer.kind === 'pasted' && run.state === 'paused') return <Tag tone="accent">Waiting</Tag>;
  const [name, tone] = RUN_STATES[run.state];
  return <Tag tone={tone}>{name}</Tag>;
}

export function redrawSentence({ unreadable, refused, cutOff }: Redraws): string | null {
  if (unreadable + refused + cutOff === 0) return null;
  return `Replies left unscored and drawn again: ${unreadable} unreadable, ${refused} refused, ${cutOff} cut off.`;
}

function ResumeDialog({ run }: { run: RunView }): ReactNode {
  const [limits, setLimits] = useState(run.limits);
  const resume = (): Promise<unknown> => call('resumeRun', { runId: run.id, limits });
  return (
    <FormDialog
      title="Change the limits"
      size="40rem"
      action="Resume"
      ready={isCapEnforceable(limits)}
      onSubmit={resume}
    >
      <LimitFields limits={limits} paid={usesService(run.models)} onChange={setLimits} />
      <p className="note">Nothing is paid for twice, and finished questions keep their results.</p>
    </FormDialog>
  );
}

export function RunControls({ run }: { run: RunView }): ReactNode {
  const control = (name: 'pauseRun' | 'resumeRun' | 'stopRun') => (): void =>
    void perform(() => call(name, { runId: run.id }));
  if (run.state !== 'running' && run.state !== 'paused') return null;
  const running = run.state === 'running';
  return (
    <Group gap="xs">
      <Button size="xs" variant={running ? 'default' : 'filled'} onClick={control(running ? 'pauseRun' : 'resumeRun')}>
        {running ? 'Pause' : 'Resume'}
      </Button>
      {!running && (
        <Button size="xs" variant="default" onClick={() => showDialog(<ResumeDialog run={run} />)}>
          Change the limits…
        </Button>
      )}
      <Button size="xs" variant="default" onClick={control('stopRun')}>
        Stop
      </Button>
    </Group>
  );
}

export function RunBar({ run }: { run: RunView }): ReactNode {
  const { preparation, questions, usage, likely, plannedCalls, delay } = run;
  const done =
    preparation?.done ??
    Math.max(usage.calls / ((likely?.calls ?? plannedCalls) || 1), questions.done / (questions.total || 1));
  return (
    <Stack gap={4}>
      {preparation && (
        <p className="note">
          {STAGES[preparation.stage]}: {percent(preparation.done)}
        </p>
      )}
      <Progress
        aria-label="Progress"
        size="sm"
        value={Math.round(100 * Math.min(1, done))}
        color="var(--accent)"
        transitionDuration={400}
      />
      {delay && <Notice tone="warn">{delay}</Notice>}
    </Stack>
  );
}

export function RunProgress({ run }: { run: RunView }): ReactNode {
  const { questions, usage, limits, likely } = run;
  const open = run.state === 'running' || run.state === 'paused';
  const unpriced = usesService(run.models) ? 'No price given' : 'Free';
  const timeLeft = run.secondsLeft === null ? '–' : capitalised(duration(run.secondsLeft));
  return (
    <Stack component="section" aria-label="Progress of the run" className="card" gap="sm">
      <Group justify="space-between">
        <div role="status">
          <RunStateTag run={run} />
        </div>
        <RunControls run={run} />
      </Group>
      {open && <RunBar run={run} />}
      {run.reason && <Notice tone="warn">{run.reason}</Notice>}
      <div className="columns" style={{ '--column': '9rem', '--figure': '1.25rem' }}>
        {questions.total > 0 && <Fact label="Questions finished" value={`${questions.done} of ${questions.total}`} />}
        <Fact
          label="Calls"
          value={usage.calls.toLocaleString('en-GB')}
          note={
            open
              ? `of ${likely ? 'about' : 'at most'} ${(likely?.calls ?? run.plannedCalls).toLocaleString('en-GB')}`
              : undefined
          }
        />
        {!run.recorded && (
          <Fact
            label="Cost"
            value={run.cost === null ? unpriced : capitalised(dollars(run.cost))}
            note={dotted(
              open && likely?.cost
                ? `of about ${dollars(likely.cost)}`
                : count(usage.inputTokens + usage.outputTokens, 'token'),
              limits.maxCost !== undefined && `cap ${dollars(limits.maxCost)}`,
            )}
          />
        )}
        {open && (
          <Fact
            label="Time left"
            value={timeLeft}
            note={limits.until ? `Pauses by ${moment(limits.until)}` : undefined}
          />
        )}
      </div>
      {redrawSentence(run.redraws) && <p className="note">{redrawSentence(run.redraws)}</p>}
    </Stack>
  );
}
