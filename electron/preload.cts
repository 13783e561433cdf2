// A sandboxed preload script must be one CommonJS file, with no imports but Electron.
import type { DesktopBridge, MenuCommand } from '../src/api/desktop.ts' with { 'resolution-mode': 'import' };

const { contextBridge, ipcRenderer } = require('electron') as typeof import('electron');

/** Electron would put its own words in front of an error's message, so failures travel as values. */
async function ask<Value>(name: keyof DesktopBridge, ...args: unknown[]): Promise<Value> {
  const reply = (await ipcRenderer.invoke(name, ...args)) as { value: Value } | { error: string };
  if ('error' in reply) throw new Error(reply.error);
  return reply.value;
}

const listeners = new Set<(command: MenuCommand) => void>();
/** A command that itself opened the window arrives before the page is listening. */
const early: MenuCommand[] = [];

ipcRenderer.on('menu', (_event, command: MenuCommand) => {
  if (listeners.size === 0) early.push(command);
  for (const listener of Array.from(listeners)) listener(command);
});

const bridge: DesktopBridge = {
  saveFile: (name, bytes) => ask('saveFile', name, bytes),
  openFile: (extensions) => ask('openFile', extensions),
  chooseModelFile: () => ask('chooseModelFile'),
  setTheme: (theme) => void ask('setTheme', theme),
  onMenu(listener) {
    listeners.add(listener);
    for (const command of early.splice(0)) listener(command);
    return () => void listeners.delete(listener);
  },
};

contextBridge.exposeInMainWorld('thistle', bridge);
