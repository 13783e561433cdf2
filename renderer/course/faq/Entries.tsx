import { Group, NativeSelect, Stack } from '@mantine/core';
import { IconPencil, IconTrash } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import type { Entry, FaqOverview } from '../../../src/course/faq/views.ts';
import { Markdown } from '../../content/Markdown.tsx';
import { call } from '../../core/api.ts';
import { perform, useCall } from '../../core/queries.ts';
import { offerUndo } from '../../core/undo.tsx';
import { count, dotted } from '../../core/words.ts';
import classes from '../../faq/faq.module.css';
import { showDialog } from '../../ui/dialogs.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Empty } from '../../ui/states.tsx';
import { EntryDialog } from './EntryDialog.tsx';
import { Held, HeldCount } from './Held.tsx';
import { PAGED, Rows, SearchField, useListing } from './listing.tsx';

const TOPIC = 'topic:';

interface Props {
  courseId: string;
  overview: FaqOverview;
}

function EntryRow({ courseId, overview, entry }: Props & { entry: Entry & { isPending: boolean } }): ReactNode {
  const { id, question, answer, topic, held } = entry;
  const remove = async (): Promise<void> => {
    await call('removeFaqEntry', { courseId, id });
    offerUndo({
      done: 'Deleted the entry',
      revert: () => call('restoreFaqEntry', { courseId, id }),
    });
  };
  return (
    <li>
      <div className={classes.body}>
        <h3 className={classes.question}>{question}</h3>
        <Markdown text={answer} small />
        <p className="note">{dotted(topic, entry.class, entry.source)}</p>
        {held && <Held courseId={courseId} table="entries" id={id} reason={held} isPending={entry.isPending} />}
      </div>
      <IconButton
        label={`Edit “${question}”`}
        icon={IconPencil}
        onClick={() => showDialog(<EntryDialog courseId={courseId} overview={overview} entry={entry} />)}
      />
      <IconButton label={`Delete “${question}”`} icon={IconTrash} onClick={() => void perform(remove)} />
    </li>
  );
}

export function Entries({ courseId, overview }: Props): ReactNode {
  const [chosen, setFilter] = useState('all');
  const choices = [
    { value: 'all', label: 'All topics' },
    ...(overview.heldEntries > 0 ? [{ value: 'held', label: 'Held back' }] : []),
    ...overview.topics.map((topic) => ({ value: TOPIC + topic, label: topic })),
  ];
  const filter = choices.some(({ value }) => value === chosen) ? chosen : 'all';
  const listing = useListing(filter);
  const topic = filter.startsWith(TOPIC) ? filter.slice(TOPIC.length) : undefined;
  const query = useCall(
    'listFaqEntries',
    { courseId, ...listing.input, show: filter === 'held' ? 'held' : 'all', topic },
    PAGED,
  );
  return (
    <Stack gap="sm" style={{ scrollMarginTop: '5rem' }}>
      {overview.heldEntries > 0 && filter !== 'held' && (
        <HeldCount what={count(overview.heldEntries, 'entry', 'entries')} show={() => setFilter('held')} />
      )}
      <Group gap="xs">
        <SearchField label="Search the FAQ" listing={listing} />
        <NativeSelect
          aria-label="Show"
          maw="16rem"
          data={choices}
          value={filter}
          onChange={(event) => setFilter(event.currentTarget.value)}
        />
      </Group>
      <Rows
        label="Entries"
        listing={listing}
        query={query}
        empty={<Empty title="No entries here" text="Choose another topic." />}
      >
        {(entry) => <EntryRow key={entry.id} courseId={courseId} overview={overview} entry={entry} />}
      </Rows>
    </Stack>
  );
}
