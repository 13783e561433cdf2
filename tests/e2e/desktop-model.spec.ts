import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from './support/desktop.ts';

const QUESTION = 'Why does ice float on water?';
const PAPER = `# Quiz\n\n1. ${QUESTION} [2 marks]\n\nEnd of paper.\n`;
const BUDGET = 50;

test('goes from import to export in the window, on a real model', async ({ launch, folder }) => {
  // The first use of the model also downloads and converts it.
  test.setTimeout(600_000);
  const { page, pages, native, call } = await launch();
  const { app, importing, questions, run, review, exporting } = pages;
  const [source, hardened] = [join(folder, 'Quiz.md'), join(folder, 'Hardened.md')];
  await writeFile(source, PAPER);

  await page.getByLabel('Model').selectOption('smollm2-135m');
  await native.choosePath(source);
  await native.menu('open');
  await importing.confirm();
  await questions.proposeHardening();
  await page.getByText('Advanced settings').click();
  await page.getByLabel('Calls a question').fill(String(BUDGET));
  await expect(run.estimate).toContainText(`${BUDGET}`);
  await run.start();
  await expect.poll(() => native.pidOf('Thistle model'), { timeout: 300_000 }).toBeDefined();
  await expect(run.state).toHaveText(/Finished|Paused/, { timeout: 480_000 });

  const [exam] = await call('listExams', {});
  const [finished] = await call('listRuns', { examId: exam.id });
  expect(finished).toMatchObject({ state: 'done', models: { answer: { name: 'smollm2-135m' } } });
  expect(finished.usage.calls).toBeLessThanOrEqual(BUDGET);
  expect(finished.usage.outputTokens).toBeGreaterThan(100);

  // Whether so small a model finds a fair rewrite varies with the processor. If it has not, the convener writes one.
  const place = { examId: exam.id, questionId: (await call('getExam', { examId: exam.id })).rows[0].id };
  const { original, alternatives } = await call('getQuestion', place);
  expect(original.answers.length).toBeGreaterThan(0);
  const wording = alternatives[0]?.markdown.trim() ?? 'Why is ice less dense than water?';
  if (alternatives.length === 0) await call('saveWording', { ...place, basedOn: original.id, markdown: wording });

  await app.goTo('Questions');
  await questions.open('1');
  await expect(review.rewrite).toBeVisible();
  await app.button(/^Accept/).click();
  await expect(review.allReviewed).toBeVisible();
  await review.goToExport();
  await native.choosePath(hardened);
  await exporting.saveButton.click();
  await expect(page.getByText('Hardened.md').first()).toBeVisible();

  expect(wording).not.toBe(QUESTION);
  expect(await readFile(hardened, 'utf8')).toBe(PAPER.replace(QUESTION, wording));
  expect(await readFile(source, 'utf8')).toBe(PAPER);
});
