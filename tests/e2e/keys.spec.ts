import { expectAccessible } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';

const KEYLESS = `# Biology quiz

1. Explain why the left ventricle has a thicker wall than the right. [4 marks]

2. Describe what happens to a red blood cell in pure water. [3 marks]

3. Which organelle makes proteins? [1 mark]

   A. The ribosome

   B. The nucleus
`;

test.describe('with a model that gives two answers to the last question', () => {
  let attempts = 0;
  test.use({
    simulation: {
      solves: { original: 1, rewrite: 1 },
      intercept: ({ step, texts }) =>
        step === 'solve' && texts.at(-1).includes('organelle') ? `Answer: ${'AB'[attempts++ % 2]}` : undefined,
    },
  });

  test('drafted keys are judged with one key press each, the doubtful first', async ({ page, scenes, pages }) => {
    const { app, questions, run } = pages;
    const press = (key: string) => page.keyboard.press(key);
    const shown = page.getByRole('region', { name: 'The question' }).getByRole('heading');
    const examId = await scenes.exam(KEYLESS);
    await scenes.run(examId, { kind: 'audit' });
    await scenes.open(`/exam/${examId}`);
    await expect(questions.share).toContainText('has no mark yet');
    await page.getByRole('link', { name: 'Judge the keys' }).click();

    await expect(shown).toHaveText('Question 3');
    await expect(page.getByRole('region', { name: 'The key' })).toContainText('A second attempt disagreed');
    await expectAccessible(page, 'a doubtful key');
    await press('e');
    await page.getByLabel('The right answer').fill('Z');
    await press('Control+Enter');
    await expect(app.dialog.getByRole('alert')).toBeVisible();
    await page.getByLabel('The right answer').fill('A');
    await app.submit('Save and approve');

    await expect(shown).toHaveText('Question 1');
    await app.decide('n');
    await expect(shown).toHaveText('Question 2');
    await expect(page.getByText('2 of 3 judged')).toBeVisible();
    await press('z');
    await expect(shown).toHaveText('Question 1');
    await expect(page.getByText('1 of 3 judged')).toBeVisible();
    await app.decide('y');
    await expect(shown).toHaveText('Question 2');
    await app.decide('n');

    await expect(page.getByRole('heading', { name: 'All judged' })).toBeVisible();
    await expect(page.getByText('1 question has no key')).toBeVisible();
    await app.button('Mark the answers…').click();
    await run.start();
    await expect(page.getByText('can now be marked')).toBeHidden();
    await page.getByRole('link', { name: 'See the questions' }).click();
    await expect(questions.share).toContainText(/earns at least \d+ of .*unmeasured/);
  });
});

test.describe('with a rewrite that changes the shared stem', () => {
  const PARTS = `# Quiz

### Question 1

A crate holds 8 boxes of 9 eggs.

(a) How many eggs does it hold? [1 mark]

Answer: 72

(b) How many boxes do two crates hold? [1 mark]

Answer: 16
`;
  const rewrite = { question: 'How many eggs are in it?', stem: 'A crate holds 7 boxes of 9 eggs.', answer: '63' };
  test.use({
    simulation: { intercept: ({ step }) => ({ propose: JSON.stringify(rewrite), solve: 'Answer: 63' })[step] },
  });

  test('both versions are shown, and the other part’s key is asked for again', async ({ page, scenes, pages }) => {
    const { app, questions, review, run, exporting } = pages;
    await scenes.open(`/exam/${await scenes.exam(PARTS)}`);
    await questions.open('1(a)');
    await app.button('Redesign…').click();
    await page.getByRole('radio', { name: 'A changed condition' }).click();
    await app.submit('Draft it…');
    await run.start();
    await expect(page.getByRole('region', { name: 'as you wrote it' })).toContainText('8 boxes');
    await expect(page.getByRole('region', { name: 'as this rewrite changes it' })).toContainText('7 boxes');
    await expectAccessible(page, 'a changed stem');
    await app.button('Edit the answer key').click();
    await expectAccessible(page, 'checking a short key');
    await app.submit('Approve as it is');
    await app.button('Accept').click();
    await expect(review.allReviewed).toBeVisible();

    await page.getByRole('link', { name: 'Judge the keys' }).click();
    await expect(page.getByRole('region', { name: 'The question' })).toContainText('7 boxes');
    await expect(page.getByRole('region', { name: 'The key' })).toContainText('16');
    await app.decide('n');
    await page.getByLabel('The right answer').fill('14');
    await app.submit('Save and approve');
    await app.goTo('Export');
    await expect(exporting.preview).toContainText(/7 boxes.*63.*14/);
  });
});
