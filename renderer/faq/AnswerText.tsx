import type { ReactNode } from 'react';
import { Markdown } from '../content/Markdown.tsx';
import classes from './faq.module.css';

export function AnswerText({ text, source }: { text: string; source?: string | null }): ReactNode {
  return (
    <div className={classes.body}>
      <Markdown text={text} small />
      {source && <p className="note">Source: {source}</p>}
    </div>
  );
}
