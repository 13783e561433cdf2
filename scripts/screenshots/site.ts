import { expect, type Page } from '@playwright/test';
import type { Thistle } from '../../tests/e2e/support/thistle.ts';

/** Opens the sample course's student site at the size of a phone, on an answered question. */
export async function showStudentSite(page: Page, thistle: Thistle): Promise<void> {
  const { courseId } = await thistle.call('openSampleCourse', {});
  await thistle.call('setSiteSettings', { courseId, reach: 'computer', port: 0 });
  await thistle.call('turnSite', { courseId, on: true });
  const { site, joinCode } = await thistle.call('getSite', { courseId });
  if (site.state !== 'on') throw new Error('The student site did not start.');
  await page.setViewportSize({ width: 390, height: 900 });
  await page.goto(`${site.url}#/join/${joinCode}`);
  await page.getByLabel('Your name').fill('A student');
  await page.getByLabel('Username').fill('student');
  await page.getByLabel('Password', { exact: true }).fill('four unrelated words here');
  await page.getByRole('button', { name: 'Register' }).click();
  await page.getByRole('textbox', { name: 'Your question' }).fill('when do we hand in assignment 1?');
  await page.getByRole('button', { name: 'Ask', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Answer' })).toContainText('Source:', { timeout: 60_000 });
}
