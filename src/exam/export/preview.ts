import { sameValue } from '../../documents/formats/changes.ts';
import { withAnswers } from '../../documents/formats/suspects/settle.ts';
import type { Exam } from '../../documents/questions/exam.ts';
import type { OpenExam } from '../hardening/review/open-exam.ts';
import { loadDraft } from '../library/store.ts';
import { type JudgedSuspect, suspectsOf } from '../library/suspects.ts';
import { staleProblems } from './agreement.ts';
import { acceptedPaper, type ExportedPaper } from './paper.ts';
import { withOwnTitleLine } from './title.ts';
import { asInOwnFile } from './write.ts';
import { changedIn, withoutFirstKeys } from './changed.ts';

interface Preview extends ExportedPaper {
  /** The convener's own file as it would be updated, where that differs from `exam`. */
  inPlace: Exam | null;
  suspects: Omit<JudgedSuspect, 'stretches'>[];
}

/** The paper as the exports have it, with the text in it that may be an answer. */
export function previewOf(opened: OpenExam): Preview {
  const [draft, { exam, problems }] = [loadDraft(opened.db, opened.examId), acceptedPaper(opened)];
  const suspects = suspectsOf(draft, exam);
  const answers = suspects.filter(({ verdict }) => verdict === 'answer');
  const [edition, inPlace] = [withOwnTitleLine(draft, withAnswers(exam, answers)), asInOwnFile(draft, exam)];
  return {
    exam: edition,
    inPlace: sameValue(edition, inPlace) ? null : inPlace,
    changedIds: changedIn(draft.imported, withoutFirstKeys(draft.imported, exam)),
    problems: [...problems, ...staleProblems(draft.imported, exam)],
    suspects: suspects.map(({ stretches: _, ...suspect }) => suspect),
  };
}
