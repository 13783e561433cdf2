import type { Problem } from '../../../documents/formats/format.ts';
import type { Stat } from '../../../platform/stats.ts';

export interface Classification {
  /** Null when the message is out of scope. */
  intent: string | null;
  best: string;
  /** From 0 to 1. The message is in scope from a half upwards. */
  score: number;
  /** Null when the message is out of scope, or its intent has no reply. */
  reply: string | null;
}

export interface Intent {
  id: number;
  name: string;
  reply: string;
  examples: string[];
  /** Why students may not be given its reply. */
  held: string | null;
  /** Whether it is held only until it has been compared. */
  isPending?: boolean;
}

export interface IntentsImported {
  /** How many the file holds. */
  intents: number;
  examples: number;
  problems: Problem[];
}

export interface MissedMessage {
  id: number;
  text: string;
  /** How many people sent it. */
  times: number;
}

export interface Scores {
  precision: number;
  recall: number;
  f1: number;
}

/** Precision, recall and F1 are means over the intents. */
export interface Metrics extends Scores {
  accuracy: Stat;
  mcc: number;
}

export interface QuickReport extends Metrics {
  /** The share that was both right and sure enough to be answered. */
  answered: Stat;
  intents: (Scores & { name: string; n: number })[];
  /** The commonest first. */
  confusions: { meant: string; taken: string; times: number; example: string }[];
}

export type Server = 'quick' | 'blend' | 'paper';

export interface PaperReport {
  /** Each on the same examples, which neither training nor the search saw. */
  metrics: Record<Server, Metrics>;
  serves: Server;
  choices: { weights: [number, number]; hidden: number; activation: string; epochs: number };
  networksTried: number;
  seconds: number;
}

export interface TrainingProgress {
  stage: string;
  /** From 0 to 1, of the whole training. */
  done: number;
}

export interface IntentsView {
  intents: Intent[];
  /** Messages that belong to no intent. */
  noneOfThese: string[];
  missed: MissedMessage[];
  /** Whether the serving classifier learnt from the examples as they are now. If not, there are no reports. */
  isTrained: boolean;
  /** Null also when there are too few examples to hold any out. */
  quick: QuickReport | null;
  paper: PaperReport | null;
  /** Why the paper's network cannot be trained on these examples. */
  paperObstacle: string | null;
  training: (TrainingProgress & { method: 'quick' | 'paper' }) | null;
  /** Why the last training failed. */
  failure: string | null;
}
