import { Button, Checkbox, Stack, Textarea, Title } from '@mantine/core';
import { getHotkeyHandler, useDebouncedValue } from '@mantine/hooks';
import { createStore, useStore } from '@mantine/store';
import { keepPreviousData } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTask } from '../core/tasks.ts';
import { Failure } from '../ui/Notice.tsx';
import { call, useCall } from './api.ts';
import { Offers } from './lists.tsx';
import { Outcome, type Answered } from './Outcome.tsx';
import { Page } from './Page.tsx';

const TYPING_PAUSE_MS = 300;

/** It outlives the page, so that a look at the FAQ loses neither a draft nor an answer. */
const pageState = createStore({ text: '', isPrivate: false, last: null as (Answered & { typed: string }) | null });

function update(changes: Partial<ReturnType<typeof pageState.getState>>): void {
  pageState.setState((state) => ({ ...state, ...changes }));
}

function Similar({ text, onChoose }: { text: string; onChoose: (text: string) => void }): ReactNode {
  const [settled] = useDebouncedValue(text.trim().slice(0, 300), TYPING_PAUSE_MS);
  const { data = [] } = useCall('similarQuestions', { text: settled }, { placeholderData: keepPreviousData });
  return (
    <div aria-live="polite">
      {data.length > 0 && (
        <section aria-label="Similar questions">
          <p className="eyebrow">Similar questions</p>
          <Offers questions={data} onChoose={onChoose} />
        </section>
      )}
    </div>
  );
}

function AskNext({ onChoose }: { onChoose: (text: string) => void }): ReactNode {
  const { data: topics = [] } = useCall('askNext', {});
  if (topics.length === 0) return null;
  const title = topics.some(({ predicted }) => predicted) ? 'You may want to ask next' : 'Good places to start';
  return (
    <Stack component="section" className="card" gap="xs" aria-label={title}>
      <Title order={2} size="h3">
        {title}
      </Title>
      {topics.map(({ topic, questions }) => (
        <div key={topic}>
          {topic && <p className="eyebrow">{topic}</p>}
          <Offers questions={questions} onChoose={onChoose} />
        </div>
      ))}
    </Stack>
  );
}

export function AskPage(): ReactNode {
  const { text, isPrivate, last } = useStore(pageState);
  const asking = useTask(async (question: string) => {
    const asked = await call('ask', { text: question, isPrivate });
    // What was typed stays if another question was chosen, in case that one does not help.
    update({
      last: { ...asked, text: question, isPrivate, typed: question === text ? '' : text },
      ...(question === pageState.getState().text && { text: '' }),
    });
  });
  const ask = (question: string): void => {
    if (!asking.isPending) asking.mutate(question);
  };
  return (
    <Page title="Ask a question">
      <form
        className="card"
        onKeyDown={getHotkeyHandler([['mod+Enter', () => ask(text)]])}
        onSubmit={(event) => {
          event.preventDefault();
          ask(text);
        }}
      >
        <Stack gap="sm">
          <Textarea
            aria-label="Your question"
            placeholder="What would you like to know?"
            required
            autosize
            minRows={2}
            maxRows={10}
            dir="auto"
            value={text}
            onChange={(event) => update({ text: event.currentTarget.value })}
          />
          <Checkbox
            label="Ask privately"
            description={
              isPrivate
                ? 'Only teachers will see it. It stays out of the FAQ and the Q&A list.'
                : 'Otherwise the class may see the question, but never your name.'
            }
            checked={isPrivate}
            onChange={(event) => update({ isPrivate: event.currentTarget.checked })}
          />
          <Failure error={asking.error} />
          <Button type="submit" size="md" loading={asking.isPending}>
            Ask
          </Button>
          {text.trim().length > 1 && text !== last?.typed && <Similar text={text} onChoose={ask} />}
        </Stack>
      </form>
      {last && (
        <Outcome key={last.questionId} asked={last} onSent={() => update({ last: { ...last, state: 'waiting' } })} />
      )}
      <AskNext onChoose={ask} />
    </Page>
  );
}
