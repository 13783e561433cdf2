// The same requests on the built-in model and through llama-server, on one file and one thread, in processor time.
// llama.cpp's arithmetic is built once for each kind of processor, so the built-in model runs twice: with the kernels
// that it picks, and with those that the server was built with. conda-forge's are plain x86-64, which is "x64".
// Usage: built-in [--model smollm2-135m] [--kernels x64] [--each 1]
import { spawn } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { readSourceFile } from '../src/documents/formats/source-file.ts';
import { readDraft } from '../src/exam/library/read.ts';
import { modelFilePath } from '../src/platform/models/catalogue.ts';
import { openModel } from '../src/platform/models/open.ts';
import { forkChild } from '../src/platform/processes/spawn.ts';
import { sum } from '../src/platform/stats.ts';
import { runInMemory } from '../tests/support/in-memory.ts';
import { simulatedModel } from '../tests/support/simulated-model.ts';
import { cpuSeconds } from './processes.ts';

const BINARIES = '@node-llama-cpp/linux-x64';
const REPLY_TOKENS = 32;
const { values } = parseArgs({
  options: {
    model: { type: 'string', default: 'smollm2-135m' },
    kernels: { type: 'string', default: 'x64' },
    each: { type: 'string', default: '1' },
    port: { type: 'string', default: '18089' },
  },
});
// A second thread would spin while it waits, and count as work.
process.env.THISTLE_THREADS = '1';
const { signal } = new AbortController();

/** The last few of each step that a run asks, without their grammars, so that both sides do the same work. */
async function requestsOfRun() {
  const { current: exam } = await readDraft(await readSourceFile('fixtures/short-sample.md'), null);
  const [model, asked] = [simulatedModel({}), []];
  await runInMemory(exam, (step, texts, seed, request) => {
    asked.push({ step, messages: request.messages, seed, temperature: 0, maxTokens: REPLY_TOKENS });
    return model.reply(step, texts, seed, request);
  });
  return [...Map.groupBy(asked, ({ step }) => step).values()].flatMap((its) => its.slice(-Number(values.each)));
}

/** `complete` gives a reply's token counts. Loading the model is left out. */
async function measured(requests, complete) {
  const [before, replies] = [cpuSeconds(), []];
  for (const [at, request] of requests.entries()) replies.push(await complete(request, at));
  return { replies, seconds: cpuSeconds() - before };
}

async function builtIn(requests) {
  const model = await openModel(
    { kind: 'built-in', name: values.model },
    { spawn: forkChild, signal, onProgress() {} },
  );
  return measured(requests, (request) => model.complete(request, signal)).finally(() => model.close());
}

/** The model's process is given a copy of its binaries that has only these kernels to pick from. */
async function withKernels(work) {
  const copy = mkdtempSync(join(tmpdir(), 'thistle-bench-'));
  const filter = (path) => !path.includes('libggml-cpu-') || path.endsWith(`-${values.kernels}.so`);
  cpSync(join('node_modules', BINARIES), copy, { recursive: true, filter });
  const entry = JSON.stringify(pathToFileURL(join(copy, 'dist/index.js')));
  const hook = `import { registerHooks } from 'node:module';
    registerHooks({ resolve: (name, context, next) => next(name === '${BINARIES}' ? ${entry} : name, context) });`;
  process.env.NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(hook)}`;
  return work().finally(() => rmSync(copy, { recursive: true }));
}

/** It is held to replies of the same length. */
async function served(requests, replies, more = []) {
  const address = `http://127.0.0.1:${values.port}`;
  const options = ['-m', modelFilePath(values.model), '-t', '1', '--port', values.port];
  const server = spawn('llama-server', [...options, ...more], { stdio: 'ignore' });
  try {
    while (!(await fetch(`${address}/health`).catch(() => null))?.ok) {
      if (server.exitCode !== null) throw new Error('llama-server did not start.');
      await sleep(200);
    }
    return await measured(requests, async ({ messages, temperature }, at) => {
      const body = JSON.stringify({
        messages: messages.map(({ role, text }) => ({ role, content: text })),
        temperature,
        max_tokens: replies[at].outputTokens,
        ignore_eos: true,
      });
      const { usage } = await (await fetch(`${address}/v1/chat/completions`, { method: 'POST', body })).json();
      return { inputTokens: usage.prompt_tokens, outputTokens: usage.completion_tokens };
    });
  } finally {
    server.kill();
  }
}

const requests = await requestsOfRun();
const own = await builtIn(requests);
const same = await withKernels(() => builtIn(requests));
const sides = {
  'built-in': own,
  [`built-in, ${values.kernels}`]: same,
  'llama-server': await served(requests, same.replies),
  // From 32 tokens at a time, it hands a prompt's arithmetic to a BLAS library, if it was built with one.
  'llama-server, no BLAS': await served(requests, same.replies, ['--ubatch-size', '31']),
};
console.table(
  Object.entries(sides).map(([side, { replies, seconds }]) => ({
    side,
    calls: replies.length,
    read: sum(replies.map(({ inputTokens }) => inputTokens)),
    written: sum(replies.map(({ outputTokens }) => outputTokens)),
    'processor, s': seconds.toFixed(1),
  })),
);
console.log(`Load: ${loadavg()[0]}`);
