import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { start } from './checkout.ts';

const WINDOW = new URL('../../src/cli/window.ts', import.meta.url).href;

/** Calls `openApp` in a new process, with a shell script in the place of Electron. */
function openWith(script, env = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'thistle-electron-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  if (script) writeFileSync(join(folder, 'electron'), `#!/bin/sh\n${script}`, { mode: 0o755 });
  const code = `import('${WINDOW}').then((window) => window.openApp({})).then(console.log)`;
  const settings = { DISPLAY: ':1', WAYLAND_DISPLAY: '', ELECTRON_OVERRIDE_DIST_PATH: folder, ...env };
  return start(process.execPath, ['-e', code], { env: settings }).ended;
}

describe.runIf(process.platform === 'linux')('openApp', () => {
  const opens = `echo '"started"' >&3; sleep 0.2`;

  test('is true once a window has opened and quit', async () => {
    expect((await openWith(opens)).stdout).toBe('true\n');
  });

  test.each([
    ['no display', opens, { DISPLAY: '' }],
    ['no Electron', null, {}],
    ['an Electron that cannot start', 'exit 127', {}],
  ])('leaves it to the browser with %s', async (_case, script, env) => {
    expect(await openWith(script, env)).toMatchObject({ code: 0, stdout: 'false\n' });
  });

  test('fails when the window opens and then dies', async () => {
    expect((await openWith(`${opens}; exit 1`)).stderr).toContain('its window has closed');
  });
});
