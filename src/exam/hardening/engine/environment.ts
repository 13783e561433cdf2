/** What passes between the engine and the run that it works for. */
import type { z } from 'zod';
import type { Key } from '../../../documents/questions/exam.ts';
import type { ModelRequest, Reply } from '../../../platform/models/model.ts';
import type { Chromosome } from '../../evolution/operators.ts';
import type { MaterialFile } from '../material/material.ts';
import type { Settings } from '../settings.ts';
import type { checkpointSchema, outcomeSchema, trustSchema } from '../stored.ts';
import type { Revision, Task } from '../task.ts';
import type { AddedWork, Anchor, ChatKind, Fairness, KeyState, Redraws, Source, Style, WordingView } from '../views.ts';

export type ModelRole = 'answer' | 'rewrite' | 'mark';

export interface ModelCall {
  role: ModelRole;
  /**
   * The key that the reply is stored under. It depends on the request and the sample, never on the order of arrival.
   */
  key: string;
  request: ModelRequest;
  /** Lower goes first. It changes when a reply comes, never what the reply is. */
  priority: number;
  /** A test of the model holds no exam text, so its reply serves every exam. */
  isProbe: boolean;
  /** Left out for a call about the whole paper. */
  questionId?: string;
  /** Where the request poses a rewrite: the original's words, which must not go into the same chat. */
  replaces?: string[];
}

export type Trust = z.output<typeof trustSchema>;

export type Unscored = keyof Redraws | 'outOfCalls' | 'unsendable' | 'undecided';
export type Purpose = 'search' | 'confirmation' | 'audit' | 'pasted';

export interface Sample {
  id: string;
  wordingId: string;
  purpose: Purpose;
  index: number;
  model: string;
  style: Style | 'pasted';
  withReadings: boolean;
  answer: string;
  confidence: number | null;
  mark: { value: number; by: 'exact' | 'model'; reason: string; guideId: string; chosen?: string } | null;
  /** Why something that was asked for is missing. */
  unscored: Unscored | null;
}

export interface Evaluation {
  position: number;
  generation: number;
  moves: string[];
  verbs: string[];
  parents: Chromosome[];
  /** The rewrite, or empty when the model gave none. */
  text: string;
  score: number | null;
  rejection: string | null;
}

/** A way of putting a question, with the key that its answers are marked against, and how it came about. */
export interface Rewrite {
  revision: Revision;
  key: Key;
  keyState: KeyState;
  keyEvidence: string | null;
  /** The id of the question's own key, where this key is that one with further points. */
  extendsKey: string | null;
  moves: string[];
  verbs: string[];
  sources: Source[];
  /** A hash of the passages around the sources, as they were when the key was worked out. */
  passagesId: string | null;
  addedWork: AddedWork;
}

/** A rewrite that is kept for the convener. */
export interface KeptRewrite extends Rewrite {
  origin: Exclude<WordingView['origin'], 'original'>;
  fairness: Fairness;
}

export type QuestionOutcome = z.output<typeof outcomeSchema>;

/** A key for a question that had none. */
export interface DraftedKey {
  key: Key;
  doubt: string | null;
  attempts: string[];
}

/** A question of a run. */
export interface Assignment {
  task: Task;
  /** A few other questions of the paper, as text: its later parts, then those most like it. */
  neighbours?: string[];
  /** Whether its last stem is one that a move may change. */
  stemIsFree?: boolean;
}

type Checkpoint = z.output<typeof checkpointSchema>;

export interface Recorder {
  checkpoint?(checkpoint: Checkpoint): void;
  trust(trust: Trust): void;
  started(task: Task): void;
  sample(task: Task, sample: Sample): void;
  /** For an answer that an earlier run drew. */
  mark(task: Task, sampleId: string, mark: NonNullable<Sample['mark']>): void;
  draftedKey(task: Task, draft: DraftedKey): void;
  anchors(file: MaterialFile, anchors: Anchor[]): void;
  draftedCase(file: MaterialFile, anchors: Anchor[]): void;
  evaluation(task: Task, evaluation: Evaluation): void;
  rewrite(task: Task, rewrite: KeptRewrite): void;
  redraw(task: Task, reason: keyof Redraws): void;
  finished(task: Task, outcome: QuestionOutcome, calls: number): void;
}

/** All that the engine needs from outside. Given the same replies, it does the same things. */
export interface Environment {
  settings: Settings;
  models: Record<ModelRole, { identity: string; name: string; mayThink: boolean }>;
  /** Replays a stored reply or gets a new one. Rejects only to halt the whole run. */
  call(call: ModelCall): Promise<Reply | { unsendable: string }>;
  /** A `data:` URL for an image of the exam, or null if it is not one that a model can be sent. */
  image(url: string): string | null;
  record: Recorder;
  /** How many calls the models take at once. It changes only the order of the work. */
  slots?: number;
  /** The latest stored checkpoint. It changes only the order of the work. */
  checkpoint?: Checkpoint;
  /**
   * Set for a run by copy and paste, where the convener carries each round of calls to a chatbot, so rounds must be
   * few. `expect` announces the chats still to come.
   */
  pasting?: { expect(chats: ChatKind[]): void };
}
