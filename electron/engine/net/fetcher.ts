import { FocusError } from '../../../shared/errors.ts';
import { DEFAULT_TIMEOUT_SECONDS } from '../../../shared/fetch-limits.ts';
import type { FetchedPage } from '../fetched-page.ts';
import { decodeHtml } from '../text/charset.ts';
import { isWebUrl, type Login, MAX_URL_LENGTH, siteOf } from '../url/url.ts';
import { unlessAborted } from './abort.ts';
import { isSignInUrl, mayAct, withoutTitle } from './actions.ts';
import { type CookieStore, MemoryCookies } from './cookies.ts';
import { FetchError } from './errors.ts';
import type { Answer } from './exchange.ts';
import { FlatViews } from './flat-view.ts';
import { Hosts, type SiteSettings } from './hosts.ts';
import { MAX_REDIRECTS } from './limits.ts';
import { Passwords } from './passwords.ts';
import { locationOf, refreshOf } from './redirects.ts';
import { membersOnly, wallIn } from './refusals.ts';
import type { Rendered } from './render/page-visit.ts';
import type { PageRenderer } from './render/renderer.ts';
import { type Ask, type FileSink, Requester, type TimedAnswer } from './requester.ts';
import { RobotsCache } from './robots.ts';
import { withoutTokens } from './tokens.ts';
import { type NetworkOptions, Transport } from './transport.ts';
import { userAgent } from './user-agent.ts';

/** The site settings here hold for every site that `configureSite` has not set otherwise. */
export interface FetcherOptions extends SiteSettings {
  /** For a whole response. */
  timeoutSeconds?: number | undefined;
  /** An e-mail or web address, for the user agent. */
  contact?: string | undefined;
  cookies?: CookieStore | undefined;
  /** Called once, when a site that is set to `render` first needs it. */
  startRenderer?: (() => PageRenderer) | undefined;
  network?: NetworkOptions | undefined;
  /** Told, in a sentence, why the work is slower than the user would expect. */
  onNotice?: ((message: string) => void) | undefined;
  /** Has the last word before each request, those for robots.txt included, and throws to forbid it. */
  checkRequest?: ((url: string) => Promise<void>) | undefined;
}

export interface FetchOptions {
  signal?: AbortSignal | undefined;
  /** The page that links here. Without it, the only local addresses reached are those that the user typed. */
  from?: string | undefined;
  /** The titles that lists give the page and its boards. They are no verbs where its address spells them. */
  titles?: (() => string[]) | undefined;
  mayRedirect?: ((target: string) => boolean) | undefined;
  /** For a copy: which of the address's captures is wanted. */
  capturedAt?: number | undefined;
  /** Tries for each URL, in all. */
  attempts?: number | undefined;
  /** Fires before each request but those for robots.txt, and may throw to veto it. */
  onRequest?: ((url: string) => void) | undefined;
  headers?: Record<string, string> | undefined;
}

export type FileOptions = FetchOptions & FileSink;
/** What is known of a file beside its bytes. */
export type FileHead = Pick<FetchedPage, 'url' | 'headers' | 'servedAt'>;

/** A request, with what holds for each of its redirects. */
type FetchRequest = Ask & Pick<FetchOptions, 'from' | 'mayRedirect' | 'titles'>;

/** As much of a bad address as an error quotes. */
const SHOWN_URL_LENGTH = 200;

function requestable(reference: string, base?: URL): URL {
  const url = URL.parse(reference, base?.href);
  const shown = reference.length > SHOWN_URL_LENGTH ? `${reference.slice(0, SHOWN_URL_LENGTH)}…` : reference;
  if (!url || !isWebUrl(url)) throw new FetchError('bad-url', reference, `${shown} is not a web address.`);
  if (url.href.length > MAX_URL_LENGTH) {
    throw new FetchError('bad-url', reference, `${shown} is longer than ${MAX_URL_LENGTH} characters.`);
  }
  if (url.href.includes('#')) url.hash = '';
  return url;
}

function withHtml(answer: TimedAnswer, html: string): TimedAnswer {
  const { 'content-length': _, 'content-encoding': __, etag: ___, ...headers } = answer.headers;
  return { ...answer, headers: { ...headers, 'content-type': 'text/html; charset=utf-8' }, bytes: Buffer.from(html) };
}

