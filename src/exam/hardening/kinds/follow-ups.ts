import { z } from 'zod';
import { UserError } from '../../../platform/errors.ts';
import { readTyped, shapeOf } from '../../../platform/models/typed-reply.ts';
import { ask } from '../engine/ask.ts';
import { MIN_SPARE } from '../engine/budget.ts';
import { eachQuestion } from '../engine/session.ts';
import { followUpsOf } from '../exposure/plan.ts';
import { loadSafeguards } from '../exposure/sitting.ts';
import { fullText, guideText, instructed } from '../prompts.ts';
import { followUpSchema } from '../stored.ts';
import { questionIds, tasksIn } from './assigning.ts';
import { defineKind } from './kind.ts';

const INSTRUCTIONS =
  'You help a lecturer check that a student understands the answer that they handed in. Write two or three short questions to ask aloud, in the language of the exam question. Each takes under a minute, needs no paper, and asks why a step was taken or what would change if one thing did. Someone who worked the answer out finds them easy, and someone who copied it does not. For each, say in a sentence what a marker should listen for.';
const CLOSING = 'Reply in JSON: {"followUps": [{"ask": the question, "listenFor": what a sound reply holds}]}.';
const ROOM = 700;
const replySchema = z.object({ followUps: z.array(followUpSchema) });

function readFollowUps(text: string): z.output<typeof followUpSchema>[] | null {
  const usable = readTyped(text, replySchema)?.followUps.filter((one) => one.ask.trim() && one.listenFor.trim()) ?? [];
  const distinct = [...new Map(usable.map((one) => [one.ask.trim(), one])).values()];
  return distinct.length >= 2 ? distinct.slice(0, 3) : null;
}

/** Questions to ask aloud. With no `questionIds`, for each question that the plan follows up and that has none. */
export const followUps = defineKind({
  name: 'follow-ups',
  job: z.object({ kind: z.literal('follow-ups'), questionIds }),
  plan(opened, job) {
    const oral = [...loadSafeguards(opened.db, opened.examId)].flatMap(([id, kind]) =>
      kind === 'oral' && opened.questions.has(id) ? id : [],
    );
    const items = tasksIn(opened, job.questionIds ?? oral).flatMap((task) => {
      const { wording, followUps: drafted } = followUpsOf(opened, task.id);
      const { id: wordingId, guideId, revision, key, sources } = wording;
      return job.questionIds || drafted.length === 0 ? { task, wordingId, guideId, revision, key, sources } : [];
    });
    if (items.length === 0) throw new UserError('No question of the plan is waiting for its follow-ups.');
    return items;
  },
  usesMaterial: false,
  probes: () => [],
  calls: () => ({ least: MIN_SPARE, usual: 1 }),
  run: (session, items) =>
    eachQuestion(session, items, async (subject, { wordingId, guideId, revision, key, sources }) => {
      const sections = {
        question: fullText(revision),
        guide: key.kind === 'unknown' ? null : guideText({ key, revision }),
        source: sources.map(({ quote }) => quote).join('\n') || null,
      };
      // No test has shown whether this model thinks, so it is given room in case it does.
      const asker = { ...subject, thinks: () => subject.env.models.rewrite.mayThink };
      const reply = await ask(asker, subject.quota, {
        role: 'rewrite',
        step: 'follow-up',
        messages: instructed(INSTRUCTIONS, sections, CLOSING),
        schema: shapeOf(replySchema),
        temperature: subject.settings.temperature,
        room: ROOM,
        identity: subject.settings.seed,
        read: readFollowUps,
      });
      return 'value' in reply
        ? { kind: 'follow-ups', wordingId, guideId, followUps: reply.value }
        : { kind: 'failed', reason: 'The model gave no follow-ups that could be used. Try a stronger model.' };
    }),
});
