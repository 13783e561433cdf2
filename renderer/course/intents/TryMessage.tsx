import { Button, Group, Stack, TextInput, Title } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Reply } from '../../chat/Reply.tsx';
import { call } from '../../core/api.ts';
import { useTask } from '../../core/tasks.ts';
import { Failure } from '../../ui/Notice.tsx';

/** Asks the whole assistant, so the reply is the one that a student gets. */
export function TryMessage({ courseId }: { courseId: string }): ReactNode {
  const [typed, setTyped] = useState('');
  const trial = useTask((text: string) => call('tryMessage', { courseId, text }));
  const answer = trial.variables === typed.trim() ? trial.data : undefined;
  return (
    <Stack component="section" aria-label="Try a message" className="card" gap="xs">
      <Title order={2}>Try a message</Title>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (typed.trim()) trial.mutate(typed.trim());
        }}
      >
        <Group gap="xs" wrap="nowrap">
          <TextInput
            flex={1}
            aria-label="Message"
            placeholder="Type what a student might"
            maxLength={2000}
            value={typed}
            onChange={(event) => setTyped(event.currentTarget.value)}
          />
          <Button type="submit" variant="default" loading={trial.isPending}>
            Try
          </Button>
        </Group>
      </form>
      <Stack role="status" gap="xs" align="flex-start">
        {answer?.isPaused && <p className="note">An exam is being sat, so students get this only after it.</p>}
        {answer && <Reply turn={{ ...answer, teacher: null }} />}
        {answer?.nearest && answer.source === 'none' && (
          <p className="note">If the intent “{answer.nearest}” answers it, add it there as an example.</p>
        )}
      </Stack>
      <Failure error={trial.error} />
    </Stack>
  );
}
