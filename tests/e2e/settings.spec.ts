import { join } from 'node:path';
import { damage, filesHolding } from '../support/files.ts';
import { expectAccessible } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';
import { startThistle } from './support/thistle.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('Settings backs up and restores, puts back and erases, and copies diagnostics', async ({
  page,
  thistle,
  scenes,
  pages: { app },
}) => {
  const examId = await scenes.exam();
  await thistle.call('createCourse', { name: 'Biology' });
  await scenes.open('/settings');
  const backups = page.getByRole('list', { name: 'Backups' }).getByRole('listitem');
  const deleted = page.getByRole('list', { name: 'Recently deleted exams' }).getByRole('listitem');
  await app.button('Back up now').click();
  await expect(backups).toHaveText([/Made by you/]);

  await thistle.call('deleteExam', { examId });
  await expect(deleted).toHaveText([/Biology quiz3 questions/]);
  await app.button('Restore…').click();
  await app.submit('Restore');
  await expect(backups).toHaveText([/Before a backup was restored/, /Made by you/]);
  await expect(deleted).toHaveCount(0);

  await thistle.call('deleteExam', { examId });
  await app.button('Put back').click();
  await expect(deleted).toHaveCount(0);
  await thistle.call('deleteExam', { examId });
  await app.button('Copy diagnostics').click();
  await expect(page.getByText('Copied.')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^Thistle \d[^]*restore done/);
  await page.getByText('See what is copied').click();
  await expectAccessible(page, 'Settings');

  await app.button('Delete for good…').click();
  await app.submit('Delete for good');
  await expect(deleted).toHaveCount(0);
  expect(filesHolding(thistle.data, 'ventricle')).toEqual([]);

  await page.getByLabel('Backups of').selectOption('Course: Biology');
  await expect(backups).toHaveCount(0);
  await app.button('Back up now').click();
  await expect(backups).toHaveCount(1);
});

test('when the exams cannot be opened, the app offers a backup and carries on from it', async ({
  page,
  thistle,
  scenes,
  pages: { app, home },
}) => {
  await scenes.exam();
  await thistle.call('backUpNow', {});
  await thistle.stop();
  damage(join(thistle.data, 'exams.db'), 0, 100);
  const again = await startThistle(thistle.data);
  try {
    await page.goto(again.url);
    await expect(app.heading).toHaveText('Your exams could not be opened');
    await expect(app.button('Restore…')).toBeVisible();
    await expectAccessible(page, 'Recovery');
    await app.button('Restore…').click();
    await app.submit('Restore');
    await expect(home.exam('Biology quiz')).toBeVisible();
    await expect(app.dialog).toBeHidden();
  } finally {
    await again.close();
  }
});
