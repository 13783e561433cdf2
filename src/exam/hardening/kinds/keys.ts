import { z } from 'zod';
import { UserError } from '../../../platform/errors.ts';
import { DRAFTING_CALLS, MIN_SPARE } from '../engine/budget.ts';
import { draftKey } from '../engine/keys.ts';
import { eachQuestion } from '../engine/session.ts';
import { reasonToSetAside } from '../engine/subject.ts';
import { tasksIn } from './assigning.ts';
import { answeringProbes, defineKind } from './kind.ts';

/** Drafts a key for each question that has none. */
export const keys = defineKind({
  name: 'keys',
  job: z.object({ kind: z.literal('keys') }),
  plan(opened) {
    const items = tasksIn(opened).flatMap((task) => (task.key.kind === 'unknown' ? { task } : []));
    if (items.length === 0) throw new UserError('Every question has a key.');
    return items;
  },
  usesMaterial: true,
  probes: answeringProbes,
  calls: () => ({ least: MIN_SPARE, usual: DRAFTING_CALLS }),
  chats: () => ['sources'],
  run: (session, items) =>
    eachQuestion(session, items, async (subject) => {
      const reason = reasonToSetAside(subject);
      if (reason) return { kind: 'set-aside', reason };
      return (await draftKey(subject))
        ? { kind: 'finished' }
        : { kind: 'failed', reason: 'The model gave no answer that could serve as a key.' };
    }),
});
