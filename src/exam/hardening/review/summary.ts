import { sum } from '../../../platform/stats.ts';
import { weightedMean } from '../stats.ts';
import { awaitsReview, isGain } from '../states.ts';
import { FALSE_GAIN_RATE } from '../verdict.ts';
import type { Figures, PaperSummary } from '../views.ts';
import { carryOverOf } from './carry-over.ts';
import { runCaveats } from './phrases.ts';
import { type OpenExam, placedIn } from './open-exam.ts';
import { keyDraftsIn } from './key-drafts.ts';
import type { RowEntry } from './rows.ts';

export interface Share {
  marks: number | null;
  original: Figures | null;
  /** Undefined where the original stands. */
  replacement?: Figures | null;
}

/** Questions count by their marks, and one that states none counts as one. */
export function aiShareOf(questions: Share[]): PaperSummary['aiShare'] {
  const marked = questions.flatMap(({ marks, original, replacement }) =>
    original?.mark && marks !== 0
      ? [{ weight: marks ?? 1, stat: original.mark, best: original.bestMark, replacement }]
      : [],
  );
  if (marked.length === 0) return null;
  const after = marked.flatMap(({ weight, stat, replacement }) => {
    const now = replacement === undefined ? stat : replacement?.mark;
    return now ? [{ weight, stat: now }] : [];
  });
  const changed = marked.some(({ replacement }) => replacement !== undefined);
  return {
    before: weightedMean(marked),
    best: weightedMean(marked.map(({ weight, stat, best }) => ({ weight, stat: best ?? stat }))).mean,
    after: changed && after.length === marked.length ? weightedMean(after) : null,
    marked: marked.length,
  };
}

export function gainsByChance(tested: number): number {
  return Math.round(tested * FALSE_GAIN_RATE * 100) / 100;
}

export function summaryOfPaper(opened: OpenExam, entries: RowEntry[]): PaperSummary {
  const rows = entries.map(({ row }) => row);
  const accepted = rows.filter(({ decision }) => decision === 'accepted');
  const runs = [...new Set(entries.flatMap(({ runId }) => runId ?? []))].map(opened.runOf);
  const tested = entries.filter(({ compared }) => compared).length;
  return {
    questions: rows.length,
    aiShare: aiShareOf(
      rows.map(({ marks, original, rewrite, decision }) => ({
        marks,
        original,
        ...(decision === 'accepted' ? { replacement: rewrite } : {}),
      })),
    ),
    tested,
    gains: rows.filter(({ state }) => isGain(state)).length,
    gainsByChance: gainsByChance(tested),
    carryOver: carryOverOf(
      entries.flatMap(({ transfers }) => transfers),
      opened.models().all,
    ),
    accepted: accepted.length,
    toReview: rows.filter(awaitsReview).length,
    addedMinutes: sum(
      entries.map(({ row, wording }) => (row.decision === 'accepted' ? wording!.addedWork.minutes : 0)),
    ),
    keyless: placedIn(opened).filter(({ task }) => task.key.kind === 'unknown').length,
    keysToJudge: keyDraftsIn(opened).length,
    undecided: sum(entries.map(({ undecided }) => undecided)),
    caveats: [...new Set(runs.flatMap(runCaveats))],
  };
}
