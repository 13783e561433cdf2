/** Reading a long history and training take seconds, so they have a process of their own. */
import type { Problem, SourceFile } from '../../documents/formats/format.ts';
import { offer } from '../../platform/processes/service.ts';
import { parsed } from '../../platform/storage/json.ts';
import { historyOf, historySchema } from './history.ts';
import { questionsIn } from './hmm/fit.ts';
import type { Inputs } from './store.ts';
import { type Model, train } from './train.ts';
import type { PastHistory } from './views.ts';

const methods = {
  async read(file: SourceFile): Promise<{ past: PastHistory; body: string; problems: Problem[] }> {
    // Training happens far more often, and needs none of the file readers.
    const { readHistory } = await import('./history-file.ts');
    const { history, problems } = readHistory(file);
    const { students, topics } = history;
    const past = {
      name: file.name,
      students: students.length,
      topics: topics.length,
      questions: questionsIn(students),
    };
    return { past, body: JSON.stringify(history), problems };
  },
  train({ past, steps, tags, weights }: Inputs): Model | null {
    return train(historyOf(steps, past === undefined ? undefined : parsed(historySchema, past)), tags, weights);
  },
};

export type Worker = typeof methods;

offer(methods);