/** The one way to the network. All that may ask the same host shares one, and so shares its pace. */
export class Fetcher {
  readonly #hosts: Hosts;
  readonly #transport: Transport;
  readonly #requester: Requester;
  readonly #cookies: CookieStore;
  readonly #passwords: Passwords;
  readonly #robots = new RobotsCache();
  readonly #flatViews = new FlatViews();
  readonly #closing = new AbortController();
  readonly #signals = new WeakMap<AbortSignal, AbortSignal>();
  readonly #onNotice: FetcherOptions['onNotice'];
  readonly #startRenderer: FetcherOptions['startRenderer'];
  readonly #timeoutMs: number;
  #renderer: PageRenderer | undefined;
  #userAgent: string;

  constructor({
    timeoutSeconds,
    contact,
    cookies,
    startRenderer,
    network,
    onNotice,
    checkRequest,
    ...defaults
  }: FetcherOptions = {}) {
    this.#userAgent = userAgent(contact);
    this.#onNotice = onNotice;
    this.#startRenderer = startRenderer;
    this.#timeoutMs = (timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS) * 1000;
    this.#hosts = new Hosts(defaults);
    this.#transport = new Transport(network);
    this.#cookies = cookies ?? new MemoryCookies();
    this.#passwords = new Passwords(network?.environment ?? process.env);
    this.#requester = new Requester({
      passwords: this.#passwords,
      transport: this.#transport,
      hosts: this.#hosts,
      cookies: this.#cookies,
      userAgent: () => this.#userAgent,
      timeoutMs: this.#timeoutMs,
      onNotice,
      checkRequest,
    });
  }

  /** Says that the user typed this address, which may therefore be a local one, and may be given a password. */
  allow(url: string, login?: Login): void {
    this.#passwords.allow(requestable(url), login);
    this.#transport.guard.allow(requestable(url));
  }

  /** Changes a host's settings, at once, also for requests that are waiting. */
  configureSite(url: string, settings: SiteSettings): void {
    this.#hosts.configure(requestable(url), settings);
  }

  settingsFor(url: string): Readonly<SiteSettings> {
    return this.#hosts.settingsOf(new URL(url));
  }

  setContact(contact: string): void {
    this.#userAgent = userAgent(contact);
  }

  /** How many requests may be open to a URL's host. */
  slotsFor(url: string): number {
    return this.#hosts.concurrencyOf(new URL(url));
  }

  /** The seconds between requests to a URL's host now, with its Crawl-delay and any slow-down. */
  delayFor(url: string): number {
    return this.#hosts.of(new URL(url)).pace.gapMs / 1000;
  }

  /** A whole HTML page. Throws a `FetchError` for this page, or a `StoppedError` if the site has shut us out. */
  async fetchPage(url: string, options: FetchOptions = {}): Promise<FetchedPage> {
    const request: FetchRequest = { ...options, purpose: 'page', signal: this.#signalFor(options.signal) };
    if (!this.#hosts.settingsOf(requestable(url)).signedIn) return this.#fetch(url, request);
    const page = await this.#flatViews.fetch(url, (target) => this.#fetch(target, request));
    return withoutTokens(page, await this.#cookies.headerFor(page.url));
  }

  /** A whole response of any type, with its text in `html`. */
  fetchResource(url: string, options: FetchOptions = {}): Promise<FetchedPage> {
    return this.#fetch(url, { ...options, purpose: 'resource', signal: this.#signalFor(options.signal) });
  }

  /** Streams a whole response of any type, which is never held in memory. */
  async fetchFile(url: string, { maxBytes, open, ...options }: FileOptions): Promise<FileHead> {
    const signal = this.#signalFor(options.signal);
    const {
      url: last,
      headers,
      servedAt,
    } = await this.#fetch(url, { ...options, purpose: 'resource', signal, sink: { maxBytes, open } });
    return { url: last, headers, servedAt };
  }

  /** Aborts what is under way, and frees the connections. */
  async close(): Promise<void> {
    this.#closing.abort();
    this.#transport.close();
  }

  #signalFor(signal: AbortSignal | undefined): AbortSignal {
    if (!signal) return this.#closing.signal;
    const either = this.#signals.get(signal) ?? AbortSignal.any([signal, this.#closing.signal]);
    this.#signals.set(signal, either);
    return either;
  }

  async #fetch(requestedUrl: string, request: FetchRequest): Promise<FetchedPage> {
    const { url, answer } = await this.#follow(requestable(requestedUrl), request);
    const { status, headers, bytes, elapsedMs } = answer;
    const { html, charset } = decodeHtml(bytes, headers['content-type']);
    const servedAt = Date.parse(headers.date ?? '') || Date.now();
    return { requestedUrl, url: url.href, status, headers, body: bytes, charset, html, servedAt, elapsedMs };
  }

  /** Every hop of a redirect passes the same checks as the first. */
  async #follow(start: URL, request: FetchRequest): Promise<{ url: URL; answer: TimedAnswer }> {
    let from = request.from ? URL.parse(request.from) : null;
    let url = start;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const isKnown = this.#hosts.settingsOf(url).signedIn || this.#passwords.headerFor(url);
      if (isKnown && mayAct((request.titles?.() ?? []).reduce(withoutTitle, url.href))) {
        throw new FetchError('acts', url.href, `${url.href} may act in your name, and is left alone while signed in.`);
      }
      const route = await unlessAborted(this.#transport.route(url, from), request.signal);
      if (request.purpose !== 'robots') await this.#obeyRobots(url, from, request.signal);
      const answer = await this.#requester.request(route, request);
      const isPage = request.purpose === 'page';
      let location = locationOf(answer) ?? (isPage ? refreshOf(answer, url) : null);
      if (location === null) {
        const rendered = isPage && this.#hosts.settingsOf(url).render ? await this.#render(url, answer, request) : null;
        if (!rendered) return { url, answer };
        if ('html' in rendered) return { url, answer: withHtml(answer, rendered.html) };
        location = rendered.redirect;
      }
      if (request.body)
        throw new FetchError('redirect-refused', start.href, `${start.href} redirects what was posted.`);
      from = url;
      url = requestable(location, from);
      if (request.mayRedirect?.(url.href) === false) {
        if (isSignInUrl(url)) throw membersOnly(start);
        throw new FetchError('redirect-refused', start.href, `${start.href} redirects away, to ${url.href}.`);
      }
    }
    throw new FetchError('redirects', start.href, `${start.href} redirects more than ${MAX_REDIRECTS} times.`);
  }

  /** Null for a challenge page: its script is a test that is meant for people, and is not run. */
  async #render(url: URL, answer: Answer, { signal, onRequest }: FetchRequest): Promise<Rendered | null> {
    this.#renderer ??= this.#startRenderer?.();
    if (!this.#renderer) throw new FocusError('This forum needs its scripts run.', 'needs-scripts');
    if (wallIn(answer, url) === 'challenge') return null;
    return this.#renderer.render({
      url: url.href,
      html: decodeHtml(answer.bytes, answer.headers['content-type']).html,
      userAgent: this.#userAgent,
      isSignedIn: this.#hosts.settingsOf(url).signedIn ?? false,
      timeoutMs: this.#timeoutMs,
      signal,
      onNotice: (message) => this.#onNotice?.(message),
      load: async ({ url: target, ...asked }, pageSignal, onSent) => {
        const request: FetchRequest = {
          ...asked,
          purpose: 'resource',
          signal: pageSignal,
          from: url.href,
          cookieSite: siteOf(url.href),
          onRequest(sent) {
            onRequest?.(sent);
            onSent();
          },
        };
        return (await this.#follow(requestable(target), request)).answer;
      },
    });
  }

  async #obeyRobots(url: URL, from: URL | null, signal: AbortSignal): Promise<void> {
    const settings = this.#hosts.settingsOf(url);
    if (settings.ignoreRobots) return;
    const download = async (robotsUrl: URL): Promise<Uint8Array> => {
      const request: FetchRequest = { purpose: 'robots', signal: this.#closing.signal, from: from?.href };
      return (await this.#follow(robotsUrl, request)).answer.bytes;
    };
    const rules = await this.#robots.rulesFor(url.origin, download, signal);
    if (!rules.allows(url)) throw new FetchError('robots', url.href, `The site’s robots.txt forbids ${url.href}.`);
    const { pace } = this.#hosts.of(url);
    if (rules.crawlDelayMs <= pace.crawlDelayMs) return;
    if (rules.crawlDelayMs > pace.gapMs) {
      this.#onNotice?.(`The robots.txt of ${url.host} asks for ${rules.crawlDelayMs / 1000} s between requests.`);
    }
    pace.crawlDelayMs = rules.crawlDelayMs;
  }
}
