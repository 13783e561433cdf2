import { Anchor, Box, Group, Stack, Text, Title } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Intent, IntentsView } from '../../../src/course/chatbot/intents/views.ts';
import { call } from '../../core/api.ts';
import { perform } from '../../core/queries.ts';
import { offerUndo } from '../../core/undo.tsx';
import { count } from '../../core/words.ts';
import { showDialog } from '../../ui/dialogs.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Tag } from '../../ui/Tag.tsx';
import { Held } from '../faq/Held.tsx';
import { IntentDialog, NONE_OF_THESE, NoneDialog } from './intent-dialogs.tsx';
import classes from './intents.module.css';

interface RowProps {
  name: string;
  examples: string[];
  onEdit: () => void;
  onDelete?: () => void;
  children: ReactNode;
}

function Row({ name, examples, onEdit, onDelete, children }: RowProps): ReactNode {
  return (
    <li>
      <div>
        <Group gap="0 0.625rem" align="baseline">
          <Anchor
            component="button"
            fw={600}
            mih={24}
            ta="left"
            c="var(--accent)"
            aria-label={`Edit ${name}`}
            onClick={onEdit}
          >
            {name}
          </Anchor>
          <span className="note">{count(examples.length, 'example')}</span>
        </Group>
        {children}
      </div>
      {onDelete && <IconButton label={`Delete ${name}`} icon={IconTrash} onClick={onDelete} />}
    </li>
  );
}

export function IntentList({ courseId, view }: { courseId: string; view: IntentsView }): ReactNode {
  async function remove({ id, ...intent }: Intent): Promise<void> {
    await call('removeIntent', { courseId, id });
    offerUndo({ done: `Deleted “${intent.name}”`, revert: () => call('saveIntent', { courseId, ...intent }) });
  }
  return (
    <Stack component="section" aria-label="Your intents" className="card" gap="xs">
      <Title order={2}>{count(view.intents.length, 'intent')}</Title>
      <ul className={classes.rows}>
        {view.intents.map((intent) => (
          <Row
            key={intent.id}
            name={intent.name}
            examples={intent.examples}
            onEdit={() => showDialog(<IntentDialog courseId={courseId} intent={intent} />)}
            onDelete={() => void perform(() => remove(intent))}
          >
            {intent.reply ? <Text lineClamp={2}>{intent.reply}</Text> : <Tag tone="warn">No reply yet</Tag>}
            {intent.held && (
              <Box mt="xs">
                <Held
                  courseId={courseId}
                  table="intents"
                  id={intent.id}
                  reason={intent.held}
                  isPending={intent.isPending ?? false}
                />
              </Box>
            )}
          </Row>
        ))}
        <Row
          name={NONE_OF_THESE}
          examples={view.noneOfThese}
          onEdit={() => showDialog(<NoneDialog courseId={courseId} saved={view.noneOfThese} />)}
        >
          <Text c="dimmed">Messages that should go on to the FAQ.</Text>
        </Row>
      </ul>
    </Stack>
  );
}
