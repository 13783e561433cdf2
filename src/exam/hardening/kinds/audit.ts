import { z } from 'zod';
import { AUDIT_SAMPLES, DRAFTING_CALLS } from '../engine/budget.ts';
import { measureOriginal } from '../engine/confirm.ts';
import { prepareOrSetAside, eachQuestion } from '../engine/session.ts';
import { auditByPasting } from '../engine/sittings.ts';
import { STYLES } from '../prompts.ts';
import { questionIds, tasksIn } from './assigning.ts';
import { answeringProbes, askedOf, defineKind } from './kind.ts';

export const audit = defineKind({
  name: 'audit',
  job: z.object({ kind: z.literal('audit'), questionIds }),
  plan: (opened, job) => tasksIn(opened, job.questionIds).map((task) => ({ task })),
  identity: ({ task }) => askedOf(task),
  usesMaterial: true,
  probes: answeringProbes,
  calls({ context, sample, readings }, { task }) {
    const extras = context + readings + (task.key.kind === 'unknown' ? DRAFTING_CALLS : 0);
    return { least: extras + STYLES.length * sample, usual: extras + AUDIT_SAMPLES * sample };
  },
  chats: (items, material) => [
    'alone',
    ...(items.some(({ task }) => task.key.kind === 'unknown') ? (['sources'] as const) : []),
    ...(material.files.some(({ kind }) => kind === 'reading') ? (['sources'] as const) : []),
    'staff',
  ],
  run: (session, items) =>
    eachQuestion(session, items, async (subject) => {
      const setAside = await prepareOrSetAside(subject, true);
      if (session.env.pasting) return setAside ?? auditByPasting(subject);
      const { quota, costs } = subject;
      const rounds = Math.floor((quota.left - costs.readings) / (costs.sample * STYLES.length));
      return (
        setAside ?? measureOriginal(subject, Math.min(AUDIT_SAMPLES, Math.max(1, rounds) * STYLES.length), 'audited')
      );
    }),
});
