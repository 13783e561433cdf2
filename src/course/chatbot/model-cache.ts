import type { Course } from '../course.ts';
import { messageOf, UserError } from '../../platform/errors.ts';
import { listCatalogue } from '../../platform/models/catalogue.ts';
import type { CatalogueEntry, Model, Preparation } from '../../platform/models/model.ts';
import { openModel } from '../../platform/models/open.ts';
import { openTunedModel } from './tuning/models.ts';
import type { ChatModel } from './views.ts';

/** After this long unused, the model gives back its memory. */
const IDLE_MS = 10 * 60_000;

export interface ModelCache {
  /** Opens it if need be, closing any other. It never downloads. */
  modelFor(choice: ChatModel): Promise<Model>;
  /** The next call opens it afresh, with any new key. */
  forget(): Promise<void>;
  /** Fetches a built-in model, or checks a file, giving up any earlier download. */
  fetch(choice: ChatModel | null, onProgress?: (progress: Preparation) => void): Promise<void>;
  download: { progress: Preparation | null; error: string | null };
  closing: AbortSignal;
  close(): Promise<void>;
}

export function missingDownload(choice: ChatModel | null): CatalogueEntry | undefined {
  if (choice?.kind !== 'built-in') return undefined;
  return listCatalogue().find(({ name, downloaded }) => name === choice.name.toLowerCase() && !downloaded);
}

/** Keeps the chatbot's one model open between replies. */
export function createModelCache(course: Course): ModelCache {
  const closing = new AbortController();
  const download: ModelCache['download'] = { progress: null, error: null };
  let fetching = new AbortController();
  let kept: { key: string; model: Promise<Model>; idle: NodeJS.Timeout } | undefined;

  async function open(choice: ChatModel): Promise<Model> {
    if (choice.kind === 'tuned') return openTunedModel(course, choice.id, closing.signal);
    const missing = missingDownload(choice);
    if (missing) throw new UserError(`${missing.title} has not been downloaded yet.`);
    return openModel(choice, { spawn: course.spawn, signal: closing.signal, onProgress: () => {} });
  }

  async function forget(): Promise<void> {
    const old = kept;
    kept = undefined;
    clearTimeout(old?.idle);
    await old?.model.then((model) => model.close()).catch(() => {});
  }

  return {
    download,
    forget,
    closing: closing.signal,
    modelFor(choice) {
      const key = JSON.stringify(choice);
      if (kept?.key !== key) void forget();
      kept ??= { key, model: open(choice), idle: setTimeout(() => void forget(), IDLE_MS).unref() };
      kept.idle.refresh();
      return kept.model;
    },
    async fetch(choice, onProgress) {
      fetching.abort();
      const signal = AbortSignal.any([(fetching = new AbortController()).signal, closing.signal]);
      const tell = (progress: Preparation | null, error: string | null = null): void => {
        if (signal.aborted) return;
        Object.assign(download, { progress, error });
        if (progress) onProgress?.(progress);
        course.announce();
      };
      tell(missingDownload(choice) ? { stage: 'downloading', done: 0 } : null);
      if (choice?.kind !== 'built-in') return;
      const { locate } = await import('../../platform/models/built-in/locate.ts');
      await locate(choice.name, { spawn: course.spawn, signal, onProgress: tell }).catch((error: unknown) => {
        tell(null, messageOf(error));
        throw error;
      });
      tell(null);
    },
    close() {
      closing.abort(new UserError('Thistle is closing.'));
      return forget();
    },
  };
}
