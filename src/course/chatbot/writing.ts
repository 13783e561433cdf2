import { setTimeout as sleep } from 'node:timers/promises';
import type { Course } from '../course.ts';
import { messageOf, UserError } from '../../platform/errors.ts';
import { seedOf } from '../../platform/hash.ts';
import { type Model, ModelError, type ModelRequest, type OnText, type Reply } from '../../platform/models/model.ts';
import { createModelCache } from './model-cache.ts';
import { createReplyQueue } from './reply-queue.ts';
import { answerPrompt } from './prompt.ts';
import { FIXED_SAMPLING, samplingFor } from './sampling/fuzzy.ts';
import { requireConsent } from './settings.ts';
import { isRefusal, supportedPart } from './support.ts';
import type { ChatSettings, ChatWatch } from './views.ts';

/** A server's model may think first. */
const MAX_TOKENS = { local: 160, server: 3000 };
const LONGEST_WAIT_MS = 2 * 60_000;
const LONGEST_WRITING_MS = 3 * 60_000;
const RETRY_MS = { usual: 500, longest: 10_000 };

export interface Asking extends ChatWatch {
  /** Whose place in the queue it takes. */
  person: unknown;
  /** Read again after waiting, since the convener may have withdrawn the model or their consent. */
  settings: () => ChatSettings;
}

/** `nothing` means no model, no place in the queue, or no sentence that the passage supports. */
export type Writing = { is: 'written'; text: string } | { is: 'failed'; fault: string } | { is: 'refused' | 'nothing' };

/** The second try does not stream, which some servers and gateways do badly without saying so. */
async function completeTwice(model: Model, request: ModelRequest, signal: AbortSignal, onText: OnText): Promise<Reply> {
  try {
    return await model.complete(request, signal, onText);
  } catch (error) {
    if (!(error instanceof ModelError) || error.failure === 'request') throw error;
    const wait = error.retryAfterMs ?? RETRY_MS.usual;
    if (wait > RETRY_MS.longest) throw error;
    onText('');
    await sleep(wait, undefined, { signal });
    return model.complete(request, signal);
  }
}

async function write(course: Course, question: string, passage: string, asking: Asking): Promise<Writing> {
  const settings = asking.settings();
  if (!settings.model) return { is: 'nothing' };
  const models = course.part(createModelCache);
  const timeout = AbortSignal.timeout(LONGEST_WRITING_MS);
  const request: ModelRequest = {
    step: 'chat',
    messages: answerPrompt(question, passage),
    ...(settings.sampling === 'fuzzy' ? samplingFor(course, question) : FIXED_SAMPLING),
    maxTokens: settings.model.kind === 'server' ? MAX_TOKENS.server : MAX_TOKENS.local,
    seed: seedOf([question, passage]),
  };
  const supported = (text: string, isWhole: boolean): Promise<string> =>
    supportedPart(course, { question, passage }, text, isWhole);
  let [shown, showing] = ['', Promise.resolve()];
  const onText: OnText = (text) => {
    showing = showing.then(async () => {
      const part = await supported(text, false).catch(() => shown);
      if (part.length > shown.length || (text === '' && shown !== '')) asking.onText((shown = part));
    });
  };
  try {
    requireConsent(settings);
    const model = await models.modelFor(settings.model);
    const { text, finish } = await completeTwice(model, request, AbortSignal.any([asking.signal, timeout]), onText);
    if (finish === 'refused' || isRefusal(text)) return { is: 'refused' };
    const kept = await supported(text, finish === 'complete');
    return kept ? { is: 'written', text: kept } : { is: 'nothing' };
  } catch (error) {
    asking.signal.throwIfAborted();
    if (timeout.aborted) return { is: 'failed', fault: 'The model did not finish its reply within three minutes.' };
    if (!(error instanceof ModelError) || error.failure === 'fatal') void models.forget();
    return {
      is: 'failed',
      fault: error instanceof UserError ? error.message : `The model failed: ${messageOf(error)}`,
    };
  } finally {
    // Nothing may be streamed once the turn is over.
    await showing;
  }
}

/** Has the model answer from one passage, in the asker's turn. It rejects only if the asker leaves. */
export async function writeAnswer(course: Course, question: string, passage: string, asking: Asking): Promise<Writing> {
  const { model, concurrency } = asking.settings();
  if (!model) return { is: 'nothing' };
  const signal = AbortSignal.any([asking.signal, course.part(createModelCache).closing]);
  const waiting = AbortSignal.any([signal, AbortSignal.timeout(LONGEST_WAIT_MS)]);
  const writing = await course
    .part(createReplyQueue)
    .join(asking.person, model.kind === 'server' ? concurrency : 1, waiting, () =>
      write(course, question, passage, { ...asking, signal }),
    )
    .catch((error: unknown) => {
      if (signal.aborted || error !== waiting.reason) throw error;
    });
  return writing ?? { is: 'nothing' };
}
