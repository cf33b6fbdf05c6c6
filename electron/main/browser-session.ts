import { type Session, session } from 'electron';
import type { BrowserGuard } from '../engine/api/browser-guard.ts';

/** The embedded browser's own session, kept on disk so that a sign-in outlives the studio. */
export function openBrowserSession(guard: BrowserGuard): Session {
  const browsing = session.fromPartition('persist:browser');
  browsing.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  browsing.setPermissionCheckHandler(() => false);
  browsing.setDevicePermissionHandler(() => false);
  browsing.setSpellCheckerEnabled(false);
  browsing.on('will-download', (event) => event.preventDefault());
  browsing.webRequest.onBeforeRequest(async ({ id, url, resourceType, webContents, referrer }, answer) => {
    // A service worker has no page of its own.
    const pageUrl = webContents && !webContents.isDestroyed() ? webContents.getURL() : referrer;
    answer({ cancel: !(await guard.admits({ id, url, pageUrl, isMainFrame: resourceType === 'mainFrame' })) });
  });
  return browsing;
}
