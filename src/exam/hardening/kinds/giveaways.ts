import { z } from 'zod';
import { UserError } from '../../../platform/errors.ts';
import { idOf } from '../../../platform/hash.ts';
import { ask, SHORT_ROOM } from '../engine/ask.ts';
import { FINALISTS, MIN_SPARE } from '../engine/budget.ts';
import { type Quota, runAll } from '../engine/quota.ts';
import { eachQuestion } from '../engine/session.ts';
import { fullText, giveawayMessages, keyText, posedText } from '../prompts.ts';
import { CHECK_SHAPE, readCheck } from '../read-reply.ts';
import { evidenceOf } from '../review/evidence.ts';
import { neighboursIn } from '../review/neighbours.ts';
import { tasksIn } from './assigning.ts';
import { defineKind } from './kind.ts';

/** Checks whether an accepted rewrite gives away another question's answer, or what that question rests on. */
export const giveaways = defineKind({
  name: 'giveaways',
  job: z.object({ kind: z.literal('giveaways') }),
  plan(opened) {
    const paper = tasksIn(opened).map((task) => {
      const { accepted } = evidenceOf(opened, task);
      const { revision, key } = accepted ?? task;
      return { task, accepted, asSet: { ...task, revision, key, sources: accepted?.sources ?? [] } };
    });
    const neighbours = neighboursIn(paper.map(({ asSet }) => asSet));
    const items = paper.flatMap(({ task, accepted }) =>
      accepted ? { task, accepted: accepted.revision, others: neighbours(task, accepted.revision) } : [],
    );
    if (items.length === 0) throw new UserError('Accept at least one rewrite first.');
    return items;
  },
  identity: ({ task, accepted, others }) => [
    task.revision,
    accepted,
    others.map(({ label, revision, key, sources }) => [label, revision, key, sources]),
  ],
  isSeedless: true,
  usesMaterial: false,
  probes: () => ['checking'],
  calls: () => ({ least: MIN_SPARE, usual: FINALISTS }),
  run: (session, items) =>
    eachQuestion(session, items, async (subject, { accepted, others }) => {
      if (!subject.trust.checking) return { kind: 'failed', reason: 'This model failed its test as a checker.' };
      const jobs = others.map((other) => (quota: Quota) => {
        const source = other.sources.map(({ quote }) => quote).join('\n') || null;
        return ask(subject, quota, {
          role: 'mark',
          step: 'check',
          messages: giveawayMessages(posedText(accepted), fullText(other.revision), keyText(other), source),
          schema: CHECK_SHAPE,
          temperature: 0,
          room: SHORT_ROOM,
          identity: null,
          read: readCheck,
        });
      });
      const replies = await runAll(subject.quota, 1, jobs);
      if (replies.some((reply) => 'unscored' in reply))
        return { kind: 'failed', reason: 'The checker’s replies could not be read.' };
      const labels = replies.flatMap((reply, index) =>
        'value' in reply && !reply.value.fair ? [others[index]!.label] : [],
      );
      return { kind: 'giveaways', wordingId: idOf(accepted), labels };
    }),
});
