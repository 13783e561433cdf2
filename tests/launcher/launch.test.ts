import { execSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { MAIN, makeCheckout, start } from './checkout.ts';

const npmStart = (cwd, args = [], options = {}) => start('npm', ['start', '-s', '--', ...args], { cwd, ...options });

describe.skipIf(process.platform === 'win32')('npm start', () => {
  test('sets up a fresh clone once, and then only what has changed', async () => {
    const { root, write, usePackages } = makeCheckout();
    const typedIn = join(root, 'renderer');
    const production = { env: { NODE_ENV: 'production' } };
    const [first, rival] = await Promise.all(
      [0, 1].map(() => npmStart(typedIn, ['convert', 'my exam.md', '--json'], production).ended),
    );
    for (const { stdout } of [first, rival]) {
      expect(JSON.parse(stdout)).toMatchObject({ args: ['convert', 'my exam.md', '--json'], cwd: typedIn });
    }
    expect((first.stderr + rival.stderr).match(/Installing|Building/g)?.sort()).toEqual(['Building', 'Installing']);
    expect(existsSync(join(root, 'dist/renderer/index.html'))).toBe(true);
    expect(existsSync(join(root, 'dist/electron/icon.png'))).toBe(true);

    expect(await npmStart(root, ['exit', '3']).ended).toMatchObject({ code: 3, stderr: '' });

    write('src/cli/main.ts', MAIN.replace('edition: 1', 'edition: 2'));
    const edited = await npmStart(root).ended;
    expect(edited.stderr).toBe('Building Thistle…\n');
    expect(JSON.parse(edited.stdout).edition).toBe(2);

    usePackages(['typescript', 'vite', 'extra']);
    const lock = readFileSync(join(root, 'package-lock.json'), 'utf8');
    expect((await npmStart(root).ended).stderr).toContain('Installing');
    expect(existsSync(join(root, 'node_modules/extra'))).toBe(true);
    expect(readFileSync(join(root, 'package-lock.json'), 'utf8')).toBe(lock);
  });

  test('recovers from a kill while installing or building, and keeps the last whole build', async () => {
    const { root, write } = makeCheckout();
    const killAt = async (words) => {
      const { child, said, ended } = npmStart(root, [], { detached: true });
      await said(words);
      process.kill(-Number(child.pid), 'SIGKILL');
      await ended;
    };
    await killAt('Installing');
    await killAt('Building');
    expect(existsSync(join(root, 'dist'))).toBe(false);
    expect((await npmStart(root).ended).code).toBe(0);

    write('src/cli/main.ts', MAIN.replace('edition: 1', 'edition: 2'));
    write('renderer/index.html', '<script type="module" src="./missing.ts"></script>');
    const broken = await npmStart(root).ended;
    expect(broken).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('Building failed') });
    expect(readFileSync(join(root, 'dist/src/cli/main.js'), 'utf8')).toContain('edition: 1');

    write('renderer/missing.ts', '');
    for (const path of ['.package-lock.json', 'vite']) rmSync(join(root, 'node_modules', path));
    expect(JSON.parse((await npmStart(root).ended).stdout).edition).toBe(2);
  });

  test('leaves nothing running when npm is stopped or killed', async () => {
    const { root } = makeCheckout();
    for (const signal of ['SIGTERM', 'SIGKILL']) {
      const { child, said, ended } = npmStart(root, ['wait']);
      await said('pid');
      child.kill(signal);
      expect((await ended).stdout).not.toContain('abandoned');
    }
  });
});

test('a global install from a git URL stops at once, and says what to do instead', async () => {
  const { root, write } = makeCheckout();
  write('package.json', { ...JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')), version: '1.0.0' });
  execSync('git init -q && git add . && git -c user.name=test -c user.email=test@example.org commit -qm Start', {
    cwd: root,
  });
  const args = ['install', '--global', '--prefix', join(root, 'prefix'), `git+${pathToFileURL(root).href}`];
  const { code, stderr } = await start('npm', args, { cwd: join(root, 'src') }).ended;
  expect(code).toBe(1);
  expect(stderr).toContain('add --install-links');
});
