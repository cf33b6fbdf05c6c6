import type { Emit } from '../../shared/ipc/contract.ts';
import type { Peer } from '../../shared/ipc/peer.ts';
import { type CookieStore, MemoryCookies } from '../engine/net/cookies.ts';
import { Fetcher } from '../engine/net/fetcher.ts';
import type { PageRenderer } from '../engine/net/render/renderer.ts';
import type { MainApi } from './protocol.ts';

/**
 * The studio's one fetcher. It uses the embedded browser's cookies only on sites that are marked as signed in, where
 * links that may act are refused; everywhere else it is a guest, whatever the user did in that browser.
 */
export function createFetcher(main: Peer<MainApi>, renderer: PageRenderer, contact: string, emit: Emit): Fetcher {
  const guest = new MemoryCookies();
  const member: CookieStore = {
    headerFor: (url) => main.call('cookieHeader', url),
    store: (url, setCookies) => main.call('storeCookies', url, setCookies),
  };
  const cookiesFor = (url: string): CookieStore => (fetcher.settingsFor(url).signedIn ? member : guest);
  const fetcher: Fetcher = new Fetcher({
    startRenderer: () => renderer,
    contact,
    cookies: {
      headerFor: (url) => cookiesFor(url).headerFor(url),
      store: (url, setCookies) => cookiesFor(url).store(url, setCookies),
    },
    network: { systemProxy: (url) => main.call('resolveProxy', url) },
    onNotice: (text) => emit('app.notice', { text }, text),
  });
  return fetcher;
}
