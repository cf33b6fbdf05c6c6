import { StoppedError } from '../../../shared/errors.ts';
import { unlessAborted } from './abort.ts';
import { isSignInUrl, mayAct } from './actions.ts';
import { decodeHtml } from './charset.ts';
import { type CookieStore, MemoryCookies } from './cookies.ts';
import { FetchError, signInStop } from './errors.ts';
import type { FetchedPage } from './fetched-page.ts';
import { Hosts, type SiteSettings } from './hosts.ts';
import { DEFAULT_TIMEOUT_SECONDS, MAX_REDIRECTS, MAX_URL_LENGTH } from './limits.ts';
import { locationOf, refreshOf } from './redirects.ts';
import { membersOnly } from './refusals.ts';
import { type Ask, Requester, type TimedAnswer } from './requester.ts';
import { RobotsCache } from './robots.ts';
import { type NetworkOptions, Transport } from './transport.ts';
import { isWebUrl } from './url.ts';
import { userAgent } from './user-agent.ts';

export type { SiteSettings };

/** The site settings here hold for every site that `configureSite` has not set otherwise. */
export interface FetcherOptions extends SiteSettings {
  /** For a whole response. */
  timeoutSeconds?: number | undefined;
  /** An e-mail or web address, for the user agent. */
  contact?: string | undefined;
  cookies?: CookieStore | undefined;
  network?: NetworkOptions | undefined;
  /** Told, in a sentence, why the work is slower than the user would expect. */
  onNotice?: ((message: string) => void) | undefined;
}

export interface FetchOptions {
  signal?: AbortSignal | undefined;
  /** The page that links here. Without it, the only local addresses reached are those that the user typed. */
  from?: string | undefined;
  mayRedirect?: ((target: string) => boolean) | undefined;
  /** Tries for each URL, in all. */
  attempts?: number | undefined;
  /** Fires before each request but those for robots.txt, and may throw to veto it. */
  onRequest?: ((url: string) => void) | undefined;
}

type Journey = Ask & Pick<FetchOptions, 'from' | 'mayRedirect'>;

/** After this many pages in a row were denied, a page that worked before is tried again. */
const DENIALS_BEFORE_CHECK = 5;

function requestable(reference: string, base?: URL): URL {
  const url = URL.parse(reference, base?.href);
  const shown = reference.length > 200 ? `${reference.slice(0, 200)}…` : reference;
  if (!url || !isWebUrl(url)) throw new FetchError('bad-url', reference, `${shown} is not a web address.`);
  if (url.href.length > MAX_URL_LENGTH) {
    throw new FetchError('bad-url', reference, `${shown} is longer than ${MAX_URL_LENGTH} characters.`);
  }
  if (url.href.includes('#')) url.hash = '';
  return url;
}

const isDenial = (error: unknown): error is FetchError =>
  error instanceof FetchError && (error.kind === 'sign-in' || error.status === 403);

/** The one way to the network. Everything in a process shares one, and so shares each host's pace. */
export class Fetcher {
  readonly #hosts: Hosts;
  readonly #transport: Transport;
  readonly #requester: Requester;
  readonly #robots = new RobotsCache();
  readonly #closing = new AbortController();
  readonly #signals = new WeakMap<AbortSignal, AbortSignal>();
  readonly #onNotice: FetcherOptions['onNotice'];
  #userAgent: string;

