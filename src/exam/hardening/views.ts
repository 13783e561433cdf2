import type { Problem } from '../../documents/formats/format.ts';
import type { Preparation } from '../../platform/models/model.ts';
import type { BloomLevel } from '../../documents/questions/bloom.ts';
import type { Content } from '../../documents/questions/content.ts';
import type { Key, Question, QuestionType } from '../../documents/questions/exam.ts';
import type { Safeguard, Sitting } from './exposure/sitting.ts';
import type { Limits, ModelRoles, Settings } from './settings.ts';
import type { Stat } from '../../platform/stats.ts';

export type { Stat };

export type Style = 'plain' | 'step-by-step' | 'expert';
/** `promising`: the AI failed it, in too few answers to confirm a gain. */
export type Verdict = 'harder' | 'less-sure' | 'promising' | 'unchanged' | 'failed';

export interface Usage {
  calls: number;
  inputTokens: number;
  outputTokens: number;
}

/** Replies that were not scored, and were drawn again. */
export interface Redraws {
  unreadable: number;
  refused: number;
  cutOff: number;
}

export interface ModelChoice {
  id: string;
  name: string;
}

export interface Figures {
  /** The model that gave the answers. */
  model: string;
  /** Null when no reply could be read. */
  confidence: Stat | null;
  /** The typical mark. Null with no key, or no marker that can be trusted. */
  mark: Stat | null;
  /** The mark under the way of prompting that did best. */
  bestMark: (Stat & { style: Style }) | null;
  /** The mark when the model is also given what was handed out, and an anchored question's sources. */
  markWithReadings: Stat | null;
  /** Answers that no rule or trusted model could mark. They wait for the convener, and are in no mean. */
  undecided: number;
}

export interface Mark {
  value: number;
  by: 'exact' | 'model' | 'convener';
  /** The marker's reason, or the convener's note. */
  reason: string;
}

export interface AnswerView {
  id: string;
  text: string;
  /** The model, or for a pasted answer the chatbot that the convener named. */
  source: string;
  style: Style | 'pasted';
  withReadings: boolean;
  confidence: number | null;
  /** The one that counts: the convener's where there is one. */
  mark: Mark | null;
  /** What the convener's mark replaced. */
  overruled: Mark | null;
}

export type Fairness =
  | { status: 'fair' }
  /** No trusted model checked it. */
  | { status: 'unchecked' }
  | { status: 'rejected'; reason: string };

export interface MoveInfo {
  id: string;
  title: string;
  /** One sentence for the convener. */
  summary: string;
}

/** Words of the course's material that a question rests on. */
export interface Source {
  file: string;
  quote: string;
}

export interface AddedWork {
  demands: string[];
  /** A rough guess. */
  minutes: number;
}

/**
 * `original`: the question's own key. `drafted`: a model wrote it, and nothing has confirmed it. `confirmed`: solving
 * afresh gave the same answer. `approved`: by the convener. `stale`: what it was worked out from has changed since.
 */
export type KeyState = 'original' | 'drafted' | 'confirmed' | 'approved' | 'stale';

/** Why a fall in the figures is not counted as a gain. */
export type Obstacle = 'unconfirmed-key' | 'unfair' | 'passes-alone' | 'fails-with-source';

/** One way of putting the question: the original, a rewrite, a redesign or the convener's own. */
export interface WordingView {
  id: string;
  origin: 'original' | 'winner' | 'finalist' | 'own' | 'redesign';
  /** It was made before the question was edited, and has not been measured or accepted since. */
  outOfDate: boolean;
  /** The moves that made it, in order. */
  moves: MoveInfo[];
  /** `current` is false once that passage has been changed or removed. */
  sources: (Source & { kind: MaterialKind | null; current: boolean })[];
  /** What it puts in place of the stem that it shares with other parts. */
  stem: Content | null;
  type: QuestionType;
  wording: Content;
  options: Content[] | null;
  /** The wording as Markdown, to start an edit from. */
  markdown: string;
  verbs: string[];
  bloom: BloomLevel;
  fairness: Fairness;
  /** What its answers are marked against. */
  key: Key;
  /** Accepting the wording approves a drafted key, and is refused while the key is stale. */
  keyState: KeyState;
  /** What came of solving it afresh, in a sentence. */
  keyEvidence: string | null;
  /** Why it would not be exported even if accepted, and what to do about that. */
  withheld: string | null;
  addedWork: AddedWork;
  /** From fresh samples only, so null for a finalist or an edit that has not been measured. */
  figures: Figures | null;
  /** Against the original, in the same run. `drop` is in the confidence, `markDrop` in the mark. */
  comparison: {
    verdict: Verdict;
    obstacle: Obstacle | null;
    /** The finding in a sentence. */
    summary: string;
    demonstration: boolean;
    drop: Stat | null;
    markDrop: Stat | null;
    original: Figures;
    originalAnswers: AnswerView[];
    runId: string;
  } | null;
  answers: AnswerView[];
  /** What other models made of it. */
  elsewhere: { model: ModelChoice; summary: string }[];
}

