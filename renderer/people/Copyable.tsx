import { Button } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import type { ReactNode } from 'react';
import classes from './people.module.css';

/** `what` names it for a screen reader. */
export function Copyable({ what, text }: { what: string; text: string }): ReactNode {
  const clipboard = useClipboard();
  return (
    <div className={classes.copyable} role="group" aria-label={what}>
      <code>{text}</code>
      <Button size="xs" variant="default" aria-live="polite" onClick={() => clipboard.copy(text)}>
        {clipboard.error ? 'Select it to copy' : clipboard.copied ? 'Copied' : 'Copy'}
      </Button>
    </div>
  );
}
