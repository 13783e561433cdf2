/** Sorting the calls that are waiting into messages. */
import type { Step } from '../../../platform/models/model.ts';
import type { ModelCall } from '../engine/environment.ts';
import type { ChatKind } from '../views.ts';
import { picturesOf, textOf, writeMessage } from './message.ts';

/**
 * The limits of one message. `replyTokens` is the sum of the tasks' token limits, of which replies use a small part.
 */
const MOST = { characters: 80_000, replyTokens: 32_000, tasks: 40, pictures: 8 };
/** Marking comes last, so that one round marks the answers of all the others. */
const ORDER: ChatKind[] = ['alone', 'sources', 'staff'];

export function chatOf(step: Step): ChatKind {
  return step === 'answer' ? 'alone' : step === 'open-book' || step === 'solve' ? 'sources' : 'staff';
}

/**
 * Whether one chat would see two wordings of a question. A later part, or a question that cites it, quotes its
 * original.
 */
function clash(a: ModelCall, b: ModelCall): boolean {
  if (a.questionId === b.questionId) return true;
  const quotes = (call: ModelCall, texts: string[] = []): boolean =>
    texts.some((text) => textOf(call.request).includes(text));
  return a.request.step === 'answer' && (quotes(a, b.replaces) || quotes(b, a.replaces));
}

function fit(calls: ModelCall[], chat: ChatKind): boolean {
  const requests = calls.map(({ request }) => request);
  return (
    calls.length <= MOST.tasks &&
    requests.reduce((tokens, { maxTokens }) => tokens + maxTokens, 0) <= MOST.replyTokens &&
    picturesOf(requests).length <= MOST.pictures &&
    writeMessage('', chat, requests).length <= MOST.characters
  );
}

/** The round that goes next, as the calls of each of its messages. A call that is too large to share goes by itself. */
export function nextRound(waiting: readonly ModelCall[]): { chat: ChatKind; messages: ModelCall[][] } {
  // A missing key is worked out in the chat that writes the rewrites. That saves a paste, and there is no key there to
  // copy from.
  const isWriting = waiting.some(({ request }) => request.step === 'propose');
  const chatFor = ({ request: { step }, replaces }: ModelCall): ChatKind =>
    isWriting && step === 'solve' && !replaces?.length ? 'staff' : chatOf(step);
  const chat = ORDER.find((kind) => waiting.some((call) => chatFor(call) === kind))!;
  const messages: ModelCall[][] = [];
  // A full message is not tried again, which keeps this loop linear in the number of calls.
  const open = new Set<ModelCall[]>();
  for (const call of waiting.filter((one) => chatFor(one) === chat)) {
    const message = [...open].find((calls) => chat === 'staff' || !calls.some((other) => clash(call, other)));
    if (message && fit([...message, call], chat)) {
      message.push(call);
      continue;
    }
    if (message) open.delete(message);
    messages.push([call]);
    open.add(messages.at(-1)!);
  }
  return { chat, messages };
}
