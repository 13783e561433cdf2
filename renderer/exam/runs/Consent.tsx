import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import type { MaterialView } from '../../../src/exam/hardening/views.ts';
import { Notice } from '../../ui/Notice.tsx';
import classes from './runs.module.css';

interface ConsentProps {
  host: string;
  /** It is a chatbot in the convener's browser. */
  pasted?: boolean;
  material: Pick<MaterialView, 'files' | 'ownCase'>;
  given: boolean;
  onChange: (given: boolean) => void;
}

export function Consent({ host, pasted, material: { files, ownCase }, given, onChange }: ConsentProps): ReactNode {
  const names = files.map(({ name, kind }) => (kind === 'in-class' ? `${name} (seen in class only)` : name));
  if (ownCase) names.push('The case that Thistle drafted');
  const any = names.length > 0;
  return (
    <Notice tone="warn" title={`This exam would leave your computer for ${host}`}>
      That service would see its questions and answers{any && ', and the course material below'}, and may keep them.
      {pasted && ' On a personal account they may also be used to train its models.'} Check that your institution allows
      it.
      {any && (
        <ul className={classes.sent} aria-label={`Material that ${host} would see`} tabIndex={0}>
          {names.map((name) => (
            <li key={name}>{name}</li>
          ))}
        </ul>
      )}
      <Checkbox
        mt="xs"
        label={`Send this exam${any ? ' and its material' : ''} to ${host}`}
        checked={given}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </Notice>
  );
}
