import { join } from 'node:path';
import { UserError } from '../../platform/errors.ts';
import type { Spawn } from '../../platform/processes/child.ts';
import { listBackups } from '../../platform/storage/backups/index.ts';
import { defaultDataDir, EXAMS_FILE } from '../../platform/storage/data-folder.ts';
import { log } from '../../platform/storage/log.ts';
import { type Handlers, inputs } from '../contract.ts';
import { type Core, openCore } from '../core.ts';
import { maintenanceHandlers } from './calls.ts';

/**
 * The core as the app uses it. If the exams cannot be opened but have a backup, it starts all the same: the backups
 * can be listed and restored, and every other call tries again to open them, and says why it cannot.
 */
export function openCoreForApp({ dataDir = defaultDataDir(), spawn }: { dataDir?: string; spawn: Spawn }): Core {
  try {
    return openCore({ dataDir, spawn });
  } catch (error) {
    log('opening the exams failed', error);
    if (!(error instanceof UserError) || listBackups(join(dataDir, EXAMS_FILE)).length === 0) throw error;
  }

  const listeners = new Set<() => void>();
  let core: Core | undefined;
  function opened(): Core {
    if (core) return core;
    core = openCore({ dataDir, spawn });
    core.subscribe(() => listeners.forEach((listener) => listener()));
    return core;
  }

  const waiting = Object.keys(inputs).map((name) => [
    name,
    (...given: unknown[]) => (opened().handlers[name as keyof Handlers] as (...given: unknown[]) => unknown)(...given),
  ]);
  const meanwhile = { ...(Object.fromEntries(waiting) as Handlers), ...maintenanceHandlers(dataDir, spawn) };
  return {
    get handlers() {
      return core?.handlers ?? meanwhile;
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    close: async () => core?.close(),
  };
}
