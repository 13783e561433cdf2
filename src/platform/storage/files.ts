import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, mkdirSync, openSync, statSync } from 'node:fs';
import { readdir, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { isAlive } from '../processes/alive.ts';

/** What a process that was killed while it wrote this file left beside it. */
async function removeAbandoned(target: string): Promise<void> {
  for (const name of await readdir(dirname(target))) {
    const [, of, pid] = /^(.*)\.(\d+)-[\da-f]{8}\.partial$/.exec(name) ?? [];
    if (of === basename(target) && !isAlive(Number(pid))) await rm(join(dirname(target), name));
  }
}

/** The file is replaced whole or not at all, even by a kill or a full disk. Only its owner can read it. */
export async function writeWhole(path: string, contents: Uint8Array | string): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const partial = `${target}.${process.pid}-${randomUUID().slice(0, 8)}.partial`;
  try {
    await writeFile(partial, contents, { mode: 0o600, flag: 'wx', flush: true });
    await rename(partial, target);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    throw error;
  }
  await removeAbandoned(target).catch(() => undefined);
}

/** Makes an empty file, and its folder, for their owner alone. SQLite gives a journal the permissions of its file. */
export function ensurePrivateFile(path: string): void {
  // Closing a file would drop any lock that this process holds on it.
  if (existsSync(path)) return;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  closeSync(openSync(path, 'a', 0o600));
}

export function sizeOnDisk(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

/** With its write-ahead log, where recent changes lie. */
export function sizeOfDatabase(path: string): number {
  return sizeOnDisk(path) + sizeOnDisk(`${path}-wal`);
}