export type QuestionState =
  | 'untested'
  | 'waiting'
  | 'working'
  | 'audited'
  /** The AI already fails it, so no search was made. */
  | 'skipped'
  /** It could not be sent to the model. */
  | 'set-aside'
  | Verdict;

export interface QuestionRow {
  id: string;
  label: string;
  section: string | null;
  type: QuestionType;
  /** The start of the wording. */
  text: string;
  marks: number | null;
  bloom: BloomLevel;
  state: QuestionState;
  /** The state as a short sentence that claims no more than was measured. */
  summary: string;
  demonstration: boolean;
  decision: 'accepted' | 'rejected' | null;
  /** The rewrite that was accepted before an edit. It waits for a new decision, and is not exported meanwhile. */
  acceptedBeforeId: string | null;
  original: Figures | null;
  /** The accepted rewrite, or else the one that is proposed. `rewrite` has its figures. */
  rewriteId: string | null;
  rewrite: (Figures & { bloom: BloomLevel }) | null;
  /** A rewrite has a confirmed or promising gain on some model, whichever is shown. */
  hasGain: boolean;
  /** The AI passes the rewrite after all, once it is given what students have. */
  undoneByUpload: boolean;
  flags: string[];
}

export interface QuestionView {
  row: QuestionRow;
  question: Question;
  /** The shared stems, outermost first. */
  stems: { id: string; content: Content; markdown: string }[];
  original: WordingView;
  /** The winner first, then the convener's own, redesigns and the other finalists. */
  rewrites: WordingView[];
  acceptedId: string | null;
  rejections: { text: string; moves: string[]; verbs: string[]; reason: string }[];
  redraws: Redraws;
  /** The original has no key, but a draft of one waits to be judged. */
  hasKeyDraft: boolean;
  /** The moves that can be asked for on this question. */
  redesigns: MoveInfo[];
  /** What its figures do not show, a sentence each. */
  caveats: string[];
}

/** How many of the gains that were found on one model held on another. */
export interface CarryOver {
  from: string;
  to: string;
  measured: number;
  carried: number;
  sentence: string;
}

export interface PaperSummary {
  questions: number;
  /** The share of the marks that the AI earns, over the `marked` questions. `after` needs a mark for each accepted wording. */
  aiShare: { before: Stat; best: number; after: Stat | null; marked: number } | null;
  tested: number;
  gains: number;
  /** How many of the `tested` would show a gain by chance, at most, if no rewrite had any effect. */
  gainsByChance: number;
  carryOver: CarryOver[];
  accepted: number;
  toReview: number;
  addedMinutes: number;
  /** Questions with no key, and how many drafted keys wait to be judged. */
  keyless: number;
  keysToJudge: number;
  /** Stored answers that have a key but no mark. A `remark` run marks them, and draws none. */
  undecided: number;
  caveats: string[];
}

/** How a student uses an AI: pasting each question, or uploading what was handed out too. */
export type Route = 'pasted' | 'uploaded';
export type PassVerdict = 'yes' | 'probably' | 'possibly' | 'no' | 'unknown';

/** In marks of the paper. Those that are `unmeasured` count as lost at the `low` end, and as earned at the `high`. */
export interface MarkTally {
  earned: number;
  unmeasured: number;
  low: number;
  high: number;
}

