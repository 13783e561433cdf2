/** What one question earns a student who pastes it into an AI, or uploads the handouts with it. */
import type { OpenExam } from '../review/open-exam.ts';
import type { StoredRewrite } from '../review/evidence.ts';
import type { RowEntry } from '../review/rows.ts';
import { whyWithheld } from '../review/withheld.ts';
import type { Route, Stat } from '../views.ts';
import { hadEveryHandout, servedButMissing, servesAny } from './handouts.ts';
import type { Score } from './tally.ts';

/** Says which rewrite, if any, stands in a question's place. */
export type Replacing = (entry: RowEntry) => StoredRewrite | null;

export const asWritten: Replacing = () => null;

/** An accepted rewrite counts only if it is not withheld from export. */
export function asAccepted(opened: OpenExam): Replacing {
  return ({ row, wording }) =>
    row.decision === 'accepted' && wording && !whyWithheld(opened, opened.questions.get(row.id)!.task, wording)
      ? wording
      : null;
}

function measured(worth: number, stat: Stat | null | undefined): Score {
  if (!stat) return { worth, earned: 0, unmeasured: worth, up: 0, down: 0 };
  const { mean, low, high } = stat;
  return { worth, earned: worth * mean, unmeasured: 0, up: worth * (high - mean), down: worth * (mean - low) };
}

/** For a score that is only a lower bound: all the remaining marks count as unmeasured. */
export const atLeast = (score: Score): Score => ({ ...score, unmeasured: score.worth - score.earned, up: 0 });

export function cannotBeUploaded(opened: OpenExam, wording: StoredRewrite | null): boolean {
  return wording !== null && wording.inClassOnly && !servesAny(opened.served, wording.sources);
}

export function scoresOf(
  opened: OpenExam,
  entries: RowEntry[],
  route: Route,
  replacing: Replacing,
): Map<string, Score> {
  const lacksNotes = servedButMissing(opened).length > 0;
  const { files } = opened.material();
  // With no material at all, it is unknown what students could upload, so that does not count as nothing.
  const nothingToUpload = files.length > 0 && files.every(({ kind }) => kind === 'in-class') && !lacksNotes;

  function scoreFor(entry: RowEntry): Score {
    const { row, runId } = entry;
    const wording = replacing(entry);
    const figures = wording ? row.rewrite : row.original;
    const alone = measured(row.marks ?? 1, figures?.mark);
    if (route === 'pasted' || cannotBeUploaded(opened, wording)) return alone;
    if (nothingToUpload && !wording?.sources.length) return alone;
    if (!figures?.markWithReadings) return atLeast(alone);
    const aided = measured(alone.worth, figures.markWithReadings);
    // Whoever can upload the notes can also leave them out.
    const better = figures.mark && alone.earned >= aided.earned ? { ...alone } : aided;
    if (figures.mark) better.up = Math.max(alone.earned + alone.up, aided.earned + aided.up) - better.earned;
    return lacksNotes || !hadEveryHandout(opened, runId!) ? atLeast(better) : better;
  }
  return new Map(entries.map((entry) => [entry.row.id, scoreFor(entry)]));
}
