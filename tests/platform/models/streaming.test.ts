import { once } from 'node:events';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { openServerModel } from '../../../src/platform/models/server/client.ts';
import { textStreamer } from '../../../src/platform/models/thoughts.ts';
import { answering, asking, completion, delta, event, listen, never, saying } from './helpers.ts';

const HEADERS = { 'content-type': 'text/event-stream; charset=utf-8' };
const sending = (...events) => answering(200, events.join(''), HEADERS);

async function modelOn(handler) {
  const server = await listen(handler);
  const model = await openServerModel({ kind: 'server', baseUrl: server.baseUrl, name: 'm' });
  onTestFinished(() => model.close().finally(server.close));
  const told = [];
  const stream = (signal = never) => model.complete(asking('Why?', { topP: 0.8 }), signal, (text) => told.push(text));
  return { ...server, model, told, stream };
}

test('a request without top_p or a listener sends neither', async () => {
  const { model, seen } = await modelOn(saying('Because.'));
  await model.complete(asking('Why?'), never);
  expect(Object.keys(seen[0].body)).toEqual(['model', 'messages', 'max_tokens', 'temperature', 'seed']);
});

test('passes the text on as it grows, with no thoughts of either kind', async () => {
  const pieces = ['<thi', 'nk>secret</th', 'ink>\n\nIt', ' halves'].map((content) => delta({ content }));
  const { stream, told, seen } = await modelOn(
    sending(
      ': waiting\n\n',
      delta({ reasoning_content: 'secret' }),
      ...pieces,
      delta({}, 'length'),
      event({ choices: [], usage: { prompt_tokens: 7 } }),
    ),
  );
  expect(await stream()).toMatchObject({ text: 'It halves', finish: 'cut-off', thought: true, inputTokens: 7 });
  expect(told).toEqual(['It', 'It halves']);
  expect(seen[0].body).toMatchObject({ stream: true, top_p: 0.8 });
});

test('once a model has begun inside a thought, nothing is passed on until that closes', async () => {
  const { stream, told } = await modelOn(saying('secret </think> Yes.'));
  await stream();
  expect(told.splice(0).at(-1)).toBe('Yes.');
  await stream();
  expect(told).toEqual(['Yes.']);
});

test('however a reply is divided, only beginnings of its answer are told', async () => {
  const answer = 'Since a < b, it is 🙂.';
  const reply = `<think>secret</think>\n${answer}`;
  await fc.assert(
    fc.property(fc.array(fc.nat(reply.length)), (cuts) => {
      const told = [];
      const tell = textStreamer((text) => told.push(text));
      for (const cut of [...cuts.toSorted((a, b) => a - b), reply.length]) tell(reply.slice(0, cut));
      expect(told.filter((text) => !answer.startsWith(text) || !text.isWellFormed())).toEqual([]);
      expect(told.at(-1)).toBe(answer);
    }),
    { seed: 1 },
  );
});

test.each([
  ['ignores the request to', answering(200, completion({ content: 'Whole.' }))],
  [
    'refuses to',
    (response, seen) =>
      (seen.body.stream
        ? answering(400, { error: 'Your organization must be verified to stream this model.' })
        : saying('Whole.'))(response, seen),
  ],
])('a server that %s stream still answers', async (_, handler) => {
  const { stream, told } = await modelOn(handler);
  expect(await stream()).toMatchObject({ text: 'Whole.', finish: 'complete' });
  expect(told).toEqual([]);
});

test('top_p is given up where it is refused, and the temperature kept', async () => {
  const refusal = answering(400, { error: { message: '`temperature` and `top_p` cannot both be specified.' } });
  const { stream, seen, model } = await modelOn((response, seen) =>
    ('top_p' in seen.body ? refusal : saying('Yes.'))(response, seen),
  );
  expect((await stream()).text).toBe('Yes.');
  expect(seen[1].body.temperature).toBe(0);
  expect(model.notices()[0]).toContain('does not accept top_p');
});

const START = delta({ content: 'It is not' });
test.each([
  ['ends early', sending(START)],
  ['has a hole in it', sending(START, event('{"choi'), delta({ content: ' stable.' }, 'stop'))],
  ['carries an error', sending(START, event({ error: { message: 'Overloaded', code: 502 } }), event('[DONE]'))],
  ['finishes with an error', sending(START, delta({}, 'error'), event('[DONE]'))],
  ['is cut', (response) => response.writeHead(200, HEADERS).write(START, () => response.destroy())],
])('a stream that %s is no reply', async (_, handler) => {
  await expect((await modelOn(handler)).stream()).rejects.toMatchObject({ failure: 'passing' });
});

test('stopping half way hangs up', async () => {
  let closed: Promise<unknown> | undefined;
  const { model } = await modelOn((response) => {
    closed = once(response, 'close');
    response.writeHead(200, HEADERS).write(START);
  });
  const stop = new AbortController();
  await expect(model.complete(asking('Why?'), stop.signal, () => stop.abort(new Error('Left.')))).rejects.toThrow(
    'Left.',
  );
  await closed;
});
