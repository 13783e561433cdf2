import { Button, Group, Stack, TextInput } from '@mantine/core';
import { IconPlus, IconSearch } from '@tabler/icons-react';
import { useDeferredValue, useMemo, useRef, useState, type ReactNode } from 'react';
import { useLetterKeys } from '../../core/keys.ts';
import { BLOOM_NAMES, count, dotted } from '../../core/words.ts';
import { editItem } from '../editing.tsx';
import { ABOUT_INTERVALS, hasInterval, type ExamData } from '../exam-data.ts';
import { chooseVersion } from '../import/opening.ts';
import { KeyNotices } from '../keys/KeyNotices.tsx';
import { ExamMenu } from '../library/ExamMenu.tsx';
import { proposeRun } from '../runs/RunDialog.tsx';
import { RunStrip } from '../runs/RunStrip.tsx';
import { Disclosure } from '../../ui/Disclosure.tsx';
import { Pick } from '../../ui/fields.tsx';
import { Problems } from '../../ui/Problems.tsx';
import { Empty, Heading } from '../../ui/states.tsx';
import { STATES } from '../../ui/Tag.tsx';
import { Glance } from './Glance.tsx';
import { filterAndSort, UNFILTERED, type Column, type Listing } from './listing.ts';
import { QuestionTable } from './QuestionTable.tsx';

const SHOW_NAMES = {
  all: 'All questions',
  'to-review': 'To review',
  accepted: 'Accepted',
  flagged: 'Flagged',
  ...Object.fromEntries(Object.entries(STATES).map(([state, { name }]) => [state, name])),
} as Record<Listing['show'], string>;

export function QuestionsScreen({ data }: { data: ExamData }): ReactNode {
  const { exam, rows, problems } = data;
  const [listing, setListing] = useState(UNFILTERED);
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const settled = useDeferredValue(listing);
  const shown = useMemo(() => filterAndSort(rows, settled), [rows, settled]);
  const searchField = useRef<HTMLInputElement>(null);
  useLetterKeys({ '/': () => searchField.current?.focus() });

  const change = (fields: Partial<Listing>): void => setListing({ ...listing, ...fields });
  const sortBy = (sort: Column): void =>
    change({
      sort,
      descending: sort === listing.sort ? !listing.descending : sort === 'mark' || sort === 'confidence',
    });
  const addQuestion = (): void => editItem(exam.id, 'Add a question');

  const questionIds = selected.size > 0 ? rows.map((row) => row.id).filter((id) => selected.has(id)) : undefined;
  const scope = questionIds ? count(questionIds.length, 'selected question') : 'the paper';
  const runButton = (kind: 'audit' | 'harden', verb: string): ReactNode => (
    <Button
      variant={kind === 'audit' ? 'default' : 'filled'}
      disabled={rows.length === 0}
      onClick={() => proposeRun(exam.id, `${verb} ${scope}`, { kind, questionIds })}
    >
      {verb} {questionIds ? `${questionIds.length} selected` : scope}…
    </Button>
  );

  return (
    <Stack className="page">
      <Heading title={exam.title} about={dotted(exam.course, count(rows.length, 'question'), exam.source?.name)}>
        {exam.source && (
          <Button variant="subtle" onClick={() => chooseVersion(exam.id)}>
            Update from a file…
          </Button>
        )}
        {runButton('audit', 'Audit')}
        {runButton('harden', 'Harden')}
        <ExamMenu exam={exam} />
      </Heading>
      {rows.length === 0 ? (
        <Empty title="No questions yet" text="Type the first one, with its answer so that the AI can be marked.">
          <Button onClick={addQuestion}>Add a question</Button>
        </Empty>
      ) : (
        <>
          <RunStrip examId={exam.id} kinds={['audit', 'harden']} />
          <RunStrip examId={exam.id} kinds={['keys', 'remark']} />
          <KeyNotices data={data} />
          <Glance data={data} />
          {problems.length > 0 && (
            <Disclosure summary={`${count(problems.length, 'note')} from reading the file`}>
              <Problems title="What could not be read as it stood" problems={problems} />
            </Disclosure>
          )}
          <Group gap="xs" mt="xs">
            <TextInput
              ref={searchField}
              type="search"
              w="16rem"
              aria-label="Search the questions"
              placeholder="Search"
              leftSection={<IconSearch size={16} />}
              value={listing.search}
              onChange={(event) => change({ search: event.currentTarget.value })}
            />
            <Pick aria-label="Show" names={SHOW_NAMES} value={listing.show} onChange={(show) => change({ show })} />
            <Pick
              aria-label="Bloom level"
              names={{ all: 'All levels', ...BLOOM_NAMES }}
              value={listing.bloom}
              onChange={(bloom) => change({ bloom })}
            />
            <span className="note" role="status">
              {dotted(
                shown.length < rows.length && `${shown.length} of ${rows.length} shown`,
                selected.size > 0 && `${selected.size} selected`,
              )}
            </span>
            <Button variant="subtle" ml="auto" leftSection={<IconPlus size={16} />} onClick={addQuestion}>
              Add a question
            </Button>
          </Group>
          {shown.length > 0 ? (
            <QuestionTable
              examId={exam.id}
              rows={shown}
              listing={listing}
              onSort={sortBy}
              selected={selected}
              onSelect={setSelected}
            />
          ) : (
            <Empty title="No question matches" text="Try other words, or show every question again.">
              <Button variant="default" onClick={() => setListing(UNFILTERED)}>
                Show all
              </Button>
            </Empty>
          )}
          <p className="note">
            {rows.some(({ original }) => hasInterval(original)) && `${ABOUT_INTERVALS} `}
            {rows.some(({ rewrite }) => rewrite) && 'The original is grey, and its rewrite is below it in purple.'}
          </p>
        </>
      )}
    </Stack>
  );
}
