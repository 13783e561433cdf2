import { Anchor, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { objectiveOf } from '../../../src/exam/hardening/settings.ts';
import type { RunDetail, RunResult, RunView, Stat } from '../../../src/exam/hardening/views.ts';
import { Excerpt } from '../../content/Excerpt.tsx';
import { useCall } from '../../core/queries.ts';
import { paths } from '../../core/routes.ts';
import { dotted, modelName, moveTitles, RUN_NAMES, statText } from '../../core/words.ts';
import { METHOD_NAMES, OBJECTIVE_NAMES } from '../../settings/names.ts';
import { Sentences } from '../../ui/Notice.tsx';
import { PagedTable } from '../../ui/PagedTable.tsx';
import { Loaded } from '../../ui/states.tsx';
import { StateTag } from '../../ui/Tag.tsx';

function beforeAndAfter(before: Stat | null | undefined, after: Stat | null | undefined): ReactNode {
  return (
    <div style={{ whiteSpace: 'nowrap' }}>
      {statText(before)}
      {after && <div style={{ color: 'var(--accent)' }}>→ {statText(after)}</div>}
    </div>
  );
}

function questionLink(run: RunView, { questionId, label }: RunResult): ReactNode {
  return (
    <Anchor component={Link} href={paths.review(run.examId, questionId)} fw={550} style={{ whiteSpace: 'nowrap' }}>
      Question {label}
    </Anchor>
  );
}

export function Results({ detail: { run, results } }: { detail: RunDetail }): ReactNode {
  if (results.length === 0) return null;
  return (
    <Stack component="section" className="card" gap="xs">
      <Title order={2} size="h3">
        Question by question
      </Title>
      <PagedTable
        label="Results"
        rows={results}
        columns={{
          Question: (result) => questionLink(run, result),
          State: (result) => <StateTag result={result} />,
          'AI’s mark': ({ original, rewrite }) => beforeAndAfter(original?.mark, rewrite?.mark),
          'What was found': ({ summary, rewrite }) => (
            <>
              {rewrite && <div>{moveTitles(rewrite.moves)}</div>}
              <p className="note">{summary}</p>
            </>
          ),
        }}
      />
    </Stack>
  );
}

function ResultCell({ result }: { result: RunResult | undefined }): ReactNode {
  if (!result) return <span className="note">Not in this run</span>;
  const { original, rewrite } = result;
  return (
    <Stack gap={6} align="flex-start">
      <StateTag result={result} />
      <Group gap="0 1.5rem" align="flex-start" fz="xs">
        <div>
          <span className="note">Mark</span>
          {beforeAndAfter(original?.mark, rewrite?.mark)}
        </div>
        <div>
          <span className="note">Confidence</span>
          {beforeAndAfter(original?.confidence, rewrite?.confidence)}
        </div>
      </Group>
      {rewrite && (
        <Text ff="var(--serif)" lineClamp={3}>
          <Excerpt text={rewrite.text} />
        </Text>
      )}
    </Stack>
  );
}

const SETTINGS: Record<string, (run: RunView) => ReactNode> = {
  Model: (run) => modelName(run.models.answer),
  What: ({ kind, settings }) => dotted(RUN_NAMES[kind], kind === 'harden' && METHOD_NAMES[settings.method]),
  'Tried to lower': ({ kind, settings }) => (kind === 'harden' ? OBJECTIVE_NAMES[objectiveOf(settings)] : '–'),
  Seed: (run) => run.settings.seed,
  Calls: (run) => run.usage.calls.toLocaleString('en-GB'),
};

function SideBySide({ one, other }: { one: RunDetail; other: RunDetail }): ReactNode {
  const [ours, theirs] = [one, other].map(
    ({ results }) => new Map(results.map((result) => [result.questionId, result])),
  );
  const questions = [...new Map([...ours!, ...theirs!]).values()];
  return (
    <>
      <Sentences
        tone="warn"
        title="About the other run"
        sentences={other.run.caveats.filter((caveat) => !one.run.caveats.includes(caveat))}
      />
      <PagedTable
        label="Settings of the two runs"
        firstColumn="8rem"
        rows={Object.entries(SETTINGS)}
        columns={{
          Setting: ([name]) => name,
          'This run': ([, of]) => of(one.run),
          'The other run': ([, of]) => of(other.run),
        }}
      />
      <PagedTable
        label="Results of the two runs"
        firstColumn="8rem"
        rows={questions}
        columns={{
          Question: (result) => questionLink(one.run, result),
          'This run': ({ questionId }) => <ResultCell result={ours!.get(questionId)} />,
          'The other run': ({ questionId }) => <ResultCell result={theirs!.get(questionId)} />,
        }}
      />
    </>
  );
}

export function RunComparison({ detail, otherId }: { detail: RunDetail; otherId: string }): ReactNode {
  return (
    <Stack component="section" className="card">
      <Title order={2} size="h3">
        The two runs compared
      </Title>
      <Loaded query={useCall('getRun', { runId: otherId })}>
        {(other) => <SideBySide one={detail} other={other} />}
      </Loaded>
    </Stack>
  );
}
