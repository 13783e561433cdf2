import { spawnSync } from 'node:child_process';
import { defineConfig } from '@playwright/test';

// With no chromium on PATH, Playwright looks for the browser that it downloads itself.
const chromium = spawnSync('which', ['chromium'], { encoding: 'utf8' }).stdout?.trim() || undefined;

export default defineConfig({
  testDir: 'tests/e2e',
  testMatch: '*.spec.ts',
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { actionTimeout: 20_000, screenshot: 'only-on-failure', launchOptions: { executablePath: chromium } },
});
