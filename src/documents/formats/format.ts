import type { Exam, Question } from '../questions/exam.ts';
import type { BlockRole, GivenOutline } from '../questions/roles.ts';

export interface SourceFile {
  name: string;
  bytes: Uint8Array;
}

export interface Asset {
  mime: string;
  bytes: Uint8Array;
}

/** Keyed by the SHA-256 of the bytes, in hex; an image refers to one as `asset:KEY`. */
export type Assets = Map<string, Asset>;

/**
 * The problems that code acts on:
 * - `change-refused`: a patch wrote none of the change to this question or stem;
 * - `question-left-out`: a new file does not hold this question at all;
 * - `stray-text`: some text of a paper belongs to no question.
 */
type ProblemKind = 'change-refused' | 'question-left-out' | 'stray-text';

/** Something that could not be read, or cannot be said in the target format. */
export interface Problem {
  where: string;
  message: string;
  questionId?: string;
  /** Absent where the problem is only shown to the convener, and in those stored by earlier releases. */
  kind?: ProblemKind;
}

/** A reason to think that the questions or their marks were misread. */
export interface Doubt {
  where: string;
  message: string;
  /** The name of the block that it is about. */
  block?: string;
}

/** A block of a paper, or one line of it, as it was read. */
export interface ReadBlock {
  /** The same on every reading of the same file. */
  name: string;
  where: string;
  text: string;
  role: BlockRole;
  /** Equal for blocks that are numbered and laid out alike. */
  look: string;
  /** Its level, if it is a heading. */
  heading?: number;
  /** The question or stem that it belongs to. */
  itemId?: string;
}

export interface Reading {
  exam: Exam;
  assets: Assets;
  problems: Problem[];
  /** From a paper, whose outline has to be worked out. */
  doubts?: Doubt[];
  blocks?: ReadBlock[];
}

export interface Written {
  bytes: Uint8Array;
  problems: Problem[];
}

/** A bank without some of its feedback, and the questions that had any. */
export interface Cleared {
  bytes: Uint8Array;
  ids: string[];
}

/** `student` holds no key, model answer or feedback. `guide` is the paper with all of them. */
export type Edition = 'student' | 'guide';

export interface PatchRequest {
  source: SourceFile;
  /** As `read` gave it. */
  imported: Exam;
  /** The same tree and ids; any stem, wording, options, marks or key may differ. */
  current: Exam;
  assets: Assets;
  /** `student` also takes the keys out of the file. */
  edition: Edition;
  trackChanges: boolean;
  /** For a bank: keep only the changed questions, and put them in a new category of this name. */
  onlyChangedIn?: string;
}

export interface Format {
  id: string;
  name: string;
  /** Lower case, with the dot; the first is used for writing. */
  extensions: string[];
  /** A bank is imported into an LMS and always holds its keys; a paper has a student edition. */
  kind: 'paper' | 'bank';
  /** What it writes tells the LMS to shuffle a question's options, where their own bank did. */
  keepsShuffling?: true;
  /** Tells this format from others that share an extension. */
  recognises?(file: SourceFile): boolean;
  /** Throws a UserError only when nothing in the file can be used. */
  read(file: SourceFile, outline?: GivenOutline): Promise<Reading>;
  write(exam: Exam, assets: Assets, edition: Edition): Promise<Written>;
  /** For a format that is several kinds of file: what writes each, by its extension. */
  writers?: Record<string, Format['write']>;
  /** The source file with only the changed blocks replaced. With nothing to change, its very bytes. */
  patch?: (request: PatchRequest) => Promise<Written>;
  /** For a bank that holds more feedback than the exam shows: takes all of it, hints too, out of these questions. */
  clearFeedback?: (source: SourceFile, questions: Question[]) => Promise<Cleared | undefined>;
}
