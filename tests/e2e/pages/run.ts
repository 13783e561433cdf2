import type { Page } from '@playwright/test';
import { expect } from './patience.ts';

export function runOf(page: Page) {
  const progress = page.getByRole('region', { name: 'Progress of the run' });
  const startButton = page.getByRole('dialog').getByRole('button', { name: 'Start' });
  return {
    progress,
    startButton,
    state: progress.getByRole('status'),
    estimate: page.getByRole('status', { name: 'Estimate' }),
    plot: (title: string) => page.getByRole('region', { name: title }),
    async start() {
      await startButton.click();
      await expect(startButton).toBeHidden();
    },
    finished: () => expect(progress.getByRole('status')).toHaveText('Finished', { timeout: 240_000 }),
    goToReview: () => page.getByRole('link', { name: /^Review \d+ rewrite/ }).click(),
  };
}
