import { Button, Group, Stack, Text } from '@mantine/core';
import { createStore } from '@mantine/store';
import { useState, type ReactNode } from 'react';
import type { CourseSummary } from '../../src/course/courses.ts';
import type { Backup } from '../../src/platform/storage/backups/index.ts';
import { call } from '../core/api.ts';
import { queryClient, useCall, useTask } from '../core/queries.ts';
import { tell } from '../core/toasts.ts';
import { steps } from '../core/undo.tsx';
import { dotted, moment, size } from '../core/words.ts';
import { closeDialog, FormDialog, showDialog } from '../ui/dialogs.tsx';
import { Pick } from '../ui/fields.tsx';
import { Failure } from '../ui/Notice.tsx';
import { Loaded } from '../ui/states.tsx';
import { Row, Rows } from './Rows.tsx';

/** Counts them, so that forms that began from the replaced settings can begin again. */
export const restores = createStore({ count: 0 });

const AT_FIRST = 4;
const REASONS: Record<Backup['reason'], string> = {
  automatic: 'Automatic',
  manual: 'Made by you',
  'before-update': 'Before Thistle was updated',
  'before-restore': 'Before a backup was restored',
  damaged: 'Damaged',
};

function RestoreDialog({ backup, course }: { backup: Backup; course?: CourseSummary }): ReactNode {
  const when = moment(backup.madeAt);
  const restore = async (): Promise<void> => {
    await call('restoreBackup', { courseId: course?.id, backupId: backup.id });
    // Closed here, since the screen that holds it may be about to give way to the app.
    closeDialog();
    // What could be undone, and all that has been read, belongs to the data that was replaced.
    steps.setState([]);
    await queryClient.invalidateQueries();
    restores.setState(({ count }) => ({ count: count + 1 }));
    tell(`Restored the backup of ${when}.`);
  };
  return (
    <FormDialog title={`Go back to ${when}?`} action="Restore" onSubmit={restore}>
      <Text>
        {course
          ? `“${course.name}” goes back to how it was then, with its FAQ, its students’ accounts and their questions. Passwords, roles and sittings stay as they are now. Its site stops, until you turn it on again.`
          : 'All your exams, their results and these settings go back to how they were then. Any run is paused.'}
      </Text>
      <Text>Thistle first keeps a copy of what is there now.</Text>
    </FormDialog>
  );
}

/** Those of a course or, given none, of the exams. */
export function BackupList({ course }: { course?: CourseSummary }): ReactNode {
  const [shown, setShown] = useState(AT_FIRST);
  return (
    <Loaded query={useCall('listBackups', { courseId: course?.id })}>
      {({ folder, backups }) => (
        <Stack gap="xs">
          {backups.length === 0 && <Text>There is no backup yet. The first is made within a few minutes.</Text>}
          <Rows label="Backups">
            {backups.slice(0, shown).map((backup) => (
              <Row
                key={backup.id}
                title={moment(backup.madeAt)}
                note={dotted(REASONS[backup.reason], size(backup.bytes))}
              >
                <Button
                  size="xs"
                  variant="default"
                  onClick={() => showDialog(<RestoreDialog backup={backup} course={course} />)}
                >
                  Restore…
                </Button>
              </Row>
            ))}
          </Rows>
          {backups.length > AT_FIRST && (
            <Button
              variant="subtle"
              size="compact-sm"
              w="fit-content"
              onClick={() => setShown(shown === AT_FIRST ? Infinity : AT_FIRST)}
            >
              {shown === AT_FIRST ? `Show all ${backups.length}` : 'Show fewer'}
            </Button>
          )}
          <p className="note" style={{ overflowWrap: 'anywhere' }}>
            They are on this computer, in {folder}, so they do not guard against losing the computer itself.
          </p>
        </Stack>
      )}
    </Loaded>
  );
}

export function Backups(): ReactNode {
  const courses = useCall('listCourses', {}).data ?? [];
  const [chosen, setChosen] = useState('');
  const course = courses.find(({ id }) => id === chosen);
  const backUp = useTask(async () => {
    await call('backUpNow', { courseId: course?.id });
    tell('Made a backup.');
  });
  const names = { '': 'Your exams', ...Object.fromEntries(courses.map(({ id, name }) => [id, `Course: ${name}`])) };
  return (
    <>
      <Text c="dimmed">Thistle backs up your work every hour while it is open, and keeps about a month’s worth.</Text>
      <Group align="flex-end" gap="xs">
        {courses.length > 0 && (
          <Pick<string> label="Backups of" w="20rem" maw="100%" names={names} value={chosen} onChange={setChosen} />
        )}
        <Button variant="default" loading={backUp.isPending} onClick={() => backUp.mutate()}>
          Back up now
        </Button>
      </Group>
      <Failure error={backUp.error} />
      <BackupList course={course} />
    </>
  );
}
