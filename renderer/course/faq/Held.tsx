import { Anchor, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { call } from '../../core/api.ts';
import { FormDialog, showDialog } from '../../ui/dialogs.tsx';
import { Notice } from '../../ui/Notice.tsx';

interface Props {
  courseId: string;
  table: 'entries' | 'passages' | 'intents';
  id: number;
  reason: string;
}

function ReleaseDialog({ reason, ...row }: Props): ReactNode {
  return (
    <FormDialog title="Show this to students?" action="Release" onSubmit={() => call('releaseHeld', row)}>
      <Text>{reason} Release it only if that exam has been sat, or if this gives nothing away.</Text>
      <Text c="dimmed">It is held back again if you change it, or if it matches another question.</Text>
    </FormDialog>
  );
}

export function Held({ isPending, ...props }: Props & { isPending: boolean }): ReactNode {
  if (isPending) return <p className="note">Being compared with your exams. Students see it once it has passed.</p>;
  return (
    <Notice tone="warn">
      <b>Held back from students.</b> {props.reason}{' '}
      <Anchor
        component="button"
        fz="inherit"
        underline="always"
        onClick={() => showDialog(<ReleaseDialog {...props} />)}
      >
        Release…
      </Anchor>
    </Notice>
  );
}

/** Leads to the rows that are held back. */
export function HeldCount({ what, show }: { what: string; show: () => void }): ReactNode {
  return (
    <Notice tone="warn">
      Thistle is holding back {what} that could give an exam away.{' '}
      <Anchor component="button" fz="inherit" underline="always" onClick={show}>
        See which
      </Anchor>
    </Notice>
  );
}
