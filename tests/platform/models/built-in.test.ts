import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { loadEngine } from '../../../src/platform/models/built-in/engine.ts';
import { modelFilePath } from '../../../src/platform/models/catalogue.ts';
import type { Message, Model, ModelRequest } from '../../../src/platform/models/model.ts';
import type { Child } from '../../../src/platform/processes/child.ts';
import { openModel } from '../../../src/platform/models/open.ts';
import { forkChild } from '../../../src/platform/processes/spawn.ts';
import { asking, askingVerdict, hostWith, never, Verdict } from './helpers.ts';

/** A beginning that draws out a very long reply. */
const COUNTING = Array.from({ length: 20 }, (_, index) => index + 1).join(' ');

const children: Child[] = [];
let model: Model;
const ask = (request: ModelRequest) => model.complete(request, never);
const textOf = async (request: ModelRequest) => (await ask(request)).text;

beforeAll(async () => {
  vi.stubEnv('THISTLE_THREADS', process.env.THISTLE_THREADS ?? '1');
  const recording = (path: string) => children[children.push(forkChild(path)) - 1];
  model = await openModel({ kind: 'built-in', name: 'smollm2-135m' }, hostWith({ spawn: recording }));
}, 900_000);
afterAll(() => model.close());

test('answers, stops by itself or at the limit, and begins as told', async () => {
  const question = 'What is the capital of France?';
  const whole = await ask(asking(question, { maxTokens: 60 }));
  expect(whole).toMatchObject({
    text: expect.stringContaining('Paris'),
    finish: 'complete',
    thought: false,
    inputTokens: 37,
  });
  expect(await ask(asking(question, { maxTokens: 2 }))).toMatchObject({
    text: 'The capital',
    finish: 'cut-off',
    outputTokens: 2,
  });
  expect(await textOf(asking(question, { begin: 'Easy! It is', maxTokens: 2 }))).toMatch(/^Easy! It is Paris/);
});

test('a model’s own sampling narrows its choice of words, and steers it from those that it has used', async () => {
  const sampled = async (presencePenalty, request) => {
    const engine = await loadEngine(modelFilePath('smollm2-135m'), () => {}, {
      topK: 1,
      topP: 1,
      minP: 0,
      presencePenalty,
    });
    return (await engine.complete({ ...request, temperature: 2 }, never)).text;
  };
  const request = asking('Say “no” many times.', { begin: 'no no no no no no no no' });
  const likeliest = await textOf(request);
  expect(await sampled(0, request)).toBe(likeliest);
  expect(await sampled(50, request)).not.toBe(likeliest);
});

test('a schema shapes every reply, in place of words to begin with, and leaves the next call free', async () => {
  for (const seed of [1, 2, 3]) {
    const reply = await ask(askingVerdict({ seed, temperature: 1.5, begin: 'Well,' }));
    expect(reply).toMatchObject({ finish: 'complete', thought: false });
    Verdict.parse(JSON.parse(reply.text));
  }
  expect(await ask(askingVerdict({ maxTokens: 3 }))).toMatchObject({ finish: 'cut-off' });
  expect(await textOf(asking('What is the capital of France?', { step: 'check' }))).toMatch(/^The capital/);
});

test('under a schema, the model still chooses what to say', async () => {
  const schema = z.toJSONSchema(z.strictObject({ capital: z.string().nullable() }));
  const text = await textOf(asking('What is the capital of France? Reply in JSON.', { schema, maxTokens: 40 }));
  expect(JSON.parse(text)).toEqual({ capital: expect.stringContaining('Paris') });
});

test('calls made together do not receive each other’s tokens', async () => {
  const steps = ['answer', 'answer', 'rephrase', 'mark'] as const;
  const requests = ['volcanoes', 'violins', 'taxes', 'penguins'].map((topic, index) =>
    asking(`Tell me about ${topic}.`, { step: steps[index] }),
  );
  const alone: string[] = [];
  for (const request of requests) alone.push(await textOf(request));
  expect(new Set(alone).size).toBe(4);

  const order: number[] = [];
  expect(await Promise.all(requests.map((request, index) => textOf(request).finally(() => order.push(index))))).toEqual(
    alone,
  );
  expect(order).toEqual([0, 1, 2, 3]);
});

