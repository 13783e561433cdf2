import type { Model, ModelSpec, Preparation } from '../../../platform/models/model.ts';
import type { Spawn } from '../../../platform/processes/child.ts';

/** Long enough to try another wording without loading the model again. */
const LINGER_MS = 2 * 60_000;

type Watcher = (preparation: Preparation) => void;

interface Entry {
  model: Promise<Model>;
  opening: AbortController;
  watchers: Set<Watcher>;
  ready: boolean;
  timer?: NodeJS.Timeout;
}

export interface ModelPool {
  /** The model stays open until `until` aborts. */
  borrow(spec: ModelSpec, until: AbortSignal, watcher: Watcher): Promise<Model>;
  close(): Promise<unknown>;
}

/** Runs that use the same built-in model share one copy of it. */
export function createModelPool(spawn: Spawn): ModelPool {
  const entries = new Map<string, Entry>();

  async function evict(key: string): Promise<void> {
    const entry = entries.get(key);
    entries.delete(key);
    clearTimeout(entry?.timer);
    entry?.opening.abort();
    await entry?.model.then(
      (model) => model.close(),
      () => undefined,
    );
  }

  function open(spec: ModelSpec): Entry {
    const [opening, watchers] = [new AbortController(), new Set<Watcher>()];
    const onProgress: Watcher = (preparation) => watchers.forEach((watcher) => watcher(preparation));
    const model = import('../../../platform/models/open.ts').then(({ openModel }) =>
      openModel(spec, { spawn, signal: opening.signal, onProgress }),
    );
    return { model, opening, watchers, ready: false };
  }

  return {
    async borrow(spec, until, watcher) {
      const key = JSON.stringify(spec);
      if (!entries.has(key)) entries.set(key, open(spec));
      const entry = entries.get(key)!;
      const user: Watcher = (preparation) => watcher(preparation);
      clearTimeout(entry.timer);
      entry.watchers.add(user);
      until.addEventListener('abort', () => {
        entry.watchers.delete(user);
        if (entry.watchers.size > 0 || entries.get(key) !== entry) return;
        // A server's client is cheap to make, and its key may have changed by the next run.
        if (entry.ready && spec.kind === 'built-in') entry.timer = setTimeout(() => void evict(key), LINGER_MS).unref();
        else void evict(key);
      });
      const model = await entry.model;
      entry.ready = true;
      return model;
    },
    close: () => Promise.all([...entries.keys()].map(evict)),
  };
}
