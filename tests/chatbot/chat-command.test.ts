import { expect, onTestFinished, test } from 'vitest';
import { listen, saying } from '../models/helpers.ts';
import { thistle } from '../support/cli.ts';
import { scratchFolder } from '../support/core.ts';
import { scratchCourse } from '../support/course.ts';
import { addAlgorithms, BINARY_SEARCH, NOTES } from './algorithms.ts';

function commandLine() {
  const data = scratchFolder();
  addAlgorithms(scratchCourse(data));
  return (args, input?) => thistle([...args, '--data', data, '--json'], {}, input);
}

test('answers each line through a server, and needs leave for an outside one', async () => {
  const run = commandLine();
  const server = await listen(saying('It compares the key with the middle item.'));
  onTestFinished(server.close);
  const input = `Which textbook do we use?\n${BINARY_SEARCH}\nWill it rain in Perth?`;
  const { json } = await run(['chat', '-', '--model', 'm', '--base-url', server.baseUrl, '--concurrency', 2], input);
  expect(json.results).toMatchObject([
    { source: 'faq', generated: false },
    { source: 'model', generated: true },
    { source: 'none' },
  ]);

  const outside = ['--model', 'm', '--base-url', 'https://ai.invalid/v1'];
  expect(await run(['chat', 'Hello', ...outside])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--allow-host ai.invalid'),
  });
  expect((await run(['chatbot', ...outside, '--allow-host', 'ai.invalid'])).json.allowedHost).toBe('ai.invalid');
});

test('a real model answers from the passage, and the next command follows up', { timeout: 300_000 }, async () => {
  const run = commandLine();
  const { json } = await run(['chat', 'How does quicksort work?', '--model', 'smollm2-135m']);
  expect(json).toMatchObject({
    source: 'model',
    reply: expect.stringMatching(/pivot/),
    citation: { text: NOTES.Quicksort },
  });
  expect((await run(['chat', 'what about its worst case?'])).json).toMatchObject({
    source: 'notes',
    reply: NOTES['The worst case of quicksort'],
  });
});
