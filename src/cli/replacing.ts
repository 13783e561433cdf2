/** A command replaces only a file that Thistle wrote, and that nobody has changed since. */
import { hash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../platform/errors.ts';
import { idOf } from '../platform/hash.ts';
import { defaultDataDir } from '../platform/storage/data-folder.ts';
import { ensurePrivateFile, writeWhole } from '../platform/storage/files.ts';

export interface ReplaceOptions {
  data?: string;
  force?: boolean;
}

/** Far more than any file that Thistle writes, and not worth reading to find that out. */
const LARGEST_OUTPUT = 2 ** 30;

/**
 * The path of a receipt: an empty file that records that Thistle wrote these bytes at this path. Its name is a hash, so
 * it reveals neither.
 */
function receiptFor(path: string, bytes: Uint8Array, { data = defaultDataDir() }: ReplaceOptions): string {
  const place = existsSync(path) ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path));
  return join(data, 'written', idOf([place, hash('sha256', bytes)]));
}

function presentReceipt(path: string, options: ReplaceOptions): string | undefined {
  try {
    const receipt = statSync(path).size <= LARGEST_OUTPUT && receiptFor(path, readFileSync(path), options);
    return receipt && existsSync(receipt) ? receipt : undefined;
  } catch {
    return undefined;
  }
}

export function requireReplaceable(path: string, options: ReplaceOptions): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (!existing) return;
  if (!existing.isFile()) throw new UserError(`${path} is not an ordinary file: choose another name.`);
  if (options.force || existing.size === 0 || presentReceipt(path, options)) return;
  throw new UserError(
    `${path} already exists, and Thistle did not write it, or it has been changed since: choose another name, or add --force to replace it.`,
  );
}

/** Writes a file that a later command may replace. */
export async function writeReplaceable(path: string, bytes: Uint8Array, options: ReplaceOptions): Promise<void> {
  const former = presentReceipt(path, options);
  await writeWhole(path, bytes);
  try {
    if (former) rmSync(former);
    ensurePrivateFile(receiptFor(path, bytes, options));
  } catch {
    // Converting needs no data folder. Without a receipt, replacing this file takes --force.
  }
}
