import { hasFigure } from '../../../documents/questions/content.ts';
import { UserError } from '../../../platform/errors.ts';
import { atomically, change, insert } from '../../../platform/storage/database.ts';
import { inContext, type Sending } from '../context.ts';
import { withHeld } from '../moves/verbs/frame.ts';
import { taskIn } from '../moves/verbs/index.ts';
import { fullText } from '../prompts.ts';
import { contentsOf } from '../task.ts';
import type { SendingView } from '../views.ts';
import { type OpenExam, questionIn } from './open-exam.ts';

export function sendingView(opened: OpenExam, questionId: string): SendingView {
  const { task, citedIds = [] } = questionIn(opened, questionId);
  const sent = inContext(task, task.revision);
  const frame = taskIn(task.revision, task.taskWords)?.frame;
  return {
    text: fullText(sent),
    hasPictures: contentsOf(sent).some(hasFigure),
    citedIds,
    taskWords: frame && !frame.leadIn ? withHeld(frame.ask, frame) : null,
  };
}

export function setSending(opened: OpenExam, questionId: string, { citedIds, taskWords }: Sending): void {
  const { db, examId } = opened;
  const { task } = questionIn(opened, questionId);
  if (citedIds?.some((id) => questionIn(opened, id).task === task))
    throw new UserError('A question cannot be sent with itself.');
  if (taskWords && !taskIn(task.revision, taskWords)?.isAsChosen)
    throw new UserError('Those words are not in this question or its stem. Copy them from within one paragraph.');
  atomically(db, () => {
    const row = {
      exam_id: examId,
      question_id: questionId,
      cited: citedIds && JSON.stringify(citedIds),
      task_words: taskWords,
    };
    insert(db, 'sendings', row, 'REPLACE');
    change(db, 'UPDATE exams SET version = version + 1 WHERE id = ?', examId);
  });
}
