import type { Problem } from '../../../documents/formats/format.ts';
import { toText } from '../../../documents/questions/text.ts';
import { FINALISTS } from '../engine/budget.ts';
import { fullText, keyText, posedText } from '../prompts.ts';
import { RESTATED, haveCommonRun } from '../material/quotes.ts';
import { searchOver } from '../related.ts';
import { givesAway } from './gives-away.ts';
import type { Revision, Task } from '../task.ts';
import type { Source } from '../views.ts';
import type { Evidence, StoredRewrite } from './evidence.ts';

/** Returns a function that finds the few other questions that share most words with a wording. */
export function neighboursIn<Other extends Task & { sources?: Source[] }>(
  tasks: Other[],
  count = FINALISTS,
): (own: Task, wording: Revision) => Other[] {
  const search = searchOver(
    tasks.map((task) =>
      [posedText(task.revision), keyText(task), ...(task.sources ?? []).map(({ quote }) => quote)].join(' '),
    ),
  );
  return (own, wording) =>
    search(posedText(wording))
      .slice(0, count + 1)
      .map((index) => tasks[index]!)
      .filter(({ id }) => id !== own.id)
      .slice(0, count);
}

/**
 * Finds rewrites that give away another question's answer: by their words, and by a model's check if one has been run.
 */
export function giveawaysIn(tasks: Task[], changes: { evidence: Evidence; wording: StoredRewrite }[]): Problem[] {
  if (changes.length === 0) return [];
  const neighbours = neighboursIn(tasks, 20);
  return changes.flatMap(({ evidence: { task, trials }, wording }) => {
    const text = [wording.revision.wording, ...wording.revision.options].map(toText).join('\n');
    const byWords = neighbours(task, wording.revision).filter((other) => {
      const asked = [...other.revision.stems, other.revision.wording].map(toText).join('\n');
      return givesAway(text, `${fullText({ ...task.revision, earlier: [] })}\n${asked}`, other);
    });
    // The latest check alone counts, since the other questions may have changed between them.
    const [byModel = []] = trials.flatMap(({ outcome }) =>
      outcome?.kind === 'giveaways' && outcome.wordingId === wording.id ? [outcome.labels] : [],
    );
    const restated = changes.filter(
      (other) =>
        other.wording !== wording && other.wording.sources.some(({ quote }) => haveCommonRun(quote, text, RESTATED)),
    );
    return [
      ...new Set([
        ...byWords.map(({ label }) => label),
        ...restated.map((other) => other.evidence.task.label),
        ...byModel,
      ]),
    ].map((label) => ({
      where: `Question ${task.label}`,
      questionId: task.id,
      message: `Its new wording may give away the answer to question ${label}.`,
    }));
  });
}
