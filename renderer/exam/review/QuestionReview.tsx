import { Button, Group, Stack, Title } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { QuestionView, WordingView } from '../../../src/exam/hardening/views.ts';
import type { Content } from '../../../src/documents/questions/content.ts';
import { compareWords } from '../../content/changes.ts';
import { useLetterKeys } from '../../core/keys.ts';
import { useCall } from '../../core/queries.ts';
import { paths } from '../../core/routes.ts';
import { count, moveTitles } from '../../core/words.ts';
import { ABOUT_INTERVALS, hasInterval, isUnderWay } from '../exam-data.ts';
import { KeyButton } from '../KeyButton.tsx';
import { proposeRun } from '../runs/RunDialog.tsx';
import { redrawSentence } from '../runs/RunProgress.tsx';
import { NoResultNotice, RunStrip } from '../runs/RunStrip.tsx';
import { Disclosure } from '../../ui/Disclosure.tsx';
import { Notice, Sentences } from '../../ui/Notice.tsx';
import { PagedTable } from '../../ui/PagedTable.tsx';
import { Empty } from '../../ui/states.tsx';
import { DecisionTag, Tag } from '../../ui/Tag.tsx';
import { Actions } from './Actions.tsx';
import { hasGainOrPromise, nothingGains } from './deciding.ts';
import { OtherModelNotices, FindingNotice } from './FindingNotice.tsx';
import { QuestionHead, type Neighbours } from './QuestionHead.tsx';
import classes from './review.module.css';
import { WordingColumn } from './WordingColumn.tsx';
import { Stems } from './Stems.tsx';

/**
 * If more than this share of the original's words is gone, changes are not highlighted by default: every line would be
 * crossed out.
 */
const MOST_LOST = 0.35;

const ORIGIN_NAMES: Record<WordingView['origin'], string> = {
  original: 'Original',
  winner: 'Best rewrite',
  finalist: 'Another finalist',
  own: 'Your wording',
  redesign: 'Redesign',
};

function originName(wording: WordingView): string {
  return wording.origin === 'winner' && wording.comparison && !hasGainOrPromise(wording)
    ? 'Nearest attempt'
    : ORIGIN_NAMES[wording.origin];
}

function partsOf({ wording, options, key }: WordingView): Content[][] {
  return [[wording, ...(options ?? [])], key.kind === 'open' ? [key.guide] : []];
}

/** The original as it did in the run that measured `shown`, with any answers that the convener pasted. */
function originalBeside(original: WordingView, shown: WordingView | undefined): WordingView {
  if (!shown?.comparison) return original;
  const pasted = original.answers.filter(({ style }) => style === 'pasted');
  return { ...original, figures: shown.comparison.original, answers: [...pasted, ...shown.comparison.originalAnswers] };
}

function SideTitle({ wording, children }: { wording: WordingView; children?: ReactNode }): ReactNode {
  return (
    <Group gap={8} mih={30}>
      <Title order={2} ff="inherit" fz="sm" c={wording.origin === 'original' ? 'dimmed' : 'var(--accent)'}>
        {originName(wording)}
      </Title>
      {children}
    </Group>
  );
}

function NoRewrite({ examId, view }: { examId: string; view: QuestionView }): ReactNode {
  const { row } = view;
  if (nothingGains(view)) {
    return (
      <div className={classes.noRewrite}>
        <Empty
          title="Keep the original"
          text="More of your own material may give Thistle something to work with, or you can try a wording of your own."
        >
          <Button component={Link} href={paths.material(examId)} variant="default">
            Add course material
          </Button>
        </Empty>
      </div>
    );
  }
  const busy = isUnderWay(row);
  return (
    <div className={classes.noRewrite}>
      <Empty
        title="No rewrite yet"
        text={
          busy
            ? 'The run has not finished with this question.'
            : 'Let Thistle search for one, or try a wording of your own.'
        }
      >
        {!busy && (
          <Button
            variant="default"
            onClick={() =>
              proposeRun(examId, `Harden question ${row.label}`, { kind: 'harden', questionIds: [row.id] })
            }
          >
            Harden this question…
          </Button>
        )}
      </Empty>
    </div>
  );
}

function Withheld({ examId, wording }: { examId: string; wording: WordingView }): ReactNode {
  // The finding above it has already said so.
  if (!wording.withheld || wording.comparison?.obstacle === 'unconfirmed-key') return null;
  const toCase = wording.sources.some(({ kind }) => kind === 'case') && (
    <Button component={Link} href={paths.material(examId)} size="xs" variant="default">
      Read the case
    </Button>
  );
  return (
    <Notice tone="warn" action={toCase}>
      <b>Not exported yet.</b> {wording.withheld}
    </Notice>
  );
}