test('samples in quick succession differ by seed, and a seed repeats its sample', async () => {
  const texts = await Promise.all(
    [0, 1, 2, 2 ** 31 - 1, 0].map((seed) => textOf(asking('Write a strange poem.', { temperature: 1.2, seed }))),
  );
  expect(new Set(texts).size).toBe(4);
  expect(texts[4]).toBe(texts[0]);
});

test('a reply does not depend on what was asked before', async () => {
  const notes = 'Rivers carry sand and silt to the sea, where it settles in layers. '.repeat(14);
  const sampled = { temperature: 1.5, maxTokens: 20 };
  const answer = asking(`${notes}Write a strange poem.`, sampled);
  const text = await textOf(answer);
  const messages: Message[] = [...answer.messages, { role: 'assistant', text }, { role: 'user', text: 'And another.' }];
  const confidence = asking('', { ...sampled, step: 'confidence', messages });
  const afterItsAnswer = await textOf(confidence);

  await ask(asking(`${notes.slice(0, 500)} Why?`, { maxTokens: 1 }));
  expect(await textOf(confidence)).toBe(afterItsAnswer);
  expect(await textOf(answer)).toBe(text);
});

test('pictures and an over-long question fail alone', async () => {
  const messages: Message[] = [{ role: 'user', text: 'Name this.', images: ['data:image/png;base64,AA=='] }];
  await expect(ask(asking('', { messages }))).rejects.toMatchObject({ failure: 'request' });
  await expect(ask(asking('word '.repeat(9000)))).rejects.toMatchObject({ failure: 'request' });
  expect(await ask(asking('What is the capital of France?', { maxTokens: 100_000 }))).toMatchObject({
    finish: 'complete',
  });
});

test('an abort stops the running call and the waiting one, and spares the next', async () => {
  const expected = await textOf(asking('Name a fruit.'));
  const controller = new AbortController();
  const endless = asking('Go on.', { begin: COUNTING, maxTokens: 8000 });
  const aborted = Promise.allSettled([1, 2].map(() => model.complete(endless, controller.signal)));
  const next = textOf(asking('Name a fruit.'));
  setTimeout(() => controller.abort('paused'), 500);
  expect((await aborted).map(({ reason }) => reason)).toEqual(['paused', 'paused']);
  expect(await next).toBe(expected);
});

test('a crash is fatal to the pending calls, and the next call starts afresh', async () => {
  const expected = await textOf(asking('Name a fruit.'));
  const pending = Promise.allSettled([1, 2].map(() => ask(asking('Write an essay.', { maxTokens: 500 }))));
  children[0].kill();
  expect(await pending).toMatchObject([{ reason: { failure: 'fatal' } }, { reason: { failure: 'fatal' } }]);
  expect(await textOf(asking('Name a fruit.'))).toBe(expected);
  expect(children).toHaveLength(2);
});

test('the child dies with a parent that is killed outright, on a GGUF file named by its path', async () => {
  const from = (file: string) => JSON.stringify(new URL(`../../../src/platform/models/${file}`, import.meta.url));
  const script = `
    import { openModel } from ${from('open.ts')};
    import { forkChild } from ${from('../processes/spawn.ts')};
    const { signal } = new AbortController();
    const model = await openModel({ kind: 'built-in', name: process.argv[1] }, { spawn: forkChild, signal, onProgress() {} });
    model.complete(${JSON.stringify(asking('Go on.', { begin: COUNTING, maxTokens: 8000 }))}, signal);
    setTimeout(() => process.kill(process.pid, 'SIGKILL'), 1000);
    console.log('busy');`;
  const parent = spawn(process.execPath, ['--input-type=module', '-e', script, modelFilePath('smollm2-135m')]);
  const said = once(parent.stdout, 'data');
  parent.stderr.resume();
  // The child shares its parent's stderr, which therefore closes only when both have gone.
  await once(parent, 'close');
  expect(String(await said)).toContain('busy');
});

test.each([
  ['Exam paper', /not a GGUF/],
  ['GGUF\u0003\0\0\0', /could not be loaded/],
])('refuses a file that holds %j', async (contents, message) => {
  const folder = mkdtempSync(join(tmpdir(), 'thistle-gguf-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const name = join(folder, 'model.gguf');
  writeFileSync(name, contents);
  await expect(openModel({ kind: 'built-in', name }, hostWith())).rejects.toThrow(message);
});
