import { Anchor, Button } from '@mantine/core';
import type { ReactNode } from 'react';
import type { MaterialView } from '../../../src/exam/hardening/views.ts';
import { navigate, paths } from '../../core/routes.ts';
import { count } from '../../core/words.ts';
import { closeDialog } from '../../ui/dialogs.tsx';
import { Notice } from '../../ui/Notice.tsx';

/** Before hardening: what it will rest questions on, or that it has nothing. */
export function MaterialLead({ examId, material }: { examId: string; material: MaterialView }): ReactNode {
  const open = (): void => {
    closeDialog();
    navigate(paths.material(examId));
  };
  if (material.files.length > 0) {
    return (
      <p className="note">
        The model reads your {count(material.files.length, 'file')} of course material, for{' '}
        {material.openBook ? 'an open-book' : 'a closed-book'} exam.{' '}
        <Anchor component="button" type="button" inherit underline="always" onClick={open}>
          See the material
        </Anchor>
      </p>
    );
  }
  const action = (
    <Button size="xs" onClick={open}>
      Add slides or notes
    </Button>
  );
  return (
    <Notice tone="accent" title="Add your slides first" action={action}>
      Rewording seldom troubles a strong AI. A question that rests on your own course often does.
    </Notice>
  );
}
