import { clientOf } from '../api/client.ts';
import { UserError } from '../platform/errors.ts';
import { forkChild } from '../platform/processes/spawn.ts';
import type { StudentOptions } from './course/serve-students.ts';
import type { GlobalOptions } from './options.ts';
import { print } from './terminal.ts';
import { openApp } from './window.ts';

/** Resolves on Ctrl+C, which may arrive several times over. */
export function interrupted(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());
  });
}

async function serveApp({ data, json, port }: GlobalOptions & { port?: number }): Promise<void> {
  const [{ openCoreForApp }, { serve }] = await Promise.all([
    import('../api/maintenance/recovery.ts'),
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
    // Restarts the student sites that were on. One that fails shows why on its own screen.
    clientOf(server.url)('resumeSites', {}).catch(() => undefined);
    await stopped;
    await server.close();
  } finally {
    await core.close();
  }
}

export async function serveCommand(options: StudentOptions & { students?: boolean }): Promise<void> {
  if (options.students) return (await import('./course/serve-students.ts')).serveStudents(options, interrupted());
  if (
    [options.course, options.host, options.cert, options.key, options.publicUrl].some((given) => given !== undefined)
  ) {
    throw new UserError('The app is served on this computer only. Add --students if you meant the student site.');
  }
  return serveApp(options);
}

export async function openOrServe(options: GlobalOptions): Promise<void> {
  if (!(await openApp({ dataDir: options.data }))) await serveApp(options);
}
