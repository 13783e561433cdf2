import { Button, Checkbox, Group, Stack, Text, Title } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Input } from '../../../src/api/contract.ts';
import type { PlanView } from '../../../src/exam/hardening/views.ts';
import { Excerpt } from '../../content/Excerpt.tsx';
import { Markdown } from '../../content/Markdown.tsx';
import { call } from '../../core/api.ts';
import { perform, queryClient, useCall, useTask } from '../../core/queries.ts';
import { count } from '../../core/words.ts';
import { PagedTable } from '../../ui/PagedTable.tsx';
import { Heading, Loaded } from '../../ui/states.tsx';
import { Tag } from '../../ui/Tag.tsx';
import type { ExamData } from '../exam-data.ts';
import { SaveResult } from '../export/SaveResult.tsx';
import { exportFiles } from '../export/saving.ts';
import { proposeRun } from '../runs/RunDialog.tsx';
import { NoResultNotice, RunStrip } from '../runs/RunStrip.tsx';
import classes from './exposure.module.css';
import { PASS_QUESTION } from './PassAnswer.tsx';
import { PassChart } from './PassChart.tsx';
import { SittingLine } from './SittingDialog.tsx';

type Question = PlanView['questions'][number];
type Safeguards = Input<'setSafeguards'>['safeguards'];

const marksText = (marks: number): string => marks.toLocaleString('en-GB', { maximumFractionDigits: 1 });

/** Updates the checkboxes at once. The figures follow when the change is saved. */
function change(examId: string, safeguards: Safeguards): void {
  const queryKey = ['getPlan', { examId }];
  const ticked = (one: Question): Question => (one.id in safeguards ? { ...one, safeguard: safeguards[one.id]! } : one);
  void queryClient.cancelQueries({ queryKey }, { revert: false });
  queryClient.setQueryData<PlanView>(queryKey, (plan) => plan && { ...plan, questions: plan.questions.map(ticked) });
  void perform(() => call('setSafeguards', { examId, safeguards }));
}

function Questions({ examId, plan }: { examId: string; plan: PlanView }): ReactNode {
  const tick = (kind: NonNullable<Question['safeguard']>, name: string) => (one: Question) => (
    <Checkbox
      aria-label={`${name} question ${one.label}`}
      checked={one.safeguard === kind}
      onChange={(event) => change(examId, { [one.id]: event.currentTarget.checked ? kind : null })}
    />
  );
  const adopt = (kind: Question['safeguard']) => (): void =>
    change(examId, Object.fromEntries(plan.questions.map(({ id, suggested }) => [id, suggested ? kind : null])));
  return (
    <Stack component="section" aria-label="Questions to safeguard" className="card" gap="xs">
      <Text>{plan.suggestion}</Text>
      {plan.questions.some(({ suggested }) => suggested) && (
        <Group gap="xs">
          <Button size="xs" variant="default" onClick={adopt('supervise')}>
            Supervise those
          </Button>
          <Button size="xs" variant="default" onClick={adopt('oral')}>
            Follow those up aloud
          </Button>
        </Group>
      )}
      <PagedTable
        label="The plan"
        rows={plan.questions}
        columns={{
          Question: ({ label, text, suggested }) => (
            <Group gap="xs" wrap="nowrap" align="flex-start">
              <Text ff="var(--serif)" fw={600} miw="2rem" flex="none">
                {label}
              </Text>
              <Text ff="var(--serif)" lineClamp={1} flex={1}>
                <Excerpt text={text} />
              </Text>
              <div style={{ flex: 'none' }}>{suggested && <Tag tone="accent">Suggested</Tag>}</div>
            </Group>
          ),
          'Marks exposed': ({ exposed, marks }) => (
            <span style={{ whiteSpace: 'nowrap' }}>
              Up to {marksText(exposed)} of {marksText(marks)}
            </span>
          ),
          Supervise: tick('supervise', 'Supervise'),
          'Follow\u00a0up\u00a0aloud': tick('oral', 'Follow up'),
        }}
      />
      <p className="note">
        A ticked question is taken to earn the AI nothing. For a follow-up, that holds only if the mark depends on it.
      </p>
    </Stack>
  );
}

