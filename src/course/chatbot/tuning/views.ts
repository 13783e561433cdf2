import type { Stat } from '../../../platform/stats.ts';

export const METHODS = ['lora', 'freeze', 'p-tuning'] as const;
export type Method = (typeof METHODS)[number];

export const METHOD_NAMES: Record<Method, string> = {
  lora: 'LoRA',
  freeze: 'frozen layers',
  'p-tuning': 'P-tuning v2',
};

export const FACTORS = ['coherence', 'consistency', 'fluency', 'relevance', 'accuracy'] as const;
export type Factor = (typeof FACTORS)[number];
/** Each from 0 to 2. */
export type Rating = Record<Factor, number>;

export type Sampling = 'fixed' | 'fuzzy';

export interface Pair {
  question: string;
  answer: string;
}

export const STAGES = ['installing', 'downloading', 'loading', 'tuning', 'answering', 'scoring'] as const;

export interface Activity {
  stage: (typeof STAGES)[number];
  /** From 0 to 1. */
  done: number;
  secondsLeft?: number;
}

export const STAGE_NAMES: Record<Activity['stage'], string> = {
  installing: 'Installing the tuning tools',
  downloading: 'Downloading a model',
  loading: 'Loading the model',
  tuning: 'Tuning',
  answering: 'Writing answers',
  scoring: 'Scoring the answers',
};

export interface JobView {
  id: number;
  createdAt: number;
  state: 'running' | 'stopped' | 'done';
  /** Why it stopped, unless it was asked to. */
  reason: string | null;
  activity: (Activity & { name: string }) | null;
}

export interface TuningView extends JobView {
  title: string;
  base: string;
  method: Method;
  /** The name of the file of pairs, or null for the FAQ. */
  file: string | null;
  trainingPairs: number;
  heldOutPairs: number;
  step: number;
  steps: number;
  /** Mean loss for a token of an answer. Step 0 is the base model. */
  curve: { step: number; training: number | null; heldOut: number }[];
  /** From the base model to the finished one, pair by pair. Below zero is better. */
  lossChange: Stat | null;
  /** Why it may not answer students. */
  withdrawn: string | null;
}

export interface BaseView {
  name: string;
  title: string;
  summary: string;
  /** Zero once it is here. */
  downloadBytes: number;
  memoryBytes: number;
}

/** BLEU and BERTScore run from 0 to 1, and the rating from 0 to 10. */
export interface Scores {
  bleu: Stat;
  precision: Stat;
  recall: Stat;
  f1: Stat;
  /** Null until two questions are fully rated. */
  rating: Stat | null;
}

export interface ComparedModel {
  title: string;
  fixed: Scores;
  fuzzy: Scores;
  /** Paired differences. */
  fuzzyLessFixed: Scores;
  /** With fixed sampling on both sides. Null for a base model. */
  tunedLessBase: Scores | null;
  /** The mean of each factor. */
  factors: Record<Sampling, Rating> | null;
}

export interface ComparisonView extends JobView {
  questions: number;
  /** The questions whose answers have all been rated. Only they count towards a rating. */
  rated: number;
  isRevealed: boolean;
  /** Empty until it is done. */
  models: ComparedModel[];
  /** Over all the models. */
  fuzzyLessFixed: Scores | null;
}

/** Answers to rate, shuffled, with nothing that says where they came from. */
export interface BlindQuestion {
  question: string;
  reference: string;
  answers: { key: string; text: string; rating: Rating | null }[];
}

export interface RevealedQuestion {
  question: string;
  reference: string;
  answers: { model: string; sampling: Sampling; text: string; f1: number; rating: Rating | null }[];
}

export interface TuningOverview {
  isInstalled: boolean;
  bases: BaseView[];
  defaultBase: string;
  /** How the FAQ divides, and why that is too little, if it is. */
  faq: { training: number; heldOut: number; shortage: string | null };
  /** Newest first. */
  tunings: TuningView[];
  comparisons: JobView[];
}
