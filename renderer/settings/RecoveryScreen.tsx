import { Button, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useCall } from '../core/queries.ts';
import { DialogHost } from '../ui/dialogs.tsx';
import { Failure } from '../ui/Notice.tsx';
import { Heading } from '../ui/states.tsx';
import { BackupList } from './Backups.tsx';
import { Diagnostics } from './Diagnostics.tsx';
import { Section } from './Section.tsx';

/** Stands in for the whole app when its data cannot be opened. */
export default function RecoveryScreen({ error, retry }: { error: Error; retry: () => void }): ReactNode {
  // With an expired link, or no core at all, there is nothing to offer.
  const isAnswering = useCall('listBackups', {}).isSuccess;
  return (
    <Stack component="main" className="page" maw="50rem" style={{ overflowWrap: 'anywhere' }}>
      <Heading title="Your exams could not be opened">
        <Button variant="default" onClick={retry}>
          Try again
        </Button>
      </Heading>
      <Failure error={error} />
      {isAnswering && (
        <>
          <Section title="Restore a backup">
            <Text c="dimmed">The newest is first. Work done after it was made will be missing.</Text>
            <BackupList />
          </Section>
          <Section title="Getting help">
            <Diagnostics />
          </Section>
        </>
      )}
      <DialogHost />
    </Stack>
  );
}
