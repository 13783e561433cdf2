/** Training in the background of the app, one at a time for a course. */
import type { Course } from '../../course.ts';
import { messageOf } from '../../../platform/errors.ts';
import { reportOn, servingModels } from './models.ts';
import { listMissed } from './store.ts';
import { paperObstacle, trainingSetOf, trainByPaper, trainQuick } from './train.ts';
import type { IntentsView, TrainingProgress } from './views.ts';

interface Trainer extends Pick<IntentsView, 'training' | 'failure'> {
  /** Replaces any training under way. Given minutes, it goes on to the paper's method. */
  start(minutes?: number): void;
  /** Stops the training, and resolves when it has ended. */
  close(): Promise<void>;
}

function makeTrainer(course: Course): Trainer {
  let stopping = new AbortController();
  let ended = Promise.resolve();

  async function run(signal: AbortSignal, minutes?: number): Promise<void> {
    const onProgress = (progress: TrainingProgress): void => {
      if (signal.aborted) return;
      trainer.training = { ...trainer.training!, ...progress };
      course.announce();
    };
    try {
      signal.throwIfAborted();
      if (minutes === undefined) await trainQuick(course, { signal, onProgress });
      else await trainByPaper(course, minutes, { signal, onProgress });
    } catch (error) {
      if (!signal.aborted) trainer.failure = messageOf(error);
    }
    if (!signal.aborted) trainer.training = null;
    course.announce();
  }

  const trainer: Trainer = {
    training: null,
    failure: null,
    start(minutes) {
      stopping.abort();
      const { signal } = (stopping = new AbortController());
      trainer.training = { method: minutes === undefined ? 'quick' : 'paper', stage: 'Starting', done: 0 };
      trainer.failure = null;
      ended = ended.then(() => run(signal, minutes));
    },
    close() {
      stopping.abort();
      trainer.training = null;
      return ended;
    },
  };
  return trainer;
}

export function trainerOf(course: Course): Trainer {
  return course.part(makeTrainer);
}

/** Makes an edit, and learns from it at once if it changed what there is to learn. */
export function editAndTrain<Result>(course: Course, edit: () => Result): Result {
  const before = trainingSetOf(course).revision;
  const result = edit();
  const trainer = trainerOf(course);
  // The quick classifier notices an edit by itself, and would lose the vectors that it has read so far.
  if (trainingSetOf(course).revision !== before && trainer.training?.method !== 'quick') trainer.start();
  return result;
}

export function intentsView(course: Course): IntentsView {
  const { intents, noneOfThese, revision } = trainingSetOf(course);
  const { training, failure } = trainerOf(course);
  const quick = servingModels(course).quick && reportOn(course.db, 'quick', revision);
  return {
    intents,
    noneOfThese,
    missed: listMissed(course),
    isTrained: quick !== undefined,
    quick: quick ?? null,
    paper: (quick !== undefined && reportOn(course.db, 'paper', revision)) || null,
    paperObstacle: paperObstacle(intents),
    training,
    failure,
  };
}
