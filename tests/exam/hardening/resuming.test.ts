import { expect, test } from 'vitest';
import { runInMemory, simulatedExam } from '../../support/in-memory.ts';
import { simulatedModel } from '../../support/simulated-model.ts';

test('every result is the same when cohorts overlap, and from a checkpoint, whose cohort is searched at once', async () => {
  const run = async (checkpoint?, slots?) => {
    const { reply } = simulatedModel({ solves: { original: 0.95, rewrite: 0.5 } });
    // The AI already fails the first question, so that one is in no cohort.
    const failing = (step, texts, ...rest) =>
      step === 'answer' && texts.join().includes('the aa engine') ? 'It is hard to say.' : reply(step, texts, ...rest);
    return runInMemory(simulatedExam(14, 'open'), failing, { budget: 200 }, 'harden', null, { checkpoint, slots });
  };
  const unbroken = await run();
  expect(unbroken.questions[0].outcome.kind).toBe('skipped');
  expect(unbroken.checkpoint.learnt).not.toEqual([]);
  expect((await run(undefined, 32)).questions).toEqual(unbroken.questions);
  const resumed = await run(JSON.parse(JSON.stringify(unbroken.checkpoint)));
  expect(resumed.questions).toEqual(unbroken.questions);
  expect(resumed.started[0]).toBe(unbroken.started[unbroken.checkpoint.start]);
  expect((await run({ ...unbroken.checkpoint, searchId: 'another model' })).started).toEqual(unbroken.started);
});
