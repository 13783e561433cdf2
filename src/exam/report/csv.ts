import { csvFile } from '../../documents/formats/csv/rows.ts';
import type { PlanView, QuestionView, Report, Stat } from '../hardening/views.ts';
import { toText } from '../../documents/questions/text.ts';
import { decisionSummaryOf } from './decision.ts';

type Cell = [heading: string, value: string | number | null | undefined];

/** What was not measured is empty, never zero. */
function statCells(name: string, stat: Stat | null | undefined): Cell[] {
  // An end of an interval that is just clear of zero must not become zero.
  const rounded = (value: number | undefined): number | undefined =>
    value && (Number(value.toFixed(4)) || Number(value.toFixed(12)));
  return [
    [name, rounded(stat?.mean)],
    [`${name} low`, stat?.thin ? null : rounded(stat?.low)],
    [`${name} high`, stat?.thin ? null : rounded(stat?.high)],
    [`${name} n`, stat?.n],
  ];
}

function cellsOf(
  view: QuestionView,
  model: string | undefined,
  safeguard: PlanView['questions'][number]['safeguard'],
): Cell[] {
  const { row, original, stems, caveats } = view;
  const { after, decision, fairness } = decisionSummaryOf(view);
  const before = row.original;
  return [
    ['ID', row.id],
    ['Number', row.label],
    ['Section', row.section],
    ['Type', row.type],
    ['Marks', row.marks],
    ['Shared stem', stems.map(({ content }) => toText(content)).join('\n\n')],
    ['Question', toText(original.wording)],
    ['Rewrite', after && toText(after.wording)],
    ['State', row.state],
    ['Finding', row.summary],
    ['Decision', decision],
    ['Model', before || row.rewrite ? model : null],
    ...statCells('AI mark before', before?.mark),
    ...statCells('AI mark after', row.rewrite?.mark),
    ...statCells('Fall in mark', after?.comparison?.markDrop),
    ...statCells('Confidence before', before?.confidence),
    ...statCells('Confidence after', row.rewrite?.confidence),
    ...statCells('Fall in confidence', after?.comparison?.drop),
    ['Bloom before', original.bloom],
    ['Bloom after', after?.bloom],
    ['Verbs', after?.verbs.join(', ')],
    ['Fairness', fairness],
    ['Added minutes', after?.addedWork.minutes],
    ['Notes', [...row.flags, ...caveats].join(' ')],
    ['Moves', after?.moves.map(({ id }) => id).join(', ')],
    ['Rests on', after?.sources.map(({ file, quote }) => `${file}: ${quote}`).join('\n')],
    ...statCells('AI mark after, with readings', row.rewrite?.markWithReadings),
    ...statCells('AI mark before, with readings', before?.markWithReadings),
    ['Undone by uploading the notes', row.undoneByUpload ? 'Yes' : null],
    ['Plan', safeguard && { supervise: 'Supervise', oral: 'Follow up aloud' }[safeguard]],
  ];
}

/** A row a question. Figures run from 0 to 1, with the ends of their 95% interval and their sample size. */
export function resultsCsv(report: Report): Uint8Array {
  const rows = report.questions.map((view, at) =>
    cellsOf(view, report.model?.name, report.plan.questions[at]!.safeguard),
  );
  const header = rows[0]?.map(([heading]) => heading) ?? [];
  return csvFile([header, ...rows.map((cells) => cells.map(([, value]) => value ?? ''))]);
}
