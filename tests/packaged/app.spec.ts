// Drives what `npm run desktop` left in release/.
import { execFile } from 'node:child_process';
import { cp, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { test as base, expect } from '@playwright/test';
import { extractText } from 'unpdf';
import { pagesOf } from '../e2e/pages/index.ts';
import { nativeOf } from '../e2e/support/desktop.ts';
import { apiOf } from '../e2e/support/window.ts';
import { browserAt, PASSWORD } from '../support/site.ts';

const QUESTION = 'Why does ice float on water?';
const PAPER = `# Quiz\n\n1. ${QUESTION} [2 marks]\n`;

let folder, program, resources;

// Away from the checkout, whose node_modules would supply whatever the app had left out.
base.beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'thistle packaged '));
  await cp(new URL('../../release/linux-unpacked', import.meta.url), join(folder, 'app'), { recursive: true });
  program = join(folder, 'app', 'thistle');
  resources = join(folder, 'app', 'resources');
});
base.afterAll(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));

const test = base.extend({
  desktop: async ({ playwright }, use) => {
    const args = [`--data=${await mkdtemp(join(folder, 'data '))}`];
    const app = await playwright._electron.launch({ executablePath: program, args, cwd: folder });
    const page = await app.firstWindow();
    await use({ page, pages: pagesOf(page), native: nativeOf(app), ...(await apiOf(page)) });
    await app.close();
  },
});

function runAsNode(...args) {
  return promisify(execFile)(program, args, { cwd: folder, env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } });
}

test('holds every package that its code loads, and the notices', async () => {
  const source = await readdir(new URL('../../dist/src', import.meta.url), { recursive: true });
  const names = new Set();
  for (const path of source.filter((name) => name.endsWith('.js'))) {
    const code = await readFile(new URL(`../../dist/src/${path}`, import.meta.url), 'utf8');
    for (const [, name] of code.matchAll(/(?:^import .*from |\bimport\()'([^.'][^']*)'/gm)) names.add(name);
  }
  expect([...names]).toEqual(expect.arrayContaining(['node-llama-cpp', '@napi-rs/keyring', 'openai']));
  const from = JSON.stringify(join(resources, 'app.asar', 'package.json'));
  const script = `
    import { registerHooks } from 'node:module';
    import { pathToFileURL } from 'node:url';
    registerHooks({
      resolve: (name, context, next) =>
        next(name, context.parentURL === import.meta.url ? { ...context, parentURL: pathToFileURL(${from}).href } : context),
    });
    for (const name of ${JSON.stringify([...names])}) await import(name);`;
  await writeFile(join(folder, 'load.mjs'), script);
  await runAsNode('load.mjs');

  expect(await readdir(resources)).toEqual(
    expect.arrayContaining(['LICENSE', 'THIRD-PARTY-NOTICES.txt', 'LICENSES.chromium.html.zip']),
  );
});

test('reads an old encoding, and writes and reads back Word with maths', async () => {
  const text = 'Expliquez pourquoi la dérivée de $x^2$ est égale à zéro à l’origine.';
  await writeFile(join(folder, 'old.md'), Buffer.from(`1. ${text.replace('’', '\x92')}\n`, 'latin1'));
  const convert = (...args) =>
    runAsNode(join(resources, 'app.asar/dist/src/cli/main.js'), '--data=data', 'convert', ...args);
  await convert('old.md', '-o', 'new.docx');
  const { questions } = JSON.parse((await convert('new.docx', '--json')).stdout);
  expect(questions[0].text).toMatch(/dérivée de \$x\^\{?2\}?\$ est égale à zéro à l’origine/);
});

test('runs the built-in model, and exports a PDF', async ({ desktop: { page, pages, native, call } }) => {
  // The first use of the model also downloads and converts it.
  test.setTimeout(600_000);
  const [source, pdf] = [join(folder, 'Quiz.md'), join(folder, 'Quiz.pdf')];
  await writeFile(source, PAPER);
  await page.getByLabel('Model').selectOption('smollm2-135m');
  await native.choosePath(source);
  await native.menu('open');
  await pages.importing.confirm();
  await pages.questions.proposeAudit();
  await pages.run.start();
  await expect(pages.run.state).toHaveText(/Finished|Paused/, { timeout: 480_000 });

  const [exam] = await call('listExams', {});
  const [run] = await call('listRuns', { examId: exam.id });
  expect(run).toMatchObject({ state: 'done', models: { answer: { name: 'smollm2-135m' } } });
  expect(run.usage.outputTokens).toBeGreaterThan(20);

  await pages.app.goTo('Export');
  await pages.exporting.choose('Student paper');
  await page.getByLabel('Format').selectOption('pdf');
  await native.choosePath(pdf);
  await pages.exporting.saveButton.click();
  await expect(page.getByText('Quiz.pdf').first()).toBeVisible();
  expect((await extractText(new Uint8Array(await readFile(pdf)), { mergePages: true })).text).toContain(QUESTION);
});

test('answers from the sample course, in the app and on the student site', async ({ desktop: { call } }) => {
  test.setTimeout(600_000);
  const text = 'What is the deadline for assignment 1?';
  const answer = expect.objectContaining({ answer: 'At 17:00 on the Friday of week 5.' });
  const answered = { answered: true, matches: expect.arrayContaining([answer]) };
  const { courseId } = await call('openSampleCourse', {});
  await call('prepareFaq', { courseId });
  expect(await call('tryFaqQuestion', { courseId, text })).toMatchObject(answered);

  await call('setSiteSettings', { courseId, reach: 'computer', port: 0 });
  await call('turnSite', { courseId, on: true });
  const { site, joinCode } = await call('getSite', { courseId });
  expect(site).toMatchObject({ state: 'on' });
  const [, script] = /<script[^>]+src="([^"]+)"/.exec(await (await fetch(site.url)).text());
  expect((await fetch(new URL(script, site.url))).headers.get('content-type')).toContain('javascript');

  // The site runs its sentence model in a fork of its own.
  const student = browserAt(site.url);
  await student.call('register', { code: joinCode, name: 'A Student', username: 'student', password: PASSWORD });
  expect((await student.call('ask', { text })).value).toMatchObject(answered);
});
