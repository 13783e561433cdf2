import { Stack, Title } from '@mantine/core';
import type { ReactNode } from 'react';

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Stack component="section" className="card">
      <Title order={2}>{title}</Title>
      {children}
    </Stack>
  );
}
