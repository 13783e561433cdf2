import { Button, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { FaqOverview } from '../../../src/course/faq/views.ts';
import { Markdown } from '../../content/Markdown.tsx';
import { call } from '../../core/api.ts';
import { useCall } from '../../core/queries.ts';
import { count } from '../../core/words.ts';
import classes from '../../faq/faq.module.css';
import { FormDialog, showDialog } from '../../ui/dialogs.tsx';
import { Empty, Heading, Loaded } from '../../ui/states.tsx';
import { Held, HeldCount } from './Held.tsx';
import { Preparation, useImport } from './importing.tsx';
import { PAGED, Rows, SearchField, useListing } from './listing.tsx';

const FILE = 'file:';

function RemoveDialog({ courseId, source }: { courseId: string; source: string }): ReactNode {
  return (
    <FormDialog
      title={`Remove “${source}”?`}
      action="Remove"
      onSubmit={() => call('removeNotes', { courseId, source })}
    >
      <Text>Students will no longer be offered its passages. Your own file is not touched.</Text>
    </FormDialog>
  );
}

function Passages({
  courseId,
  overview: { noteFiles, heldPassages },
}: {
  courseId: string;
  overview: FaqOverview;
}): ReactNode {
  const [chosen, setFilter] = useState('all');
  const choices = [
    { value: 'all', label: `All notes (${count(noteFiles.length, 'file')})` },
    ...(heldPassages > 0 ? [{ value: 'held', label: 'Held back' }] : []),
    ...noteFiles.map(({ source, passages }) => ({
      value: FILE + source,
      label: `${source} (${count(passages, 'passage')})`,
    })),
  ];
  const filter = choices.some(({ value }) => value === chosen) ? chosen : 'all';
  const source = filter.startsWith(FILE) ? filter.slice(FILE.length) : undefined;
  const listing = useListing(filter);
  const query = useCall('listPassages', { courseId, ...listing.input, source, onlyHeld: filter === 'held' }, PAGED);
  const removable = source ?? (noteFiles.length === 1 ? noteFiles[0]!.source : undefined);
  return (
    <Stack gap="sm" style={{ scrollMarginTop: '5rem' }}>
      {heldPassages > 0 && filter !== 'held' && (
        <HeldCount what={count(heldPassages, 'passage')} show={() => setFilter('held')} />
      )}
      <Group gap="xs">
        <SearchField label="Search the notes" listing={listing} />
        <NativeSelect
          aria-label="Show"
          maw="20rem"
          data={choices}
          value={filter}
          onChange={(event) => setFilter(event.currentTarget.value)}
        />
        {removable && (
          <Button variant="default" onClick={() => showDialog(<RemoveDialog courseId={courseId} source={removable} />)}>
            Remove this file…
          </Button>
        )}
      </Group>
      <Rows
        label="Passages"
        listing={listing}
        query={query}
        empty={<Empty title="No passages here" text="Choose another file." />}
      >
        {({ id, heading, text, source: file, held, isPending }) => (
          <li key={id}>
            <div className={classes.body}>
              {heading && <h2 className={classes.question}>{heading}</h2>}
              <Markdown text={text} small />
              <p className="note">{file}</p>
              {held && <Held courseId={courseId} table="passages" id={id} reason={held} isPending={isPending} />}
            </div>
          </li>
        )}
      </Rows>
    </Stack>
  );
}

export function NotesScreen({ courseId }: { courseId: string }): ReactNode {
  const importing = useImport(courseId, 'importNotes');
  const add = (
    <Button loading={importing.isPending} onClick={importing.choose}>
      Add notes…
    </Button>
  );
  return (
    <Loaded query={useCall('getFaqOverview', { courseId })}>
      {(overview) => (
        <Stack className="page" gap="lg">
          <Heading
            title="Notes"
            about="Where the FAQ has no answer, students are offered the nearest passages. Add a file again to update it."
          >
            {overview.noteFiles.length > 0 && add}
          </Heading>
          {importing.outcome}
          <Preparation courseId={courseId} preparing={overview.preparing} />
          {overview.noteFiles.length > 0 ? (
            <Passages courseId={courseId} overview={overview} />
          ) : (
            <div className="card">
              <Empty
                title="Add your lecture notes and handbook"
                text="Drop in Word, PDF, Markdown or text files. Thistle divides them into passages, and holds back any that match one of your exams."
              >
                {add}
              </Empty>
            </div>
          )}
        </Stack>
      )}
    </Loaded>
  );
}
