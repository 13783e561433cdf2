import { Group, Stack } from '@mantine/core';
import { IconChevronLeft, IconChevronRight, IconClipboardText } from '@tabler/icons-react';
import { useRef, useState, type ReactNode } from 'react';
import type { AnswerView } from '../../../src/exam/hardening/views.ts';
import { useLetterKeys } from '../../core/keys.ts';
import { showDialog } from '../../ui/dialogs.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { AnswerCard, describeMark } from './AnswerCard.tsx';
import type { WordingPlace } from './marking.ts';
import { PasteAnswerDialog } from './review-dialogs.tsx';
import classes from './review.module.css';

interface Props {
  place: WordingPlace;
  answers: AnswerView[];
  /** Whether there is a confirmed key to mark them against. */
  keyed: boolean;
  active: boolean;
}

export function Answers({ place, answers: given, keyed, active }: Props): ReactNode {
  const groups = Map.groupBy(
    given.toSorted((a, b) => Number(a.withReadings) - Number(b.withReadings)),
    (one) => (one.withReadings ? 'With the notes' : 'Alone'),
  );
  const answers = [...groups.values()].flat();
  const [chosenId, setChosenId] = useState<string | null>(null);
  const answer = answers.find(({ id }) => id === chosenId) ?? answers[0];
  const index = answer ? answers.indexOf(answer) : 0;
  const step = (by: number) => (): void => setChosenId(answers.at((index + by) % answers.length)?.id ?? null);
  const paste = (): void => {
    // The newest pasted answer comes first.
    setChosenId(null);
    showDialog(<PasteAnswerDialog place={place} />);
  };
  useLetterKeys(active ? { n: step(1), p: step(-1), v: paste } : {});

  // These shortcuts act on an answer, which may be out of sight below a long question.
  const box = useRef<HTMLDivElement>(null);
  const reveal = (): void => void requestAnimationFrame(() => box.current?.scrollIntoView({ block: 'nearest' }));
  useLetterKeys(active ? { n: reveal, p: reveal, 1: reveal, 2: reveal, 3: reveal } : { s: reveal });

  return (
    <Stack gap={6} ref={box}>
      <Group gap={0}>
        <h3 className="eyebrow" style={{ flex: 1 }} aria-live={active ? 'polite' : undefined}>
          {answer ? `The AI’s answer ${index + 1} of ${answers.length}` : 'The AI’s answers'}
        </h3>
        <IconButton label="Paste a chatbot’s answer" icon={IconClipboardText} onClick={paste} />
        {answers.length > 1 && (
          <>
            <IconButton label="Previous answer" icon={IconChevronLeft} onClick={step(-1)} />
            <IconButton label="Next answer" icon={IconChevronRight} onClick={step(1)} />
          </>
        )}
      </Group>
      {answers.length > 1 &&
        [...groups].map(([group, its]) => (
          <div key={group} className={classes.chips}>
            {groups.size > 1 && <span className="note">{group}</span>}
            {its.map((one) => {
              const { id, mark } = one;
              const number = answers.indexOf(one);
              const { name, sign, tone } = describeMark(mark, keyed);
              return (
                <button
                  key={id}
                  type="button"
                  tabIndex={-1}
                  data-tone={tone}
                  aria-label={`Answer ${number + 1}: ${name}`}
                  aria-current={number === index}
                  onClick={() => setChosenId(id)}
                >
                  {sign}
                </button>
              );
            })}
          </div>
        ))}
      {answer ? (
        <AnswerCard key={answer.id} place={place} answer={answer} keyed={keyed} active={active} />
      ) : (
        <p className="note">None yet. You can paste one from any chatbot to have it marked.</p>
      )}
    </Stack>
  );
}
