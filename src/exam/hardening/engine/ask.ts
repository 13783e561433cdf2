import { idOf, seedOf } from '../../../platform/hash.ts';
import type { Message, ModelRequest, Step } from '../../../platform/models/model.ts';
import { isLooping, isRefusal } from '../read-reply.ts';
import type { Redraws } from '../views.ts';
import type { Environment, ModelRole, Unscored } from './environment.ts';
import { pay, type Quota } from './quota.ts';

const MAX_DRAWS = 3;
const MAX_GROWTHS = 2;
const GROWTH = 3;
/** For a reply of a sentence or a number. */
export const SHORT_ROOM = 250;
const THINKING_ROOM = 4000;
/** A second draw at temperature 0 would be the first again. */
const REDRAW_TEMPERATURE = 0.7;

export interface Asker {
  env: Environment;
  task?: { id: string };
  priority: number;
  isProbe: boolean;
  thinks(role: ModelRole): boolean;
  onRedraw(reason: keyof Redraws): void;
  onThought?(): void;
}

export interface Query<T> extends Pick<ModelRequest, 'schema' | 'move'> {
  role: ModelRole;
  step: Step;
  messages: Message[];
  temperature: number;
  /** The token limit for the reply, not counting any thinking. */
  room: number;
  begin?: string;
  replaces?: string[];
  /** How many unusable replies to put up with. */
  draws?: number;
  /** Tells this sample from others with the same messages. The seed and the stored reply's key derive from it. */
  identity: unknown;
  read(text: string): T | null;
}

export type AskResult<T> = { value: T } | { unscored: Unscored; detail?: string };

/**
 * Gets one usable reply. One that is unreadable or refused is drawn again. One that is cut off is asked for again with
 * the same seed and more room, since dropping it would favour short answers. Each of these costs a call.
 */
export async function ask<T>(asker: Asker, quota: Quota, query: Query<T>): Promise<AskResult<T>> {
  const { env, isProbe } = asker;
  const { role, step, messages, begin, schema, move, replaces, draws = MAX_DRAWS } = query;
  let [draw, growths] = [0, 0];
  for (;;) {
    const request = {
      step,
      messages,
      temperature: draw > 0 && query.temperature === 0 ? REDRAW_TEMPERATURE : query.temperature,
      maxTokens: (query.room + (asker.thinks(role) ? THINKING_ROOM : 0)) * GROWTH ** growths,
      seed: seedOf([step, query.identity, draw]),
      ...(begin && { begin }),
      ...(schema && { schema }),
      ...(move && { move }),
    };
    const key = idOf([env.models[role].identity, request, query.identity]);
    const payment = pay(quota, key);
    if (payment === 'refused') return { unscored: 'outOfCalls' };

    // A confidence call jumps the queue, while the model still has the conversation in its cache.
    const priority = step === 'confidence' ? -1 : asker.priority;
    const reply = await env.call({ role, key, request, priority, isProbe, questionId: asker.task?.id, replaces });
    if ('unsendable' in reply)
      return growths > 0 ? { unscored: 'cutOff' } : { unscored: 'unsendable', detail: reply.unsendable };
    if (reply.thought) asker.onThought?.();

    const text = reply.text.trim();
    const refused = reply.finish === 'refused' || isRefusal(text);
    const value = reply.finish === 'complete' && !refused && text ? query.read(text) : null;
    if (value !== null) return { value };

    const reason = reply.finish === 'cut-off' ? 'cutOff' : refused ? 'refused' : 'unreadable';
    if (payment === 'paid') {
      quota.wasted++;
      asker.onRedraw(reason);
    }
    // A reply that is stuck in a loop would fill any room with the same seed, at great cost, so it takes a new one.
    const wouldEnd = reason === 'cutOff' && !isLooping(text);
    if (reason === 'cutOff' && !wouldEnd) growths = Math.max(growths, 1);
    if (wouldEnd ? ++growths > MAX_GROWTHS : ++draw >= draws) return { unscored: reason };
  }
}
