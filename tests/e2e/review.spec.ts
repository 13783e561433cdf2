import { expect, test } from './support/fixtures.ts';

test.use({ simulation: { solves: { original: 1, rewrite: 0 }, noise: 0.02 } });

test('rewrites are compared, decided and undone by keyboard, and saved at once', async ({ page, scenes, pages }) => {
  const { app, review, questions } = pages;
  const press = (key: string) => page.keyboard.press(key);
  await scenes.open(`/exam/${await scenes.hardenedExam()}/review/`);
  await expect(review.heading).toHaveText('Question 1');
  await expect(page.getByText(/Its mark fell 100 points \(95% interval \d+ to \d+, n\s=\s\d+\)/)).toBeVisible();
  await expect(review.original.getByRole('deletion')).toHaveText(['Explain']);
  await expect(review.rewrite.getByRole('insertion').first()).not.toContainText('ventricle');
  await press('d');
  await expect(page.getByRole('insertion')).toHaveCount(0);

  await press('f');
  await expect(review.rewrite).toContainText('Another finalist');
  await expect(review.rewrite).not.toContainText('The AI’s mark');
  await press('j');
  await expect(review.heading).toHaveText('Question 2');
  await press('k');
  await expect(review.heading).toHaveText('Question 1');

  await press('a');
  await expect(review.heading).toHaveText('Question 2');
  await press('r');
  await expect(review.heading).toHaveText('Question 3');
  await press('a');
  await expect(review.allReviewed).toBeVisible();
  await press('z');
  await expect(review.heading).toHaveText('Question 3');
  await review.rewrite.getByLabel('Bloom level').selectOption('Remember');

  await page.reload();
  await expect(review.rewrite.getByLabel('Bloom level')).toHaveValue('remember');
  await app.goTo('Questions');
  await expect(questions.rows).toHaveText([/Accepted$/, /Original kept$/, /Harder for the AI$/]);
  await expect(questions.share).toContainText(/As written100%.*you accepted56%/);

  await questions.open('3');
  await expect(review.rewrite).toBeVisible();
  await press('?');
  await page.getByRole('switch', { name: 'Use one-key shortcuts' }).click();
  await expect(page.getByRole('switch', { name: 'Use one-key shortcuts' })).not.toBeChecked();
  await press('Escape');
  await expect(app.dialog).toBeHidden();
  const address = page.url();
  await press('k');
  expect(await page.evaluate(() => location.href)).toBe(address);
});

test('the convener’s verdict and note replace the model’s mark', async ({
  page,
  scenes,
  pages: { app, review, run },
}) => {
  const press = (key: string) => page.keyboard.press(key);
  await scenes.open(`/exam/${await scenes.hardenedExam()}/review/`);
  await expect(review.rewrite).toContainText('It misses the point of the guide.');
  await expect(review.rewrite).toContainText('The AI’s mark0%');
  await press('n');
  await expect(review.rewrite).toContainText('answer 2 of');
  await press('1');
  await expect(review.rewrite).toContainText('Marked by you. That replaces “Wrong”.');
  await expect(review.rewrite).toContainText(/The AI’s mark[1-9]\d?%/);
  await press('c');
  const saved = page.waitForResponse((response) => response.request().postData()?.includes('fair answer') ?? false);
  await page.keyboard.type('A fair answer');
  await press('Enter');
  await saved;

  await press('s');
  await press('3');
  await expect(review.original).toContainText(/The AI’s mark[89]\d%/);
  await press('Control+z');
  await expect(review.original).toContainText('The AI’s mark100%');

  await page.reload();
  await review.rewrite.getByRole('button', { name: 'Answer 2: Right' }).click();
  await expect(page.getByLabel('Your note')).toHaveValue('A fair answer');

  await press('v');
  await page.getByLabel('Its answer').fill('It pumps blood further.');
  await page.getByLabel('Which chatbot').fill('Campus chat');
  await app.submit('Mark it…');
  await run.start();
  await expect(review.rewrite).toContainText(/Campus chat, pasted by you.*It pumps blood further\.Right/);
});

test('my own wording has no figures until it is measured', async ({ page, scenes, pages }) => {
  const { review, run } = pages;
  const press = (key: string) => page.keyboard.press(key);
  await scenes.open(`/exam/${await scenes.hardenedExam()}/review/`);
  await expect(review.rewrite).toContainText('The AI’s mark');
  await press('e');
  await expect(page.getByLabel('Your wording')).toBeFocused();
  await page.getByLabel('Your wording').fill('Explain why the wall of the left ventricle is the thicker one.');
  await press('Control+Enter');
  await expect(run.startButton).toBeEnabled();
  await press('Escape');
  await expect(review.rewrite).toContainText('Your wording');
  await expect(review.rewrite).not.toContainText('The AI’s mark');
  await expect(review.rewrite).toContainText('Unchecked');

  await press('m');
  await expect(run.startButton).toBeEnabled();
  await expect(run.startButton).toBeFocused();
  await press('Enter');
  await expect(page.getByRole('main').getByText('No measurable change.')).toBeVisible();
  await expect(review.rewrite).toContainText('The AI’s mark100%');
});

test('a wording that asks for more is accepted only with an answer to match', async ({ page, scenes, pages }) => {
  const { app, review, questions, run, exporting } = pages;
  await scenes.open(`/exam/${await scenes.exam()}`);
  await questions.open('3');
  await app.button('Try my wording…').click();
  await page.getByLabel('Your wording').fill('State the role of ribosomes in a cell, and justify your answer.');
  await app.submit('Save');
  await app.dismiss();
  await expect(review.rewrite).toContainText('Out of date');
  await app.button('Update the answer first…').click();
  await app.dialog.getByRole('textbox').fill('They make proteins, as cells without them make none.');
  await app.submit('Save and approve');
  await app.button('Accept').click();
  await review.goToExport();
  await expect(exporting.preview).toContainText('as cells without them make none');

  await app.goTo('Questions');
  await questions.open('1');
  await app.button('Redesign…').click();
  await page.getByRole('radio', { name: 'Critique a flawed answer' }).click();
  await app.submit('Draft it…');
  await run.start();
  await expect(review.rewrite).toContainText('Critique a flawed answer');
  await expect(review.rewrite).toContainText('Drafted by AI');
  await app.button('Approve').click();
  await expect(review.rewrite).toContainText('Approved by you');
});
