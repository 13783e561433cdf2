import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const MAIN = fileURLToPath(new URL('../../src/cli/main.ts', import.meta.url));

/**
 * Runs the command line from source, perhaps `under` a program such as strace. The promise also carries the `child`,
 * for killing it.
 */
export function thistle(args, env = {}, input = '', under = []) {
  const [program, ...before] = [...under, process.execPath];
  const child = spawn(program, [...before, '--experimental-strip-types', '--no-warnings', MAIN, ...args.map(String)], {
    stdio: 'pipe',
    env: { ...process.env, ...env },
  });
  child.stdin.on('error', () => {}).end(input);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]).then(
    ([stdout, stderr, [code]]) => ({
      stdout,
      stderr,
      code,
      json: code === 0 && args.includes('--json') ? JSON.parse(stdout) : null,
    }),
  );
  return Object.assign(ended, { child });
}
