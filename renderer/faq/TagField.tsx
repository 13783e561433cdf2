import { TextInput } from '@mantine/core';
import { useId, type ReactNode } from 'react';

const MOST_OFFERED = 1000;

interface Props {
  label: string;
  description?: string;
  /** Those in use, offered while typing. */
  known: string[];
  value: string;
  onChange: (value: string) => void;
}

export function TagField({ known, onChange, ...field }: Props): ReactNode {
  const list = useId();
  return (
    <div>
      <TextInput {...field} list={list} maxLength={200} onChange={(event) => onChange(event.currentTarget.value)} />
      <datalist id={list}>
        {known.slice(0, MOST_OFFERED).map((tag) => (
          <option key={tag}>{tag}</option>
        ))}
      </datalist>
    </div>
  );
}
