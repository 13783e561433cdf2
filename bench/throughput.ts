// The whole command on 40 questions, at concurrency 32, against a simulated server that takes 200 ms a call.
// Usage: throughput [--method verified|paper|random] [--questions 40]
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { describeQuestions } from '../src/documents/formats/json/describe.ts';
import { thistle } from '../tests/support/cli.ts';
import { simulatedExam } from '../tests/support/in-memory.ts';
import { startSimulatedServer } from '../tests/support/simulated-server.ts';

const [LATENCY_MS, CONCURRENCY] = [200, 32];
const { values } = parseArgs({
  options: { method: { type: 'string', default: 'verified' }, questions: { type: 'string', default: '40' } },
});
const data = mkdtempSync(join(tmpdir(), 'thistle-bench-'));
const file = join(data, 'exam.json');
writeFileSync(file, JSON.stringify({ questions: describeQuestions(simulatedExam(Number(values.questions), 'open')) }));
const server = await startSimulatedServer({ latency: LATENCY_MS, knowledge: [] });

const started = performance.now();
const { json, stderr } = await thistle([
  'harden',
  file,
  '--json',
  '--data',
  data,
  '--method',
  values.method,
  '--budget',
  200,
  '--model',
  'simulated',
  '--base-url',
  server.baseUrl,
  '--concurrency',
  CONCURRENCY,
]);
const seconds = (performance.now() - started) / 1000;
await server.close();
rmSync(data, { recursive: true });
if (!json) throw new Error(stderr);

const ideal = (server.requests.length * LATENCY_MS) / 1000 / CONCURRENCY;
console.log(
  `${server.requests.length} calls in ${seconds.toFixed(1)} s, start-up included: ${(seconds / ideal).toFixed(3)} times the ideal ${ideal.toFixed(1)} s.`,
);
