import { LRUCache } from 'lru-cache';
import { AddressGuard, resolveWithSystem } from '../net/address-guard.ts';
import { FetchError } from '../net/errors.ts';

export const isWebUrl = (url: string): boolean => /^https?:\/\//i.test(url);

/** What a page made itself. */
export const isPageMade = (url: string): boolean => /^(about|data|blob):/i.test(url);

/** More requests than a page has open at once. */
const TRACKED_REQUESTS = 1000;

export interface BrowserRequest {
  /** The same through all of a request's redirects. */
  id: number;
  url: string;
  isMainFrame: boolean;
  /** The page that the browser shows. */
  pageUrl: string;
}

/** Keeps the embedded browser to the web, and a public page from reaching into the user's own network. */
export class BrowserGuard {
  readonly #addresses: AddressGuard;
  readonly #typedHosts = new Set<string>();
  readonly #lastHops = new LRUCache<number, URL>({ max: TRACKED_REQUESTS });

  constructor(addresses = new AddressGuard(resolveWithSystem)) {
    this.#addresses = addresses;
  }

  allow(typedUrl: string): void {
    const url = new URL(typedUrl);
    this.#addresses.allow(url);
    this.#typedHosts.add(url.host);
  }

  async admits({ id, url, isMainFrame, pageUrl }: BrowserRequest): Promise<boolean> {
    if (!isWebUrl(url) && !/^wss?:/i.test(url)) return !isMainFrame && isPageMade(url);
    const target = new URL(url);
    const lastHop = this.#lastHops.get(id);
    this.#lastHops.set(id, target);
    // Back, forward and the address bar may return to a typed address from anywhere.
    const isTyped = isMainFrame && this.#typedHosts.has(target.host);
    const from = lastHop ?? (isTyped || !isWebUrl(pageUrl) ? null : new URL(pageUrl));
    try {
      await this.#addresses.admit(target, from);
      return true;
    } catch (error) {
      // A name that does not resolve here is left to Chromium, which may have a proxy, or else says so itself.
      return !(error instanceof FetchError);
    }
  }
}
