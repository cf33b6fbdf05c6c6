import { app, Menu, type MenuItemConstructorOptions, type WebContents } from 'electron';
import type { MenuAction } from '../../shared/ipc/app.ts';

export interface MenuTarget {
  recentProjects: string[];
  tellWindow(action: MenuAction): void;
  switchFocus(): void;
  newProject(): void;
  openProject(file?: string): void;
  showProjectFile(): void;
  showManual(): void;
}

const isMac = process.platform === 'darwin';
const separator: MenuItemConstructorOptions = { type: 'separator' };

const PLACES = [
  ['Rules', 'rules'],
  ['Crawl', 'crawl'],
  ['Posts', 'posts'],
  ['Search', 'search'],
  ['Annotate', 'annotate'],
  ['Topics', 'topics'],
  ['Discover', 'discover'],
  ['Report', 'report'],
  ['Code', 'code'],
] as const;

export function installMenu(target: MenuTarget): void {
  const item = (label: string, action: MenuAction, accelerator?: string): MenuItemConstructorOptions => ({
    label,
    accelerator,
    click: () => target.tellWindow(action),
  });
  const settings = item('Settings…', { do: 'settings' }, 'CmdOrCtrl+,');

  const appMenu: MenuItemConstructorOptions[] = [
    { role: 'about' },
    separator,
    settings,
    separator,
    { role: 'services' },
    separator,
    { role: 'hide' },
    { role: 'hideOthers' },
    { role: 'unhide' },
    separator,
    { role: 'quit' },
  ];
  const fileMenu: MenuItemConstructorOptions[] = [
    item('Add Forums…', { do: 'add-forum' }, 'CmdOrCtrl+N'),
    separator,
    { label: 'New Project…', accelerator: 'CmdOrCtrl+Shift+N', click: () => target.newProject() },
    { label: 'Open Project…', accelerator: 'CmdOrCtrl+O', click: () => target.openProject() },
    {
      label: 'Open Recent',
      enabled: target.recentProjects.length > 0,
      // A lone ampersand would mark a menu's access key.
      submenu: target.recentProjects.map((file) => ({
        label: file.replaceAll('&', '&&'),
        click: () => target.openProject(file),
      })),
    },
    { label: 'Show Project File', click: () => target.showProjectFile() },
    ...(isMac ? [] : [separator, settings, separator, { role: 'quit' as const }]),
  ];
  const viewMenu: MenuItemConstructorOptions[] = [
    ...PLACES.map(([label, place], index) => item(label, { do: 'show', place }, `CmdOrCtrl+${index + 1}`)),
    separator,
    item('Next Forum', { do: 'next-forum' }, 'Ctrl+Tab'),
    item('Previous Forum', { do: 'previous-forum' }, 'Ctrl+Shift+Tab'),
    { label: 'Focus the Page or the Studio', accelerator: 'F6', click: () => target.switchFocus() },
    separator,
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { role: 'togglefullscreen' },
    ...(app.isPackaged ? [] : [separator, { role: 'toggleDevTools' as const }]),
  ];
  const helpMenu: MenuItemConstructorOptions[] = [
    { label: 'Manual', accelerator: 'F1', click: () => target.showManual() },
    item('Try the Demo Forums', { do: 'try-demo' }),
    ...(isMac ? [] : [{ role: 'about' as const }]),
  ];

  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ label: app.name, submenu: appMenu }] : []),
      { label: '&File', submenu: fileMenu },
      { role: 'editMenu' },
      { label: '&View', submenu: viewMenu },
      ...(isMac ? [{ role: 'windowMenu' as const }] : []),
      { role: 'help', submenu: helpMenu },
    ]),
  );
}

/** Electron has no context menu of its own, and people paste addresses with the mouse too. */
export function addContextMenu(contents: WebContents): void {
  contents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (!isEditable && !selectionText) return;
    const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const);
    Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup();
  });
}
