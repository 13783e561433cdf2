import { Anchor, Button, Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Figures, KeyState, WordingView } from '../../../src/exam/hardening/views.ts';
import type { BloomLevel } from '../../../src/documents/questions/bloom.ts';
import type { Content } from '../../../src/documents/questions/content.ts';
import type { Changes } from '../../content/changes.ts';
import { Marked } from '../../content/Prose.tsx';
import { KeyText, QuestionText } from '../../content/QuestionText.tsx';
import { call } from '../../core/api.ts';
import { perform } from '../../core/queries.ts';
import { paths } from '../../core/routes.ts';
import { BLOOM_NAMES, count, statText } from '../../core/words.ts';
import { KeyButton } from '../KeyButton.tsx';
import { proposeRun } from '../runs/RunDialog.tsx';
import { showDialog } from '../../ui/dialogs.tsx';
import { Pick } from '../../ui/fields.tsx';
import { Figure } from '../../ui/Figure.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Tag, type Tone } from '../../ui/Tag.tsx';
import { STYLE_NAMES } from './AnswerCard.tsx';
import { Answers } from './Answers.tsx';
import type { WordingPlace } from './marking.ts';
import { KeyDialog } from './review-dialogs.tsx';
import classes from './review.module.css';
import { Sources } from './Sources.tsx';

const KEY_STATES: Record<KeyState, [name: string, tone: Tone]> = {
  original: ['Unchanged', 'neutral'],
  drafted: ['Drafted by AI, not confirmed', 'warn'],
  confirmed: ['Confirmed by solving afresh', 'good'],
  approved: ['Approved by you', 'good'],
  stale: ['Out of date', 'warn'],
};

function Fairness({ wording: { fairness, addedWork, moves, verbs } }: { wording: WordingView }): ReactNode {
  return (
    <>
      {fairness.status === 'rejected' && (
        <Notice tone="warn" title="The check found it unfair">
          {fairness.reason}
        </Notice>
      )}
      <Group gap={6}>
        {moves.map(({ id, title, summary }) => (
          <span key={id} title={summary}>
            <Tag tone="accent">{title}</Tag>
          </span>
        ))}
        {fairness.status === 'fair' && <Tag>Passed a model’s fairness check</Tag>}
        {fairness.status === 'unchecked' && <Tag tone="warn">Unchecked: judge its fairness yourself</Tag>}
        {verbs.length > 0 && <span className="note">Verbs: {verbs.join(', ')}</span>}
      </Group>
      {addedWork.demands.length > 0 && (
        <p className="note">
          Asks more of students ({addedWork.demands.join(', ')}): roughly{' '}
          {count(Math.ceil(addedWork.minutes), 'minute')}.
        </p>
      )}
    </>
  );
}

function Measures({ figures, after }: { figures: Figures; after: boolean }): ReactNode {
  const { mark, confidence, bestMark, markWithReadings, undecided } = figures;
  return (
    <Stack gap={6}>
      <div className={`columns ${classes.measures}`}>
        <Figure label={markWithReadings ? 'The AI’s mark, alone' : 'The AI’s mark'} stat={mark} after={after} />
        {markWithReadings && <Figure label="With the notes" stat={markWithReadings} after={after} />}
        <Figure label="Its confidence" stat={confidence} after={after} />
      </div>
      {(bestMark || undecided > 0) && (
        <p className="note">
          {bestMark && `Best when ${STYLE_NAMES[bestMark.style]}: ${statText(bestMark)}. `}
          {undecided > 0 && `${count(undecided, 'answer is', 'answers are')} undecided, and left out.`}
        </p>
      )}
    </Stack>
  );
}

