import type { Course } from '../../course.ts';
import { embedOnce } from '../../faq/reading.ts';
import { one } from '../../../platform/storage/database.ts';
import type { Vector } from './algebra.ts';
import { votesOf } from './blend.ts';
import { startWorker, type Worker } from './child.ts';
import type { Message } from './examples.ts';
import { servingModels } from './models.ts';
import type { PaperModel } from './paper/model.ts';
import { quickScores } from './quick/model.ts';
import { IN_SCOPE, sureness } from './quick/scope.ts';
import { pointOf } from './text.ts';
import { wordsOf } from '../../../platform/text/words.ts';
import type { Classification } from './views.ts';

/** Runs the paper's model in a process that is started when it is first needed, and again after a crash. */
function paperRunner(course: Course): { run(model: PaperModel, message: Message): Promise<Vector>; close(): unknown } {
  let worker: Worker | undefined;
  let loaded: PaperModel | undefined;
  return {
    async run(model, message) {
      if (!worker?.isRunning()) [worker, loaded] = [startWorker(course), undefined];
      const loading = loaded === model ? undefined : worker.call('serve', (loaded = model));
      return (await Promise.all([worker.call('probabilities', message), loading]))[0];
    },
    close: () => worker?.stop(),
  };
}

/** Null when nothing is trained. Names and replies are read afresh, so a deleted intent is never given. */
export async function classifyIntent(course: Course, message: string): Promise<Classification | null> {
  const { quick, paper } = servingModels(course);
  if (!quick) return null;
  const text = pointOf(message);
  const vector = await embedOnce(course, quick.scope.encoder, text);
  const scores = quickScores(quick.model, { text, vector });
  const votes = paper
    ? votesOf(paper.serves, scores, await course.part(paperRunner).run(paper.model, { text, vector }))
    : scores;
  for (const [rank, label] of [...votes.keys()].toSorted((a, b) => votes[b]! - votes[a]!).entries()) {
    const row = one<{ name: string; reply: string }>(
      course.db,
      'SELECT name, reply FROM shown_intents WHERE id = ?',
      quick.intentIds[label],
    );
    if (!row) continue;
    // A message that was meant for a deleted intent does not pass to the runner-up.
    const isCandidate = rank === 0 && wordsOf(text).length > 0;
    const score = isCandidate ? sureness(quick.model, quick.scope, vector, label, scores[label]!) : 0;
    const isSure = score >= IN_SCOPE;
    return { intent: isSure ? row.name : null, best: row.name, score, reply: (isSure && row.reply) || null };
  }
  return null;
}
