/** What servers say about the length of a reply, and how much room to ask for next. */
import type { Complaint } from './complaint.ts';

export const TOO_LONG =
  /context[ _](length|size|window)|maximum context|too many tokens|(prompt|input) is too (long|large)|request too large/i;
const NAMES_LIMIT = /max_(completion_|output_?|new_)?tokens/i;
const OVER_LIMIT = /too (large|big|high)|at most|exceed|maximum|less than|range|[<>]/i;
const RAN_OUT = /could not finish|output limit was reached/i;
/** The smallest token limit that can hold an answer. */
const LEAST_ROOM = 200;

const isRefusal = ({ status }: Complaint): boolean => [400, 413, 422].includes(status);

/** OpenAI and Azure report as an error a reply whose room all went on thinking. */
export function ranOutOfRoom(complaint: Complaint): boolean {
  return isRefusal(complaint) && RAN_OUT.test(complaint.message);
}

/** The longest reply that the model can give, if the complaint is that more was asked for. */
export function ceilingIn(complaint: Complaint, asked: number): number | null {
  const said = `${complaint.codes} ${complaint.message}`;
  if (!isRefusal(complaint) || TOO_LONG.test(said) || !NAMES_LIMIT.test(said) || !OVER_LIMIT.test(said)) return null;
  const numbers = (complaint.message.match(/(?<![\w-])\d+(?![\w-])/g) ?? []).map(Number);
  const stated = Math.max(0, ...numbers.filter((number) => number < asked));
  const ceiling = stated >= LEAST_ROOM ? stated : Math.floor(asked / 2);
  return ceiling >= LEAST_ROOM ? ceiling : null;
}

/** Less room to try with, if the complaint is that the prompt and the reply would not fit in the context together. */
export function roomInContext(complaint: Complaint, asked: number, promptTokens: number): number | null {
  if (!isRefusal(complaint) || !TOO_LONG.test(`${complaint.codes} ${complaint.message}`)) return null;
  const context = Number(/context (?:length|size|window) (?:is|of) (?:only )?(\d+)/i.exec(complaint.message)?.[1]);
  // The prompt's length is a guess, so it gets a margin, and halving takes over where that is not enough.
  const left = context - Math.ceil(1.25 * promptTokens) - 64;
  const room = left >= LEAST_ROOM && left < asked ? left : Math.floor(asked / 2);
  return room >= LEAST_ROOM ? room : null;
}
