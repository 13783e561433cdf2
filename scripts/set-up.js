import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runNode } from '../bin/child.js';
import { withLock } from '../bin/lock.js';
import { writeNotices } from './notices.js';

/** @typedef {Record<string, { version?: string, optional?: boolean }>} Packages */

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

export const TOOLS = {
  oxlint: 'node_modules/oxlint/bin/oxlint',
  playwright: 'node_modules/@playwright/test/cli.js',
  prettier: 'node_modules/prettier/bin/prettier.cjs',
  tsc: 'node_modules/typescript/bin/tsc',
  vite: 'node_modules/vite/bin/vite.js',
  vitest: 'node_modules/vitest/vitest.mjs',
};

const WORK = join(ROOT, '.build');
const LOCK = join(WORK, 'lock');
const DIST = join(ROOT, 'dist');
const STAMP = '.built-from';
/** npm writes this last, so it is there only after an install that finished. */
const INSTALLED = join(ROOT, 'node_modules/.package-lock.json');
const COMPILED_FOLDERS = ['src', 'electron'];

/** Makes node_modules match the lock file. */
export async function install() {
  await ensure(isInstalled, async () => {
    const npm = process.env.npm_execpath;
    if (!npm?.endsWith('npm-cli.js')) throw new Error('Run this through npm, as in "npm start".');
    console.error('Installing what Thistle needs, which can take a few minutes…');
    // Only a whole tree is worth updating. Anything else is cleared and installed afresh.
    const command = existsSync(INSTALLED) ? ['install', '--no-save'] : ['ci'];
    rmSync(INSTALLED, { force: true });
    // The npm that started us hands down its own settings, such as --global. No package here needs its scripts.
    const settings = ['--prefix', ROOT, '--no-global', '--no-dry-run', '--include=dev', '--ignore-scripts'];
    await step('Installing', [npm, ...command, ...settings, '--no-audit', '--no-fund', '--loglevel=error']);
  });
}

/** Makes dist match the source. The new build replaces the old one only once it is whole. */
export async function build() {
  await install();
  const source = fingerprint();
  const isBuilt = () => existsSync(join(DIST, STAMP)) && readFileSync(join(DIST, STAMP), 'utf8') === source;
  await ensure(isBuilt, async () => {
    console.error('Building Thistle…');
    const [next, previous] = [join(WORK, 'next'), join(WORK, 'previous')];
    for (const folder of [next, previous]) rmSync(folder, { recursive: true, force: true });
    await step('Building', [TOOLS.tsc, '--noCheck', '--outDir', next]);
    const page = ['--config', 'renderer/vite.config.ts', '--outDir', join(next, 'renderer'), '--logLevel', 'error'];
    await step('Building', [TOOLS.vite, 'build', '--bypass-lock', ...page]);
    for (const asset of COMPILED_FOLDERS.flatMap(filesIn).filter((path) => !/\.c?ts$/.test(path))) {
      cpSync(join(ROOT, asset), join(next, asset));
    }
    writeNotices(ROOT, next);
    writeFileSync(join(next, STAMP), source);
    if (existsSync(DIST)) renameSync(DIST, previous);
    renameSync(next, DIST);
    rmSync(previous, { recursive: true, force: true });
  });
}

/**
 * @param {() => boolean} isDone
 * @param {() => Promise<void>} work
 */
async function ensure(isDone, work) {
  if (isDone()) return;
  await withLock(LOCK, async () => {
    if (!isDone()) await work();
  });
}

/**
 * @param {string} name
 * @param {string[]} args
 */
async function step(name, args) {
  const { code, signal } = await runNode(args, { cwd: ROOT, aside: true });
  if (signal) throw new Error(`${name} was interrupted: run the same command to try again.`);
  if (code !== 0) throw new Error(`${name} failed, for the reason above: run the same command to try again.`);
}

function isInstalled() {
  const present = packagesIn(INSTALLED);
  const wanted = packagesIn(join(ROOT, 'package-lock.json'));
  if (!present || !wanted) return false;
  return Object.entries(wanted).every(
    ([path, { version, optional }]) => path === '' || (present[path] ? present[path].version === version : optional),
  );
}

/**
 * @param {string} lockFile
 * @returns {Packages | null}
 */
function packagesIn(lockFile) {
  try {
    return JSON.parse(readFileSync(lockFile, 'utf8')).packages;
  } catch {
    return null;
  }
}

function fingerprint() {
  const hash = createHash('sha256');
  const folders = [...COMPILED_FOLDERS, 'renderer', 'scripts'];
  for (const path of ['package.json', 'package-lock.json', 'tsconfig.json', ...folders.flatMap(filesIn)]) {
    hash.update(`${path}\0`).update(readFileSync(join(ROOT, path)));
  }
  return hash.digest('hex');
}

/** @param {string} folder */
function filesIn(folder) {
  return readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => !path.includes('node_modules') && statSync(join(ROOT, path), { throwIfNoEntry: false })?.isFile())
    .sort();
}
