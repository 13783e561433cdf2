import type { Doubt, Problem, ReadBlock } from '../../documents/formats/format.ts';
import type { BloomLevel } from '../../documents/questions/bloom.ts';
import type { Exam, QuestionType } from '../../documents/questions/exam.ts';

export interface ExamSummary {
  id: string;
  title: string;
  course: string;
  /** Null for an exam that was typed in. `inPlace` is whether its format can be written back in place. */
  source: { name: string; format: string; inPlace: boolean } | null;
  questions: number;
  createdAt: number;
}

export interface DeletedExam extends Pick<ExamSummary, 'id' | 'title' | 'questions'> {
  /** When it will be deleted for good. */
  erasedAt: number;
}

export interface Preview {
  previewId: string;
  fileName: string;
  solutionsName: string | null;
  format: string;
  exam: Exam;
  /** None for a bank, which states its own outline. */
  blocks: ReadBlock[];
  doubts: Doubt[];
  problems: Problem[];
  /** How many corrections the last step could not keep. */
  setAside: number;
  canUndo: boolean;
}

/** What a changed file does to its exam. The lists hold question numbers. */
export interface VersionChanges {
  isFrontChanged: boolean;
  unchanged: number;
  /** A model would be shown something else: in the question, its stem, an earlier part or a question that it cites. */
  edited: string[];
  /** Of the unchanged, those with another key. */
  rekeyed: string[];
  added: string[];
  /** By their old numbers. */
  removed: string[];
  /** Of the edited, those with an accepted wording. */
  reopened: string[];
  /** An edit that was made in the app gives way to the file. */
  overruled: string[];
  /** Of the unchanged, those whose accepted rewrite is what the file now has. */
  broughtBack: string[];
}

/** The current values of the fields of an edit. */
export interface ItemForm {
  kind: 'question' | 'group';
  type: QuestionType;
  wording: string;
  options: string[];
  answer: string;
  marks: number | null;
  bloom: BloomLevel | null;
}
