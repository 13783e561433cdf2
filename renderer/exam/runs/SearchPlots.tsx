import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Line, LineChart, ReferenceLine, XAxis, YAxis } from 'recharts';
import { objectiveOf } from '../../../src/exam/hardening/settings.ts';
import type { RunDetail } from '../../../src/exam/hardening/views.ts';
import { BLOOM_NAMES, count, percent, points } from '../../core/words.ts';
import { PagedTable } from '../../ui/PagedTable.tsx';
import { AXIS, Plot, SHARES, STILL } from './Plot.tsx';

const VERBS_AT_EACH_END = 4;

/** A search on the mark scores by both mark and confidence, so its figure is called a score. */
function scoreName({ settings }: RunDetail['run']): string {
  return objectiveOf(settings) === 'mark' ? 'score' : 'confidence';
}

export function GenerationsPlot({ detail: { run, generations } }: { detail: RunDetail }): ReactNode {
  const [first, last] = [generations[0], generations.at(-1)];
  if (!first || !last || first === last) return null;
  return (
    <Plot
      title="The search, round by round"
      sentence={`The AI’s ${scoreName(run)} on the best rewrite so far went from ${percent(first.best)} to ${percent(last.best)} over ${count(generations.length, 'generation')} of rewrites (n\u00a0=\u00a0${last.n} in the last). These working scores flatter the best, and are never the result.`}
      legend={{ 'Best so far (solid)': 'var(--accent)', 'Average rewrite (dashed)': 'var(--before)' }}
      table={
        <PagedTable
          label="Scores by generation"
          rows={generations}
          columns={{
            Generation: (row) => row.generation,
            Best: (row) => percent(row.best),
            Average: (row) => percent(row.mean),
            n: (row) => row.n,
          }}
        />
      }
    >
      <LineChart data={generations} accessibilityLayer={false} margin={{ top: 8, right: 8 }}>
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis {...AXIS} dataKey="generation" padding={{ left: 10, right: 10 }} />
        <YAxis {...AXIS} axisLine={false} width={44} domain={[0, 1]} ticks={SHARES} tickFormatter={percent} />
        <Line {...STILL} dataKey="mean" stroke="var(--before)" strokeWidth={2} strokeDasharray="5 4" dot={false} />
        <Line
          {...STILL}
          dataKey="best"
          stroke="var(--accent)"
          strokeWidth={2}
          dot={{ r: 2.5, fill: 'var(--accent)' }}
        />
      </LineChart>
    </Plot>
  );
}

export function VerbsPlot({ detail: { run, verbs } }: { detail: RunDetail }): ReactNode {
  const ranked = verbs.toSorted((a, b) => a.effect - b.effect);
  const [best] = ranked;
  if (!best) return null;
  const ends = ranked
    .filter((_, index) => index < VERBS_AT_EACH_END || index >= ranked.length - VERBS_AT_EACH_END)
    .map((verb) => ({ ...verb, effect: verb.effect * 100, fill: verb.effect < 0 ? 'var(--good)' : 'var(--before)' }));
  const reach = 10 * Math.max(1, ...ends.map(({ effect }) => Math.ceil(Math.abs(effect) / 10)));
  const finding = points(best.effect).startsWith('−')
    ? `With “${best.verb}” the AI’s ${scoreName(run)} lay lowest, ${points(-best.effect)} points under its question’s average (n\u00a0=\u00a0${best.n}).`
    : `No verb lowered the AI’s ${scoreName(run)}.`;
  return (
    <Plot
      title="Which verbs helped"
      sentence={`${finding} The verbs at each end are shown. These are working scores too: a hint, and no proof.`}
      legend={{ 'Points lower': 'var(--good)', 'Points higher': 'var(--before)' }}
      table={
        <PagedTable
          label="Effect of each verb"
          rows={ranked}
          columns={{
            Verb: (row) => row.verb,
            Level: (row) => BLOOM_NAMES[row.level],
            Points: (row) => points(row.effect),
            n: (row) => row.n,
          }}
        />
      }
    >
      <BarChart data={ends} layout="vertical" accessibilityLayer={false} margin={{ right: 12 }}>
        <CartesianGrid horizontal={false} stroke="var(--line)" />
        <XAxis {...AXIS} type="number" domain={[-reach, reach]} ticks={[-reach, -reach / 2, 0, reach / 2, reach]} />
        <YAxis {...AXIS} type="category" dataKey="verb" axisLine={false} width={88} interval={0} />
        <ReferenceLine x={0} stroke="var(--edge)" />
        <Bar {...STILL} dataKey="effect" barSize={12} radius={2} />
      </BarChart>
    </Plot>
  );
}
