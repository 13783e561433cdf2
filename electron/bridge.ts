import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { app, BrowserWindow, dialog, ipcMain, nativeTheme, type FileFilter } from 'electron';
import { readPaperFile } from '../src/documents/formats/source-file.ts';
import type { ApiClient } from '../src/api/client.ts';
import { MAX_FILE_MB, type DesktopBridge } from '../src/api/desktop.ts';
import { messageOf, UserError } from '../src/platform/errors.ts';
import { causeOf } from '../src/platform/storage/faults.ts';
import { writeWhole } from '../src/platform/storage/files.ts';
import { isOwnPage } from './security.ts';
import { isTheme } from './window.ts';

/** Dialogs open where the last one ended, so an export is offered beside its source. */
let lastFolder: string | undefined;

/** Answers the preload script. Every path comes from a dialog, never from the page. */
export function answerBridge(call: ApiClient): void {
  answer('saveFile', (window, name, bytes) => {
    if (typeof name !== 'string' || !(bytes instanceof Uint8Array)) throw new Error('There is nothing to save.');
    return saveFile(window, call, name, bytes);
  });
  answer('openFile', (window, extensions) => openFile(window, call, extensions));
  answer('chooseModelFile', (window) => choose(window, 'Choose a model', { name: 'Models', extensions: ['gguf'] }));
  answer('setTheme', (_window, theme) => {
    if (isTheme(theme)) nativeTheme.themeSource = theme;
  });
}

function answer(name: keyof DesktopBridge, handle: (window: BrowserWindow, ...args: unknown[]) => unknown): void {
  ipcMain.handle(name, async (event, ...args: unknown[]) => {
    const window = BrowserWindow.fromWebContents(event.sender);
    if (!window || !isOwnPage(event.senderFrame)) return { error: 'Thistle answers only its own pages.' };
    try {
      return { value: await handle(window, ...args) };
    } catch (error) {
      return { error: messageOf(error) };
    }
  });
}

async function saveFile(
  window: BrowserWindow,
  call: ApiClient,
  name: string,
  bytes: Uint8Array,
): Promise<string | null> {
  const extension = extname(name).slice(1);
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: join(lastFolder ?? app.getPath('documents'), basename(name)),
    filters: extension ? [{ name: `.${extension} files`, extensions: [extension] }] : [],
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (canceled) return null;
  const chosen = basename(filePath);
  const failed = explain('save', chosen);
  if (existsSync(filePath) && (await call('isSourceFile', { sha256: await sha256Of(filePath).catch(failed) }))) {
    throw new UserError(
      `“${chosen}” is a file that you imported, and Thistle never replaces one. Choose another name.`,
    );
  }
  await writeWhole(filePath, bytes).catch(failed);
  lastFolder = dirname(filePath);
  return chosen;
}

async function openFile(window: BrowserWindow, call: ApiClient, asked: unknown): ReturnType<DesktopBridge['openFile']> {
  const isExam = !Array.isArray(asked);
  const endings = isExam
    ? [...(await call('listFormats', {})).flatMap((format) => format.extensions), '.thistle']
    : asked;
  const extensions = [...new Set(endings.map((end) => String(end).replace(/^\./, '')))];
  const path = await choose(window, isExam ? 'Open an exam' : 'Open a file', {
    name: isExam ? 'Exams' : 'Readable files',
    extensions,
  });
  if (path === null) return null;
  const name = basename(path);
  const failed = explain('open', name);
  if ((await stat(path).catch(failed)).size > MAX_FILE_MB * 2 ** 20) {
    throw new UserError(`“${name}” is too large: Thistle opens files of up to ${MAX_FILE_MB} MB.`);
  }
  lastFolder = dirname(path);
  return isExam ? readPaperFile(path) : { name, bytes: await readFile(path).catch(failed) };
}

async function choose(window: BrowserWindow, title: string, filter: FileFilter): Promise<string | null> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title,
    defaultPath: lastFolder,
    filters: [filter, { name: 'All files', extensions: ['*'] }],
    properties: ['openFile'],
  });
  return filePaths[0] ?? null;
}

async function sha256Of(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

function explain(verb: string, name: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    const cause = error.code === 'ENOENT' ? 'that place no longer exists' : (causeOf(error) ?? error.message);
    throw new UserError(`Thistle could not ${verb} “${name}”: ${cause}.`);
  };
}
