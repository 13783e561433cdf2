import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium, defineConfig } from '@playwright/test';
import { hasProgram } from './tests/needs.ts';

const which = (name: string) => spawnSync('which', [name], { encoding: 'utf8' }).stdout?.trim() ?? '';
const browser = [which('chromium'), which('google-chrome'), chromium.executablePath()].find((path) => existsSync(path));

export default defineConfig({
  testDir: 'tests/e2e',
  workers: 2,
  projects: [
    // Windows share one screen, and its focus.
    { name: 'window', testMatch: 'desktop*.spec.ts', workers: 1 },
    ...(browser || hasProgram('chromium') ? [{ name: 'browser', testIgnore: 'desktop*.spec.ts' }] : []),
  ],
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { actionTimeout: 20_000, screenshot: 'only-on-failure', launchOptions: { executablePath: browser } },
});
