/** A model with a few bytes changed still loads, and then gives wrong answers, so each use begins with a check. */
import { createReadStream, existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { writeWhole } from '../../storage/files.ts';
import { log } from '../../storage/log.ts';

const recordOf = (path: string): string => `${path}.crc`;

async function checksumOf(file: string, signal: AbortSignal): Promise<string> {
  let [sum, bytes] = [0, 0];
  for await (const chunk of createReadStream(file, { signal, highWaterMark: 2 ** 22 }) as AsyncIterable<Buffer>) {
    sum = crc32(chunk, sum);
    bytes += chunk.length;
  }
  return `${bytes} ${sum}\n`;
}

/** Stores the checksum of `finished` beside `path`, which it is about to be renamed to. */
export async function recordChecksum(finished: string, path: string, signal: AbortSignal): Promise<void> {
  await writeWhole(recordOf(path), await checksumOf(finished, signal));
}

/** Whether the model is there, and as it was made. A damaged one is removed, to be fetched again. */
export async function isIntact(path: string, signal: AbortSignal): Promise<boolean> {
  if (!existsSync(path)) return false;
  // A file with no record was put there by hand, perhaps in a folder that is read-only.
  const recorded = await readFile(recordOf(path), 'utf8').catch(() => null);
  if (recorded === null) await recordChecksum(path, path, signal).catch(() => signal.throwIfAborted());
  if (recorded === null || recorded === (await checksumOf(path, signal))) return true;
  log('a downloaded model was damaged');
  await rm(path, { force: true });
  return false;
}
