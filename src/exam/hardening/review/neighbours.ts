import { FINALISTS } from '../engine/budget.ts';
import { keyText, posedText } from '../prompts.ts';
import { searchOver } from '../related.ts';
import type { Revision, Task } from '../task.ts';
import type { Source } from '../views.ts';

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
