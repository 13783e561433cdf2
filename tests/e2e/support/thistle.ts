import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { clientOf } from '../../../src/api/client.ts';

const MAIN = fileURLToPath(new URL('../../../src/cli/main.ts', import.meta.url));

/** The real core with an empty data folder, or the one given, serving the built app. */
export async function startThistle(folder?: string) {
  const data = folder ?? (await mkdtemp(join(tmpdir(), 'thistle-e2e-')));
  const child = spawn(process.execPath, [MAIN, 'serve', '--json', '--data', data], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const url = await new Promise<string>((resolve, reject) => {
    let printed = '';
    child.stdout.on('data', (chunk) => {
      printed += chunk;
      if (printed.trimEnd().endsWith('}')) resolve(JSON.parse(printed).url);
    });
    void exited.then(() => reject(new Error('Thistle ended before it was listening.')));
  });

  async function stop() {
    child.kill('SIGTERM');
    await exited;
  }

  async function close() {
    child.kill('SIGKILL');
    await exited;
    await rm(data, { recursive: true, force: true, maxRetries: 5 });
  }

  return { url, data, call: clientOf(url), stop, close };
}

export type Thistle = Awaited<ReturnType<typeof startThistle>>;
