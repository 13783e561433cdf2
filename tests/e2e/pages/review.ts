import type { Page } from '@playwright/test';
import { expect } from './patience.ts';

export function reviewOf(page: Page) {
  const heading = page.getByRole('heading', { level: 1 });
  const rewrite = page.getByRole('region', { name: 'Rewrite', exact: true });
  const allReviewed = page.getByRole('heading', { name: 'All reviewed' });
  const acceptButton = page.getByRole('button', { name: /^Accept/ });
  return {
    heading,
    rewrite,
    allReviewed,
    original: page.getByRole('region', { name: 'Original', exact: true }),
    /** Gives the wording of each rewrite that it accepted. */
    async acceptAll() {
      const wordings: string[] = [];
      for (;;) {
        await expect(acceptButton.or(allReviewed)).toBeVisible();
        if (await allReviewed.isVisible()) return wordings;
        const title = await heading.innerText();
        wordings.push(await rewrite.getByRole('paragraph').first().innerText());
        await acceptButton.click();
        await expect(heading).not.toHaveText(title);
      }
    },
    goToExport: () => page.getByRole('link', { name: 'Export the paper' }).click(),
  };
}
