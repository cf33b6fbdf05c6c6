import fs from 'node:fs/promises';
import path from 'node:path';
import { BrowserWindow, nativeTheme, protocol, type Rectangle, screen, session } from 'electron';
import { resourcePath } from '../engine/api/basics.ts';
import { builtFile } from './built-files.ts';
import type { Preferences } from './preferences.ts';

const SCHEME = 'studio';
export const WINDOW_URL = `${SCHEME}://app/index.html`;

/** The window runs its own bundle and nothing else, and never reaches the network. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

const FIRST_SIZE = { width: 1360, height: 860 };
const MIN_SIZE = { minWidth: 1000, minHeight: 600 };

/** Must run before the app is ready. */
export function registerWindowScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

/** The bundle is one flat folder, so a request names a file and never a path. */
async function serveBundle(request: Request): Promise<Response> {
  const name = path.basename(new URL(request.url).pathname);
  const type = MEDIA_TYPES[path.extname(name)];
  const body = type && (await fs.readFile(builtFile('renderer', name)).catch(() => null));
  if (!type || !body) return new Response(null, { status: 404 });
  return new Response(body, { headers: { 'content-type': type, 'content-security-policy': CONTENT_SECURITY_POLICY } });
}

/** Saved bounds may belong to a screen that is no longer plugged in. */
function fitToScreen(saved: Rectangle | undefined): Partial<Rectangle> {
  const area = (saved ? screen.getDisplayMatching(saved) : screen.getPrimaryDisplay()).workArea;
  const width = Math.min((saved ?? FIRST_SIZE).width, area.width);
  const height = Math.min((saved ?? FIRST_SIZE).height, area.height);
  if (!saved) return { width, height };
  const x = Math.min(Math.max(saved.x, area.x), area.x + area.width - width);
  const y = Math.min(Math.max(saved.y, area.y), area.y + area.height - height);
  return { x, y, width, height };
}

export function createWindow(preferences: Preferences): BrowserWindow {
  protocol.handle(SCHEME, serveBundle);
  session.defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  session.defaultSession.setPermissionCheckHandler(() => false);

  const saved = preferences.values.window;
  const window = new BrowserWindow({
    ...fitToScreen(saved?.bounds),
    ...MIN_SIZE,
    icon: resourcePath('icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17181c' : '#ffffff',
    webPreferences: { preload: builtFile('bridge.cjs'), sandbox: true, contextIsolation: true, spellcheck: false },
  });
  if (saved?.isMaximized) window.maximize();
  window.on('close', () => {
    preferences.update({ window: { bounds: window.getNormalBounds(), isMaximized: window.isMaximized() } });
  });
  window.on('page-title-updated', (event) => event.preventDefault());
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  // The window holds no state of its own that matters, so loading it again is a full recovery.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') window.webContents.reload();
  });
  return window;
}
