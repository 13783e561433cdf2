import { app, dialog, Menu, nativeImage, Notification, Tray, type BrowserWindow } from 'electron';
import { clientOf, type ApiClient } from '../src/api/client.ts';
import type { MenuCommand } from '../src/api/desktop.ts';
import { answerBridge } from './bridge.ts';
import { startCore, type CoreHost } from './core-host.ts';
import { installMenu } from './menu.ts';
import { watchRuns, type Activity } from './runs.ts';
import { trustOnly } from './security.ts';
import { createWindow, ICON } from './window.ts';

/**
 * How long the app stays open with no window after its last notification, so that a click on that can still open one.
 */
const LINGER_MS = 10_000;

/** The life of the app: one core, and at most one window, which may close while a run or a student site goes on. */
export function runDesktop(dataDir: string, fail: (error: unknown) => void): void {
  let core = launchCore();
  let window: BrowserWindow | null = null;
  let tray: Tray | null = null;
  /** Held so that it is not collected before it is clicked. */
  let notice: Notification | null = null;
  let noticeAt = 0;
  /** The screen last shown, to return to. */
  let route = '';
  let state: 'open' | 'asking' | 'quitting' = 'open';

  const call: ApiClient = async (name, input) => clientOf(await core.ready)(name, input);
  const runs = watchRuns(call, { activity: showActivity, news: notify });

  function launchCore(): CoreHost {
    const host = startCore(dataDir, {
      changed: () => runs.checkSoon(),
      failed: fail,
      crashed: () => void offerRestart('core'),
    });
    // Restarts the student sites that were on. One that fails shows why on its own screen.
    host.ready.then((url) => clientOf(url)('resumeSites', {})).catch(() => undefined);
    return host;
  }

  async function load(): Promise<void> {
    const url = await core.ready;
    trustOnly(url.origin);
    await window?.loadURL(url.href + route);
  }

  /** Resolves once the page has loaded. A failure to load means a closed window or a crash, each handled elsewhere. */
  async function show(): Promise<void> {
    if (state === 'quitting') return;
    if (window) {
      if (window.isMinimized()) window.restore();
      return window.show();
    }
    tray?.destroy();
    tray = null;
    window = createWindow();
    window.on('closed', () => (window = null));
    window.webContents.on('did-navigate-in-page', (_event, url) => (route = new URL(url).hash));
    window.webContents.on('render-process-gone', () => void offerRestart('page'));
    await load().catch(() => undefined);
  }

  async function offerRestart(part: 'core' | 'page'): Promise<void> {
    if (state === 'quitting') return;
    state = 'asking';
    const { response } = await dialog.showMessageBox({
      type: 'error',
      title: 'Thistle',
      message: 'Thistle stopped unexpectedly.',
      detail: 'Your exams, your decisions and every reply so far are saved. A run can go on from where it was.',
      buttons: ['Restart', 'Quit'],
      cancelId: 1,
    });
    if (state === 'asking') state = 'open';
    if (response !== 0 || state !== 'open') return app.quit();
    if (part === 'core') core = launchCore();
    await (window ? load().catch(() => undefined) : show());
  }

  function notify(title: string, body: string): void {
    if (state !== 'open' || window?.isFocused()) return;
    notice = new Notification({ title, body, icon: ICON }).on('click', () => void show());
    notice.show();
    noticeAt = Date.now();
  }

  function showActivity({ progress, isServing }: Activity): void {
    window?.setProgressBar(progress ?? -1);
    if (window || progress !== null || isServing || state !== 'open' || process.platform === 'darwin') return;
    if (Date.now() - noticeAt < LINGER_MS) runs.checkSoon();
    else app.quit();
  }

  async function carryOnWithoutWindow(): Promise<void> {
    const { progress, isServing } = await runs.checkNow();
    if ((progress === null && !isServing) || window || state !== 'open') return;
    if (isServing) notify('The student site is still on', 'It stays on until you turn it off or quit Thistle.');
    else
      notify(
        'Thistle is still working',
        'It will tell you when it has finished. Open Thistle again to watch or pause.',
      );
    if (process.platform !== 'darwin') tray ??= createTray(() => void show(), isServing);
  }

  async function send(command: MenuCommand): Promise<void> {
    await show();
    window?.webContents.send('menu', command);
  }

  app.on('second-instance', () => void show());
  app.on('activate', () => void show());
  app.on('window-all-closed', () => void carryOnWithoutWindow());
  app.on('will-quit', (event) => {
    event.preventDefault();
    if (state === 'quitting') return;
    state = 'quitting';
    void core.close().then(() => app.exit(0));
  });

  app.dock?.setIcon(ICON);
  answerBridge(call);
  installMenu((command) => void send(command));
  void show();
}

function createTray(show: () => void, isServing: boolean): Tray {
  const tray = new Tray(nativeImage.createFromPath(ICON).resize({ width: 32 })).on('click', show);
  tray.setToolTip(isServing ? 'The student site is on' : 'Thistle is working');
  tray.setContextMenu(
    Menu.buildFromTemplate([
      { label: 'Open Thistle', click: show },
      { label: isServing ? 'Stop the Student Site and Quit' : 'Pause and Quit', role: 'quit' },
    ]),
  );
  return tray;
}
