import { z } from 'zod';
import { UserError } from '../../../platform/errors.ts';
import { MIN_SPARE } from '../engine/budget.ts';
import { applyMove, briefFor } from '../engine/search.ts';
import { eachQuestion } from '../engine/session.ts';
import { unchanged } from '../engine/subject.ts';
import { vet } from '../engine/vetting.ts';
import { moveNamed, redesignsFor } from '../moves/index.ts';
import { posedText } from '../prompts.ts';
import { questionIn } from '../review/open-exam.ts';
import { evidenceOf } from '../review/evidence.ts';
import { assignerFor, typedText } from './assigning.ts';
import { defineKind } from './kind.ts';

/** One move on one question, at the convener's request. The result is vetted, and waits to be measured. */
export const redesign = defineKind({
  name: 'redesign',
  job: z.object({
    kind: z.literal('redesign'),
    questionId: z.string(),
    redesign: z.string(),
    /** A case or data of the convener's, for the move that prints some in the question. */
    material: typedText.optional(),
  }),
  plan(opened, job, settings) {
    const { task } = questionIn(opened, job.questionId);
    if (!redesignsFor({ task, material: opened.material(), settings }).includes(moveNamed(job.redesign)))
      throw new UserError('That kind of redesign does not suit this question.');
    // Being part of the plan, these also make a second request a new run, with a different result.
    const tried = evidenceOf(opened, task)
      .rewrites.filter(({ moves }) => moves.includes(job.redesign))
      .map(({ revision }) => `${posedText(revision)}\n(The lecturer would like a different one.)`);
    return [{ ...assignerFor(opened)(task), move: job.redesign, pasted: job.material, tried: tried.slice(0, 3) }];
  },
  usesMaterial: true,
  probes: () => ['marking', 'checking'],
  calls: () => ({ least: MIN_SPARE, usual: 6 }),
  chats: () => ['staff', 'staff', 'sources', 'staff'],
  run: (session, items) =>
    eachQuestion(session, items, async (subject, { move, pasted, tried }) => {
      const { task, quota, env } = subject;
      const brief = briefFor(subject, quota, subject.settings.seed, { targets: [], tried, pasted });
      const proposed = await applyMove(moveNamed(move), { ...unchanged(task), answer: null }, brief);
      if (!proposed)
        return { kind: 'failed', reason: 'The model gave no draft that could be used. Try a stronger model.' };
      if ('declined' in proposed) return { kind: 'failed', reason: `The model saw no good way: ${proposed.declined}` };
      if ('objection' in proposed) return { kind: 'failed', reason: `The draft was thrown out. ${proposed.objection}` };
      const { rewrite, fairness } = await vet(subject, quota, proposed.rewrite);
      env.record.rewrite(task, { ...rewrite, origin: 'redesign', fairness });
      return { kind: 'finished' };
    }),
});
