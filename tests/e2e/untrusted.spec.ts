import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, test } from './support/fixtures.ts';

// The page must be safe by itself, without the content security policy behind it.
test.use({ bypassCSP: true });

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

test('markup and remote pictures in a question or a reply run nothing and fetch nothing', async ({
  page,
  scenes,
  pages,
}) => {
  const requests: unknown[] = [];
  const watcher = createServer((request, response) => {
    requests.push(request.url);
    response.end();
  }).listen(0, '127.0.0.1');
  await once(watcher, 'listening');
  const origin = `http://127.0.0.1:${(watcher.address() as AddressInfo).port}`;
  const markup = [
    `![a chart](${origin}/picture.png) [a link](${origin}/link) [a script](javascript:window.ran=true)`,
    `<img src="${origin}/tag.png" onerror="window.ran=true"> <script>window.ran=true</script> <iframe src="${origin}/frame"></iframe>`,
    `$\\includegraphics{${origin}/maths.png}$ and $\\href{${origin}/maths}{x}$`,
  ].join(' ');
  const { app, home, importing, questions, run, review, exporting } = pages;
  const expectInert = async () => {
    await expect(page.getByRole('main').getByText('Outside picture, not loaded: a chart').first()).toBeVisible();
    await expect(page.locator('main .katex').first()).toBeVisible();
    await expect(
      page.locator('main :is(script, iframe, [href*="127.0.0.1"], [href^=javascript], img:not([src^="data:"]))'),
    ).toHaveCount(0);
  };

  await scenes.exam();
  await scenes.open();
  await home.choose({ name: 'Markup.md', content: `1. Explain this. ${markup}\n\n   Model answer: It is markup.\n` });
  await expectInert();
  await importing.confirm();
  await questions.open('1');
  await expectInert();
  await review.original.getByText('a link', { exact: true }).click();
  await review.original.getByText('a script', { exact: true }).click();

  await app.button('Paste a chatbot’s answer').click();
  await page.getByLabel('Its answer').fill(`The reply. ${markup}`);
  await app.submit('Mark it…');
  await run.start();
  await expect(page.getByRole('group', { name: 'The answer' })).toContainText('<script>');
  await expectInert();
  await app.goTo('Export');
  await expect(exporting.preview).toBeVisible();
  await expectInert();

  expect(await page.evaluate('window.ran')).toBeUndefined();
  // One picture asked for on purpose shows that the server would have noticed the others.
  await page.evaluate(`void (new Image().src = '${origin}/control')`);
  await expect.poll(() => requests).toEqual(['/control']);
  watcher.close();
});

test('an exam’s own pictures, tables, code and maths are drawn', async ({ page, scenes, pages }) => {
  const content = `1. Describe ![a dot](data:image/png;base64,${PIXEL}) using $x^2$ and \`len\`.\n\n   | a | b |\n   | - | - |\n   | 1 | 2 |\n`;
  await scenes.open();
  await pages.home.choose({ name: 'Rich.md', content });
  await expect(page.getByRole('img', { name: 'a dot' })).toHaveJSProperty('naturalWidth', 1);
  await pages.importing.confirm();
  await pages.questions.open('1');
  const { original } = pages.review;
  await expect(original.getByRole('img', { name: 'a dot' })).toHaveJSProperty('naturalWidth', 1);
  await expect(original.getByRole('cell')).toHaveText(['a', 'b', '1', '2']);
  await expect(original.getByRole('code')).toHaveText('len');
  await expect(original.locator('math msup')).toHaveCount(1);
});
