import { ActionIcon } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ComponentProps, ReactNode } from 'react';
import classes from './ui.module.css';

type Props = { label: string; icon: Icon } & Omit<ComponentProps<'button'>, 'color' | 'style'>;

export function IconButton({ label, icon: Picture, ...button }: Props): ReactNode {
  return (
    <ActionIcon
      {...button}
      variant="subtle"
      color="gray"
      className={classes.iconButton}
      size={32}
      aria-label={label}
      title={label}
    >
      <Picture size={19} stroke={1.7} aria-hidden />
    </ActionIcon>
  );
}
