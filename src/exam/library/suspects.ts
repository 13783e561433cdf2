/** No student paper is made until the convener has said of each possible answer in it whether it is one. */
import { parse } from 'node:path';
import type { Problem } from '../../documents/formats/format.ts';
import { excerpt } from '../../documents/formats/problems.ts';
import { findingsOf } from '../../documents/formats/suspects/find.ts';
import { type Suspect, suspectsIn, type Verdict, withAnswers } from '../../documents/formats/suspects/settle.ts';
import type { Exam } from '../../documents/questions/exam.ts';
import { toText } from '../../documents/questions/text.ts';
import { UserError } from '../../platform/errors.ts';
import { formatById } from '../../documents/formats/registry.ts';
import type { Database } from '../../platform/storage/database.ts';
import { type ExamDraft, loadDraft, settledVerdicts } from './store.ts';

export type JudgedSuspect = Suspect & { verdict: Verdict | null };

const SHOWN = 3;

/**
 * The stretches of text that may be answers. They are found in the convener's own text, and count while they remain in
 * `exam`.
 */
export function suspectsOf({ source, imported, current, settled }: ExamDraft, exam: Exam): JudgedSuspect[] {
  // A bank, or an exam typed into the app, keeps its answers in fields of their own, so it has no suspects.
  if (!source || formatById(source.format).kind === 'bank') return [];
  const name = parse(source.file.name).name.replace(/[_.]/g, '-');
  const findings = [...new Set([current, imported])].flatMap((each) => findingsOf(each, [name]));
  return suspectsIn(exam, findings).map((suspect) => ({ ...suspect, verdict: settled[suspect.id] ?? null }));
}

/** The exam without the text that the convener has said is an answer, which no student sees and so no model may. */
export function asStudentsSee(db: Database, examId: string, exam: Exam): Exam {
  if (!Object.values(settledVerdicts(db, examId)).includes('answer')) return exam;
  const answers = suspectsOf(loadDraft(db, examId), exam).filter(({ verdict }) => verdict === 'answer');
  return withAnswers(exam, answers);
}

/** A warning for each suspect that is not settled. They are never stored, so a correction ends one. */
export function suspectProblems(draft: ExamDraft): Problem[] {
  return suspectsOf(draft, draft.current)
    .filter(({ verdict }) => !verdict)
    .map(({ itemId, label, content }) => ({
      where: `Question ${label}`,
      questionId: itemId,
      message: `${excerpt(toText(content))} may be its answer, but is read as wording. Until you have said which it is, a model is shown it, and no student paper is made.`,
    }));
}

export function requireSettled(suspects: JudgedSuspect[]): void {
  const open = suspects.filter(({ verdict }) => !verdict);
  if (open.length === 0) return;
  const named = open.slice(0, SHOWN).map(({ content, label }) => `${excerpt(toText(content))} in question ${label}`);
  const more = open.length > SHOWN ? ` and ${open.length - SHOWN} more` : '';
  throw new UserError(
    `No student paper was made, because ${named.join(', ')}${more} may give an answer away. Say whether each is an answer or stays: on the Export screen, or with --answers and --stays.`,
  );
}