  constructor({ timeoutSeconds, contact, cookies, network, onNotice, ...defaults }: FetcherOptions = {}) {
    this.#userAgent = userAgent(contact);
    this.#onNotice = onNotice;
    this.#hosts = new Hosts(defaults);
    this.#transport = new Transport(network);
    this.#requester = new Requester({
      transport: this.#transport,
      hosts: this.#hosts,
      cookies: cookies ?? new MemoryCookies(),
      userAgent: () => this.#userAgent,
      timeoutMs: (timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS) * 1000,
      onNotice,
    });
  }

  /** Says that the user typed this address, which may therefore be a local one. */
  allow(url: string): void {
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
    const start = requestable(url);
    const journey: Journey = { ...options, purpose: 'page', signal: this.#signalFor(options.signal) };
    const host = this.#hosts.of(start);
    try {
      const page = await this.#fetch(url, journey);
      host.denials = 0;
      host.lastGoodUrl = start;
      return page;
    } catch (error) {
      throw isDenial(error) ? await this.#weighDenial(error, start, journey) : error;
    }
  }

  /** A whole response of any type, with its text in `html`. */
  fetchResource(url: string, options: FetchOptions = {}): Promise<FetchedPage> {
    return this.#fetch(url, { ...options, purpose: 'resource', signal: this.#signalFor(options.signal) });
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

  /** Most forums have a few closed pages. The work stops only if what was open before is closed too. */
  async #weighDenial(denial: FetchError, url: URL, journey: Journey): Promise<Error> {
    const host = this.#hosts.of(url);
    const stop =
      denial.kind === 'sign-in'
        ? signInStop(url.href)
        : new StoppedError('challenge', url.href, `${url.host} has begun to block the crawler (HTTP 403): try later.`);
    if (!host.lastGoodUrl) return denial.status === 401 ? stop : denial;
    if (++host.denials < DENIALS_BEFORE_CHECK) return denial;
    try {
      await this.#fetch(host.lastGoodUrl.href, { ...journey, mayRedirect: (target) => !isSignInUrl(new URL(target)) });
      host.denials = 0;
      return denial;
    } catch (error) {
      if (isDenial(error)) return stop;
      if (error instanceof FetchError) return denial;
      throw error;
    }
  }

  async #fetch(requestedUrl: string, journey: Journey): Promise<FetchedPage> {
    const { url, answer } = await this.#follow(requestable(requestedUrl), journey);
    const { status, headers, bytes, elapsedMs } = answer;
    const { html, charset } = decodeHtml(bytes, headers['content-type']);
    const servedAt = Date.parse(headers.date ?? '') || Date.now();
    return { requestedUrl, url: url.href, status, headers, body: bytes, charset, html, servedAt, elapsedMs };
  }

  /** Every hop of a redirect passes the same checks as the first. */
  async #follow(start: URL, journey: Journey): Promise<{ url: URL; answer: TimedAnswer }> {
    let from = journey.from ? URL.parse(journey.from) : null;
    let url = start;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      if (this.#hosts.settingsOf(url).signedIn && mayAct(url.href)) {
        throw new FetchError('acts', url.href, `${url.href} may act in your name, and is left alone while signed in.`);
      }
      const route = await unlessAborted(this.#transport.route(url, from), journey.signal);
      if (journey.purpose !== 'robots') await this.#obeyRobots(url, from, journey.signal);
      const answer = await this.#requester.request(route, journey);
      const location = locationOf(answer) ?? (journey.purpose === 'page' ? refreshOf(answer, url) : null);
      if (location === null) return { url, answer };
      from = url;
      url = requestable(location, from);
      if (journey.mayRedirect?.(url.href) === false) {
        if (isSignInUrl(url)) throw membersOnly(start);
        throw new FetchError('redirect-refused', start.href, `${start.href} redirects away, to ${url.href}.`);
      }
    }
    throw new FetchError('redirects', start.href, `${start.href} redirects more than ${MAX_REDIRECTS} times.`);
  }

  async #obeyRobots(url: URL, from: URL | null, signal: AbortSignal): Promise<void> {
    const settings = this.#hosts.settingsOf(url);
    if (settings.ignoreRobots) return;
    const download = async (robotsUrl: URL): Promise<Uint8Array> => {
      const journey: Journey = { purpose: 'robots', signal: this.#closing.signal, from: from?.href };
      return (await this.#follow(robotsUrl, journey)).answer.bytes;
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
