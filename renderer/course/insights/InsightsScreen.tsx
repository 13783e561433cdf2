import type { ReactNode } from 'react';

export function InsightsScreen(_: { courseId: string }): ReactNode {
  return null;
}