function AnswerKey({
  place,
  wording,
  hasKeyDraft,
}: { place: WordingPlace } & Pick<Props, 'wording' | 'hasKeyDraft'>): ReactNode {
  const { keyState, keyEvidence, key, origin } = wording;
  const [state, tone] = KEY_STATES[keyState];
  const editable = origin !== 'original' && (keyState !== 'original' || key.kind === 'open');
  return (
    <Stack gap={4}>
      <Group gap={6} mih={24}>
        <h3 className="eyebrow">Answer key</h3>
        {(keyState !== 'original' || origin !== 'original') && <Tag tone={tone}>{state}</Tag>}
        <Group gap={0} ml="auto">
          {keyState === 'drafted' && (
            <Button variant="subtle" size="compact-sm" onClick={() => void perform(() => call('approveKey', place))}>
              Approve
            </Button>
          )}
          {editable && (
            <Button
              variant="subtle"
              size="compact-sm"
              aria-label="Edit the answer key"
              onClick={() => showDialog(<KeyDialog place={place} wording={wording} />)}
            >
              Edit…
            </Button>
          )}
        </Group>
      </Group>
      {hasKeyDraft && keyState === 'original' ? (
        <p className="note">
          A drafted key waits for you, and the AI’s answers get no mark until you approve it.{' '}
          <Anchor component={Link} href={paths.keys(place.examId)} inherit underline="always">
            Judge the keys
          </Anchor>
        </p>
      ) : (
        <KeyText answerKey={key} options={wording.options} />
      )}
      {keyEvidence && <p className="note">{keyEvidence}</p>}
    </Stack>
  );
}

interface Props {
  examId: string;
  questionId: string;
  /** What stands at the head of the column. */
  title: ReactNode;
  wording: WordingView;
  prompts: Content[] | undefined;
  hasKeyDraft: boolean;
  changes: Changes | null;
  /** Whether the keyboard shortcuts for answers act on this side. */
  active: boolean;
  onActivate: () => void;
}

export function WordingColumn(props: Props): ReactNode {
  const { examId, questionId, title, wording, prompts, hasKeyDraft, changes, active, onActivate } = props;
  const place = { examId, questionId, wordingId: wording.id };
  const { figures } = wording;
  const rewritten = wording.origin !== 'original';
  const setBloom = (bloom: BloomLevel): void =>
    void perform(() =>
      rewritten
        ? call('setWordingBloom', { ...place, bloom })
        : call('saveItem', { examId, itemId: questionId, edit: { bloom } }),
    );
  const measure = (): void =>
    rewritten
      ? proposeRun(examId, 'Measure this rewrite', { kind: 'measure', questionId, wordingId: wording.id })
      : proposeRun(examId, 'Audit this question', { kind: 'audit', questionIds: [questionId] });
  return (
    <section className={`card ${classes.side}`} aria-label={rewritten ? 'Rewrite' : 'Original'}>
      <Group justify="space-between" gap={4}>
        {title}
        <Pick
          className={classes.quietSelect}
          aria-label="Bloom level"
          leftSection="Bloom:"
          leftSectionWidth={46}
          leftSectionPointerEvents="none"
          variant="unstyled"
          size="xs"
          names={BLOOM_NAMES}
          value={wording.bloom}
          onChange={setBloom}
        />
      </Group>
      <Stack gap="xs" justify="space-between">
        <Marked value={changes}>
          <QuestionText wording={wording.wording} options={wording.options} prompts={prompts} />
        </Marked>
        {rewritten && (
          <Stack gap={6}>
            <Sources sources={wording.sources} />
            <Fairness wording={wording} />
          </Stack>
        )}
      </Stack>
      <div>
        {figures ? (
          <Measures figures={figures} after={rewritten} />
        ) : (
          <KeyButton letter={rewritten ? 'm' : null} size="xs" onClick={measure}>
            {wording.outOfDate ? 'Measure it again…' : rewritten ? 'Measure this rewrite…' : 'Audit this question…'}
          </KeyButton>
        )}
      </div>
      <div>
        <Marked value={changes}>
          <AnswerKey place={place} wording={wording} hasKeyDraft={hasKeyDraft} />
        </Marked>
      </div>
      {/* Capturing, so that a click anywhere among the answers moves the keyboard shortcuts to this side. */}
      <div onClickCapture={onActivate} onFocusCapture={onActivate}>
        <Answers
          key={wording.id}
          place={place}
          answers={wording.answers}
          keyed={wording.key.kind !== 'unknown' && wording.keyState !== 'drafted' && wording.keyState !== 'stale'}
          active={active}
        />
      </div>
    </section>
  );
}
