import type { ReactNode } from 'react';

export function ChatScreen(_: { courseId: string }): ReactNode {
  return null;
}
