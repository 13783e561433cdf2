import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { MAIN, makeCheckout, start } from './checkout.ts';

const AS_NODE_20 = `data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '20.1.0' })`;

/** A micromamba that notes each call, "installs" this very Node, and then ends as it is told to. */
const micromamba = (ending) => `#!/bin/sh
[ "$1" = --version ] && exit 0
echo "micromamba $*"
/bin/mkdir -p "$5/bin" && /bin/ln -s "${process.execPath}" "$5/bin/node"
${ending}
`;

function installedOnOldNode() {
  const { root, write } = makeCheckout();
  write('dist/src/cli/main.js', MAIN.replace(': string[]', ''));
  const env = { XDG_CACHE_HOME: join(root, 'cache'), PATH: join(root, 'tools') };
  const thistle = (...args) =>
    start(process.execPath, ['--import', AS_NODE_20, 'bin/thistle.js', ...args], { cwd: root, env });
  return { write, thistle };
}

describe.skipIf(process.platform === 'win32')('thistle on too old a Node', () => {
  test('says in one sentence what to install', async () => {
    expect(await installedOnOldNode().thistle().ended).toMatchObject({
      code: 1,
      stdout: '',
      stderr:
        'Thistle needs Node.js 22.12 or later, and this is 20.1.0: install the current one from https://nodejs.org.\n',
    });
  });

  test('fetches Node 24 once, and does not trust a fetch that was cut short', async () => {
    const { write, thistle } = installedOnOldNode();
    write('tools/micromamba', micromamba('kill -9 $PPID'));
    expect((await thistle().ended).signal).toBe('SIGKILL');

    write('tools/micromamba', micromamba('exit 0'));
    const fetched = await thistle('a b').ended;
    expect(fetched.stderr).toContain('nodejs=24');
    expect(JSON.parse(fetched.stdout).args).toEqual(['a b']);
    expect(await thistle('exit', '7').ended).toMatchObject({ code: 7, stderr: '' });
  });

  test.each([
    ['SIGTERM', { code: 42 }],
    ['SIGINT', { signal: 'SIGINT' }],
    ['SIGKILL', { signal: 'SIGKILL' }],
  ])('passes %s on to the real process', async (signal, ending) => {
    const { write, thistle } = installedOnOldNode();
    write('tools/micromamba', micromamba('exit 0'));
    const { child, said, ended } = thistle('wait');
    await said('pid');
    child.kill(signal);
    const result = await ended;
    expect(result).toMatchObject(ending);
    expect(JSON.parse(result.stdout).pid).not.toBe(child.pid);
    expect(result.stdout).not.toContain('abandoned');
  });
});
