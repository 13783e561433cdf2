import type { OpenCore } from '../api/core.ts';
import type { ExamDraft } from '../exam/library/store.ts';
import { acceptedBeforeProblems, type ChosenRewrite, paperWith } from '../exam/export/paper.ts';
import type { Problem } from '../documents/formats/format.ts';
import { type OpenExam, openExam } from '../exam/hardening/review/open-exam.ts';
import { findingsOfRun } from '../exam/hardening/review/run-view.ts';
import { isDemonstration, type Run } from '../exam/hardening/stored-runs/store.ts';
import { isGain } from '../exam/hardening/states.ts';
import type { RunOptions } from './options.ts';
import { type Destination, writeOutput } from './output.ts';
import { rewritesIn } from './results.ts';
import { note } from './terminal.ts';
import { count } from '../platform/text/counts.ts';

/**
 * The gains that await review. Nobody has read them, so they count only if a model that passed its tests has measured
 * and checked them.
 */
export function unreviewedGains(opened: OpenExam, run: Run): ChosenRewrite[] {
  // A decision made in the app outranks the figures.
  const undecided = findingsOfRun(opened, run.id).filter(
    ({ evidence }) => !evidence.accepted && !evidence.acceptedBefore && !evidence.rejected,
  );
  return rewritesIn(undecided.filter(({ finding }) => isGain(finding.state))).filter(
    ({ wording }) => wording.fairness.status === 'fair' && !isDemonstration(run),
  );
}

export async function writeGains(
  core: OpenCore,
  run: Run,
  draft: ExamDraft,
  destination: Destination,
  options: RunOptions,
): Promise<Problem[]> {
  const opened = openExam(core.db, run.examId);
  const accepted = findingsOfRun(opened, run.id).flatMap(({ evidence }) =>
    evidence.accepted ? [{ evidence, wording: evidence.accepted }] : [],
  );
  const gains = unreviewedGains(opened, run);
  // A rewrite that was not withheld has a problem only if it may give away another answer. Nobody has reviewed it, so
  // it is left out.
  const whole = paperWith(opened, [...accepted, ...gains]);
  const unread = new Set(gains.map(({ evidence }) => evidence.task.id)).intersection(new Set(whole.changedIds));
  const leaks = whole.problems.filter(({ questionId = '' }) => unread.has(questionId));
  const safe = gains.filter(({ evidence }) => !leaks.some(({ questionId }) => questionId === evidence.task.id));
  const paper = leaks.length > 0 ? paperWith(opened, [...accepted, ...safe]) : whole;
  const { problems } = await writeOutput(draft, paper.exam, destination, options);
  const [kept, found] = [accepted, gains].map(
    (changes) => changes.filter(({ evidence }) => paper.changedIds.includes(evidence.task.id)).length,
  ) as [number, number];
  if (kept > 0) note(`It holds ${count(kept, 'rewrite')} that you accepted in the app.`);
  if (found > 0)
    note(`It holds ${count(found, 'rewrite')} with a confirmed gain. Nobody has reviewed them: open the app to do so.`);
  else if (kept === 0)
    note(
      gains.length > 0
        ? 'Its questions are unchanged: each gain waits for you, as told below.'
        : 'Its questions are unchanged, as there is no confirmed, checked gain to write. The rewrites that nobody has reviewed are in the app.',
    );
  const waiting = acceptedBeforeProblems(findingsOfRun(opened, run.id).map(({ evidence }) => evidence));
  const left = leaks.map((leak) => ({ ...leak, message: `It is left as it was. ${leak.message}` }));
  return [...waiting, ...left, ...paper.problems, ...problems];
}
