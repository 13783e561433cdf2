import { UserError } from '../../platform/errors.ts';
import type { Spawn } from '../../platform/processes/child.ts';
import { type SerialWorker, openSerialWorker } from '../../platform/processes/serial-worker.ts';
import { moduleBeside } from '../../platform/processes/service.ts';
import type { ExportWorker } from './worker.ts';

/** Previews have a process of their own, so that the screen never waits behind a report. */
export type ExportWorkers = Record<'files' | 'previews', SerialWorker<ExportWorker>>;

export function openExportWorkers(spawn: Spawn): ExportWorkers {
  const crash = new UserError('That was interrupted, perhaps for lack of memory. Your exam is unchanged: try again.');
  const worker = (): SerialWorker<ExportWorker> => openSerialWorker(spawn, moduleBeside(import.meta, 'worker'), crash);
  return { files: worker(), previews: worker() };
}
