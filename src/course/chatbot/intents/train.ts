/** Trains on the course's examples as they are now, and stores the result. */
import type { Course } from '../../course.ts';
import { UserError } from '../../../platform/errors.ts';
import { type EncoderName, encoderFor } from '../../../platform/models/encoder/catalogue.ts';
import { type Watch, withService } from '../../../platform/processes/service.ts';
import { atomically } from '../../../platform/storage/database.ts';
import type { Vector } from './algebra.ts';
import { startWorker } from './child.ts';
import { type Example, FOLDS } from './examples.ts';
import { dropModels, reportOn, revisionOf, saveModel, servingModels } from './models.ts';
import { BACKGROUND } from './quick/background.ts';
import type { Scope } from './quick/scope.ts';
import { examplesOf, listIntents } from './store.ts';
import { phraseOf, pointOf } from './text.ts';
import type { Intent, PaperReport, QuickReport, TrainingProgress } from './views.ts';

const READING_SHARE = 0.7;
/** For stopping the process and storing what it made. */
const SPARE_SECONDS = 1;

type Watching = Partial<Watch<TrainingProgress>>;

export interface TrainingSet {
  intents: Intent[];
  noneOfThese: string[];
  revision: string;
}

export function trainingSetOf(course: Course): TrainingSet {
  const [intents, noneOfThese] = course.db.transaction(
    () => [listIntents(course), examplesOf(course.db, null)] as const,
  )();
  return { intents, noneOfThese, revision: revisionOf(intents, noneOfThese) };
}

/** The vectors of the last training, so that the next reads only what is new. */
const remembered = (): { encoder?: EncoderName; vectors: Map<string, Vector> } => ({ vectors: new Map() });

export async function embedTrainingSet(
  course: Course,
  { intents, noneOfThese }: TrainingSet,
  { signal, onProgress }: Watching = {},
): Promise<{ examples: Example[]; scope: Scope }> {
  const encoder = encoderFor(intents.flatMap(({ examples }) => examples));
  const labelled = intents.flatMap(({ name, examples }, label) => [
    ...examples.map((text) => ({ text: pointOf(text), label })),
    // A name such as "q017" says nothing.
    ...(/(^| )[\p{L}\p{M}]+( |$)/u.test(phraseOf(name)) ? [{ text: phraseOf(name), label, isName: true }] : []),
  ]);
  const outside = [...BACKGROUND, ...noneOfThese.map(pointOf)];
  const texts = new Set([...labelled.map(({ text }) => text), ...outside]);
  const memory = course.part(remembered);
  const vectors = new Map(memory.encoder === encoder ? [...memory.vectors].filter(([text]) => texts.has(text)) : []);
  const unread = [...texts].filter((text) => !vectors.has(text));
  const read = await course.encoders.embed(encoder, unread, {
    signal,
    onProgress: ({ stage, done }) =>
      onProgress?.(
        stage === 'reading'
          ? { stage: 'Reading the examples', done: READING_SHARE * done }
          : { stage: 'Setting up the sentence model', done },
      ),
  });
  for (const [index, text] of unread.entries()) vectors.set(text, read[index]!);
  Object.assign(memory, { encoder, vectors });
  return {
    examples: labelled.map((example) => ({ ...example, vector: vectors.get(example.text)! })),
    scope: { encoder, outside: outside.map((text) => vectors.get(text)!) },
  };
}

/** A slow training must not replace a later one, from whichever process. */
function saveIfCurrent(course: Course, revision: string, save: () => void): boolean {
  return atomically(course.db, () => {
    const isCurrent = trainingSetOf(course).revision === revision;
    if (isCurrent) save();
    return isCurrent;
  });
}

/** Does nothing if these examples have been learnt already, and starts again if they change meanwhile. */
export async function trainQuick(course: Course, watch: Watching = {}): Promise<QuickReport | null> {
  for (;;) {
    const trainingSet = trainingSetOf(course);
    const { intents, revision } = trainingSet;
    if (intents.length === 0) {
      dropModels(course.db);
      return null;
    }
    const known = reportOn(course.db, 'quick', revision);
    if (known !== undefined && servingModels(course).quick) return known;
    const { examples, scope } = await embedTrainingSet(course, trainingSet, watch);
    const onProgress = ({ stage, done }: TrainingProgress): void =>
      watch.onProgress?.({ stage, done: READING_SHARE + (1 - READING_SHARE) * done });
    const { model, report } = await withService(startWorker(course), (worker) =>
      worker.call(
        'trainQuick',
        { examples, scope, names: intents.map(({ name }) => name) },
        { signal: watch.signal, onProgress },
      ),
    );
    const intentIds = intents.map(({ id }) => id);
    saveIfCurrent(course, revision, () => saveModel(course.db, 'quick', revision, report, { intentIds, model, scope }));
  }
}

/** Its examples are split five ways: three parts to learn from, one for the search and one for the verdict. */
export function paperObstacle(intents: readonly Intent[]): string | null {
  if (intents.filter(({ examples }) => examples.length >= FOLDS).length >= 2) return null;
  return `The deep network needs at least two intents with ${FOLDS} or more examples each.`;
}

/** The minutes count from when the examples have been read, and the quick classifier is serving. */
export async function trainByPaper(course: Course, minutes: number, watch: Watching = {}): Promise<PaperReport> {
  const trainingSet = trainingSetOf(course);
  const obstacle = paperObstacle(trainingSet.intents);
  if (obstacle) throw new UserError(obstacle);
  await trainQuick(course, watch);
  const { examples } = await embedTrainingSet(course, trainingSet, watch);
  const seconds = 60 * minutes - SPARE_SECONDS;
  const { model, report } = await withService(startWorker(course), (worker) =>
    worker.call('trainPaper', { examples, seconds }, watch),
  );
  const body = report.serves === 'quick' ? null : { serves: report.serves, model };
  if (
    saveIfCurrent(course, trainingSet.revision, () => saveModel(course.db, 'paper', trainingSet.revision, report, body))
  )
    return report;
  throw new UserError('The examples changed while the deep network was training, so it was not kept: train it again.');
}
