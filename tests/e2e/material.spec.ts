import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expectAccessible } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';
import { NOTES } from './support/scenes.ts';

test.use({ simulation: { solves: { original: 1, rewrite: 1 }, draftsCase: true } });

async function folderOf(root: string, paths: string[]) {
  for (const path of paths) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), NOTES);
  }
  return root;
}

test('material comes from files, folders and Course Q&A, and one bad file stops no other', async ({
  page,
  thistle,
  scenes,
  pages: { app, material },
}, testInfo) => {
  const names = material.files.locator('b');
  const { courseId } = await thistle.call('createCourse', { name: 'Biology' });
  await thistle.call('importNotes', {
    courseId,
    file: { name: 'Handbook.md', base64: btoa('Lab coats hang by the east door.') },
  });
  await scenes.open(`/exam/${await scenes.exam()}/material`);

  await material.add({ name: 'Empty.txt', content: ' ' }, { name: 'Week 1.md', content: NOTES });
  await expect(page.getByRole('alert').filter({ hasText: 'could not be added' })).toContainText(
    'Empty.txt holds no text',
  );
  await material.kindOf('Week 1.md').selectOption('Seen in class only');
  await material.add({ name: 'Week 1.md', content: `${NOTES}\nTwo more.` });
  await expect(page.getByText('could not be added')).toBeHidden();

  const inside = ['a/slides.md', 'b/slides.md', 'b/photo.jpg', 'b/~$slides.docx', '.hidden/notes.md'];
  await material.addFolder(await folderOf(testInfo.outputPath('Chosen'), inside));
  await expect(page.getByText('Added 2 files. Left out 1 file of other kinds.')).toBeVisible();
  await material.drop(await folderOf(testInfo.outputPath('Dropped'), inside));
  await expect(names).toHaveCount(5);
  // A course's notes are held back until they have been checked against the exams.
  await expect
    .poll(async () => (await thistle.call('getFaqOverview', { courseId })).noteFiles, { timeout: 60_000 })
    .toMatchObject([{ held: 0 }]);
  await app.button('From Course Q&A…').click();
  await expectAccessible(page, 'notes from Course Q&A');
  await app.submit('Copy the notes');

  await page.reload();
  await expect(names).toHaveText([
    'Chosen/a/slides.md',
    'Chosen/b/slides.md',
    'Dropped/a/slides.md',
    'Dropped/b/slides.md',
    'Handbook.md',
    'Week 1.md',
  ]);
  await expect(material.kindOf('Week 1.md')).toHaveValue('in-class');
  await app.button('Remove Handbook.md').click();
  await app.submit('Remove');
  await expect(names).toHaveCount(5);
  await app.chooseFromMenu('More for all the files', 'Remove them all');
  await app.submit('Remove');
  await expect(page.getByText('Drop your slides and notes here')).toBeVisible();
});

test('hardening leads to the slides, and Review shows the source beside both marks', async ({
  page,
  scenes,
  pages,
}) => {
  const { app, material, questions, review, run } = pages;
  const anchor = (text: string) => material.anchors.filter({ hasText: text });
  await scenes.open(`/exam/${await scenes.exam()}`);
  await questions.proposeHardening();
  await app.button('Add slides or notes').click();
  await material.add({ name: 'Week 1.md', content: NOTES });
  await app.button('Find what questions can rest on…').click();
  await run.start();

  await expect(anchor('Tuesday')).toContainText('The exam is closed book');
  await page.getByRole('radio', { name: 'Open book' }).check();
  await expect(anchor('Tuesday')).not.toContainText('Not used');
  await material.kindOf('Week 1.md').selectOption('Seen in class only');
  await expect(anchor('Tuesday')).toContainText('Students have no copy of it');
  await anchor('resting pulse').getByRole('button', { name: 'Strike out' }).click();
  await expect(anchor('resting pulse')).toContainText('You struck it out');

  await questions.proposeHardening();
  await expect(app.dialog).toContainText('1 file of course material, for an open-book exam');
  await run.start();
  await run.finished();
  await expect(run.plot('Which kinds of rewrite worked').getByRole('row').nth(1)).toContainText(
    'Rests on your course3 questions',
  );
  await run.goToReview();
  const source = review.rewrite.getByRole('group', { name: 'What it rests on' });
  await expect(source).toContainText(/Week 1\.md · Seen in class only.*always means a red blood cell/);
  await expect(review.rewrite).toContainText(/The AI’s mark, alone0%.*With the notes100%/);
  await expect(review.rewrite).toContainText('Confirmed by solving afresh');
  await expectAccessible(page, 'a question that rests on the notes');

  await app.goTo('Material');
  await material.add({ name: 'Week 1.md', content: NOTES.replace('red blood', 'nerve') });
  await expect(page.getByText('not been read yet')).toBeVisible();
  await app.goTo('Questions');
  await questions.open('1');
  await expect(source).toContainText('No longer in your material');
  await app.button('Check its key first…').click();
  await app.submit('Save and approve');
  await expect(review.rewrite).toContainText('Approved by you');
});

test('a drafted case is a handout, and its questions go out only once it will be taught', async ({
  page,
  scenes,
  pages,
}) => {
  const { app, material, review, exporting } = pages;
  const examId = await scenes.exam();
  // The case is tried last, which takes the whole of the usual budget.
  await scenes.run(examId, { kind: 'harden' }, 200);
  await scenes.open(`/exam/${examId}/review/`);
  await expect(review.rewrite).toContainText(/The case that Thistle drafted.*heaviest crate last/);
  await expect(page.getByText('Not exported yet.')).toBeVisible();
  await expectAccessible(page, 'a question that is withheld');
  await app.button('Accept').click();
  await expect(review.heading).toHaveText('Question 2');
  await app.goTo('Export');
  await expect(page.getByText('confirm that you will teach')).toBeVisible();
  await expect(exporting.preview).not.toContainText('new rule');

  await app.goTo('Review');
  await page.getByRole('link', { name: 'Read the case' }).click();
  await expect(material.ownCase).toContainText('Rewrites of questions 1, 2 and 3 rest on it.');
  await expectAccessible(page, 'the drafted case');
  await app.button('Edit the case…').click();
  const text = app.dialog.getByRole('textbox');
  await text.fill((await text.inputValue()).replace('The island ferry', 'The Mull ferry'));
  await expectAccessible(page, 'editing the case');
  await app.submit('Save');
  const saved = page.waitForEvent('download');
  await app.chooseFromMenu('Export as a handout', 'Markdown');
  const handout = (await (await (await saved).createReadStream()).toArray()).join('');
  expect(handout).toMatch(/The Mull ferry[^]*heaviest crate last/);
  expect(handout).not.toContain('ventricle');

  await page.getByRole('checkbox', { name: 'I will teach this before the exam' }).check();
  await app.goTo('Export');
  await expect(exporting.preview).toContainText('new rule');

  await app.goTo('Material');
  await app.button('Remove the case…').click();
  await app.submit('Remove');
  await expect(material.ownCase).toBeHidden();
  await app.goTo('Export');
  await expect(exporting.preview).toContainText('ventricle');
  await expect(exporting.preview).not.toContainText('new rule');
});
