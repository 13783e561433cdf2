import type { Spawn } from '../processes/child.ts';
import { UserError } from '../errors.ts';
import type { Effort } from './spec.ts';
import type { Tokens } from './tokens.ts';

export type Step =
  | 'rephrase'
  | 'check'
  | 'answer'
  | 'open-book'
  | 'solve'
  | 'confidence'
  | 'mark'
  | 'guide'
  | 'propose'
  | 'anchors'
  | 'case'
  | 'outline'
  | 'follow-up'
  | 'chat';

export interface Message {
  role: 'system' | 'user' | 'assistant';
  text: string;
  /** `data:` URLs. */
  images?: string[];
}

export interface ModelRequest {
  step: Step;
  messages: Message[];
  temperature: number;
  /** Left out, the model samples as it usually does. */
  topP?: number;
  maxTokens: number;
  /** From 0 to 2^31 − 1. */
  seed: number;
  /** Words to begin the reply with, which then form part of its text. Only the built-in model can honour it. */
  begin?: string;
  /**
   * The JSON Schema of an object to reply with, which takes the place of `begin`. Some servers ignore it and a reply
   * may be cut off, so the prompt describes the shape too, and the caller parses what comes.
   */
  schema?: Record<string, unknown>;
  /** The id of the move that is asking, for a gateway's log. */
  move?: string;
}

/** Shows whether a model answers at all, for next to nothing. */
export const GREETING: ModelRequest = {
  step: 'chat',
  messages: [{ role: 'user', text: 'Reply with the one word: ready' }],
  temperature: 0,
  maxTokens: 32,
  seed: 0,
};

export interface Reply {
  /** Without the model's thoughts. */
  text: string;
  finish: 'complete' | 'cut-off' | 'refused';
  /** Whether it spent tokens on thinking first. */
  thought: boolean;
  inputTokens: number;
  outputTokens: number;
}

/** A chatbot in the convener's browser. It cannot be called: they carry each message to it, and its reply back. */
type PastedSpec = { kind: 'pasted'; name: string };
export type ModelSpec = CallableSpec | PastedSpec;

/** `name` is a catalogue name or the path of a GGUF file. No spec ever holds a key. */
export type CallableSpec = { kind: 'built-in'; name: string } | ServerSpec;
export type ServerSpec = { kind: 'server'; baseUrl: string; name: string; effort?: Effort };

export type OnText = (text: string) => void;

export interface Model {
  /** Changes whenever the weights might, since stored replies are keyed by it. */
  identity: string;
  /**
   * One attempt: queueing and retries live outside. Rejects with a ModelError. `onText` is given the whole text so far,
   * without thoughts, as it grows. It may never be called, and only the reply is final.
   */
  complete(request: ModelRequest, signal: AbortSignal, onText?: OnText): Promise<Reply>;
  /** What the convener should know about the replies so far, such as a setting that had no effect. */
  notices(): string[];
  close(): Promise<void>;
}

/**
 * `busy` (a rate limit) and `passing` are worth another try. `request` means that this one request can never be served
 * (too long for the context, or pictures to a model that cannot see). `fatal` pauses the run with the message.
 */
export type Failure = 'busy' | 'passing' | 'request' | 'fatal';

export class ModelError extends UserError {
  readonly failure: Failure;
  readonly retryAfterMs: number | undefined;

  constructor(failure: Failure, message: string, retryAfterMs?: number) {
    super(message);
    this.failure = failure;
    this.retryAfterMs = retryAfterMs;
  }
}

/** A refusal for no known reason. Whether it concerns only this request shows when another is sent. */
export class UnexplainedRefusal extends ModelError {
  constructor(message: string) {
    super('fatal', message);
  }
}

/** The server replied to a part of the prompt. The reply is worthless, but is charged for. */
export class PromptCut extends ModelError {
  readonly used: Tokens;

  constructor(message: string, used: Tokens) {
    super('request', message);
    this.used = used;
  }
}

export type Preparation = {
  stage: 'downloading' | 'verifying' | 'converting' | 'loading';
  /** From 0 to 1. */
  done: number;
};

/** What opening a model needs from its caller. */
export interface ModelHost {
  spawn: Spawn;
  signal: AbortSignal;
  onProgress: (preparation: Preparation) => void;
}

export interface CatalogueEntry {
  name: string;
  title: string;
  /** One sentence in the convener's terms: speed, and what it is good for. */
  summary: string;
  downloadBytes: number;
  memoryBytes: number;
  isDefault: boolean;
  downloaded: boolean;
}

export interface ServerPreset {
  name: string;
  /** Empty where each customer has an address of their own. */
  baseUrl: string;
  needsKey: boolean;
  /** What to know before using it. */
  note?: string;
  ignoresEffort?: boolean;
}

export type ConnectionTest = { ok: true; models: string[]; reply: string | null } | { ok: false; message: string };
