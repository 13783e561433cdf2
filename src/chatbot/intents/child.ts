import type { Course } from '../../course/course.ts';
import { UserError } from '../../errors.ts';
import { moduleBeside, type Service, startService } from '../../models/service.ts';
import type { IntentsWorker } from './worker.ts';

export type Worker = Service<IntentsWorker>;

export function startWorker({ spawn }: Course): Worker {
  const crash = new UserError('The process for intents stopped unexpectedly: try again.');
  return startService(spawn, moduleBeside(import.meta, 'worker'), crash);
}
