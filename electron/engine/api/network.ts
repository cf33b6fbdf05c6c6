import * as z from 'zod';
import { MAX_CONCURRENCY, MAX_SECONDS } from '../../../shared/fetch-limits.ts';
import type { Peer } from '../../../shared/ipc/peer.ts';
import type { HiddenPagesApi, PageLoaderApi } from '../../../shared/ipc/render.ts';
import { readCookieFile } from '../net/cookie-file.ts';
import { type CookieStore, MemoryCookies } from '../net/cookies.ts';
import { Fetcher, type FetcherOptions } from '../net/fetcher.ts';
import { RenderProcess } from '../net/render/render-process.ts';
import { PageRenderer } from '../net/render/renderer.ts';
import { parseTypedAddress } from '../url/url.ts';
import { checked, type Network } from './operation.ts';

/** What is left out is undefined, so that a forum's saved setting can stand. Other keys are dropped. */
export const fetchOptions = z
  .object({
    delay: z.number().min(0).max(MAX_SECONDS),
    concurrency: z.int().min(1).max(MAX_CONCURRENCY),
    timeout: z.number().positive().max(MAX_SECONDS),
    /** A Netscape cookies.txt file. */
    cookies: z.string(),
    render: z.boolean(),
    contact: z.string(),
    ignoreRobots: z.boolean(),
  })
  .partial();
export type FetchOptions = z.input<typeof fetchOptions>;

type OnNotice = (text: string) => void;

export interface OwnNetwork extends Network {
  /** Says that the user gave these addresses, so that they may be local ones, and `ignoreRobots` is meant for them. */
  admit(addresses: string[]): void;
  keepProcessAlive(isNeeded: boolean): void;
  close(): Promise<void>;
}

/** Gives a typed address as it is saved. A name and password in it go to the fetcher, and nowhere else. */
export function admitAddress({ fetcher }: Network, address: string): string {
  const { url, login } = parseTypedAddress(address);
  fetcher.allow(url, login);
  return url;
}

/** For a command or a script. Pages are rendered by the app, which is started when the first one needs it. */
export async function openNetwork(
  options: FetchOptions,
  onNotice?: OnNotice,
  checkRequest?: FetcherOptions['checkRequest'],
): Promise<OwnNetwork> {
  const { delay, concurrency, timeout, cookies: file, render, contact, ignoreRobots } = checked(fetchOptions, options);
  const cookies = file === undefined ? undefined : await readCookieFile(file, onNotice);
  let browser: RenderProcess | undefined;
  const fetcher = new Fetcher({
    delaySeconds: delay,
    concurrency,
    timeoutSeconds: timeout,
    contact: contact ?? process.env.FOCUS_CONTACT,
    cookies,
    signedIn: cookies !== undefined,
    render,
    startRenderer() {
      browser = new RenderProcess();
      return browser.renderer;
    },
    onNotice,
    checkRequest,
  });
  return {
    fetcher,
    overrides: { delaySeconds: delay, concurrency, render, ignoreRobots },
    admit(addresses) {
      const typedUrls = addresses.map((address) => admitAddress({ fetcher }, address));
      for (const url of typedUrls) {
        if (ignoreRobots) fetcher.configureSite(url, { ignoreRobots });
      }
      if (cookies && typedUrls.length > 0 && !typedUrls.some((url) => cookies.headerFor(url)))
        onNotice?.(`No cookie in ${file} is for ${typedUrls[0]}, or all have expired.`);
    },
    keepProcessAlive: (isNeeded) => browser?.keepProcessAlive(isNeeded),
    async close() {
      await fetcher.close();
      browser?.close();
    },
  };
}

/** The studio's embedded browser. */
export interface BrowserApi extends HiddenPagesApi {
  /** Its cookies for a URL, as a Cookie header. */
  cookieHeader(url: string): Promise<string>;
  storeCookies(url: string, setCookies: string[]): Promise<void>;
  /** The system's proxy for a URL, as a PAC script would answer. */
  resolveProxy(url: string): Promise<string>;
}

/**
 * For the studio. It uses the embedded browser's cookies only on sites that are marked as signed in, where links
 * that may act are refused; everywhere else it is a guest, whatever the user did in that browser.
 */
export function browserNetwork(
  browser: Peer<BrowserApi>,
  contact: string,
  onNotice: OnNotice,
): Network & PageLoaderApi {
  const renderer = new PageRenderer(() => browser);
  const guest = new MemoryCookies();
  const member: CookieStore = {
    headerFor: (url) => browser.call('cookieHeader', url),
    store: (url, setCookies) => browser.call('storeCookies', url, setCookies),
  };
  const cookiesFor = (url: string): CookieStore => (fetcher.settingsFor(url).signedIn ? member : guest);
  const fetcher: Fetcher = new Fetcher({
    startRenderer: () => renderer,
    contact,
    cookies: {
      headerFor: (url) => cookiesFor(url).headerFor(url),
      store: (url, setCookies) => cookiesFor(url).store(url, setCookies),
    },
    network: { systemProxy: (url) => browser.call('resolveProxy', url) },
    onNotice,
  });
  return { fetcher, loadForPage: renderer.loadForPage };
}
