import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, BrowserWindow, Menu, nativeTheme, screen, type Rectangle } from 'electron';
import { PAGE_PREFERENCES } from './security.ts';

export const ICON = fileURLToPath(new URL('./icon.png', import.meta.url));
const PRELOAD = fileURLToPath(new URL('./preload.cjs', import.meta.url));

interface Remembered {
  bounds: Rectangle;
  maximised: boolean;
  /** The core holds the preference. This copy colours the window before the core has started. */
  theme: typeof nativeTheme.themeSource;
}

/** An empty window, where the last one was and as it looked. */
export function createWindow(): BrowserWindow {
  const remembered = recall();
  if (remembered) nativeTheme.themeSource = remembered.theme;
  const window = new BrowserWindow({
    ...(remembered ? onScreen(remembered.bounds) : firstSize()),
    minWidth: 640,
    minHeight: 480,
    title: 'Thistle',
    icon: ICON,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#18161d' : '#f8f7f9',
    webPreferences: { ...PAGE_PREFERENCES, preload: PRELOAD },
  });
  if (remembered?.maximised) window.maximize();
  window.on('close', () => remember(window));
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (!isEditable && !selectionText) return;
    const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const);
    Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
  });
  return window;
}

function firstSize(): Partial<Rectangle> {
  const { width, height } = screen.getPrimaryDisplay().workAreaSize;
  return { width: Math.min(1280, width), height: Math.min(860, height) };
}

/** The screen that the window was on may have been unplugged since. */
function onScreen(bounds: Rectangle): Rectangle {
  const area = screen.getDisplayMatching(bounds).workArea;
  const width = Math.min(bounds.width, area.width);
  const height = Math.min(bounds.height, area.height);
  const x = Math.max(area.x, Math.min(bounds.x, area.x + area.width - width));
  const y = Math.max(area.y, Math.min(bounds.y, area.y + area.height - height));
  return { x, y, width, height };
}

export function isTheme(value: unknown): value is Remembered['theme'] {
  return value === 'system' || value === 'light' || value === 'dark';
}

function stateFile(): string {
  return join(app.getPath('userData'), 'window.json');
}

function recall(): Remembered | null {
  try {
    const state = JSON.parse(readFileSync(stateFile(), 'utf8')) as Remembered;
    const { x, y, width, height } = state.bounds;
    return [x, y, width, height].every(Number.isInteger) && isTheme(state.theme) ? state : null;
  } catch {
    return null;
  }
}

function remember(window: BrowserWindow): void {
  const state: Remembered = {
    bounds: window.getNormalBounds(),
    maximised: window.isMaximized(),
    theme: nativeTheme.themeSource,
  };
  try {
    writeFileSync(stateFile(), JSON.stringify(state), { mode: 0o600 });
  } catch {
    // A full disk must not stop the window from closing.
  }
}
