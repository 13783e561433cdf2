import { expect, test } from 'vitest';
import { runInMemory, simulatedExam } from '../../support/in-memory.ts';
import { simulatedModel } from '../../support/simulated-model.ts';

test('from a checkpoint, the last cohort is searched at once and every result is the same', async () => {
  const run = async (checkpoint?) => {
    const { reply } = simulatedModel({ solves: { original: 0.95, rewrite: 0.5 } });
    return runInMemory(simulatedExam(13, 'open'), reply, { budget: 110 }, 'harden', null, checkpoint);
  };
  const unbroken = await run();
  expect(unbroken.checkpoint.learnt).not.toEqual([]);
  const resumed = await run(JSON.parse(JSON.stringify(unbroken.checkpoint)));
  expect(resumed.questions).toEqual(unbroken.questions);
  expect(resumed.started[0]).toBe(unbroken.started[unbroken.checkpoint.start]);
  expect((await run({ ...unbroken.checkpoint, searchId: 'another model' })).started).toEqual(unbroken.started);
});
