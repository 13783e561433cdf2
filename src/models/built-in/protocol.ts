import type { Failure, ModelRequest, Reply } from '../model.ts';

export type ToWorker =
  | { type: 'load'; path: string }
  | { type: 'complete'; id: number; request: ModelRequest }
  | { type: 'abort'; id: number };

export type FromWorker =
  | { type: 'loading'; done: number }
  | { type: 'loaded' }
  | { type: 'unloadable'; message: string }
  | { type: 'reply'; id: number; reply: Reply }
  | { type: 'failure'; id: number; failure: Failure; message: string };
