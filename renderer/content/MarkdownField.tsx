import { Textarea } from '@mantine/core';
import type { ReactNode } from 'react';
import { Markdown } from './Markdown.tsx';

interface Props {
  label: string;
  value: string;
  onChange: (value: string) => void;
  description?: string;
  focus?: boolean;
}

const MARKUP = /[$`*_|<\\]|!\[/;

/** Shows how the text will look, once it holds anything but plain words. */
export function MarkdownField({ onChange, focus, ...field }: Props): ReactNode {
  return (
    <>
      <Textarea
        description="Write $…$ for maths and `…` for code."
        {...field}
        autosize
        minRows={3}
        maxRows={12}
        data-autofocus={focus || undefined}
        autoFocus={focus}
        onChange={(event) => onChange(event.currentTarget.value)}
      />
      {MARKUP.test(field.value) && (
        <div className="card">
          <p className="eyebrow">How it will look</p>
          <Markdown text={field.value} small />
        </div>
      )}
    </>
  );
}
