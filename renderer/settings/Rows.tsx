import { Group } from '@mantine/core';
import { Children, useId, type ReactNode } from 'react';
import classes from './settings.module.css';

export function Rows({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    Children.count(children) > 0 && (
      <ul aria-label={label} className={classes.rows}>
        {children}
      </ul>
    )
  );
}

/** Its children are the buttons, which take their context from its title. */
export function Row({ title, note, children }: { title: string; note: string; children: ReactNode }): ReactNode {
  const id = useId();
  return (
    <li>
      <div id={id}>
        {title}
        <p className="note">{note}</p>
      </div>
      <Group role="group" aria-labelledby={id} gap="xs">
        {children}
      </Group>
    </li>
  );
}
