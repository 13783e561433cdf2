import { Button, Checkbox, NativeSelect, Stack } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import type { FormatInfo, Input } from '../../../src/api/contract.ts';
import type { ExamSummary } from '../../../src/exam/library/views.ts';
import { useTask } from '../../core/queries.ts';
import { Choices, type Choice } from '../../ui/Choices.tsx';
import { exportFiles } from './saving.ts';
import { SaveResult } from './SaveResult.tsx';

type What = Input<'exportExam'>['what'];
export type Edition = Extract<What, 'in-place' | 'student' | 'guide' | 'changed'>;

const EDITIONS: Choice<Edition>[] = [
  {
    value: 'in-place',
    title: 'Your file, updated',
    text: 'Only the accepted questions change. Any answers in it stay.',
  },
  { value: 'student', title: 'Student paper', text: 'No answers, and no earlier wordings.' },
  { value: 'guide', title: 'Marking guide, or whole bank', text: 'Every question with its answer.' },
  { value: 'changed', title: 'Changed questions only', text: 'To add to an LMS, with a list of what to swap.' },
];

const EVIDENCE: [What, string][] = [
  ['report', 'Report for the exam board (PDF)'],
  ['results', 'Results as a spreadsheet (CSV)'],
  ['bundle', 'Thistle file for a colleague'],
];

interface Props {
  exam: ExamSummary;
  formats: FormatInfo[];
  edition: Edition;
  anyChanged: boolean;
  onEdition: (edition: Edition) => void;
}

export function PaperOptions({ exam, formats, edition, anyChanged, onEdition }: Props): ReactNode {
  const [chosen, setChosen] = useState<string>();
  const [trackChanges, setTrackChanges] = useState(false);
  const saving = useTask(exportFiles);

  // A bank always holds its keys, so it is never offered as a student paper.
  const suitable = formats.filter(({ kind }) =>
    edition === 'student' ? kind === 'paper' : edition !== 'changed' || kind === 'bank',
  );
  const format = [chosen, exam.source?.format, 'docx', suitable[0]?.id].find((id) =>
    suitable.some((one) => one.id === id),
  );
  const inPlace = edition === 'in-place';
  const trackable = inPlace && exam.source?.format === 'docx';
  const choices = EDITIONS.filter(({ value }) =>
    value === 'in-place' ? exam.source?.inPlace : value !== 'changed' || anyChanged,
  );
  const save = (): void =>
    saving.mutate({
      examId: exam.id,
      what: edition,
      format: inPlace ? undefined : format,
      trackChanges: trackable && trackChanges,
    });

  return (
    <Stack className="card" gap="sm" component="section" aria-label="The paper">
      <Choices
        label="What to export"
        choices={choices}
        value={edition}
        onChange={(next) => {
          saving.reset();
          onEdition(next);
        }}
      />
      {!inPlace && (
        <NativeSelect
          label="Format"
          data={suitable.map(({ id, name }) => ({ value: id, label: name }))}
          value={format}
          onChange={(event) => setChosen(event.currentTarget.value)}
        />
      )}
      {trackable && (
        <Checkbox
          label="Show the rewrites as tracked changes"
          checked={trackChanges}
          onChange={(event) => setTrackChanges(event.currentTarget.checked)}
        />
      )}
      <Button loading={saving.isPending} onClick={save}>
        Save the file
      </Button>
      <SaveResult data={saving.data} error={saving.error} />
    </Stack>
  );
}

export function EvidenceOptions({ examId }: { examId: string }): ReactNode {
  const saving = useTask(exportFiles);
  return (
    <Stack className="card" gap={6} component="section" aria-label="The evidence">
      <h2 className="eyebrow">The evidence</h2>
      {EVIDENCE.map(([what, name]) => (
        <Button
          key={what}
          variant="default"
          justify="flex-start"
          leftSection={<IconDownload size={16} />}
          loading={saving.isPending && saving.variables.what === what}
          onClick={() => saving.mutate({ examId, what })}
        >
          {name}
        </Button>
      ))}
      <p className="note">These hold the questions, so keep them as secret as the exam.</p>
      <SaveResult data={saving.data} error={saving.error} />
    </Stack>
  );
}
