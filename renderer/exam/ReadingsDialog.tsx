import { Button, Group, Text } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { call } from '../core/api.ts';
import { chooseFile, encode } from '../core/files.ts';
import { perform, useCall, useTask } from '../core/queries.ts';
import { closeDialog, Dialog } from '../ui/dialogs.tsx';
import { IconButton } from '../ui/IconButton.tsx';
import { Failure } from '../ui/Notice.tsx';

export function ReadingsDialog({ examId }: { examId: string }): ReactNode {
  const readings = useCall('getExam', { examId }).data?.readings ?? [];
  const add = useTask(async () => {
    const file = await chooseFile();
    if (file) await call('addReading', { examId, file: await encode(file) });
  });
  return (
    <Dialog title="Course readings">
      <Text c="dimmed">
        Students can hand an AI your notes too. With readings attached, essays are answered both with and without them.
        They go to the same model as the exam.
      </Text>
      {readings.map((name) => (
        <Group key={name} justify="space-between" wrap="nowrap">
          <Text fw={550}>{name}</Text>
          <IconButton
            label={`Remove ${name}`}
            icon={IconX}
            onClick={() => void perform(() => call('removeReading', { examId, name }))}
          />
        </Group>
      ))}
      <Failure error={add.error} />
      <Group justify="flex-end" gap="xs">
        <Button variant="default" loading={add.isPending} onClick={() => add.mutate()}>
          Attach a reading…
        </Button>
        <Button onClick={closeDialog}>Done</Button>
      </Group>
    </Dialog>
  );
}
