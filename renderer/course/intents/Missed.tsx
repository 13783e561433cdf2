import { Button, NativeSelect, Stack, Text, Textarea, Title } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import type { Intent, IntentsView, MissedMessage } from '../../../src/course/chatbot/intents/views.ts';
import { call } from '../../core/api.ts';
import { perform } from '../../core/queries.ts';
import { count } from '../../core/words.ts';
import { FormDialog, showDialog } from '../../ui/dialogs.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { IntentDialog, NONE_OF_THESE } from './intent-dialogs.tsx';
import classes from './intents.module.css';

const SHOWN_AT_ONCE = 5;

function TeachDialog({
  courseId,
  message,
  intents,
}: {
  courseId: string;
  message: MissedMessage;
  intents: Intent[];
}): ReactNode {
  const [choice, setChoice] = useState('');
  const [text, setText] = useState(message.text);
  const teach = async (): Promise<ReactNode> =>
    choice === 'new' ? (
      <IntentDialog courseId={courseId} missed={{ ...message, text }} />
    ) : (
      call('settleMissedMessage', {
        courseId,
        id: message.id,
        text,
        exampleOf: choice === 'none' ? null : Number(choice),
      })
    );
  return (
    <FormDialog
      title="Use as an example"
      action={choice === 'new' ? 'Next' : 'Add the example'}
      ready={choice !== '' && text.trim() !== ''}
      onSubmit={teach}
    >
      <Textarea
        label="The message, as the course will keep it"
        description="Take out anything personal."
        autosize
        maxRows={5}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
      />
      <NativeSelect
        data-autofocus
        label="It is an example of"
        value={choice}
        onChange={(event) => setChoice(event.currentTarget.value)}
        data={[
          { value: '', label: 'Choose an intent', disabled: true },
          ...intents.map(({ id, name }) => ({ value: String(id), label: name })),
          { value: 'none', label: NONE_OF_THESE },
          { value: 'new', label: 'A new intent…' },
        ]}
      />
    </FormDialog>
  );
}

export function Missed({ courseId, view: { missed, intents } }: { courseId: string; view: IntentsView }): ReactNode {
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  return (
    <Stack component="section" aria-label="Missed messages" className="card" gap="xs">
      <Title order={2}>Missed messages</Title>
      <Text c="dimmed">
        {missed.length === 0
          ? 'None to look at. Students’ messages that the chatbot cannot answer appear here, without names.'
          : 'The chatbot could not answer these. Use one as an example, and it will know next time.'}
      </Text>
      {missed.length > 0 && (
        <ul className={classes.rows}>
          {missed.slice(0, shown).map((message) => (
            <li key={message.id}>
              <div>
                <Text lineClamp={3}>{message.text}</Text>
                {message.times > 1 && <p className="note">From {count(message.times, 'student')}</p>}
              </div>
              <Button
                size="xs"
                variant="default"
                aria-label={`Use “${message.text}” as an example`}
                onClick={() => showDialog(<TeachDialog courseId={courseId} message={message} intents={intents} />)}
              >
                Use…
              </Button>
              <IconButton
                label={`Dismiss “${message.text}”`}
                icon={IconX}
                onClick={() => void perform(() => call('settleMissedMessage', { courseId, id: message.id }))}
              />
            </li>
          ))}
        </ul>
      )}
      {missed.length > shown && (
        <Button variant="subtle" size="xs" onClick={() => setShown(shown + 4 * SHOWN_AT_ONCE)}>
          Show more
        </Button>
      )}
    </Stack>
  );
}