export interface Bar extends MarkTally {
  route: Route;
  stage: 'before' | 'after' | 'planned';
  text: string;
}

/** A place where students may answer only some of the questions. */
export interface QuestionChoice {
  id: string;
  title: string;
  answer: number;
  of: number;
}

/** What the changes ask of students. */
export interface Demands {
  minutes: number;
  material: { file: string; kind: MaterialKind; questions: string[] }[];
  sentences: string[];
}

/** Could a student pass with an AI alone? */
export interface Exposure {
  model: string | null;
  verdict: PassVerdict;
  /** In a sentence, which `notes` qualify. */
  answer: string;
  notes: string[];
  /** The same sentence for each other model. */
  otherModels: string[];
  assumptions: string[];
  sitting: {
    /** Null until the convener has said. */
    setting: NonNullable<Sitting['setting']> | null;
    openBook: boolean;
    /** As a percentage. */
    passMark: number;
    choices: QuestionChoice[];
    text: string;
  };
  /** The route that fits how it is sat, which the verdict is about. */
  lead: Route;
  /** In marks. */
  total: number;
  toPass: number;
  stillNeeded: number;
  /** The answers are too few for the bars' intervals to be shown. */
  thin: boolean;
  /** The bars of the `lead` route come first. There are `after` bars only if something has changed. */
  bars: Bar[];
  demands: Demands;
}

export interface FollowUp {
  ask: string;
  listenFor: string;
}

export interface PlanView {
  questions: {
    id: string;
    label: string;
    text: string;
    marks: number;
    /** The most marks that it may give the AI. */
    exposed: number;
    safeguard: Safeguard | null;
    suggested: boolean;
    followUps: FollowUp[];
  }[];
  /** What the AI is left with by the convener's safeguards, and that in a sentence. */
  left: Bar;
  isMade: boolean;
  isEnough: boolean;
  outcome: string;
  suggestion: string;
  /** The convener's plan, or until there is one the suggestion. */
  sentences: string[];
}

/** All its figures are those of `model`. */
export interface PaperView {
  models: ModelChoice[];
  model: ModelChoice | null;
  rows: QuestionRow[];
  summary: PaperSummary;
  exposure: Exposure;
}

/** `reading` was handed out. `in-class` was seen but not handed out. `case` is the handout that Thistle drafted. */
export const MATERIAL_KINDS = ['reading', 'in-class', 'case'] as const;
export type MaterialKind = (typeof MATERIAL_KINDS)[number];

/** The convener's files all have an extension, so none has this name. */
export const CASE_FILE = 'The drafted case';

export const ANCHOR_KINDS = ['case', 'data', 'finding', 'convention'] as const;

/** Something particular to the course, which a question can refer to without restating it. */
export interface Anchor {
  id: string;
  file: string;
  title: string;
  kind: (typeof ANCHOR_KINDS)[number];
  /** The file's own words. */
  quotes: string[];
  /** Students were told to learn it, or use it so often that they know it. */
  toLearn: boolean;
  /** By the convener. */
  struck: boolean;
}

export interface MaterialView {
  openBook: boolean;
  /** `listed` is whether a model has read the file for anchors. */
  files: { name: string; kind: Exclude<MaterialKind, 'case'>; words: number; listed: boolean }[];
  /** `usable` is false for one that is struck out, or that students could not know in this exam. */
  anchors: (Anchor & { usable: boolean })[];
  /** `questions` are the labels of those with a rewrite that rests on it. */
  ownCase: { markdown: string; taught: boolean; questions: string[] } | null;
}

/** What a model is sent for a question. */
export interface SendingView {
  text: string;
  hasPictures: boolean;
  /** The earlier questions that go with it. */
  citedIds: string[];
  /** The words that would be reworded with other verbs, or null where it is a bare statement. */
  taskWords: string | null;
}

/** A key that waits for the convener's judgement. */
export interface KeyDraft {
  questionId: string;
  label: string;
  stems: Content[];
  question: Question;
  key: Key;
  /** The key as it is typed, to start a correction from. */
  typed: string;
  /** Null for the question's former key, after a change to its stem or its wording. */
  model: string | null;
  /** Why it needs a closer look. */
  doubt: string | null;
  /** The model's attempts, with their working. */
  attempts: string[];
}

