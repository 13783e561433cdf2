import { createStore } from '@mantine/store';
import { authorisation } from './api.ts';
import { queryClient, refresh } from './queries.ts';

export const connection = createStore({ lost: false });

const SHORTEST_REST_MS = 400;
const RECONNECT_MS = 2000;

let changed = false;
let reading = false;

function wait(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Rests in proportion to how long reading took, so that a large bank cannot starve its own run. */
async function readAgain(): Promise<void> {
  changed = true;
  if (reading) return;
  reading = true;
  while (changed) {
    // A read already under way may have begun before the change.
    changed = queryClient.isFetching() > 0;
    const start = performance.now();
    await refresh();
    await wait(Math.max(SHORTEST_REST_MS, 3 * (performance.now() - start)));
  }
  reading = false;
}

async function listen(): Promise<void> {
  const response = await fetch('/api/events', { headers: authorisation() });
  if (!response.ok || !response.body) return;
  connection.setState({ lost: false });
  const reader = response.body.getReader();
  do void readAgain();
  while (!(await reader.read()).done);
}

export async function followEvents(): Promise<never> {
  for (;;) {
    await listen().catch(() => undefined);
    connection.setState({ lost: true });
    await wait(RECONNECT_MS);
  }
}
