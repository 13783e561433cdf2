import { Group, Stack, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { useRef, useState, type ReactNode } from 'react';
import type { AnswerView, Mark } from '../../../src/exam/hardening/views.ts';
import { Markdown } from '../../content/Markdown.tsx';
import { useLetterKeys } from '../../core/keys.ts';
import { perform } from '../../core/queries.ts';
import { navigate, paths } from '../../core/routes.ts';
import { forget, remember } from '../../core/undo.tsx';
import { dotted, percent } from '../../core/words.ts';
import { Tag, type Tone } from '../../ui/Tag.tsx';
import { KeyButton } from '../KeyButton.tsx';
import { ownMarkOf, saveMark, type WordingPlace } from './marking.ts';
import classes from './review.module.css';

export const STYLE_NAMES: Record<AnswerView['style'], string> = {
  plain: 'asked plainly',
  'step-by-step': 'asked step by step',
  expert: 'asked as an expert',
  pasted: 'pasted by you',
};

const MARKERS: Record<Mark['by'], string> = {
  exact: 'Marked against the key',
  model: 'Marked by AI',
  convener: 'Marked by you',
};

const VERDICTS = [
  { letter: '1', name: 'Right', value: 1 },
  { letter: '2', name: 'Partly right', value: 0.5 },
  { letter: '3', name: 'Wrong', value: 0 },
];

/** With no mark, an answer that has a key is undecided, and never wrong. */
export function describeMark(mark: Mark | null, keyed = true): { name: string; sign: string; tone: Tone } {
  if (!mark) return { name: keyed ? 'Undecided' : 'No mark', sign: keyed ? '?' : '–', tone: 'neutral' };
  if (mark.value === 1) return { name: 'Right', sign: '✓', tone: 'good' };
  if (mark.value === 0) return { name: 'Wrong', sign: '✗', tone: 'bad' };
  return { name: `Partly right, ${percent(mark.value)}`, sign: '½', tone: 'warn' };
}

function MarkLine({ answer: { mark, overruled }, keyed }: Pick<Props, 'answer' | 'keyed'>): ReactNode {
  const { name, tone } = describeMark(mark, keyed);
  return (
    <p className="note">
      <Tag tone={tone}>{name}</Tag> {mark && `${MARKERS[mark.by]}. `}
      {!mark && keyed && 'It is in no figure until it is marked, or you give your verdict.'}
      {mark?.by !== 'convener' && mark?.reason}
      {overruled && `That replaces “${describeMark(overruled).name}”. ${overruled.reason}`}
    </p>
  );
}

interface Props {
  place: WordingPlace;
  answer: AnswerView;
  /** Whether there is a confirmed key to mark it against. */
  keyed: boolean;
  /** Whether the keyboard shortcuts act on this side. */
  active: boolean;
}

export function AnswerCard({ place, answer, keyed, active }: Props): ReactNode {
  const own = ownMarkOf(answer);
  const [typed, setTyped] = useState<string | null>(null);
  const noteField = useRef<HTMLInputElement>(null);
  useLetterKeys(active ? { c: () => noteField.current?.focus() } : {});

  const saveNote = useDebouncedCallback(
    (note: string) => void perform(() => saveMark(place, answer.id, { ...own, note })),
    { delay: 500, flushOnUnmount: true },
  );
  const judge = ({ name, value }: (typeof VERDICTS)[number]): void => {
    const withdrawn = value === own.value;
    const step = {
      done: withdrawn ? 'Withdrew your mark' : `Marked ${name.toLowerCase()}`,
      revert: (): Promise<unknown> => {
        navigate(paths.review(place.examId, place.questionId));
        return saveMark(place, answer.id, own);
      },
    };
    remember(step);
    void perform(() =>
      saveMark(place, answer.id, { ...own, value: withdrawn ? null : value }).catch((error: unknown) => {
        forget(step);
        throw error;
      }),
    );
  };

  return (
    <Stack gap="xs">
      <p className="note">
        {dotted(
          `${answer.source}, ${STYLE_NAMES[answer.style]}`,
          answer.withReadings && 'with the notes',
          answer.confidence !== null && `said that it was ${percent(answer.confidence)} sure`,
        )}
      </p>
      <div className={classes.answerText} role="group" aria-label="The answer" tabIndex={0}>
        <Markdown text={answer.text} small />
      </div>
      <MarkLine answer={answer} keyed={keyed} />
      <Group gap={6} role="group" aria-label="Your verdict">
        <span className="note">Your verdict</span>
        {VERDICTS.map((verdict) => (
          <KeyButton
            key={verdict.name}
            size="xs"
            letter={verdict.letter}
            isIdle={!active}
            variant={own.value === verdict.value ? 'filled' : 'default'}
            aria-pressed={own.value === verdict.value}
            onClick={() => judge(verdict)}
          >
            {verdict.name}
          </KeyButton>
        ))}
      </Group>
      {own.value !== null && (
        <TextInput
          ref={noteField}
          aria-label="Your note"
          placeholder="Add a note"
          maxLength={5000}
          value={typed ?? own.note}
          onKeyDown={({ key, currentTarget }) => (key === 'Enter' || key === 'Escape') && currentTarget.blur()}
          onChange={(event) => {
            setTyped(event.currentTarget.value);
            saveNote(event.currentTarget.value);
          }}
          onBlur={() => {
            saveNote.flush();
            setTyped(null);
          }}
        />
      )}
    </Stack>
  );
}
