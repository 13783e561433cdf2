// How soon the window is usable, and how quickly it answers while the built-in model works.
// Run: npm run bench -- window [MODEL]   (with no screen, under xvfb-run)
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import { apiOf, launchWindow } from '../tests/e2e/support/window.ts';

const MODEL = process.argv[2] ?? 'smollm2-360m';
const LAUNCHES = 5;
const ROUNDS = 15;
const BIN = fileURLToPath(new URL('../bin/thistle.js', import.meta.url));
/** Each tab, and something that is there only once its data has arrived. */
const TABS = {
  Runs: '[aria-label="Progress of the run"]',
  Export: '[aria-label="Preview"]',
  Questions: 'table[aria-label="Questions"]',
};

const dataDir = mkdtempSync(join(tmpdir(), 'thistle-bench-'));
const rows: Record<string, { n: number; median: number; '95th': number; worst: number }> = {};

function note(name: string, milliseconds: number[]): void {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  const at = (share: number): number => Math.round(sorted[Math.ceil(share * sorted.length) - 1]!);
  rows[name] = { n: sorted.length, median: at(0.5), '95th': at(0.95), worst: at(1) };
}

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Timed inside the page: from a click on a tab until the frame that holds its content has been drawn. */
function switchTo(page: Page, tab: string, content: string): Promise<number> {
  return page
    .getByRole('navigation', { name: 'This exam' })
    .getByRole('link', { name: tab })
    .evaluate(async (link: HTMLElement, selector) => {
      const start = performance.now();
      link.click();
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(selector));
      await new Promise((drawn) => setTimeout(drawn));
      return performance.now() - start;
    }, content);
}

async function timeLaunches(): Promise<void> {
  const [commands, launches]: number[][] = [[], []];
  for (let launch = 0; launch < LAUNCHES; launch++) {
    commands.push(await timed(() => execFileSync(process.execPath, [BIN, '--help'])));
    const start = performance.now();
    const { app, page } = await launchWindow(dataDir);
    await page.waitForFunction(() => document.querySelector('main')?.textContent.includes('Try the sample exam'));
    launches.push(performance.now() - start);
    await app.close();
  }
  note('The command, before it starts Electron', commands);
  note('Electron started to first screen usable', launches);
}

async function timeAnswers(): Promise<void> {
  const { app, page } = await launchWindow(dataDir);
  const { call } = await apiOf(page);
  await page.getByRole('button', { name: 'Try the sample exam' }).click();
  await page.locator(TABS.Questions).waitFor();
  const examId = (await call('listExams', {}))[0]!.id;
  const models = { answer: { kind: 'built-in', name: MODEL } } as const;
  const run = await call('startRun', { examId, job: { kind: 'harden' }, models });
  async function callsMade(): Promise<number> {
    const { state, reason, usage } = (await call('getRun', run)).run;
    if (state !== 'running') throw new Error(`The model is not working: ${reason ?? state}`);
    return usage.calls;
  }
  while ((await callsMade()) === 0) await sleep(500);

  const times: Record<string, number[]> = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [tab, content] of Object.entries(TABS)) {
      (times[`Click on ${tab} to its content drawn`] ??= []).push(await switchTo(page, tab, content));
      await sleep(400);
      (times['Reading the exam from the core'] ??= []).push(await timed(() => call('getExam', { examId })));
    }
  }
  for (const [name, milliseconds] of Object.entries(times)) note(name, milliseconds);
  console.log(`${MODEL} was working throughout, and had made ${await callsMade()} calls by the end.`);
  await app.close();
}

console.log(`${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)} at the start; milliseconds.`);
try {
  await timeLaunches();
  await timeAnswers();
  console.table(rows);
} finally {
  rmSync(dataDir, { recursive: true, force: true, maxRetries: 5 });
}
