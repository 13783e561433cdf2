import type { ReactNode } from 'react';

export function NotesScreen(_: { courseId: string }): ReactNode {
  return null;
}
