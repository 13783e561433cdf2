import type { Message, Reply } from '../model.ts';
import { fewestTokens } from '../tokens.ts';

/** Every model's context holds this many tokens, so a shorter prompt cannot have been cut. */
const SHORT_PROMPT = 1000;
const CONTEXT_STEP = 2048;
const PADDING = 'Pay no attention to this line. '.repeat(8);
const TINY: Message[] = [{ role: 'user', text: 'Hello' }];

/** Sends the messages, with no room to answer. Null if the server would not take them. */
type CountTokens = (messages: Message[]) => Promise<number | null>;

/**
 * Ollama cuts a prompt down to its context, or drops its first turns, and shows that only in the count of tokens.
 * A count that is too low for the text, or is the size of a context, is put to the test: if the prompt was read whole,
 * a longer one must count for more.
 */
export function cutDetector(): (messages: Message[], reply: Reply, count: CountTokens) => Promise<boolean> {
  /** The count for a short prompt, which shows up a server that gives the same count whatever it is sent. */
  let shortCount: number | null = null;
  const countsWhenCut = new Set<number>();

  return async (messages, { inputTokens }, count) => {
    const text = messages.map((message) => message.text).join('\n');
    const fewest = fewestTokens(text);
    if (text.length < 2 * SHORT_PROMPT && fewest < SHORT_PROMPT) {
      shortCount = inputTokens;
      return false;
    }
    // A few tokens are kept back or added, depending on the version.
    const fillsContext = inputTokens > SHORT_PROMPT && (inputTokens + 1) % CONTEXT_STEP <= 4;
    if (inputTokens === 0 || !(fillsContext || inputTokens < 0.9 * fewest)) return false;
    if (countsWhenCut.has(inputTokens)) return true;
    if (inputTokens === (shortCount ??= await count(TINY))) return false;

    const first = messages.findIndex(({ role }) => role !== 'system');
    const padded = await count(messages.with(first, { ...messages[first]!, text: PADDING + messages[first]!.text }));
    const wasCut = padded !== null && padded <= inputTokens;
    if (wasCut) countsWhenCut.add(inputTokens);
    return wasCut;
  };
}
