import type { ReactNode } from 'react';

export function TuningScreen(_: { courseId: string }): ReactNode {
  return null;
}
