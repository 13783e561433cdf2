import type { Problem } from '../../documents/formats/format.ts';
import { type OpenExam, placedIn, questionIn } from '../hardening/review/open-exam.ts';
import { evidenceOf, type Evidence, type StoredRewrite } from '../hardening/review/evidence.ts';
import { giveawaysIn } from '../hardening/review/giveaways.ts';
import { ACCEPTED_BEFORE } from '../hardening/review/rows.ts';
import { idOf } from '../../platform/hash.ts';
import { whyWithheld } from '../hardening/review/withheld.ts';
import { changedStem } from '../hardening/task.ts';
import { findItem, replaceItem } from '../library/edit.ts';
import { type Exam, mapQuestions, type Question } from '../../documents/questions/exam.ts';
import { all } from '../../platform/storage/database.ts';

export interface ChosenRewrite {
  evidence: Evidence;
  wording: StoredRewrite;
}

export interface ExportedPaper {
  exam: Exam;
  changedIds: string[];
  problems: Problem[];
}

function withRewrite(question: Question, wording: StoredRewrite): Question {
  const { options = [], optionFeedback, bloom: _, ...rest } = question;
  const { revision } = wording;
  const keptFeedback = optionFeedback?.map((text, index) =>
    idOf(options[index] ?? 0) === idOf(revision.options[index] ?? 1) ? text : null,
  );
  return {
    ...rest,
    type: revision.type,
    wording: revision.wording,
    key: wording.key,
    ...(revision.options.length > 0
      ? { options: revision.options, ...(keptFeedback ? { optionFeedback: keptFeedback } : {}) }
      : {}),
    ...(wording.bloom ? { bloom: wording.bloom } : {}),
  };
}

function withStems(opened: OpenExam, changes: ChosenRewrite[], exam: Exam): Exam {
  return changes.reduce((changed, { evidence: { task }, wording }) => {
    const stem = changedStem(task.revision, wording.revision);
    const group = stem && findItem(changed, questionIn(opened, task.id).groupId!);
    return stem && group?.kind === 'group' ? replaceItem(changed, group.id, [{ ...group, stem }]) : changed;
  }, exam);
}

/** The paper with all these changes, including any that would be withheld from an export. */
export function examWith(opened: OpenExam, changes: ChosenRewrite[]): Exam {
  const wordings = new Map(changes.map(({ evidence, wording }) => [evidence.task.id, wording]));
  const exam = mapQuestions(opened.exam, (question) => {
    const wording = wordings.get(question.id);
    if (wording) return withRewrite(question, wording);
    // A part whose stem has changed takes the key that was confirmed for the new stem.
    const { task, stemChange } = questionIn(opened, question.id);
    return stemChange && wordings.has(stemChange.byId) ? { ...question, key: task.key } : question;
  });
  return withStems(opened, changes, exam);
}

/** The paper with the changes that may be exported. Each withheld one is reported as a problem, with the reason. */
export function paperWith(opened: OpenExam, wanted: ChosenRewrite[]): ExportedPaper {
  const problems: Problem[] = [];
  const changes = wanted.filter(({ evidence: { task }, wording }) => {
    const reason = whyWithheld(opened, task, wording);
    if (reason)
      problems.push({
        where: `Question ${task.label}`,
        questionId: task.id,
        message: `It is left as it was. ${reason}`,
      });
    return !reason;
  });
  const tasks = placedIn(opened).map(({ task }) => task);
  return {
    exam: examWith(opened, changes),
    changedIds: changes.map(({ evidence }) => evidence.task.id),
    problems: [...problems, ...giveawaysIn(tasks, changes)],
  };
}

/** The paper with the rewrites that the convener accepted, and no others. */
export function acceptedPaper(opened: OpenExam): ExportedPaper {
  const rows = all<{ id: string }>(
    opened.db,
    `SELECT DISTINCT question_id AS id FROM decisions WHERE exam_id = ? AND kind = 'accept'`,
    opened.examId,
  );
  const decided = new Set(rows.map(({ id }) => id));
  const evidence = placedIn(opened).flatMap(({ task }) => (decided.has(task.id) ? [evidenceOf(opened, task)] : []));
  const paper = paperWith(
    opened,
    evidence.flatMap((one) => (one.accepted ? [{ evidence: one, wording: one.accepted }] : [])),
  );
  return { ...paper, problems: [...acceptedBeforeProblems(evidence), ...paper.problems] };
}

export function acceptedBeforeProblems(evidence: Evidence[]): Problem[] {
  return evidence.flatMap(({ task, acceptedBefore }) =>
    acceptedBefore ? { where: `Question ${task.label}`, questionId: task.id, message: ACCEPTED_BEFORE } : [],
  );
}
