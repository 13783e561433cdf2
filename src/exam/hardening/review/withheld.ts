import { listed } from '../../../platform/text/counts.ts';
import { caseState } from '../material/store.ts';
import { changedStem, type Task } from '../task.ts';
import { CASE_FILE } from '../views.ts';
import { type OpenExam, placedIn, questionIn } from './open-exam.ts';
import { evidenceOf, type StoredWording } from './evidence.ts';
import { awaitsKey } from './stems.ts';

/** Why a wording may not go into the paper yet, or null if it may. */
export function whyWithheld(opened: OpenExam, task: Task, wording: StoredWording): string | null {
  if (wording.keyState === 'stale') return 'Its key is out of date: check it, and approve or correct it.';
  if (wording.keyState === 'drafted') return 'Nothing has confirmed its key: check it, and approve or correct it.';
  if (wording.sources.some(({ file }) => file === CASE_FILE) && !caseState(opened.db, opened.examId).taught)
    return 'It rests on the drafted case: confirm that you will teach that before the exam.';

  const { groupId, stemChange } = questionIn(opened, task.id);
  if (stemChange) {
    const owner = questionIn(opened, stemChange.byId).task;
    const waits = whyWithheld(opened, owner, evidenceOf(opened, owner).accepted!);
    return waits && `It waits for question ${owner.label}, whose new stem it shares.`;
  }
  if (!changedStem(task.revision, wording.revision)) return null;
  const waiting = placedIn(opened).filter(
    (part) =>
      part.task.id !== task.id &&
      part.stemIds.includes(groupId!) &&
      (part.stemChange?.byId !== task.id || awaitsKey(part)),
  );
  if (waiting.length === 0) return null;
  const labels = listed(waiting.map((part) => part.task.label));
  return `It changes the stem that it shares with ${labels}: once it is accepted, check the keys of those parts.`;
}
