import { hasPython, PAIRS_CSV } from '../course/chatbot/tuning/support.ts';
import { wantsSlowTests } from '../needs.ts';
import { expectAccessible } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';

test.skip(!wantsSlowTests(), 'It tunes a real model.');

const SLOW = { timeout: 600_000 };

test('a convener tunes a model, stops and resumes it, compares it, and rates blind', async ({ page, thistle }) => {
  test.skip(!(await hasPython()), 'Tuning needs Python.');
  test.setTimeout(900_000);
  const { courseId } = await thistle.call('createCourse', { name: 'Algorithms' });
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await page.goto(`${thistle.url}#/course/${courseId}/tuning`);
  await expect(page.getByRole('heading', { name: 'What it does not do' })).toBeVisible();

  await button('Tune a model…').click();
  await expect(page.getByText('Your FAQ is too short.')).toBeVisible();
  const choosing = page.waitForEvent('filechooser');
  await button('Use a file instead…').click();
  await (await choosing).setFiles({ name: 'pairs.csv', mimeType: 'text/csv', buffer: Buffer.from(PAIRS_CSV) });
  await page.getByRole('radio', { name: /SmolLM2 135M/ }).check();
  await page.getByText('Method and settings').click();
  await page.getByRole('radio', { name: /Frozen layers/ }).check();
  await expectAccessible(page, 'starting a tuning');
  await button('Start tuning').click();

  const status = page.getByRole('main').getByRole('status').first();
  await button('Stop').click();
  await expect(status).toHaveText('Stopped');
  await button('Resume').click();
  await expect(status).toHaveText('Finished', SLOW);
  await expect(page.getByRole('img', { name: /^A plot. Loss/ })).toBeVisible();
  await expectAccessible(page, 'a tuned model');

  await page.getByRole('tab', { name: 'Comparison' }).click();
  await button('Compare models…').click();
  await page.getByLabel('Questions, at most').fill('2');
  await button('Start comparing').click();
  const scores = page.getByRole('table', { name: 'Scores' });
  await expect(scores.getByText('Not rated')).toHaveCount(4, SLOW);

  await button('Rate the answers…').click();
  const dialog = page.getByRole('dialog');
  const place = dialog.getByText(/^Answer \d of \d/);
  await expect(place).toBeVisible();
  await expectAccessible(page, 'rating an answer');
  for (let question = 0; question < 2; question++) {
    await expect(place).toHaveText(/^Answer 1/);
    const answers = Number((await place.textContent())!.at(-1));
    for (let answer = 1; answer <= answers; answer++) {
      await expect(place).toHaveText(`Answer ${answer} of ${answers}`);
      await expect(dialog).not.toContainText(/untuned|frozen layers/);
      // By keyboard: the focus starts on the first factor's “No”.
      for (let factor = 0; factor < 5; factor++) {
        await page.keyboard.press('ArrowRight');
        await page.keyboard.press(factor < 4 ? 'Tab' : 'Enter');
      }
    }
  }
  await button('See the results').click();
  await expect(scores.getByText('5.0', { exact: true })).toHaveCount(4);
  await page
    .getByRole('region', { name: 'The answers' })
    .getByText(/^What is/)
    .first()
    .click();
  await expect(page.getByRole('table', { name: 'Answers to question 1' })).toContainText(
    'SmolLM2 135M, untuned, fixed',
  );
  await expectAccessible(page, 'a comparison');
});
