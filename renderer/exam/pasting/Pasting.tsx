import { Button, Fieldset, Group, Progress, Stack, Text, Textarea, Title } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Outputs } from '../../../src/api/contract.ts';
import type { ChatKind, PasteView, RunView } from '../../../src/exam/hardening/views.ts';
import { call } from '../../core/api.ts';
import { usePreferences } from '../../core/preferences.ts';
import { perform, refresh, useCall, useTask } from '../../core/queries.ts';
import { count } from '../../core/words.ts';
import { FormDialog, showDialog } from '../../ui/dialogs.tsx';
import { Failure, Notice } from '../../ui/Notice.tsx';
import { Loaded, Loading } from '../../ui/states.tsx';
import { Consent } from '../runs/Consent.tsx';
import { Message } from './Message.tsx';
import classes from './pasting.module.css';

type Taken = Outputs['givePaste'];

const HOLDS: Record<ChatKind, string> = {
  alone: 'This message holds questions only.',
  sources: 'This message holds questions and any notes on them, but no keys.',
  staff: 'This message may hold questions, keys and notes.',
};

function Receipt({ taken, missing, unseen }: Taken): ReactNode {
  if (missing === 0) return <Notice tone="good">Thistle has the reply. Here is the next message.</Notice>;
  return (
    <Notice tone="warn" title={`Thistle kept ${taken} of ${count(taken + missing, 'answer')}`}>
      {unseen > 0
        ? 'The chatbot could not see a picture, so attach it this time. '
        : 'The rest were missing or cut short. If the chatbot has them, or can be told to continue, paste that below. '}
      This message asks only for what is still needed.
    </Notice>
  );
}

function SkipDialog({ runId, paste }: { runId: string; paste: PasteView }): ReactNode {
  return (
    <FormDialog
      title="Go on without this reply"
      action="Go on without it"
      focusAction
      onSubmit={() => call('skipPaste', { runId, code: paste.code })}
    >
      <Text>
        Use this if the chatbot will not do the {count(paste.tasks, 'task')} in this message. They are not asked again.
        A question that was not answered is set aside, and an answer that was not marked is left for you.
      </Text>
    </FormDialog>
  );
}

function Exchange({
  run,
  paste,
  onTaken,
}: {
  run: RunView;
  paste: PasteView;
  onTaken: (taken: Taken | null) => void;
}): ReactNode {
  const chatbot = run.models.answer.name;
  const [reply, setReply] = useState('');
  const giving = useTask(async () => {
    onTaken(null);
    const taken = await call('givePaste', { runId: run.id, reply });
    await refresh();
    onTaken(taken);
    // What was kept, and what the next paste is for, are at the top.
    window.scrollTo(0, 0);
  });
  const { number, left, purposes, isRemainder } = paste;
  const purpose = [...purposes, ...(isRemainder ? ['It asks only for what the last reply left out.'] : [])].join(' ');
  return (
    <Stack component="section" aria-label="The next paste" className="card">
      <Stack gap={6}>
        <Group justify="space-between" align="baseline">
          <Title order={2} size="h3">
            {giving.isPending ? `Reading the reply to paste ${number}…` : `Paste ${number} of ${number + left}`}
          </Title>
          <span className="note">{left === 0 ? 'This should be the last' : `About ${left} more after this`}</span>
        </Group>
        <Progress
          aria-label="Progress"
          size="sm"
          color="var(--accent)"
          value={(100 * (number - 1)) / (number + left)}
        />
        <Text mt={4}>{giving.isPending ? 'Wait here for the next step.' : purpose}</Text>
      </Stack>
      <ol className={classes.steps}>
        <li>
          <b>Open a new temporary chat in {chatbot}</b>
          <p className="note">
            A new one for every message, since a chatbot that remembers an earlier one would spoil the test.
          </p>
        </li>
        <li>
          <b>Send it this message</b>
          <p className="note">{HOLDS[paste.chat]}</p>
          <Fieldset variant="unstyled" disabled={giving.isPending}>
            <Message paste={paste} />
          </Fieldset>
        </li>
        <li>
          <b>Bring back its whole reply</b>
          <p className="note">The copy button under the reply is the surest way.</p>
          <Textarea
            aria-label="The chatbot’s reply"
            placeholder="Paste the reply here"
            classNames={{ input: classes.text }}
            rows={5}
            value={reply}
            onChange={(event) => setReply(event.currentTarget.value)}
          />
          <Failure error={giving.error} />
          <Group justify="space-between">
            <Button disabled={reply.trim() === ''} loading={giving.isPending} onClick={() => giving.mutate()}>
              Use this reply
            </Button>
            <Button variant="subtle" size="xs" onClick={() => showDialog(<SkipDialog runId={run.id} paste={paste} />)}>
              It will not answer…
            </Button>
          </Group>
        </li>
      </ol>
    </Stack>
  );
}

/** The exam has gained material since the run began, or is a copy, and consent is asked afresh. */
function ConsentAgain({ run: { examId, models }, host }: { run: RunView; host: string }): ReactNode {
  const allow = (): void => void perform(() => call('allowHost', { examId, host }));
  return (
    <Loaded query={useCall('getMaterial', { examId })}>
      {(material) => <Consent pasted host={models.answer.name} material={material} given={false} onChange={allow} />}
    </Loaded>
  );
}

/** A run by copy and paste that has not finished. */
export function Pasting({ run }: { run: RunView }): ReactNode {
  const runId = run.id;
  const { chatBox } = usePreferences();
  const [taken, setTaken] = useState<Taken | null>(null);
  const query = useCall('getPaste', { runId, chatBox }, { placeholderData: keepPreviousData, gcTime: 0 });
  if (run.state === 'stopped' || run.reason) {
    const resume = (
      <Button size="xs" onClick={() => void perform(() => call('resumeRun', { runId }))}>
        Resume
      </Button>
    );
    return (
      <Notice tone="warn" action={resume}>
        {run.reason ?? 'You stopped this run. All that you pasted is kept.'}
      </Notice>
    );
  }
  return (
    <Loaded query={query}>
      {({ paste, hostsToAllow: [host] }) => {
        if (host) return <ConsentAgain run={run} host={host} />;
        if (!paste) return <Loading />;
        return (
          <>
            {taken && <Receipt {...taken} />}
            <Exchange key={paste.code} run={run} paste={paste} onTaken={setTaken} />
            <Group justify="space-between">
              <p className="note">Every reply is saved, so you can close Thistle and go on later, under Runs.</p>
              <Button size="xs" variant="default" onClick={() => void perform(() => call('stopRun', { runId }))}>
                Stop
              </Button>
            </Group>
          </>
        );
      }}
    </Loaded>
  );
}
