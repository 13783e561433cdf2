import type { CallName, Input, Outputs } from './contract.ts';

export type ApiClient = <Name extends CallName>(name: Name, input: Input<Name>) => Promise<Outputs[Name]>;

/** Calls the API from another process, given the link that `serve` made. */
export function clientOf(link: string | URL): ApiClient {
  const headers = { Authorization: `Bearer ${new URL(link).searchParams.get('token')}` };
  return async <Name extends CallName>(name: Name, input: Input<Name>) => {
    const response = await fetch(new URL(`/api/${name}`, link), {
      method: 'POST',
      headers,
      body: JSON.stringify(input),
    });
    const reply = (await response.json()) as { value: Outputs[Name] } | { error: string };
    if ('error' in reply) throw new Error(reply.error);
    return reply.value;
  };
}
