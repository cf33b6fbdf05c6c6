import { type Session, session } from 'electron';

export const isWebUrl = (url: string): boolean => /^https?:\/\//i.test(url);

/** Besides the web, a page may use only what it made itself. */
const isAllowedResource = (url: string): boolean => /^(https?|wss?|data|blob|about):/i.test(url);

/** The embedded browser's own session, kept on disk so that a sign-in outlives the studio. */
export function openBrowserSession(): Session {
  const browsing = session.fromPartition('persist:browser');
  browsing.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  browsing.setPermissionCheckHandler(() => false);
  browsing.setDevicePermissionHandler(() => false);
  browsing.setSpellCheckerEnabled(false);
  browsing.on('will-download', (event) => event.preventDefault());
  browsing.webRequest.onBeforeRequest(({ url, resourceType }, answer) => {
    answer({ cancel: resourceType === 'mainFrame' ? !isWebUrl(url) : !isAllowedResource(url) });
  });
  return browsing;
}
