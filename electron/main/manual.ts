import { BrowserWindow, shell } from 'electron';
import { resourcePath } from '../engine/api/basics.ts';
import { WINDOW_URL } from './window.ts';

const PAGES_START = new URL('manual-', WINDOW_URL).href;
const SIZE = { width: 920, height: 800 };

let open: BrowserWindow | undefined;

/** Shows the manual that the app carries, in a window that closes with the studio's. */
export function showManual(studio: BrowserWindow): void {
  if (open && !open.isDestroyed()) {
    open.show();
    return;
  }
  const window = new BrowserWindow({ ...SIZE, icon: resourcePath('icon.png'), webPreferences: { sandbox: true } });
  open = window;
  window.removeMenu();
  const close = (): void => window.destroy();
  studio.once('closed', close);
  window.once('closed', () => studio.off('closed', close));
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  window.webContents.on('will-navigate', (event) => {
    if (event.url.startsWith(PAGES_START)) return;
    event.preventDefault();
    if (event.url.startsWith('https://')) shell.openExternal(event.url).catch(console.error);
  });
  window.loadURL(`${PAGES_START}README.html`).catch(console.error);
}
