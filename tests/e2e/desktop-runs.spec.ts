import { spawn } from 'node:child_process';
import { windowCommand } from '../../src/cli/window.ts';
import { startSimulatedServer } from '../support/simulated-server.ts';
import { pagesOf } from './pages/index.ts';
import { expect, test as base, type Desktop } from './support/desktop.ts';
import { scenesOf } from './support/scenes.ts';
import { apiOf } from './support/window.ts';

/** A simulated model that keeps its replies back until `release`, which may put a fault in their place. */
async function startHeldModel() {
  const gate = Promise.withResolvers();
  const server = await startSimulatedServer({ intercept: () => gate.promise });
  return {
    ...server,
    release: gate.resolve,
    async audit(desktop: Desktop) {
      const scenes = scenesOf(desktop.page, desktop, server.baseUrl);
      const examId = await scenes.exam();
      const run = await desktop.call('startRun', { examId, job: { kind: 'audit' }, models: scenes.models });
      await expect.poll(() => server.requests.length).toBeGreaterThan(0);
      await expect.poll(desktop.native.isKeptAwake).toBe(true);
      return run;
    },
  };
}

async function stateOf(call, run) {
  const { state, reason } = (await call('getRun', run)).run;
  return reason ? `${state}: ${reason}` : state;
}

const test = base.extend<{ model: Awaited<ReturnType<typeof startHeldModel>> }>({
  model: async ({}, use) => {
    const model = await startHeldModel();
    await use(model);
    await model.close();
  },
});

test('a run outlives the window, keeps the computer awake, and says when it is done', async ({
  launch,
  model,
  dataDir,
}) => {
  const desktop = await launch();
  const { app, native, call } = desktop;
  const heard = await native.listen();
  expect(await native.isKeptAwake()).toBe(false);
  const run = await model.audit(desktop);

  await native.closeWindow();
  await expect.poll(heard).toEqual(['Thistle is still working']);
  const reopened = app.waitForEvent('window');
  const { program, args } = windowCommand({ dataDir });
  spawn(program, args, { stdio: 'ignore' });
  await expect(pagesOf(await reopened).home.exam('Biology quiz')).toBeVisible();
  expect(await stateOf(call, run)).toBe('running');

  await native.closeWindow();
  await expect.poll(heard).toHaveLength(2);
  model.release();
  await expect.poll(heard).toContain('Thistle has finished');
  expect(await native.isKeptAwake()).toBe(false);
  expect(await stateOf(call, run)).toBe('done');
  await expect.poll(() => desktop.process.exitCode).toBe(0);
});

test('a fault that pauses a run is notified', async ({ launch, model }) => {
  const desktop = await launch();
  const heard = await desktop.native.listen();
  await model.audit(desktop);
  await desktop.native.closeWindow();
  await expect.poll(heard).toHaveLength(1);
  model.release({ status: 401 });
  await expect.poll(heard).toEqual(['Thistle is still working', 'Thistle has paused']);
});

test('quitting pauses the run, and keeps the replies that were on their way', async ({ launch, model }) => {
  const first = await launch();
  const run = await model.audit(first);
  const closed = first.app.close();
  await expect.poll(() => first.call('listExams', {}).catch(() => 'closing')).toBe('closing');
  model.release();
  await closed;

  const { call } = await launch();
  expect(await stateOf(call, run)).toBe('paused');
  await call('resumeRun', run);
  await expect.poll(() => stateOf(call, run)).toBe('done');
  const asked = model.requests.map(({ body }) => JSON.stringify(body));
  expect(asked).toEqual([...new Set(asked)]);
});

test('a crash of the core or the page gives a message, and a restart on the same screen', async ({ launch, model }) => {
  const desktop = await launch();
  const { app, page, pages, native } = desktop;
  const heard = await native.listen();
  const run = await model.audit(desktop);
  await pages.home.exam('Biology quiz').click();
  await expect(pages.questions.table).toBeVisible();

  process.kill(await native.pidOf('Thistle core'), 'SIGKILL');
  await page.waitForURL((url) => url.origin !== new URL(desktop.url).origin);
  await expect(pages.questions.table).toBeVisible();
  expect(await heard()).toEqual(['Thistle stopped unexpectedly.']);
  const { call } = await apiOf(page);
  model.release();
  await call('resumeRun', run);
  await expect.poll(() => stateOf(call, run)).toBe('done');

  // Playwright cannot follow a page through a crash, so this asks from the main process.
  const contents = await app.evaluateHandle(({ webContents }) => webContents.getAllWebContents()[0]);
  await contents.evaluate(
    (own) =>
      new Promise((resolve) => {
        own.once('did-finish-load', resolve);
        process.kill(own.getOSProcessId(), 'SIGKILL');
      }),
  );
  await expect
    .poll(() => contents.evaluate((own) => own.executeJavaScript('document.body.innerText')))
    .toContain('left ventricle');
});
