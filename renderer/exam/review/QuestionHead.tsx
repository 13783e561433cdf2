import { Group, Menu, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconChevronDown, IconChevronUp, IconDots } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { QuestionView } from '../../../src/exam/hardening/views.ts';
import { perform } from '../../core/queries.ts';
import { count, dotted, TYPE_NAMES } from '../../core/words.ts';
import { editItem, removeQuestion } from '../editing.tsx';
import { proposeRun } from '../runs/RunDialog.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { DecisionTag } from '../../ui/Tag.tsx';
import { decide } from './deciding.ts';
import { showSending } from './SendingDialog.tsx';

export interface Neighbours {
  previous: (() => void) | undefined;
  next: (() => void) | undefined;
}

export function QuestionHead({
  examId,
  view,
  neighbours,
  children,
}: {
  examId: string;
  view: QuestionView;
  neighbours: Neighbours;
  children: ReactNode;
}): ReactNode {
  const { row, stems } = view;
  useDocumentTitle(`Question ${row.label} – Thistle`);
  return (
    <Group gap="sm">
      <Title order={1} fz="1.5rem">
        Question {row.label}
      </Title>
      <span className="note">
        {dotted(TYPE_NAMES[row.type], row.marks !== null && count(row.marks, 'mark'), row.section)}
      </span>
      <DecisionTag decision={row.decision} />
      <Group gap={0} ml="auto">
        {children}
        <IconButton
          label="Previous question"
          icon={IconChevronUp}
          disabled={!neighbours.previous}
          onClick={neighbours.previous}
        />
        <IconButton
          label="Next question"
          icon={IconChevronDown}
          disabled={!neighbours.next}
          onClick={neighbours.next}
        />
        <Menu>
          <Menu.Target>
            <IconButton label="More for this question" icon={IconDots} />
          </Menu.Target>
          <Menu.Dropdown>
            {row.decision && (
              <Menu.Item onClick={() => void perform(() => decide(examId, view, { kind: 'undecided' }))}>
                Reopen the decision
              </Menu.Item>
            )}
            <Menu.Item
              onClick={() =>
                proposeRun(examId, `Harden question ${row.label}`, { kind: 'harden', questionIds: [row.id] })
              }
            >
              Harden this question…
            </Menu.Item>
            <Menu.Item onClick={() => editItem(examId, `Edit question ${row.label}`, row.id)}>
              Edit the original…
            </Menu.Item>
            <Menu.Item onClick={() => showSending(examId, row.id)}>See what the AI is sent…</Menu.Item>
            {stems.map(({ id }, index) => (
              <Menu.Item key={id} onClick={() => editItem(examId, 'Edit the shared stem', id)}>
                Edit the shared stem{stems.length > 1 && ` ${index + 1}`}…
              </Menu.Item>
            ))}
            <Menu.Item c="var(--bad)" onClick={() => void perform(() => removeQuestion(examId, row))}>
              Remove the question
            </Menu.Item>
          </Menu.Dropdown>
        </Menu>
      </Group>
    </Group>
  );
}
