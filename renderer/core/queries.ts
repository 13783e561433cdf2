import {
  QueryClient,
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { CallName, Input, Outputs } from '../../src/api/contract.ts';
import { call } from './api.ts';
import { reportFailure } from './toasts.ts';

export const queryClient = new QueryClient({
  defaultOptions: {
    // The core is on this computer, so being offline is no reason to wait.
    queries: { networkMode: 'always', retry: false, staleTime: Infinity },
    mutations: { networkMode: 'always' },
  },
});

/** Calls whose answers do not change behind the page's back. */
const SETTLED = new Set<unknown>(['getAsset', 'listFormats', 'getPreferences', 'previewImport', 'previewForm']);

export function refresh(): Promise<void> {
  return queryClient.invalidateQueries({ predicate: (query) => !SETTLED.has(query.queryKey[0]) });
}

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

/** Like `perform`, for a control that shows its own progress and failure. */
export function useTask<Result, Argument = void>(
  task: (argument: Argument) => Promise<Result>,
): UseMutationResult<Result, Error, Argument> {
  return useMutation({ mutationFn: task, onSettled: () => void refresh() });
}
