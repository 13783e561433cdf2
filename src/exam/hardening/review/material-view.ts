import { all } from '../../../platform/storage/database.ts';
import { isUsable } from '../material/material.ts';
import { caseState } from '../material/store.ts';
import { CASE_FILE, type MaterialView } from '../views.ts';
import type { OpenExam } from './open-exam.ts';

function questionsOnCase({ db, examId, questions }: OpenExam): string[] {
  const sql = `SELECT DISTINCT question_id AS id FROM alternatives, json_each(sources) AS source
    WHERE exam_id = ? AND source.value ->> 'file' = ?`;
  const ids = new Set(all<{ id: string }>(db, sql, examId, CASE_FILE).map(({ id }) => id));
  return [...questions.values()].flatMap(({ task }) => (ids.has(task.id) ? task.label : []));
}

export function materialView(opened: OpenExam): MaterialView {
  const material = opened.material();
  const drafted = material.files.find(({ kind }) => kind === 'case');
  return {
    openBook: material.openBook,
    files: material.files.flatMap(({ name, kind, text, listed }) =>
      kind === 'case' ? [] : { name, kind, listed, words: text.split(/\s+/).length },
    ),
    anchors: material.anchors.map((anchor) => ({ ...anchor, usable: isUsable(material, anchor) })),
    ownCase: drafted
      ? {
          markdown: drafted.text,
          taught: caseState(opened.db, opened.examId).taught,
          questions: questionsOnCase(opened),
        }
      : null,
  };
}
