import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect, type ElectronApplication } from '@playwright/test';
import { windowCommand } from '../../../src/cli/window.ts';
import { pagesOf } from '../pages/index.ts';
import { apiOf, launchWindow } from './window.ts';

/** Playwright cannot see the system's dialogs and notifications, so these stand in for the person at them. */
export function nativeOf(app: ElectronApplication) {
  const pidOf = (name: string) =>
    app.evaluate(({ app }, name) => app.getAppMetrics().find((one) => one.name === name)?.pid, name);
  return {
    pidOf,
    menu: (id: string) => app.evaluate(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click(), id),
    closeWindow: () => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close()),
    /** What the next file dialogs answer; null is Cancel. */
    choosePath: (path: string | null) =>
      app.evaluate(({ dialog }, path) => {
        dialog.showOpenDialog = async () => ({ canceled: !path, filePaths: path ? [path] : [] });
        dialog.showSaveDialog = async () => ({ canceled: !path, filePath: path ?? '' });
      }, path),
    /** Notes each notification and message box, and presses a box's first button. */
    async listen() {
      const heard = await app.evaluateHandle(({ dialog, Notification }) => {
        const words: string[] = [];
        Notification.prototype.show = function () {
          words.push(this.title);
        };
        dialog.showMessageBox = async ({ message }) => (words.push(message), { response: 0 });
        return words;
      });
      return () => heard.jsonValue();
    },
    // Blockers are numbered from 0 as they are started.
    isKeptAwake: () =>
      app.evaluate(({ powerSaveBlocker }) => [0, 1, 2, 3].some((id) => powerSaveBlocker.isStarted(id))),
  };
}

async function open(dataDir: string, args?: string[]) {
  const { app, page } = await launchWindow(dataDir, args);
  return { app, page, process: app.process(), native: nativeOf(app), pages: pagesOf(page), ...(await apiOf(page)) };
}
export type Desktop = Awaited<ReturnType<typeof open>>;

export const test = base.extend<{ folder: string; dataDir: string; launch: (args?: string[]) => Promise<Desktop> }>({
  folder: async ({}, use, testInfo) => {
    if (!windowCommand({})) {
      if (process.env.CI) throw new Error('There is no display or no Electron, and CI needs both.');
      console.warn('Skipped: there is no display or no Electron.');
      testInfo.skip();
    }
    const folder = await mkdtemp(join(tmpdir(), 'thistle-desktop-'));
    await use(folder);
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  },
  dataDir: ({ folder }, use) => use(join(folder, 'my data')),
  launch: async ({ dataDir }, use) => {
    const opened: Desktop[] = [];
    await use(async (args) => {
      opened.push(await open(dataDir, args));
      return opened.at(-1);
    });
    for (const { app } of opened) await app.close();
  },
});

export { expect };
