import { z } from 'zod';
import { UserError } from '../../../platform/errors.ts';
import { idOf } from '../../../platform/hash.ts';
import { MIN_SPARE } from '../engine/budget.ts';
import { markAnswer, ruleMark } from '../engine/marker.ts';
import { type Quota, runAll } from '../engine/quota.ts';
import { eachQuestion } from '../engine/session.ts';
import { questionIn } from '../review/open-exam.ts';
import { evidenceOf, anyWording } from '../review/evidence.ts';
import { unmarkedIn } from '../review/figures.ts';
import { tasksIn, typedText } from './assigning.ts';
import { askedOf, defineKind } from './kind.ts';

/** An answer pasted from a chatbot. */
export const mark = defineKind({
  name: 'mark',
  job: z.object({
    kind: z.literal('mark'),
    questionId: z.string(),
    wordingId: z.string(),
    answer: typedText,
    source: z.string().trim().min(1).max(300),
  }),
  plan(opened, { questionId, wordingId, answer, source }) {
    const { task } = questionIn(opened, questionId);
    const { revision, key, keyState } = anyWording(evidenceOf(opened, task), wordingId);
    return [{ task, revision, key: keyState === 'stale' ? ({ kind: 'unknown' } as const) : key, answer, source }];
  },
  identity: ({ task, ...pasted }) => [askedOf(task), pasted],
  isSeedless: true,
  usesMaterial: false,
  probes: (items) =>
    items.some((item) => item.key.kind !== 'unknown' && typeof ruleMark(item, item.answer) === 'string')
      ? ['marking']
      : [],
  calls: () => ({ least: MIN_SPARE, usual: 1 }),
  run: (session, items) =>
    eachQuestion(session, items, async (subject, item) => {
      const { answer, source } = item;
      const wordingId = idOf(item.revision);
      const id = idOf([wordingId, answer, source]);
      const marked = await markAnswer(subject, subject.quota, item, answer, id);
      subject.env.record.sample(subject.task, {
        id,
        wordingId,
        purpose: 'pasted',
        index: 0,
        model: source,
        style: 'pasted',
        withReadings: false,
        answer,
        mark: 'value' in marked ? marked.value : null,
        confidence: null,
        unscored: null,
      });
      return { kind: 'finished' };
    }),
});

/** Stored answers that have no mark against their present key. No new answer is drawn. */
export const remark = defineKind({
  name: 'remark',
  job: z.object({ kind: z.literal('remark') }),
  plan(opened) {
    const items = tasksIn(opened).flatMap((task) => {
      const answers = unmarkedIn(evidenceOf(opened, task)).map(({ id, text, wording: { revision, key } }) => ({
        id,
        text,
        revision,
        key,
      }));
      return answers.length > 0 ? { task, answers } : [];
    });
    if (items.length === 0) throw new UserError('Every answer that has a key has been marked.');
    return items;
  },
  identity: ({ task, answers }) => [askedOf(task), answers],
  isSeedless: true,
  usesMaterial: false,
  probes: () => ['marking'],
  calls: (_, { answers }) => ({ least: MIN_SPARE, usual: answers.length }),
  run: (session, items) =>
    eachQuestion(session, items, async (subject, { answers }) => {
      if (!subject.trust.marking) return { kind: 'failed', reason: 'This model failed its test as a marker.' };
      const jobs = answers.map(
        (answer) => (quota: Quota) => markAnswer(subject, quota, answer, answer.text, answer.id),
      );
      for (const [index, marked] of (await runAll(subject.quota, 1, jobs)).entries())
        if ('value' in marked) subject.env.record.mark(subject.task, answers[index]!.id, marked.value);
      return { kind: 'finished' };
    }),
});
