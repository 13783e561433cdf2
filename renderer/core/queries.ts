import { useQuery, type UseQueryOptions, type UseQueryResult } from '@tanstack/react-query';
import type { CallName, Input, Outputs } from '../../src/api/contract.ts';
import { call } from './api.ts';
import { refresh } from './tasks.ts';
import { reportFailure } from './toasts.ts';

export { queryClient, refresh, useTask } from './tasks.ts';

export function queryOf<Name extends CallName>(name: Name, input: Input<Name>): UseQueryOptions<Outputs[Name]> {
  return { queryKey: [name, input], queryFn: () => call(name, input) };
}

export function useCall<Name extends CallName>(
  name: Name,
  input: Input<Name>,
  options?: Pick<UseQueryOptions<Outputs[Name]>, 'enabled' | 'placeholderData' | 'gcTime'>,
): UseQueryResult<Outputs[Name]> {
  return useQuery({ ...queryOf(name, input), ...options });
}

/** Does something that changes stored state. A failure is shown as a message. */
export async function perform(task: () => Promise<unknown>): Promise<void> {
  await task().catch(reportFailure);
  await refresh();
}
