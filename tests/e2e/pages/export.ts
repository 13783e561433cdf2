import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';

export function exportOf(page: Page) {
  return {
    preview: page.getByRole('region', { name: 'Preview' }),
    saveButton: page.getByRole('button', { name: 'Save the file' }),
    choose: (edition: string) => page.getByRole('radio', { name: edition }).click(),
    /** In a browser. The desktop window asks where to save. */
    async download(button = 'Save the file') {
      const started = page.waitForEvent('download');
      await page.getByRole('button', { name: button }).click();
      const download = await started;
      return { name: download.suggestedFilename(), content: await readFile(await download.path()) };
    },
  };
}
