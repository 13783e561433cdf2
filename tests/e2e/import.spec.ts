import { upload } from './pages/home.ts';
import { expect, test } from './support/fixtures.ts';

const PAPER = {
  name: 'Physics.md',
  content:
    '1. Define momentum. State its unit.\n\n2. A ball is dropped from rest.\n\n3. Find its speed after two seconds.\n\n4. Define power.\n',
};
const SOLUTIONS = { name: 'Physics solutions.md', content: '1. Mass times velocity.\n\n4. The rate of doing work.\n' };

test('a dropped paper can be split, joined and corrected before it is imported', async ({ page, scenes, pages }) => {
  const { app, home, importing, questions } = pages;
  const tool = (text: string, name: string) => importing.question(text).getByRole('button', { name }).click();
  await scenes.open();
  await home.drop(PAPER);
  await expect(importing.confirmButton).toHaveText('Import 4 questions');

  await tool('Define momentum', 'Split');
  await app.submit('Split');
  await expect(importing.question('Define momentum')).not.toContainText('State its unit');
  await tool('Find its speed', 'Join');
  await expect(importing.question('A ball is dropped')).toContainText('Find its speed');
  await tool('Define power', 'Leave out');
  await expect(importing.confirmButton).toHaveText('Import 3 questions');
  await app.button('Undo').click();
  await expect(importing.confirmButton).toHaveText('Import 4 questions');

  await tool('A ball is dropped', 'Correct');
  await app.dialog.getByLabel('Type').selectOption('Numeric');
  await app.dialog.getByLabel('Answer', { exact: true }).fill('quite fast');
  await app.button('Save').click();
  await expect(app.dialog.getByRole('alert')).toContainText('number');
  await app.dialog.getByLabel('Answer', { exact: true }).fill('19.6 ± 0.5 m/s');
  await app.submit('Save');
  await expect(importing.question('A ball is dropped')).toContainText('19.6 ± 0.5 m/s');

  await page.getByLabel('Exam title').fill('Mechanics');
  await importing.confirm();
  await expect(app.heading).toHaveText('Mechanics');
  await expect(questions.rows).toHaveText([
    /Define momentum/,
    /State its unit/,
    /A ball is dropped.*Numeric/s,
    /Define power/,
  ]);
});

test('takes a solutions file, added afterwards or dropped with the paper', async ({ scenes, pages }) => {
  const { app, home, importing } = pages;
  await scenes.open();
  await home.choose(PAPER);
  await expect(importing.question('Define power')).toContainText('No answer found');
  await upload(app.button('Add a solutions file…'), SOLUTIONS);
  await expect(importing.question('Define power')).toContainText('The rate of doing work.');

  await app.button('Cancel').click();
  await home.drop(SOLUTIONS, PAPER);
  await expect(importing.question('Define momentum')).toContainText('Mass times velocity.');
});

test('lists what it could not read, and carries on', async ({ page, scenes, pages }) => {
  await scenes.open();
  await pages.home.choose({
    name: 'bank.gift',
    content: 'Is water wet? {T}\n\nThis one never closes {=a ~b\n\nIs fire cold? {F}\n',
  });
  await expect(page.getByText(/doubts? about the reading/)).toBeVisible();
  await expect(
    page
      .getByRole('listitem')
      .filter({ hasText: /line 3/i })
      .first(),
  ).toBeVisible();
  await expect(pages.importing.question('Is fire cold?')).toContainText('False');
});

