import { _electron, type Page } from '@playwright/test';
import { clientOf } from '../../../src/api/client.ts';
import { windowCommand } from '../../../src/cli/window.ts';

/** The built app in the real Electron, started as the command line starts it. */
export async function launchWindow(dataDir: string, extraArgs: string[] = []) {
  const command = windowCommand({ dataDir });
  if (!command) throw new Error('There is no display or no Electron.');
  const app = await _electron.launch({
    executablePath: command.program,
    args: [...command.args, ...extraArgs],
    colorScheme: null,
  });
  return { app, page: await app.firstWindow() };
}

/** The API behind a window, reached with the link that the window first loaded. */
export async function apiOf(page: Page) {
  await page.getByRole('main').waitFor();
  const url = await page.evaluate(() => performance.getEntriesByType('navigation')[0].name);
  return { url, call: clientOf(url) };
}
