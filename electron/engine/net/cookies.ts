import { LRUCache } from 'lru-cache';
import { type Cookie, CookieJar } from 'tough-cookie';
import { MAX_REMEMBERED_HOSTS } from './limits.ts';

/** Where a `Fetcher` keeps cookies. The studio supplies its embedded browser's session through this. */
export interface CookieStore {
  /** The Cookie header for a request, or '' for none. */
  headerFor(url: string): string | Promise<string>;
  /** Takes a response's Set-Cookie headers. */
  store(url: string, setCookies: string[]): void | Promise<void>;
}

/** Browsers keep about as many. Forums that set a cookie for each thread read would soon overflow the header. */
const MAX_COOKIES_A_REQUEST = 100;

/** Cookies that live as long as the process, and are written nowhere. */
export class MemoryCookies implements CookieStore {
  readonly #jar = new CookieJar(undefined, { looseMode: true });
  /** Cookies that the user gave, which are never dropped to make room. */
  readonly #given = new Set<string>();
  /** Hosts that set cookies. One that is forgotten loses them. */
  readonly #hosts = new LRUCache<string, true>({
    max: MAX_REMEMBERED_HOSTS,
    dispose: (_, host) => this.#given.has(host) || this.#jar.store.removeCookies(host, null),
  });

  /** Adds cookies that the user gave. */
  async add(cookies: Cookie[]): Promise<void> {
    for (const cookie of cookies) {
      await this.#jar.store.putCookie(cookie);
      this.#given.add(`${cookie.domain}`).add(`${cookie.domain} ${cookie.key}`);
    }
  }

  headerFor(url: string): string {
    const cookies = this.#jar.getCookiesSync(url, { sort: true });
    const dropped = cookies.length > MAX_COOKIES_A_REQUEST ? this.#dropOldest(cookies) : null;
    return cookies.flatMap((cookie) => (dropped?.has(cookie) ? [] : cookie.cookieString())).join('; ');
  }

  store(url: string, setCookies: string[]): void {
    for (const header of setCookies) this.#jar.setCookieSync(header, url, { ignoreError: true });
    this.#hosts.set(new URL(url).hostname, true, { noDisposeOnSet: true });
  }

  #dropOldest(cookies: Cookie[]): Set<Cookie> {
    const spare = cookies.filter(({ domain, key }) => !this.#given.has(`${domain} ${key}`));
    const dropped = spare.sort((a, b) => a.creationIndex - b.creationIndex).slice(0, -MAX_COOKIES_A_REQUEST);
    for (const { domain, path, key } of dropped) void this.#jar.store.removeCookie(domain, path, key);
    return new Set(dropped);
  }
}