test('questions can be pasted, typed, edited and removed', async ({ page, scenes, pages }) => {
  const { app, importing, questions, review } = pages;
  await scenes.open();
  await app.button('Paste questions').click();
  await app.dialog.getByRole('textbox').fill(PAPER.content);
  await app.submit('Read them');
  await expect(importing.confirmButton).toHaveText('Import 4 questions');
  await app.button('Cancel').click();

  await app.button('Type a new exam').click();
  await page.getByLabel('Exam title').fill('Typed');
  await app.submit('Create');
  await app.button('Add a question').click();
  await page.getByLabel('Wording').fill('Which is $2^3$?');
  await expect(app.dialog.locator('.katex')).toBeVisible();
  await app.dialog.getByLabel('Type').selectOption('Multiple choice');
  for (const [letter, text] of Object.entries({ A: 'Six', B: 'Eight' })) {
    await app.button('Add an option').click();
    await page.getByLabel(`Option ${letter}`, { exact: true }).fill(text);
  }
  await app.dialog.getByLabel('Answer', { exact: true }).fill('B');
  await app.submit('Save');

  await questions.open('1');
  await expect(review.original).toContainText(/Answer key\s*B\s*Eight/);
  await app.chooseFromMenu('More for this question', 'Edit the original');
  await page.getByLabel('Wording').fill('Which is two cubed?');
  await app.submit('Save');
  await expect(review.original).toContainText('Which is two cubed?');
  await app.chooseFromMenu('More for this question', 'Remove');
  await expect(page.getByText('No questions yet')).toBeVisible();
  await app.button('Undo').click();
  await expect(questions.rows).toHaveText([/two cubed/]);
});

test('one click says what starts on a line and offers the same for lines like it, with its own undo, across a reload', async ({
  page,
  scenes,
  pages,
}) => {
  const { app, home, importing } = pages;
  await scenes.open();
  await home.choose({
    name: 'Brief.md',
    content: '1. Consider a pond.\n\n• Count its frogs.\n\n• Weigh its newts.\n\n• Name its weeds.\n\n2. Drain it.\n',
  });
  await expect(importing.confirmButton).toHaveText('Import 2 questions');
  await page.getByLabel('Exam title').fill('Ponds');
  await importing.say('Count its frogs', 'Part');
  await app.button(/lines like it/).click();
  await expect(importing.confirmButton).toHaveText('Import 4 questions');

  await page.reload();
  await expect(page.getByLabel('Exam title')).toHaveValue('Ponds');
  await importing.question('Count its frogs').getByRole('button', { name: 'Leave out' }).dblclick();
  await expect(importing.confirmButton).toHaveText('Import 3 questions');
  await app.button('The whole brief is one task').click();
  await expect(importing.confirmButton).toHaveText('Import 1 question');
  await app.heading.click();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(importing.confirmButton).toHaveText('Import 3 questions');
});

test('asks which of two files is the paper only where their names do not say', async ({ scenes, pages }) => {
  const { app, home, importing } = pages;
  await scenes.open();
  await home.drop({ ...SOLUTIONS, name: 'Phys MS.md' }, { ...PAPER, name: 'Phys.md' });
  await expect(importing.question('Define power')).toContainText('The rate of doing work.');
  await app.button('Cancel').click();
  await home.drop({ ...SOLUTIONS, name: 'Corrigé.md' }, { ...PAPER, name: 'Sujet.md' });
  await app.dialog.getByRole('radio', { name: 'Sujet.md' }).click();
  await app.submit('Read them');
  await expect(importing.question('Define power')).toContainText('The rate of doing work.');
});

test('shows what the AI is sent, and sends another question with it when told to', async ({ page, scenes, pages }) => {
  const { app, questions } = pages;
  await scenes.open(`/exam/${await scenes.exam(PAPER.content)}`);
  await questions.open('3');
  const open = () => app.chooseFromMenu('More for this question', 'See what the AI is sent');
  const message = page.getByRole('region', { name: 'The message' });
  await open();
  await expect(message).toContainText('Find its speed');
  await expect(message).not.toContainText('dropped from rest');
  await app.dialog.getByLabel('Other questions that a student would need').click();
  await page.getByRole('option', { name: 'Question 2' }).click();
  await message.click();
  await app.submit('Save');
  await open();
  await expect(message).toContainText('dropped from rest');
});
