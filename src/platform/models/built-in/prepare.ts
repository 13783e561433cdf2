import { existsSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { requireFreeDisk } from '../../storage/disk.ts';
import { sizeOnDisk } from '../../storage/files.ts';
import { downloadBytes, hubFiles, type HubModel } from '../catalogue.ts';
import type { ModelHost, Preparation } from '../model.ts';
import { convert } from './convert.ts';
import { download } from './download.ts';
import { recordChecksum } from './intact.ts';

type Watch = Pick<ModelHost, 'signal' | 'onProgress'>;

const SPARE_DISK_BYTES = 200e6;
const STALE_LOCK_MS = 10_000;

function bytesHeld(model: HubModel, folder: string): number {
  return hubFiles(model).reduce((sum, file) => sum + sizeOnDisk(join(folder, file.name)), 0);
}

async function build(model: HubModel, path: string, folder: string, { signal, onProgress }: Watch): Promise<void> {
  await mkdir(folder, { recursive: true });
  const toDownload = downloadBytes(model) - bytesHeld(model, folder);
  requireFreeDisk('it', dirname(folder), toDownload + (model.conversion?.outputBytes ?? 0) + SPARE_DISK_BYTES);
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
  for (const file of hubFiles(model)) {
    const url = new URL(`${hub}/${model.repository}/resolve/${model.commit}/${file.name}`);
    await download(url, join(folder, file.name), file, {
      signal,
      onBytes: (stage, bytes) =>
        onProgress(file === model.weights ? { stage, done: bytes / file.bytes } : { stage: 'downloading', done: 0 }),
    });
  }
  const finished = join(folder, model.conversion ? 'converted.gguf' : model.weights.name);
  if (model.conversion) await convert(folder, finished, signal, (done) => onProgress({ stage: 'converting', done }));
  // A file under the final name is trusted from then on, so it must be whole even after a power cut.
  const handle = await open(finished, 'r+');
  await handle.sync().finally(() => handle.close());
  await recordChecksum(finished, path, signal);
  await rename(finished, path);
  await rm(folder, { recursive: true });
}

/** Passes on only changes that a progress bar could show. */
function throttled(onProgress: Watch['onProgress']): Watch['onProgress'] {
  let last: Preparation | undefined;
  return (next) => {
    if (next.stage === last?.stage && Math.floor(next.done * 200) === Math.floor(last.done * 200)) return;
    onProgress((last = next));
  };
}

/** Puts the model's GGUF file at `path`. Where another process is already doing so, it waits, and takes over if that one dies. */
export async function prepare(model: HubModel, path: string, host: Watch): Promise<void> {
  const folder = `${path}.partial`;
  const onProgress = throttled(host.onProgress);
  const lost = new AbortController();
  const onCompromised = (): void => lost.abort();
  await mkdir(dirname(path), { recursive: true });
  while (!existsSync(path)) {
    const release = await lock(path, { realpath: false, stale: STALE_LOCK_MS, onCompromised }).catch(
      (error: NodeJS.ErrnoException) => {
        if (error.code !== 'ELOCKED') throw error;
      },
    );
    if (!release) {
      onProgress({ stage: 'downloading', done: Math.min(1, bytesHeld(model, folder) / downloadBytes(model)) });
      await sleep(250, undefined, { signal: host.signal });
      continue;
    }
    try {
      if (!existsSync(path))
        await build(model, path, folder, { signal: AbortSignal.any([host.signal, lost.signal]), onProgress });
    } catch (error) {
      if (!lost.signal.aborted) throw error;
      return await prepare(model, path, host);
    } finally {
      if (!lost.signal.aborted) await release();
    }
  }
}
