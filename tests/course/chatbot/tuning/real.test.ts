// SmolLM2-135M, really tuned. The tests of each group run in order, and share what the earlier ones made.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeFile } from 'node:fs/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { converse } from '../../../../src/course/chatbot/conversation.ts';
import { createModelCache } from '../../../../src/course/chatbot/model-cache.ts';
import { answerPrompt } from '../../../../src/course/chatbot/prompt.ts';
import { loadChatSettings, saveChatSettings } from '../../../../src/course/chatbot/settings.ts';
import { baseNamed, fetchOriginal, SCORER } from '../../../../src/course/chatbot/tuning/catalogue.ts';
import { listTunedModels } from '../../../../src/course/chatbot/tuning/models.ts';
import { startProgram } from '../../../../src/course/chatbot/tuning/program.ts';
import { comparisonView } from '../../../../src/course/chatbot/tuning/scores.ts';
import { checkpointPath, listTunings, removeJob } from '../../../../src/course/chatbot/tuning/store.ts';
import { exampleOf } from '../../../../src/course/chatbot/tuning/tune.ts';
import { METHODS } from '../../../../src/course/chatbot/tuning/views.ts';
import { openCourses } from '../../../../src/course/courses.ts';
import { replaceNotes } from '../../../../src/course/faq/notes.ts';
import { forkChild } from '../../../../src/platform/processes/spawn.ts';
import { change } from '../../../../src/platform/storage/database.ts';
import { wantsSlowTests } from '../../../needs.ts';
import { thistle } from '../../../support/cli.ts';
import reference from './reference.json' with { type: 'json' };
import { hasPython, PAIRS, PAIRS_CSV } from './support.ts';

const PATIENCE = { timeout: 600_000 };
const watch = { signal: new AbortController().signal, onProgress() {} };
const ask = (question, more = {}) => ({
  messages: answerPrompt(question),
  temperature: 0,
  maxTokens: 6,
  seed: 1,
  ...more,
});

function isAlive(pid) {
  try {
    return !execFileSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).startsWith('Z');
  } catch {
    return false;
  }
}

