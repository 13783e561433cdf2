import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

const PROJECT = new URL('../../', import.meta.url);

/** Stands in for the command line: reports how it was started, then exits with a given code or waits. */
export const MAIN = `
const args: string[] = process.argv.slice(2);
if (args[0] === 'wait') {
  process.on('SIGTERM', () => process.exit(42));
  setTimeout(() => console.log('abandoned'), 30_000);
}
if (args[0] === 'exit') process.exitCode = Number(args[1]);
console.log(JSON.stringify({ args, cwd: process.cwd(), pid: process.pid, edition: 1 }));
`;

/** The real launcher around a tiny project, whose two packages are local and hand over to the real tools. */
export function makeCheckout() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'thistle launcher ')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const write = (path, content) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), typeof content === 'string' ? content : JSON.stringify(content), { mode: 0o755 });
  };
  for (const path of ['bin', 'scripts']) {
    cpSync(fileURLToPath(new URL(path, PROJECT)), join(root, path), { recursive: true });
  }

  const { scripts } = JSON.parse(readFileSync(new URL('package.json', PROJECT), 'utf8'));
  const usePackages = (names) => {
    const devDependencies = Object.fromEntries(names.map((name) => [name, `file:vendor/${name}`]));
    const packages = { '': { name: 'tiny', devDependencies } };
    for (const name of names) {
      write(`vendor/${name}/package.json`, { name, version: '1.0.0', type: 'module' });
      packages[`vendor/${name}`] = { version: '1.0.0', dev: true };
      packages[`node_modules/${name}`] = { resolved: `vendor/${name}`, link: true };
    }
    write('package.json', { name: 'tiny', type: 'module', scripts, devDependencies });
    write('package-lock.json', { name: 'tiny', lockfileVersion: 3, packages });
  };
  usePackages(['typescript', 'vite']);
  for (const tool of ['typescript/bin/tsc', 'vite/bin/vite.js']) {
    write(`vendor/${tool}`, `await import('${new URL(`node_modules/${tool}`, PROJECT).href}');`);
  }
  const tsconfig = JSON.parse(readFileSync(new URL('tsconfig.json', PROJECT), 'utf8'));
  write('tsconfig.json', { ...tsconfig, compilerOptions: { ...tsconfig.compilerOptions, types: [] } });
  write('src/cli/main.ts', MAIN);
  write('electron/icon.png', 'picture');
  write('renderer/index.html', '<title>Tiny</title>');
  write('renderer/vite.config.ts', 'export default { root: import.meta.dirname };');
  return { root, write, usePackages };
}

/** Starts a program. `said` waits for words on either stream, and `ended` for every process that shares them. */
export function start(program, args, options) {
  const child = spawn(program, args, { ...options, env: { ...process.env, ...options.env } });
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (chunk) => (output.stdout += chunk));
  child.stderr.on('data', (chunk) => (output.stderr += chunk));
  const ended = once(child, 'close').then(([code, signal]) => ({ code, signal, ...output }));
  const said = async (words) => {
    while (!(output.stdout + output.stderr).includes(words)) {
      if (child.exitCode !== null) throw new Error(`It ended without saying "${words}": ${output.stderr}`);
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  };
  return { child, ended, said };
}
