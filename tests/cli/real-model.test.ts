import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { wantsSlowTests } from '../needs.ts';
import { thistle } from '../support/cli.ts';
import { openApp, scratchFolder } from '../support/core.ts';

test.skipIf(!wantsSlowTests())(
  'a short run on a real model goes through every step, and calls itself a demonstration',
  async () => {
    const data = scratchFolder();
    const file = join(data, 'quiz.gift');
    writeFileSync(file, 'What is the capital of France?{=Paris}\n');
    const { json, stderr } = await thistle([
      'harden',
      file,
      '--model',
      'smollm2-135m',
      '--budget',
      60,
      '--data',
      data,
      '--json',
    ]);
    expect(json, stderr).toMatchObject({ demonstration: true, questions: [{ demonstration: true }] });
    expect(stderr).toMatch(/ [2-5]\d\/\d+ calls/);
    expect(json.usage.calls).toBeLessThanOrEqual(60);
    // With no marker to trust, an answer in a sentence is left for the convener.
    const { mark, undecided = 0 } = json.questions[0].original;
    expect((mark?.n ?? 0) + undecided).toBeGreaterThanOrEqual(3);

    const app = openApp(data);
    const [{ id: examId }] = await app.call('listExams');
    const { original, rewrites, rejections } = await app.call('getQuestion', { examId, questionId: 'q1' });
    expect(original.answers.some(({ text }) => text.includes('Paris'))).toBe(true);
    expect(new Set(original.answers.map(({ text }) => text)).size).toBeGreaterThan(1);
    expect(rewrites.length + rejections.length).toBeGreaterThan(0);
    // Whether a rewrite keeps the meaning is for a checker, and this model fails its test as one.
    for (const { fairness } of rewrites) expect(fairness.status).toBe('unchecked');
  },
  600_000,
);