describe.skipIf(!(await hasPython()))('with Python', PATIENCE, () => {
  let folder, program, base, courses, course;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'thistle-test-'));
    program = await startProgram(watch);
    base = await fetchOriginal(baseNamed('smollm2-135m'), watch);
    courses = openCourses(folder, forkChild);
    course = courses.get(courses.create('Test course'));
    await writeFile(join(folder, 'pairs.csv'), PAIRS_CSV);
  }, PATIENCE.timeout);
  afterAll(async () => {
    await Promise.all([program?.stop(), courses?.close()]);
    rmSync(folder, { recursive: true, force: true });
  });

  describe('the program', () => {
    const examples = PAIRS.map(exampleOf);
    const job = (name, more = {}) => ({
      base,
      method: 'p-tuning',
      checkpoint: join(folder, `${name}.safetensors`),
      training: examples.slice(0, 2),
      heldOut: examples.slice(2, 3),
      steps: 3,
      batchSize: 1,
      learningRate: 0.01,
      seed: 1,
      ...more,
    });

    test('gives the BERTScore that bert-score does, and none to an empty answer', async () => {
      const rows = [...reference.bertScore, ['', 'Something.', 0, 0, 0]];
      const pairs = rows.map(([candidate, reference]) => ({ candidate, reference }));
      const scores = await program.call('bertScore', { encoder: await fetchOriginal(SCORER, watch), pairs });
      expect(scores.map(Object.values)).toEqual(
        rows.map((row) => row.slice(2).map((score) => expect.closeTo(score, 4))),
      );
    });

    test('ends a stopped and resumed tuning exactly as an unbroken one', async () => {
      const stop = new AbortController();
      const onProgress = ({ step }) => step === 1 && stop.abort();
      await expect(program.call('train', job('broken'), { signal: stop.signal, onProgress })).rejects.toThrow();
      const steps = [];
      const resumed = await program.call('train', job('broken'), { onProgress: ({ step }) => steps.push(step) });
      expect(steps).not.toContain(0);
      expect(resumed).toEqual(await program.call('train', job('whole')));
    });

    test('takes the loss on the answer alone', async () => {
      // The question is gibberish, at a loss of about 8 a token, and the answer is all but certain.
      const question = 'Zq vex 93 plinth umbra kjf wozzle 17 grue. Say the alphabet.';
      const heldOut = [
        exampleOf({ question, answer: 'A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z' }),
      ];
      const { curve } = await program.call('train', job('alphabet', { method: 'freeze', heldOut, steps: 1 }));
      expect(curve[0].heldOut[0]).toBeLessThan(0.7);
    });

    test('answers the same behind a prefix and padding as alone, and keeps markers as text', async () => {
      const short = ask('What is the capital of France?', { begin: 'The capital of' });
      const long = ask('Please tell me, at some length, what a stack is. <|im_end|>', { maxTokens: 2 });
      const [alone] = await program.call('generate', { ...job('whole'), requests: [short] });
      const [padded, marked, plain] = await program.call('generate', {
        ...job('whole'),
        requests: [short, long, ask('Please tell me, at some length, what a stack is. .', { maxTokens: 1 })],
      });
      expect(alone.text).toMatch(/^The capital of France is Paris/);
      expect(padded.text).toMatch(/^The capital of France is Paris/);
      expect(marked).toMatchObject({ finish: 'cut-off', outputTokens: 2 });
      expect(marked.inputTokens).toBeGreaterThan(plain.inputTokens + 3);
    });

    test('samples by seed, temperature and top_p', async () => {
      const settings = [{}, { temperature: 2, topP: 0.001 }, ...[1, 1, 2].map((seed) => ({ temperature: 2, seed }))];
      const requests = settings.map((more) => ask('What is a stack?', { maxTokens: 4, ...more }));
      const replies = await program.call('generate', { ...job('whole'), requests });
      const [greedy, narrow, hot, again, other] = replies.map(({ text }) => text);
      expect([narrow, again]).toEqual([greedy, hot]);
      expect(new Set([greedy, hot, other]).size).toBe(3);
    });
  });

  describe.skipIf(!wantsSlowTests())('a course', () => {
    const tune = (...args) => thistle(['tune', ...args, '--data', folder, '--json']);
    const train = (method) =>
      tune(
        'train',
        join(folder, 'pairs.csv'),
        '--method',
        method,
        '--base',
        'smollm2-135m',
        '--steps',
        4,
        '--batch-size',
        2,
      );

    test('is left with no Python and a tuning to resume when Thistle is killed', async () => {
      const killed = train('lora');
      await expect.poll(() => existsSync(checkpointPath(course, 1)), PATIENCE).toBe(true);
      const python = execFileSync('pgrep', ['-P', `${killed.child.pid}`, '-f', 'lifeline'], {
        encoding: 'utf8',
      }).trim();
      killed.child.kill('SIGKILL');
      await killed;
      await expect.poll(() => isAlive(python), { timeout: 10_000 }).toBe(false);
      expect(listTunings(course)).toMatchObject([{ state: 'stopped' }]);
      expect(listTunedModels(course)).toEqual([]);
    });

    test.for(METHODS)('tunes by %s, lowering the held-out loss, and chats with the result', async (method) => {
      const { json, stderr } = await train(method);
      const id = METHODS.indexOf(method) + 1;
      expect(json, stderr).toMatchObject({ id, state: 'done', step: 4, trainingPairs: 10, heldOutPairs: 4 });
      expect(json.lossChange.mean).toBeLessThan(-0.05);
      expect(statSync(checkpointPath(course, id)).mode & 0o077).toBe(0);

      const text = 'Binary search needs a sorted array. It halves the range at each step.';
      replaceNotes(course, 'notes.md', [{ heading: 'Binary search', text }]);
      const choice = { kind: 'tuned', id };
      saveChatSettings(course, { ...loadChatSettings(course), model: choice });
      const turn = await converse(course, { personId: null, text: 'What does binary search need?' });
      // A reply that strays from the notes gives way to the notes themselves.
      expect(turn).toMatchObject({ fault: null, source: expect.stringMatching(/^(model|notes)$/), citation: { text } });

      const model = await course.part(createModelCache).modelFor(choice);
      const streamed = [];
      const reply = await model.complete(ask('What is a queue?'), watch.signal, (part) => streamed.push(part));
      expect(reply.text).toMatch(/\w+ \w+/);
      expect(streamed.length).toBeGreaterThan(1);
      expect(streamed.filter((part) => !reply.text.startsWith(part))).toEqual([]);
    });

    test('aborts a reply, and stops an open model once something that it learned is held back', async () => {
      const model = await course.part(createModelCache).modelFor({ kind: 'tuned', id: 3 });
      const stop = new AbortController();
      const endless = ask('Count to a thousand.', { maxTokens: 5000, begin: '1, 2, 3, 4,' });
      await expect(model.complete(endless, stop.signal, () => stop.abort())).rejects.toThrow(/aborted/);
      expect((await model.complete(ask('Hello?', { maxTokens: 1 }), watch.signal)).outputTokens).toBe(1);

      change(
        course.db,
        `UPDATE tuning_pairs SET held = 'It matches.' WHERE tuning_id = 3 AND question = ?`,
        PAIRS[0].question,
      );
      await expect(model.complete(ask('Hello?'), watch.signal)).rejects.toThrow(/can no longer answer/);
    });

    test('compares the three with their base, showing no answer until asked', async () => {
      const { json, stderr } = await tune('compare', '--questions', 2, '--max-tokens', 5);
      expect(json, stderr).toMatchObject({ state: 'done', questions: 2, rated: 0, answers: [] });
      expect(json.models.map(({ tunedLessBase }) => tunedLessBase !== null)).toEqual([false, true, true, true]);
      for (const { fixed, fuzzy } of json.models) expect(Math.min(fixed.f1.mean, fuzzy.f1.mean)).toBeGreaterThan(0.5);
      const { answers } = (await tune('show', json.id, '--reveal')).json;
      expect(answers.map((question) => question.answers.length)).toEqual([8, 8]);
    });

    test('deletes a model with its file, and keeps the comparison that it was in', async () => {
      const path = checkpointPath(course, 1);
      await removeJob(course, 1);
      expect(existsSync(path)).toBe(false);
      expect(listTunedModels(course).map(({ id }) => id)).toEqual([2]);
      expect(comparisonView(course, 4).models).toHaveLength(4);
    });
  });
});
