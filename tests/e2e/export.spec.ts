import { expect, test } from './support/fixtures.ts';
import { QUIZ } from './support/scenes.ts';

test.use({ simulation: { solves: { original: 1, rewrite: 0 } } });

test('exports only what was accepted, in each edition, with its evidence', async ({ page, scenes, pages }) => {
  const { app, home, questions, review, run, exporting } = pages;
  const text = async (button?: string) => (await exporting.download(button)).content.toString();
  await scenes.open(`/exam/${await scenes.hardenedExam()}/export`);
  await expect(page.getByText('3 rewrites are left out until you decide.')).toBeVisible();
  expect(await text()).toBe(QUIZ);
  await expect(page.getByText('identical to the file that you imported')).toBeVisible();

  await app.goTo('Review');
  const rewrite = await review.rewrite.getByRole('paragraph').first().innerText();
  await app.button(/^Accept/).click();
  await expect(review.heading).toHaveText('Question 2');
  await app.goTo('Export');
  await expect(exporting.preview.getByRole('article').filter({ hasText: 'Changed' })).toContainText(rewrite);
  const updated = await text();
  expect(updated).toContain(rewrite);
  expect(updated).toContain(QUIZ.slice(QUIZ.indexOf('2. Describe')));

  await exporting.choose('Student paper');
  await expect(exporting.preview).not.toContainText('osmosis');
  await page.getByLabel('Format').selectOption('docx');
  expect((await exporting.download()).name).toMatch(/\.docx$/);
  await page.getByLabel('Format').selectOption('markdown');
  expect(await text()).not.toContain('osmosis');

  await exporting.choose('Changed questions only');
  await expect(exporting.preview.getByRole('article')).toHaveCount(1);
  await exporting.choose('Marking guide');
  await page.getByLabel('Format').selectOption('aiken');
  await exporting.saveButton.click();
  await expect(page.getByText(/things? to check in it/).or(page.getByRole('alert'))).toBeVisible();

  await app.button('Check for give-aways…').click();
  await run.start();
  await expect(page.getByText('Checked for give-aways')).toBeVisible();
  expect(await text('Report for the exam board')).toMatch(/^%PDF/);
  expect(await text('Results as a spreadsheet')).toContain('harder');
  const bundle = await exporting.download('Thistle file for a colleague');

  await app.goHome();
  await app.chooseFromMenu('More for Biology quiz', 'Delete');
  await home.choose(bundle);
  await expect(questions.row('1')).toContainText(/Harder for the AI.*Accepted/);
});
