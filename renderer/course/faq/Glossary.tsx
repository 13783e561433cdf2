import { Button, Group, Stack, TextInput } from '@mantine/core';
import { IconPencil, IconTrash } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import type { Term } from '../../../src/course/faq/views.ts';
import { Markdown } from '../../content/Markdown.tsx';
import { MarkdownField } from '../../content/MarkdownField.tsx';
import { call } from '../../core/api.ts';
import { perform, useCall } from '../../core/queries.ts';
import { offerUndo } from '../../core/undo.tsx';
import classes from '../../faq/faq.module.css';
import { FormDialog, showDialog } from '../../ui/dialogs.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Empty } from '../../ui/states.tsx';
import { Held } from './Held.tsx';
import { useImport } from './importing.tsx';
import { PAGED, Rows, SearchField, useListing } from './listing.tsx';

function TermDialog({ courseId, known }: { courseId: string; known?: Term }): ReactNode {
  const [term, setTerm] = useState(known?.term ?? '');
  const [definition, setDefinition] = useState(known?.definition ?? '');
  return (
    <FormDialog
      title={known ? 'Edit the term' : 'New term'}
      action="Save"
      ready={term.trim() !== ''}
      onSubmit={() => call('saveGlossaryTerm', { courseId, term, definition, replaces: known?.term })}
    >
      <TextInput
        data-autofocus
        label="Term"
        maxLength={200}
        value={term}
        onChange={(event) => setTerm(event.currentTarget.value)}
      />
      <MarkdownField
        label="Definition"
        description="Optional. Students are offered it, like a passage of your notes."
        value={definition}
        onChange={setDefinition}
      />
    </FormDialog>
  );
}

function TermRow({ courseId, known }: { courseId: string; known: Term & { isPending: boolean } }): ReactNode {
  const { term, definition, passageId, held } = known;
  const remove = async (): Promise<void> => {
    await call('removeGlossaryTerm', { courseId, term });
    offerUndo({
      done: `Deleted “${term}”`,
      revert: () => call('saveGlossaryTerm', { courseId, term, definition: definition ?? '' }),
    });
  };
  return (
    <li>
      <div className={classes.body}>
        <h3 className={classes.question}>{term}</h3>
        {definition && <Markdown text={definition} small />}
        {held && (
          <Held courseId={courseId} table="passages" id={passageId!} reason={held} isPending={known.isPending} />
        )}
      </div>
      <IconButton
        label={`Edit “${term}”`}
        icon={IconPencil}
        onClick={() => showDialog(<TermDialog courseId={courseId} known={known} />)}
      />
      <IconButton label={`Delete “${term}”`} icon={IconTrash} onClick={() => void perform(remove)} />
    </li>
  );
}

export function Glossary({ courseId }: { courseId: string }): ReactNode {
  const listing = useListing();
  const importing = useImport(courseId, 'importGlossary');
  const query = useCall('listGlossary', { courseId, ...listing.input }, PAGED);
  const empty = (
    <Empty
      title="Teach Thistle your subject’s terms"
      text="A term counts for more than an everyday word, and one is never mistaken for another. Import a list with a term on each line, or a spreadsheet with the columns “term” and “definition”."
    />
  );
  return (
    <Stack gap="sm" style={{ scrollMarginTop: '5rem' }}>
      <Group gap="xs">
        <SearchField label="Search the glossary" listing={listing} />
        <Button variant="default" loading={importing.isPending} onClick={importing.choose}>
          Import terms…
        </Button>
        <Button variant="default" onClick={() => showDialog(<TermDialog courseId={courseId} />)}>
          New term
        </Button>
      </Group>
      {importing.outcome}
      <Rows label="Terms" listing={listing} query={query} empty={empty}>
        {(known) => <TermRow key={known.term} courseId={courseId} known={known} />}
      </Rows>
    </Stack>
  );
}
