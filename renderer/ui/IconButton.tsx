import { ActionIcon } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ComponentProps, ReactNode } from 'react';

type Props = { label: string; icon: Icon } & Omit<ComponentProps<'button'>, 'color' | 'style'>;

export function IconButton({ label, icon: Picture, ...button }: Props): ReactNode {
  return (
    <ActionIcon variant="subtle" color="gray" c="dimmed" size={32} aria-label={label} title={label} {...button}>
      <Picture size={19} stroke={1.7} aria-hidden />
    </ActionIcon>
  );
}