function FollowUps({ examId, questions }: { examId: string; questions: Question[] }): ReactNode {
  const saving = useTask(exportFiles);
  const last = useCall('listRuns', { examId }).data?.find(({ kind }) => kind === 'follow-ups');
  const waiting = questions.filter(({ followUps }) => followUps.length === 0).length;
  const draft = (questionIds?: string[]) => (): void =>
    proposeRun(examId, 'Draft oral follow-ups', { kind: 'follow-ups', questionIds });
  return (
    <Stack component="section" aria-label="Oral follow-ups" className="card" gap="sm">
      <Group justify="space-between">
        <Title order={2} size="h3">
          Oral follow-ups
        </Title>
        {waiting > 0 ? (
          <Button onClick={draft()}>Draft them for {count(waiting, 'question')}…</Button>
        ) : (
          <Group gap="xs">
            {Object.entries({ docx: 'Word', pdf: 'PDF' }).map(([format, name]) => (
              <Button
                key={format}
                variant="default"
                leftSection={<IconDownload size={16} />}
                loading={saving.isPending && saving.variables.format === format}
                onClick={() => saving.mutate({ examId, what: 'follow-ups', format })}
              >
                Marker’s sheet ({name})
              </Button>
            ))}
          </Group>
        )}
      </Group>
      <SaveResult data={saving.data} error={saving.error} />
      <RunStrip examId={examId} kinds={['follow-ups']} />
      {questions.map(({ id, label, followUps }) => (
        <div key={id}>
          <Group gap="xs">
            <Title order={3} size="h4">
              Question {label}
            </Title>
            {followUps.length > 0 ? (
              <Button variant="subtle" size="compact-xs" onClick={draft([id])}>
                Draft others…
              </Button>
            ) : (
              <span className="note">None drafted yet</span>
            )}
          </Group>
          {last && <NoResultNotice run={last} questionId={id} />}
          <ol className={classes.followUps}>
            {followUps.map(({ ask, listenFor }) => (
              <li key={ask}>
                <Markdown text={ask} />
                <Text component="div" c="dimmed">
                  <Markdown text={`*Listen for:* ${listenFor}`} small />
                </Text>
              </li>
            ))}
          </ol>
        </div>
      ))}
      <p className="note">A model drafts them, so read them first. You can change them in the Word sheet.</p>
    </Stack>
  );
}

export function PlanScreen({ data: { exam, exposure } }: { data: ExamData }): ReactNode {
  const examId = exam.id;
  const now = exposure.bars.findLast(({ route }) => route === exposure.lead)!;
  return (
    <Stack className="page">
      <Heading
        title="Plan for the exposed marks"
        about="No rewrite stops a student who uploads the notes. Supervising a few questions, or following them up aloud, can."
      />
      <Loaded query={useCall('getPlan', { examId })}>
        {(plan) => {
          const oral = plan.questions.filter(({ safeguard }) => safeguard === 'oral');
          return (
            <>
              <section aria-label="What the AI is left with" className={`card ${classes.answer} ${classes.standing}`}>
                <Stack gap="xs">
                  <h2 className="eyebrow">{PASS_QUESTION}</h2>
                  <p className={classes.sentence} role="status">
                    {plan.isMade ? plan.outcome : exposure.answer}
                  </p>
                </Stack>
                <PassChart exposure={exposure} bars={[now, plan.isMade ? plan.left : { ...now, stage: 'planned' }]} />
              </section>
              <SittingLine examId={examId} sitting={exposure.sitting} />
              <Questions examId={examId} plan={plan} />
              {oral.length > 0 && <FollowUps examId={examId} questions={oral} />}
            </>
          );
        }}
      </Loaded>
    </Stack>
  );
}
