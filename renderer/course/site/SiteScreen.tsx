import type { ReactNode } from 'react';

export function SiteScreen(_: { courseId: string }): ReactNode {
  return null;
}
