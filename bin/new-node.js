// Everything in this folder runs on whatever Node the system has, before anything is installed.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { endAs, run, runNode } from './child.js';
import { withLock } from './lock.js';

const FOLDER = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'thistle', 'node');
const CACHED_NODE = join(FOLDER, process.platform === 'win32' ? 'node.exe' : 'bin/node');
/** A conda folder cannot be made elsewhere and moved into place, so this file marks one that is not yet whole. */
const UNFINISHED = `${FOLDER}.unfinished`;
const TOO_OLD = `Thistle needs Node.js 22.12 or later, and this is ${process.versions.node}`;

/**
 * Calls `main` if this Node is new enough, and otherwise runs the same command on one that is.
 * @param {() => Promise<void>} main
 */
export async function onNewNode(main) {
  try {
    const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
    if (major > 22 || (major === 22 && minor >= 12)) return await main();
    if (!isCached()) await withLock(`${FOLDER}.lock`, fetchNode);
    endAs(await runNode(process.argv.slice(1), { node: CACHED_NODE }));
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  }
}

function isCached() {
  return existsSync(CACHED_NODE) && !existsSync(UNFINISHED);
}

async function fetchNode() {
  if (isCached()) return;
  await run('micromamba', ['--version'], { stdio: 'ignore' }).catch(() => {
    throw new Error(`${TOO_OLD}: install the current one from https://nodejs.org.`);
  });
  console.error(`Fetching Node.js 24 into ${FOLDER} (once)…`);
  writeFileSync(UNFINISHED, '');
  rmSync(FOLDER, { recursive: true, force: true });
  const args = ['create', '-q', '-y', '-p', FOLDER, '-c', 'conda-forge', '--override-channels', 'nodejs=24'];
  const { code } = await run('micromamba', args, { stdio: ['ignore', 2, 2] });
  if (code !== 0) throw new Error(`${TOO_OLD}; fetching one failed, so install it from https://nodejs.org.`);
  rmSync(UNFINISHED);
}
