import { Group, Stack, Textarea, Title } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { KeyDraft } from '../../../src/exam/hardening/views.ts';
import { Markdown } from '../../content/Markdown.tsx';
import { Prose } from '../../content/Prose.tsx';
import { KeyText, QuestionText } from '../../content/QuestionText.tsx';
import { ANSWER_HINTS, count, dotted, TYPE_NAMES } from '../../core/words.ts';
import { FormDialog } from '../../ui/dialogs.tsx';
import { Disclosure } from '../../ui/Disclosure.tsx';
import { Notice } from '../../ui/Notice.tsx';
import classes from './keys.module.css';

function Asked({ draft: { stems, question } }: { draft: KeyDraft }): ReactNode {
  return (
    <>
      {stems.map((stem, index) => (
        <Prose key={index} content={stem} />
      ))}
      <QuestionText wording={question.wording} options={question.options} prompts={question.prompts} />
    </>
  );
}

export function DraftCard({ draft }: { draft: KeyDraft }): ReactNode {
  const { label, question, key, model, doubt, attempts } = draft;
  return (
    <>
      <div className={`card ${classes.draft}`}>
        <Stack component="section" aria-label="The question" gap="xs">
          <Group gap="sm" align="baseline">
            <Title order={2} aria-live="polite">
              Question {label}
            </Title>
            <span className="note">
              {dotted(TYPE_NAMES[question.type], question.marks !== undefined && count(question.marks, 'mark'))}
            </span>
          </Group>
          <Asked draft={draft} />
        </Stack>
        <Stack component="section" aria-label="The key" gap="xs">
          <Title order={2} c="var(--accent)">
            {model ? 'Is this the right answer?' : 'Is this still the right answer?'}
          </Title>
          <div className={classes.key}>
            <KeyText answerKey={key} options={question.options} />
          </div>
          {model && <p className="note">Drafted by {model}.</p>}
          {doubt && (
            <Notice tone="warn" title="Look closely">
              {doubt}
            </Notice>
          )}
        </Stack>
      </div>
      {attempts.length > 0 && (
        <Disclosure summary={`The model’s working (${count(attempts.length, 'attempt')})`} startOpen={doubt !== null}>
          <div className="columns" style={{ '--column': '18rem' }}>
            {attempts.map((attempt, index) => (
              <Stack key={index} className="card" gap={6}>
                <h3 className="eyebrow">Attempt {index + 1}</h3>
                <Markdown text={attempt} small />
              </Stack>
            ))}
          </div>
        </Disclosure>
      )}
    </>
  );
}

interface CorrectionProps {
  draft: KeyDraft;
  onSave: (answer: string) => Promise<unknown>;
}

export function CorrectionDialog({ draft, onSave }: CorrectionProps): ReactNode {
  const [answer, setAnswer] = useState(draft.typed);
  const { type } = draft.question;
  return (
    <FormDialog
      title={`Correct the key of question ${draft.label}`}
      size="44rem"
      action="Save and approve"
      ready={answer.trim() !== ''}
      onSubmit={() => onSave(answer)}
    >
      <Asked draft={draft} />
      <Textarea
        data-autofocus
        label="The right answer"
        description={ANSWER_HINTS[type]}
        autosize
        minRows={type === 'essay' ? 3 : 1}
        maxRows={10}
        value={answer}
        onFocus={({ currentTarget }) => type !== 'essay' && currentTarget.select()}
        onChange={(event) => setAnswer(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
