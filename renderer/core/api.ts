import type { CallName, Input, Outputs } from '../../src/api/contract.ts';

const TOKEN = 'thistle-token';

/** Moves the launch token out of the address, where it would be bookmarked or copied. */
export function takeToken(): void {
  const token = new URLSearchParams(location.search).get('token');
  if (token === null) return;
  sessionStorage.setItem(TOKEN, token);
  history.replaceState(null, '', location.pathname + location.hash);
}

export function authorisation(): Record<string, string> {
  return { Authorization: `Bearer ${sessionStorage.getItem(TOKEN) ?? ''}` };
}

export async function call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Outputs[Name]> {
  const response = await fetch(`/api/${name}`, {
    method: 'POST',
    headers: { ...authorisation(), 'Content-Type': 'application/json' },
    body: JSON.stringify(input),
  }).catch(() => {
    throw new Error('Thistle is not answering. Your work is saved: start Thistle again to carry on.');
  });
  const body: { value: Outputs[Name] } | { error: string } = await response.json();
  if ('error' in body) throw new Error(body.error);
  return body.value;
}
