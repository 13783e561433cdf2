import { Stack } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import classes from './ui.module.css';

interface Props {
  summary: string;
  startOpen?: boolean;
  children: ReactNode;
}

/** What is inside is drawn only while it is open. */
export function Disclosure({ summary, startOpen = false, children }: Props): ReactNode {
  const [open, setOpen] = useState(startOpen);
  return (
    <details className={classes.disclosure} open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && <Stack>{children}</Stack>}
    </details>
  );
}
