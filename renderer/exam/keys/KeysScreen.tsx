import { Button, Group, Progress, Stack } from '@mantine/core';
import { IconChevronDown, IconChevronUp } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { Link, Redirect } from 'wouter';
import type { KeyDraft } from '../../../src/exam/hardening/views.ts';
import { useLetterKeys } from '../../core/keys.ts';
import { useCall, useTask } from '../../core/queries.ts';
import { isPlaceOf, navigate, paths } from '../../core/routes.ts';
import { reportFailure } from '../../core/toasts.ts';
import { count, dotted } from '../../core/words.ts';
import { showDialog } from '../../ui/dialogs.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Empty, Heading, Loaded } from '../../ui/states.tsx';
import { DecisionBar } from '../DecisionBar.tsx';
import type { ExamData } from '../exam-data.ts';
import { KeyButton } from '../KeyButton.tsx';
import { proposeRun } from '../runs/RunDialog.tsx';
import { RunStrip } from '../runs/RunStrip.tsx';
import { CorrectionDialog, DraftCard } from './DraftCard.tsx';
import { judgeKey, type KeyVerdict } from './judging.ts';
import { proposeMarking } from './KeyNotices.tsx';
import classes from './keys.module.css';

function NothingToJudge({ data: { exam, summary }, judged }: { data: ExamData; judged: number }): ReactNode {
  const { keyless, undecided } = summary;
  const drafting = keyless > 0 && judged === 0;
  const sentences = [
    undecided > 0 && `${count(undecided, 'answer')} that the AI has already given can now be marked.`,
    keyless > 0 && `${count(keyless, 'question has', 'questions have')} no key.`,
    keyless > 0 &&
      (drafting
        ? 'A model can draft what is missing, and you then say yes or no to each.'
        : 'To type one, open the question and edit the original.'),
  ];
  return (
    <Empty
      title={judged > 0 ? 'All judged' : drafting ? 'No key has been drafted' : 'No key is waiting'}
      text={sentences.filter(Boolean).join(' ') || 'Every question has its key.'}
    >
      {undecided > 0 && <Button onClick={() => proposeMarking(exam.id)}>Mark the answers…</Button>}
      {drafting && (
        <Button
          variant={undecided > 0 ? 'default' : 'filled'}
          onClick={() => proposeRun(exam.id, 'Draft the keys', { kind: 'keys' })}
        >
          Draft the keys…
        </Button>
      )}
      <Button
        component={Link}
        href={paths.questions(exam.id)}
        variant={undecided > 0 || drafting ? 'default' : 'filled'}
      >
        See the questions
      </Button>
    </Empty>
  );
}

interface Props {
  data: ExamData;
  place: string | undefined;
}

function Keys({ data, place, drafts }: Props & { drafts: KeyDraft[] }): ReactNode {
  const examId = data.exam.id;
  // The address names the draft on show, so that one which arrives meanwhile is never judged unseen.
  const index = drafts.findIndex(({ questionId }) => isPlaceOf(questionId, place));
  const draft = drafts[index];
  const [touched, setTouched] = useState<ReadonlySet<string>>(new Set());
  const judged = touched.difference(new Set(drafts.map(({ questionId }) => questionId))).size;
  const doubtful = drafts.filter(({ doubt }) => doubt).length;

  const save = (shown: KeyDraft, judgement: KeyVerdict): Promise<void> => {
    setTouched(new Set([...touched, shown.questionId]));
    return judgeKey(examId, shown, judgement);
  };
  const judging = useTask(async (judgement: KeyVerdict) => draft && save(draft, judgement).catch(reportFailure));
  const give = (judgement: KeyVerdict) => (): void => {
    if (!judging.isPending) judging.mutate(judgement);
  };
  const correct = (shown: KeyDraft): void =>
    showDialog(<CorrectionDialog draft={shown} onSave={(answer) => save(shown, { verdict: 'right', answer })} />);
  const goTo = (other: KeyDraft | undefined): (() => void) | undefined =>
    other && (() => navigate(paths.keys(examId, other.questionId)));
  const [previous, next] = [goTo(drafts[index - 1]), goTo(drafts[index + 1])];
  useLetterKeys({ j: next, k: previous });

  return (
    <div className={classes.screen}>
      {!draft && drafts[0] && <Redirect key={place} to={paths.keys(examId, drafts[0].questionId)} replace />}
      <Stack className={`page ${classes.sheet}`}>
        <Heading
          title="Answer keys"
          about="A drafted key counts only once you approve it. The doubtful ones come first."
        />
        <RunStrip examId={examId} kinds={['keys', 'remark']} />
        {drafts.length === 0 && <NothingToJudge data={data} judged={judged} />}
        {draft && (
          <>
            <Group gap="sm">
              <Progress
                aria-label="Keys judged"
                flex="1 1 8rem"
                size="sm"
                color="var(--accent)"
                value={Math.round((100 * judged) / (judged + drafts.length))}
              />
              <span className="note" role="status">
                {dotted(`${judged} of ${judged + drafts.length} judged`, doubtful > 0 && `${doubtful} doubtful left`)}
              </span>
              <Group gap={0}>
                <IconButton label="Previous key" icon={IconChevronUp} disabled={!previous} onClick={previous} />
                <IconButton label="Next key" icon={IconChevronDown} disabled={!next} onClick={next} />
              </Group>
            </Group>
            <DraftCard key={draft.questionId} draft={draft} />
          </>
        )}
      </Stack>
      <DecisionBar>
        {draft && (
          <>
            <KeyButton letter="e" onClick={() => correct(draft)}>
              Correct it…
            </KeyButton>
            {/* A part whose stem has changed cannot be left with no key. */}
            <KeyButton
              decides
              letter="n"
              onClick={draft.model === null ? () => correct(draft) : give({ verdict: 'wrong' })}
            >
              No, it is wrong
            </KeyButton>
            <KeyButton decides letter="y" variant="filled" onClick={give({ verdict: 'right' })}>
              Yes, it is right
            </KeyButton>
          </>
        )}
      </DecisionBar>
    </div>
  );
}

export function KeysScreen(props: Props): ReactNode {
  return (
    <Loaded query={useCall('listKeyDrafts', { examId: props.data.exam.id })}>
      {(drafts) => <Keys {...props} drafts={drafts} />}
    </Loaded>
  );
}