function Discards({ view, shown }: { view: QuestionView; shown: WordingView | undefined }): ReactNode {
  const { rejections, redraws, original } = view;
  const moves = useCall('listMoves', {}).data ?? [];
  return (
    <>
      {rejections.length > 0 && (
        <Disclosure summary={`${count(rejections.length, 'rewrite')} thrown out`}>
          <PagedTable
            label="Rewrites thrown out"
            rows={rejections}
            columns={{
              Wording: (one) => one.text,
              Kind: (one) => moveTitles(moves.filter(({ id }) => one.moves.includes(id))),
              Why: (one) => one.reason,
            }}
          />
        </Disclosure>
      )}
      <p className="note">
        {[original.figures, shown?.figures].some(hasInterval) && `${ABOUT_INTERVALS} `}
        {redrawSentence(redraws)}
      </p>
    </>
  );
}

interface Props {
  examId: string;
  view: QuestionView;
  neighbours: Neighbours;
  /** Undefined until the convener chooses. */
  showChanges: boolean | undefined;
  onShowChanges: (show: boolean) => void;
}

export function QuestionReview({ examId, view, neighbours, showChanges: chosen, onShowChanges }: Props): ReactNode {
  const { row, original, rewrites, acceptedId } = view;
  const [shownId, setShownId] = useState(acceptedId ?? rewrites[0]?.id);
  const shown = rewrites.find(({ id }) => id === shownId) ?? rewrites[0];
  if (shown && shownId === undefined) setShownId(shown.id);
  const position = shown ? rewrites.indexOf(shown) : 0;
  const [onOriginal, setOnOriginal] = useState(false);
  useLetterKeys({ s: () => setOnOriginal(!onOriginal) });

  // A new rewrite is announced but not shown, since the next key press might accept it unseen.
  const [seen, setSeen] = useState(() => new Set(rewrites.map(({ id }) => id)));
  const arrival = rewrites.find((one) => one !== shown && one.origin !== 'finalist' && !seen.has(one.id));
  const show = (id: string): void => {
    setSeen(new Set([...seen, id, shown?.id ?? id]));
    setShownId(id);
  };

  const compared = useMemo(() => shown && compareWords(partsOf(original), partsOf(shown)), [original, shown]);
  const showChanges = chosen ?? (compared?.lost ?? 0) <= MOST_LOST;
  const changes = showChanges ? compared : null;
  const runs = useCall('listRuns', { examId }).data;
  const run = runs?.find(({ id }) => id === shown?.comparison?.runId) ?? runs?.[0];
  const common = { examId, questionId: row.id, prompts: view.question.prompts, hasKeyDraft: view.hasKeyDraft };

  return (
    <>
      <Stack className={classes.sheet} gap="sm">
        <QuestionHead examId={examId} view={view} neighbours={neighbours}>
          {run?.recorded && <Tag tone="accent">Recorded run</Tag>}
          {shown && (
            <KeyButton
              letter="d"
              variant="subtle"
              size="compact-sm"
              mr="xs"
              onClick={() => onShowChanges(!showChanges)}
            >
              {showChanges ? 'Hide changes' : 'Show changes'}
            </KeyButton>
          )}
        </QuestionHead>
        <RunStrip
          examId={examId}
          kinds={['measure', 'redesign', 'mark']}
          afterwards={(last) => <NoResultNotice run={last} questionId={row.id} />}
        />
        {arrival && (
          <Notice tone="accent">
            <Group justify="space-between">
              New: {originName(arrival)}
              <Button size="compact-sm" onClick={() => show(arrival.id)}>
                Show it
              </Button>
            </Group>
          </Notice>
        )}
        <FindingNotice view={view} wording={shown} />
        {shown && <OtherModelNotices examId={examId} wording={shown} />}
        {shown && <Withheld examId={examId} wording={shown} />}
        <Sentences tone="warn" sentences={row.flags} />
        {view.caveats.length > 0 && (
          <p className={classes.caveats}>
            <IconAlertTriangle size={15} aria-hidden />
            {view.caveats.join(' ')}
          </p>
        )}
        <Stems stems={view.stems} replacement={shown?.stem ?? null} showChanges={showChanges} />
        <div className={classes.sides}>
          <WordingColumn
            {...common}
            title={<SideTitle wording={original} />}
            wording={originalBeside(original, shown)}
            changes={changes?.removed ?? null}
            active={onOriginal || !shown}
            onActivate={() => setOnOriginal(true)}
          />
          {shown ? (
            <WordingColumn
              {...common}
              title={
                <SideTitle wording={shown}>
                  {shown.id === acceptedId && <DecisionTag decision="accepted" />}
                  {shown.outOfDate && <Tag tone="warn">Out of date</Tag>}
                  {rewrites.length > 1 && (
                    <KeyButton
                      letter="f"
                      size="compact-xs"
                      h={24}
                      onClick={() => show(rewrites[(position + 1) % rewrites.length]!.id)}
                    >
                      {position + 1} of {rewrites.length}: next
                    </KeyButton>
                  )}
                </SideTitle>
              }
              wording={shown}
              changes={changes?.added ?? null}
              active={!onOriginal}
              onActivate={() => setOnOriginal(false)}
            />
          ) : (
            <NoRewrite examId={examId} view={view} />
          )}
        </div>
        <Discards view={view} shown={shown} />
      </Stack>
      <Actions examId={examId} view={view} shown={shown} onShow={show} />
    </>
  );
}
