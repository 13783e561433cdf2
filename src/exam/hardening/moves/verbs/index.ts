import { SHORT_ROOM } from '../../engine/ask.ts';
import { SAME_QUESTION } from '../../prompts.ts';
import type { Revision } from '../../task.ts';
import type { Move } from '../move.ts';
import { askIn, fill, type Frame, frameOf, holdsTask, withHeld } from './frame.ts';
import { objectionTo } from './guards.ts';
import { rephraseMessages } from './prompt.ts';

/** A written part such as "(a) Battery life" sets no task of its own: its stem does. */
export function taskIn(
  revision: Revision,
  words?: string,
): { frame: Frame; isInStem: boolean; isAsChosen: boolean } | null {
  const stem = revision.stems.at(-1);
  const isAsChosen =
    words !== undefined && [revision.wording, ...(stem ? [stem] : [])].some((content) => holdsTask(content, words));
  const chosen = isAsChosen ? words : undefined;
  const mayBeInStem = stem !== undefined && (isAsChosen || revision.type === 'essay');
  const isInStem = mayBeInStem && !holdsTask(revision.wording, chosen) && holdsTask(stem, chosen);
  const frame = frameOf(isInStem ? { ...revision, wording: stem } : revision, chosen);
  return frame && { frame, isInStem, isAsChosen };
}

/** The published method's one move: the task is reworded with verbs of Bloom's taxonomy, and the key stays. */
export const verbs: Move = {
  id: 'verbs',
  title: 'Other verbs',
  summary: 'Rewords the task with verbs of Bloom’s taxonomy. The answer stays the same.',
  cost: 1,
  check: SAME_QUESTION,
  applies: ({ revision }, { task, stemIsFree }) => {
    const found = taskIn(revision, task.taskWords);
    return found !== null && (!found.isInStem || stemIsFree === true);
  },
  async propose({ answer: _, ...parent }, { task, targets, settings, ask }) {
    const { revision } = parent;
    const { frame, isInStem } = taskIn(revision, task.taskWords)!;
    const asked = await ask({
      step: 'rephrase',
      messages: rephraseMessages(revision, frame, targets, settings.method === 'paper'),
      room: SHORT_ROOM + frame.ask.length,
      begin: frame.english ? targets[0]!.replace(/^./, (letter) => letter.toUpperCase()) : undefined,
      read: (text) => text,
    });
    if ('unscored' in asked) return null;
    if (/^\W*none\W*$/i.test(asked.value)) return { objection: 'None of these verbs fits the question.', text: '' };

    const reworded = askIn(asked.value, frame, revision);
    const text = withHeld(reworded, frame);
    const objection = objectionTo(reworded, frame, revision);
    if (objection) return { objection, text };
    const filled = fill(frame, reworded);
    const changed = isInStem ? { stems: revision.stems.with(-1, filled) } : { wording: filled };
    return { text, rewrite: { ...parent, revision: { ...revision, ...changed }, verbs: targets } };
  },
};
