// A bank for the `speed` benchmark: hardened against the simulated model, and paused near its end.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeQuestions } from '../src/documents/formats/json/describe.ts';
import { withApp } from '../tests/faults/suite/app.ts';
import { simulatedExam } from '../tests/support/in-memory.ts';
import { startSimulatedServer } from '../tests/support/simulated-server.ts';

/** The last two cohorts finish almost together, which would leave nothing to resume. */
const LEAST_LEFT = 24;

export async function importFile(call, name: string, contents: string | Uint8Array): Promise<string> {
  const { previewId } = await call('previewImport', {
    file: { name, base64: Buffer.from(contents).toString('base64') },
  });
  return (await call('confirmImport', { previewId, title: 'Exam', course: '' })).examId;
}

export async function startHardening(call, examId: string, baseUrl: string): Promise<string> {
  const models = { answer: { kind: 'server', baseUrl, name: 'simulated' } };
  const request = { examId, job: { kind: 'harden' }, models, settings: { budget: 110 }, limits: { concurrency: 32 } };
  return (await call('startRun', request)).runId;
}

/** Makes the data folder, unless it is there from last time. */
export async function pausedBank(
  folder: string,
  questions: number,
): Promise<{ examId: string; runId: string; port: number }> {
  const record = join(folder, 'bank.json');
  if (!existsSync(record)) {
    const server = await startSimulatedServer({ knowledge: [] });
    await withApp(folder, async ({ call }) => {
      const paper = JSON.stringify({ questions: describeQuestions(simulatedExam(questions, 'open')) });
      const examId = await importFile(call, 'bank.json', paper);
      const runId = await startHardening(call, examId, server.baseUrl);
      while (
        (await call('listRuns', { examId }))[0].questions.done <
        questions - Math.max(LEAST_LEFT, questions / 10)
      ) {
        server.requests.length = 0;
        await sleep(100);
      }
      await call('pauseRun', { runId });
      writeFileSync(record, JSON.stringify({ examId, runId, port: Number(new URL(server.baseUrl).port) }));
    });
    await server.close();
  }
  return JSON.parse(readFileSync(record, 'utf8'));
}
