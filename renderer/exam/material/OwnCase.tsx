import { Button, Checkbox, Group, Menu, Stack, Text, Title } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import type { MaterialView } from '../../../src/exam/hardening/views.ts';
import { Markdown } from '../../content/Markdown.tsx';
import { MarkdownField } from '../../content/MarkdownField.tsx';
import { call } from '../../core/api.ts';
import { useTask } from '../../core/queries.ts';
import { listed } from '../../core/words.ts';
import { FormDialog, showDialog } from '../../ui/dialogs.tsx';
import { Tag } from '../../ui/Tag.tsx';
import { SaveResult } from '../export/SaveResult.tsx';
import { exportFiles } from '../export/saving.ts';
import { changeMaterial } from './changing.ts';
import classes from './material.module.css';

const HANDOUT_FORMATS = { docx: 'Word', pdf: 'PDF', markdown: 'Markdown' };

interface Props {
  examId: string;
  ownCase: NonNullable<MaterialView['ownCase']>;
}

function restingOnIt(labels: string[]): string {
  if (labels.length === 0) return 'No rewrite rests on it yet.';
  return labels.length === 1
    ? `A rewrite of question ${labels[0]} rests on it.`
    : `Rewrites of questions ${listed(labels)} rest on it.`;
}

function EditDialog({ examId, ownCase }: Props): ReactNode {
  const [markdown, setMarkdown] = useState(ownCase.markdown);
  return (
    <FormDialog
      title="Edit the case"
      size="46rem"
      action="Save"
      ready={markdown.trim() !== '' && markdown !== ownCase.markdown}
      onSubmit={() => call('saveCase', { examId, markdown })}
    >
      <Text c="dimmed">If you change a passage that a rewrite rests on, its key and figures go out of date.</Text>
      <MarkdownField focus label="The case" value={markdown} onChange={setMarkdown} />
    </FormDialog>
  );
}

function RemoveDialog({ examId, ownCase }: Props): ReactNode {
  return (
    <FormDialog title="Remove the case?" action="Remove" onSubmit={() => call('removeCase', { examId })}>
      <Text>
        {restingOnIt(ownCase.questions)} Without the case, no such rewrite can be exported. This cannot be undone, so
        export the handout first if you may want it.
      </Text>
    </FormDialog>
  );
}

export function OwnCase({ examId, ownCase }: Props): ReactNode {
  const saving = useTask(exportFiles);
  const setTaught = (taught: boolean): void =>
    changeMaterial(examId, { ownCase: { ...ownCase, taught } }, () => call('setCaseTaught', { examId, taught }));
  return (
    <Stack component="section" aria-label="A case for you to teach" className="card" gap="sm">
      <div>
        <Group gap="xs">
          <Title order={2} size="h3">
            A case for you to teach
          </Title>
          <Tag tone={ownCase.taught ? 'good' : 'warn'}>{ownCase.taught ? 'You will teach it' : 'Drafted by AI'}</Tag>
        </Group>
        <Text c="dimmed" mt={4}>
          It is in no textbook, so only your students will know it. {restingOnIt(ownCase.questions)}
        </Text>
      </div>
      <div className={classes.handout} role="group" aria-label="The case" tabIndex={0}>
        <Markdown text={ownCase.markdown} small />
      </div>
      <Checkbox
        label="I will teach this before the exam"
        description="Questions that rest on it are exported only once you tick this."
        checked={ownCase.taught}
        onChange={(event) => setTaught(event.currentTarget.checked)}
      />
      <Group gap="xs">
        <Menu position="bottom-start">
          <Menu.Target>
            <Button variant="default" loading={saving.isPending} rightSection={<IconChevronDown size={15} />}>
              Export as a handout
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            {Object.entries(HANDOUT_FORMATS).map(([format, name]) => (
              <Menu.Item key={format} onClick={() => saving.mutate({ examId, what: 'handout', format })}>
                {name}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
        <Button variant="default" onClick={() => showDialog(<EditDialog examId={examId} ownCase={ownCase} />)}>
          Edit the case…
        </Button>
        <Button
          variant="subtle"
          c="var(--bad)"
          ml="auto"
          onClick={() => showDialog(<RemoveDialog examId={examId} ownCase={ownCase} />)}
        >
          Remove the case…
        </Button>
      </Group>
      <SaveResult data={saving.data} error={saving.error} />
    </Stack>
  );
}
