import { expectAccessible } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';

test.use({ simulation: { solves: { original: 1, rewrite: 0 }, noise: 0.02 } });

test('rewrites are compared, decided and undone by keyboard, and saved at once', async ({ page, scenes, pages }) => {
  const { app, review, questions } = pages;
  const press = (key: string) => page.keyboard.press(key);
  await scenes.open(`/exam/${await scenes.hardenedExam()}/review/`);
  await expect(review.heading).toHaveText('Question 1');
  await expect(
    page.getByText(/On simulated, its mark fell 100 points \(95% interval \d+ to \d+, n\s=\s\d+\)/),
  ).toBeVisible();
  await expect(review.original.getByRole('deletion')).toHaveText(['Explain']);
  await expect(review.rewrite.getByRole('insertion').first()).not.toContainText('ventricle');
  await press('d');
  await expect(page.getByRole('insertion')).toHaveCount(0);

  await press('j');
  await expect(review.heading).toHaveText('Question 2');
  await press('k');
  await expect(review.heading).toHaveText('Question 1');

  await app.decide('a');
  await expect(review.heading).toHaveText('Question 2');
  await app.decide('r');
  await expect(review.heading).toHaveText('Question 3');
  await app.decide('a');
  await expect(review.allReviewed).toBeVisible();
  await press('z');
  await expect(review.heading).toHaveText('Question 3');
  await review.rewrite.getByLabel('Bloom level').selectOption('Remember');

  await page.reload();
  await expect(review.rewrite.getByLabel('Bloom level')).toHaveValue('remember');
  await app.goTo('Questions');
  await expect(questions.rows).toHaveText([/Accepted$/, /Original kept$/, /Harder for the AI$/]);
  await expect(questions.share).toContainText(/Pasting each questionAs written9 .*With the changes5 /);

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
  await press('f');
  await expect(review.rewrite).toContainText('Best rewrite');
  await press('f');
  await expect(review.rewrite).toContainText('Your wording');

  await press('m');
  await expect(run.startButton).toBeEnabled();
  await expect(run.startButton).toBeFocused();
  await press('Enter');
  await expect(page.getByRole('main').getByText('No measurable change.')).toBeVisible();
  await expect(review.rewrite).toContainText('The AI’s mark100%');
});

test('the convener corrects or approves the answer of a wording', async ({ page, scenes, pages }) => {
  const { app, review, questions, run, exporting } = pages;
  await scenes.open(`/exam/${await scenes.exam()}`);
  await questions.open('3');
  await app.button('Try my wording…').click();
  await page.getByLabel('Your wording').fill('State the role of ribosomes in a cell, and give 1 piece of evidence.');
  await app.submit('Save');
  await app.dismiss();
  await expect(review.rewrite).toContainText('not confirmed');
  await expect(page.getByText('Not exported yet.')).toBeVisible();
  await app.button('Edit the answer key').click();
  await app.dialog.getByRole('textbox').fill('They make proteins, as cells without them make none.');
  await app.submit('Save and approve');
  await app.button('Accept').click();
  await review.goToExport();
  await expect(exporting.preview).toContainText('as cells without them make none');

  await app.goTo('Questions');
  await questions.open('1');
  await app.button('Redesign…').click();
  await page.getByRole('radio', { name: 'An answer to correct' }).click();
  await app.submit('Draft it…');
  await run.start();
  await expect(review.rewrite).toContainText('An answer to correct');
  await expect(review.rewrite).toContainText(/Confirmed by solving afresh.*2 of 2 solutions agreed/);
});

test.describe('with a model that is always right and sure', () => {
  test.use({ simulation: { solves: { original: 1, rewrite: 1 }, base: 1, verbEffect: 0, wordingEffect: 0, noise: 0 } });

  test('Review leads with keeping the original', async ({ page, scenes, pages: { app, questions, review } }) => {
    await scenes.open(`/exam/${await scenes.hardenedExam()}/review/`);
    await expect(page.getByRole('heading', { name: 'Keep the paper as it is' })).toBeVisible();
    await page.getByRole('link', { name: 'Open the first question' }).click();
    await expect(page.getByText('Keep the original.')).toBeVisible();
    await expect(app.button('Keep the original')).toHaveAttribute('data-variant', 'filled');
    await expectAccessible(page, 'nothing gains');
    await app.decide('r');
    await expect(review.allReviewed).toBeVisible();
    await app.goTo('Questions');
    await expect(questions.row('1')).toContainText('Original kept');
  });
});

test.describe('with no model that can be trusted to mark', () => {
  test.use({ simulation: { fails: ['marking'] } });

  test('written answers are undecided until the convener gives a verdict', async ({ page, scenes, pages }) => {
    const { questions, review } = pages;
    const examId = await scenes.exam();
    await scenes.run(examId, { kind: 'audit' });
    await scenes.open(`/exam/${examId}`);
    await expect(page.getByText(/\d+ answers are undecided/)).toBeVisible();
    await questions.open('1');
    const undecided = review.original.getByRole('button', { name: /: Undecided$/ });
    await expect(review.original).toContainText('The AI’s mark– Not measured');
    const before = await undecided.count();
    await page.keyboard.press('1');
    await expect(undecided).toHaveCount(before - 1);
    await expect(review.original).toContainText(`${before - 1} answers are undecided`);
  });
});
