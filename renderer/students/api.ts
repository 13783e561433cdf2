import { useQuery, type UseQueryOptions, type UseQueryResult } from '@tanstack/react-query';
import type { CallName, Input, Outputs } from '../../src/course/site/contract.ts';
import { bestTicket } from '../../src/course/site/ticket.ts';
import { readStreamed } from '../chat/streamed.ts';
import { queryClient } from '../core/tasks.ts';

export const POLL_MS = 30_000;
export const WHO_AM_I = ['whoAmI'];

/** About a second's work for a phone. */
const TICKETS_AT_ONCE = 1000;
const LONGEST_DRAW_MS = 2 * 60_000;

const UNREACHABLE = 'The site cannot be reached. Check your connection and try again: what you typed is still here.';

export async function call<Name extends CallName>(
  name: Name,
  input: Input<Name>,
  { signal, onText = () => {} }: { signal?: AbortSignal; onText?: (text: string) => void } = {},
): Promise<Outputs[Name]> {
  const response = await fetch(`api/${name}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(input),
    signal,
  }).catch(() => null);
  // A proxy answers in HTML while the site is down.
  if (!response?.headers.get('Content-Type')?.includes('json')) throw new Error(UNREACHABLE);
  if (response.status === 401) void queryClient.invalidateQueries({ queryKey: WHO_AM_I });
  if (response.status === 429) {
    const { error, puzzle } = (await response.json()) as { error: string; puzzle?: string };
    throw new Error(error, { cause: puzzle });
  }
  return readStreamed(response, onText);
}

/** Logs in or registers. If somebody else is making too many tries, it works for a turn: see `people/draw.ts`. */
export async function enter<Name extends 'logIn' | 'register'>(name: Name, input: Input<Name>): Promise<never> {
  const givesUpAt = Date.now() + LONGEST_DRAW_MS;
  for (let ticket: string | undefined; ;) {
    try {
      await call(name, { ...input, ticket });
      return await startAfresh();
    } catch (error) {
      const { cause: puzzle, message } = error as Error;
      if (typeof puzzle !== 'string') throw error;
      if (Date.now() > givesUpAt)
        throw new Error(`${message} Or ask your teacher for a one-time link.`, { cause: error });
      ticket = await bestTicket(puzzle, TICKETS_AT_ONCE, ticket);
    }
  }
}

/** Other people change things, so it is read again whenever its page is opened or returned to. */
export function useCall<Name extends CallName>(
  name: Name,
  input: Input<Name>,
  options?: Pick<UseQueryOptions<Outputs[Name]>, 'enabled' | 'placeholderData' | 'refetchInterval' | 'staleTime'>,
): UseQueryResult<Outputs[Name]> {
  return useQuery({ queryKey: [name, input], queryFn: () => call(name, input), staleTime: 0, ...options });
}

/** After logging in or out. A fresh page holds nothing of whoever used this browser before. */
export function startAfresh(): Promise<never> {
  history.replaceState(null, '', location.pathname);
  location.reload();
  return new Promise(() => {});
}
