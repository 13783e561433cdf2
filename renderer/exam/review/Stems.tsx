import type { ReactNode } from 'react';
import type { Content } from '../../../src/documents/questions/content.ts';
import type { QuestionView } from '../../../src/exam/hardening/views.ts';
import { compareWords } from '../../content/changes.ts';
import { Marked, Prose } from '../../content/Prose.tsx';
import classes from './review.module.css';

function Stem({ title, content }: { title: string; content: Content }): ReactNode {
  return (
    <section className={`card ${classes.stem}`} aria-label={title}>
      <p className="eyebrow">{title}</p>
      <Prose content={content} />
    </section>
  );
}

interface Props {
  stems: QuestionView['stems'];
  /** What the wording on show puts in place of the innermost. */
  replacement: Content | null;
  showChanges: boolean;
}

export function Stems({ stems, replacement, showChanges }: Props): ReactNode {
  return stems.map(({ id, content }, index) => {
    if (!replacement || index < stems.length - 1) {
      return <Stem key={id} title={`Shared with the other parts${index > 0 ? ', continued' : ''}`} content={content} />;
    }
    const changes = showChanges ? compareWords([[content]], [[replacement]]) : null;
    return (
      <div key={id} className={classes.sides}>
        <Marked value={changes?.removed ?? null}>
          <Stem title="Shared stem, as you wrote it" content={content} />
        </Marked>
        <Marked value={changes?.added ?? null}>
          <Stem title="Shared stem, as this rewrite changes it" content={replacement} />
        </Marked>
      </div>
    );
  });
}
