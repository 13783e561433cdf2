import { realpathSync } from 'node:fs';
import { changedIn } from '../exam/export/changed.ts';
import { addExam, type ExamDraft, examSummary, loadDraft, setPathId } from '../exam/library/store.ts';
import { earlierAt, isUpToDate } from '../exam/library/versions/earlier.ts';
import { withOutlineOf } from '../exam/library/versions/outline.ts';
import { describeChanges } from '../exam/library/versions/sentences.ts';
import { updateExam } from '../exam/library/versions/update.ts';
import { idOf } from '../platform/hash.ts';
import type { Database } from '../platform/storage/database.ts';
import { note } from './terminal.ts';
import { count } from '../platform/text/counts.ts';

/** The exam that this file is, brought up to date if the file has changed, or else a new one. Gives its id. */
export async function storeExam(db: Database, draft: ExamDraft, path: string): Promise<string> {
  // The path is stored only as a hash, since the exam may go to a colleague in a Thistle file.
  const pathId = idOf(realpathSync(path));
  const earlier = earlierAt(db, draft, pathId);
  const examId = earlier ?? addExam(db, draft, draft.current.title, '');
  setPathId(db, examId, pathId);
  if (!earlier) return examId;
  if (!isUpToDate(loadDraft(db, examId), draft)) {
    const outlined = draft.imported.outline ? null : await withOutlineOf(db, examId, draft);
    // A command reports on the questions as its file has them.
    const changes = describeChanges(updateExam(db, examId, outlined ?? draft, true));
    note([`This is a new version of “${examSummary(db, examId).title}”.`, ...changes].join('\n  '));
  }
  const { imported, current } = loadDraft(db, examId);
  const edited = changedIn(imported, current).length;
  if (edited > 0) note(`Your edits in the app to ${count(edited, 'question')} are used.`);
  return examId;
}
