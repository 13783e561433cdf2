import type { ReactNode } from 'react';

export function WaitingScreen(_: { courseId: string }): ReactNode {
  return null;
}
