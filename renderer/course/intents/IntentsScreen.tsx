import type { ReactNode } from 'react';

export function IntentsScreen(_: { courseId: string }): ReactNode {
  return null;
}
