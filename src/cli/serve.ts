import { forkChild } from '../models/spawn.ts';
import type { GlobalOptions } from './options.ts';
import { print } from './terminal.ts';
import { openApp } from './window.ts';

/** Resolves on Ctrl+C, which may arrive several times over. */
export function interrupted(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());
  });
}

export async function serveApp({ data, json, port }: GlobalOptions & { port?: number }): Promise<void> {
  const [{ openCoreForApp }, { serve }] = await Promise.all([
    import('../api/care/recovery.ts'),
    import('../api/server.ts'),
  ]);
  const core = openCoreForApp({ dataDir: data, spawn: forkChild });
  try {
    const server = await serve(core, port);
    const stopped = interrupted();
    print(
      json
        ? JSON.stringify({ url: server.url })
        : `Thistle is running. Open this link in a browser, and press Ctrl+C here to stop:\n${server.url}`,
    );
    await stopped;
    await server.close();
  } finally {
    await core.close();
  }
}

export async function openOrServe(options: GlobalOptions): Promise<void> {
  if (!(await openApp({ dataDir: options.data }))) await serveApp(options);
}
