import type { ReactNode } from 'react';

export function FaqScreen(_: { courseId: string }): ReactNode {
  return null;
}
