import { expect, type Page } from '@playwright/test';
import type { Thistle } from '../../tests/e2e/support/thistle.ts';

/** Opens the Chatbot screen on a short conversation with the sample course, with no language model. */
export async function showChatbot(page: Page, thistle: Thistle): Promise<void> {
  const { courseId } = await thistle.call('openSampleCourse', {});
  for (const text of ['Does quicksort sort in place?', 'what about its worst case?']) {
    await thistle.call('sendTrialChat', { courseId, text });
  }
  await page.goto(`${thistle.url}#/course/${courseId}/chatbot`);
  await expect(page.getByRole('img', { name: /Lee oscillator/ })).toBeVisible({ timeout: 30_000 });
}
