import { app, Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { MenuCommand } from '../src/api/desktop.ts';
import { ICON } from './window.ts';

const LINE: Item = { type: 'separator' };

export function installMenu(send: (command: MenuCommand) => void): void {
  const mac = process.platform === 'darwin';
  const item = (id: MenuCommand, label: string, key?: string): Item => ({
    id,
    label,
    accelerator: key && `CmdOrCtrl+${key}`,
    click: () => send(id),
  });
  const settings = item('settings', 'Settings…', ',');
  // The page knows whether there is typing or a decision to undo.
  const undo = item('undo', 'Undo', 'Z');
  const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }));

  const appMenu = [
    ...roles('about'),
    LINE,
    settings,
    LINE,
    ...roles('services', 'hide', 'hideOthers', 'unhide'),
    LINE,
    ...roles('quit'),
  ];
  const file = [
    item('new-exam', 'New Exam', 'N'),
    item('open', 'Open…', 'O'),
    item('open-sample', 'Open the Sample Exam'),
    LINE,
    item('export', 'Export…', 'E'),
    LINE,
    ...(mac ? roles('close') : [settings, LINE, ...roles('close', 'quit')]),
  ];
  const view: Item[] = [
    item('exams', 'All Exams', '1'),
    LINE,
    ...roles('resetZoom', 'zoomIn', 'zoomOut'),
    // Plus needs Shift on most keyboards, and nobody presses it.
    { role: 'zoomIn', accelerator: 'CmdOrCtrl+=', visible: false },
    LINE,
    ...roles('togglefullscreen'),
  ];
  const template: Item[] = [
    ...(mac ? [{ label: app.name, submenu: appMenu }] : []),
    { label: '&File', submenu: file },
    { label: '&Edit', submenu: [undo, ...roles('redo'), LINE, ...roles('cut', 'copy', 'paste', 'selectAll')] },
    { label: '&View', submenu: view },
    ...(mac ? roles('windowMenu') : []),
    { role: 'help', submenu: [item('shortcuts', 'Keyboard Shortcuts', '/'), ...(mac ? [] : roles('about'))] },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion(), iconPath: ICON });
}