export const RUN_KINDS = [
  'audit',
  'harden',
  'measure',
  'redesign',
  'mark',
  'remark',
  'giveaways',
  'anchors',
  'keys',
  'follow-ups',
] as const;
export type RunKind = (typeof RUN_KINDS)[number];

export interface RunView {
  id: string;
  examId: string;
  kind: RunKind;
  /** `paused` can be resumed; `reason` says why, unless the convener paused it. */
  state: 'running' | 'paused' | 'stopped' | 'done';
  reason: string | null;
  models: ModelRoles;
  settings: Settings;
  limits: Limits;
  startedAt: number;
  preparation: Preparation | null;
  questions: { done: number; total: number };
  /** At most. */
  plannedCalls: number;
  /** For the whole of an unfinished run, once a few replies have come. */
  likely: { calls: number; cost: number | null } | null;
  /** A failing or silent service, or the replies that a pause is waiting for. */
  delay: string | null;
  usage: Usage;
  /** In dollars; null with no price. */
  cost: number | null;
  secondsLeft: number | null;
  redraws: Redraws;
  /** The model's confidence failed its test, so nothing here is evidence. */
  demonstration: boolean;
  /** It was made elsewhere and came with Thistle, so its model has no address. */
  recorded: boolean;
  caveats: string[];
}

export interface RunResult {
  questionId: string;
  label: string;
  state: QuestionState;
  summary: string;
  demonstration: boolean;
  original: Figures | null;
  rewrite: (Figures & { text: string; moves: MoveInfo[]; verbs: string[] }) | null;
}

export interface RunDetail {
  run: RunView;
  /** The search's own scores (the best so far, and the generation's mean), averaged over the questions.
   * They flatter the best, and are never the result. */
  generations: { generation: number; best: number; mean: number; n: number }[];
  /** How far the search's scores with a verb lay from their question's mean; below zero helped. */
  verbs: { verb: string; level: BloomLevel; effect: number; n: number }[];
  /** The same for each move, with how often it was tried and how often it was turned away or declined. */
  moves: (MoveInfo & { effect: number | null; tried: number; rejected: number })[];
  results: RunResult[];
  /** It has stopped, and found nothing. */
  removable: boolean;
}

export interface Estimate {
  /** At most. */
  calls: number;
  /** A search ends when its answer is clear. The time and the cost are for this many. */
  likelyCalls: number;
  /** The questions that are finished already, and take no call. */
  finished: number;
  seconds: number;
  /** False until this model has been timed on this computer. */
  timed: boolean;
  cost: number | null;
  /** Given while nobody knows whether the model thinks before it replies, which `cost` allows for. */
  costWithoutThinking: number | null;
  /** If every one of `calls` were made. */
  costAtMostCalls: number | null;
  /** Outside hosts that would see the exam, and that the convener has not yet allowed. */
  hostsToAllow: string[];
  /** Still to be downloaded. */
  downloadBytes: number;
}

/** What a message asks of a chatbot: to sit questions alone, to answer them with their sources, or to write, check and mark. */
export type ChatKind = 'alone' | 'sources' | 'staff';

/** The message that a run is waiting to have carried to a chatbot. */
export interface PasteView {
  /** The reply repeats it, which shows what message it answers. */
  code: string;
  chat: ChatKind;
  /** What it is for, a sentence for each kind of task in it. */
  purposes: string[];
  /** Counting from 1, within the run. */
  number: number;
  /** How many are expected after it. */
  left: number;
  tasks: number;
  /** Whether it asks only for what an earlier reply left out. */
  isRemainder: boolean;
  /** To be sent one after another in the same chat. One, unless the message is too long for the chat box. */
  parts: string[];
  /** To be attached to it. Each `url` is a `data:` URL. */
  pictures: { name: string; url: string }[];
}

/** What the exam board's report and the results spreadsheet are made from. */
export interface Report extends PaperView {
  title: string;
  /** ISO date. */
  date: string;
  plan: PlanView;
  /** The runs that drew answers, on any model. */
  runs: RunView[];
  questions: QuestionView[];
  problems: Problem[];
}
