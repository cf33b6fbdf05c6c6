import { setTimeout as sleep } from 'node:timers/promises';
import { StoppedError } from '../../../shared/errors.ts';
import { countOf } from '../../../shared/format.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import { siteOf } from '../url/url.ts';
import type { Intake } from './body.ts';
import type { CookieStore } from './cookies.ts';
import { FetchError } from './errors.ts';
import type { Answer, Head } from './exchange.ts';
import type { Hosts } from './hosts.ts';
import { MAX_BODY_BYTES, MAX_EXCERPT_BYTES, MAX_RETRY_AFTER_MS } from './limits.ts';
import { retryAfterMs } from './pace.ts';
import { asksForPassword, type Passwords } from './passwords.ts';
import { locationOf } from './redirects.ts';
import { httpError, refusalIn } from './refusals.ts';
import type { Route, Transport } from './transport.ts';

/** What is being fetched, which decides the types and the sizes that are taken. */
export type Purpose = 'page' | 'resource' | 'robots';

/** Where a file's bytes go as they arrive. */
export interface FileSink {
  /** A longer file fails as `too-large`. */
  maxBytes: number;
  /** Called at the start of each try, which voids the tries before it. Gives what takes the bytes; either may throw. */
  open(headers: Record<string, string>): (chunk: Uint8Array) => void;
}

export interface Ask {
  sink?: FileSink | undefined;
  purpose: Purpose;
  signal: AbortSignal;
  attempts?: number | undefined;
  onRequest?: ((url: string) => void) | undefined;
  method?: string | undefined;
  headers?: Record<string, string> | undefined;
  body?: string | undefined;
  /** Keeps cookies to this site, so that a page's script cannot read another site as the user. */
  cookieSite?: string | undefined;
}

export type TimedAnswer = Answer & { elapsedMs: number };

export interface RequesterParts {
  transport: Transport;
  hosts: Hosts;
  cookies: CookieStore;
  passwords: Passwords;
  userAgent: () => string;
  timeoutMs: number;
  onNotice: ((message: string) => void) | undefined;
  checkRequest: ((url: string) => Promise<void>) | undefined;
}

const DEFAULT_ATTEMPTS = 4;
/** A time-out costs far more than a quick failure, and so may a file that breaks off. */
const COSTLY_ATTEMPTS = 3;
/** "Too many requests" is not the page's fault, and the host's pace does the waiting. */
const RATE_LIMIT_ATTEMPTS = 8;
/** Most failures are over at once, so the waits start short: 0.1, 0.4 and 1.6 s, on top of the pace. */
const FIRST_BACK_OFF_MS = 100;
const BACK_OFF_FACTOR = 4;
const MAX_BACK_OFF_MS = 30_000;
/** Shorter waits are not worth telling the user about. */
const NOTICEABLE_WAIT_MS = 5000;

const isHtmlType = (type: string): boolean => /^\s*(?:text\/html|application\/xhtml)/i.test(type);
/** Types that say nothing, so that the body has to. */
const isVagueType = (type: string): boolean => /^\s*(?:$|text\/plain|unknown\/|\*\/\*)/i.test(type);
const startsAsHtml = (bytes: Buffer): boolean =>
  /^[^<]{0,200}<(?:!doctype html|html|head|body|meta|title|!--)/i.test(bytes.toString('latin1', 0, 512));

const tooLarge = (url: URL, maxBytes = MAX_BODY_BYTES): FetchError =>
  new FetchError('too-large', url.href, `${url.href} is larger than ${maxBytes / 2 ** 20} MB.`);
const cutShort = (url: URL): FetchError => new FetchError('cut-short', url.href, `${url.href} arrived cut short.`);
const notHtml = (url: URL, type: string): FetchError =>
  new FetchError('not-html', url.href, `${url.href} is not a web page (${type.split(';')[0] || 'no type'}).`);

/** How much of a body to read. Throws where the head already shows that it is of no use. */
function bytesWanted({ status, headers }: Head, url: URL, { purpose, sink }: Ask): Intake {
  if (status >= 300 || purpose === 'robots') return { maxBytes: MAX_EXCERPT_BYTES };
  const type = headers['content-type'] ?? '';
  if (purpose === 'page' && !isHtmlType(type) && !isVagueType(type)) throw notHtml(url, type);
  const maxBytes = sink?.maxBytes ?? MAX_BODY_BYTES;
  if (Number(headers['content-length']) > maxBytes) throw tooLarge(url, maxBytes);
  return { maxBytes, take: sink?.open(headers) };
}

/** Requests one URL, at its host's pace and with its cookies, until it gives a whole answer or a redirect. */
export class Requester {
  readonly #parts: RequesterParts;

  constructor(parts: RequesterParts) {
    this.#parts = parts;
  }

  async request(route: Route, ask: Ask): Promise<TimedAnswer> {
    let earlierSize: number | undefined;
    for (let attempt = 1; ; attempt++) {
      let isRateLimited = false;
      try {
        const answer = await this.#sendWithPassword(route, ask);
        if (locationOf(answer) !== null) return answer;
        isRateLimited = answer.status === 429 || (answer.status === 503 && 'retry-after' in answer.headers);
        await this.#check(answer, route.url, ask, isRateLimited);
        const { endings } = this.#parts.hosts.of(route.url);
        if (ask.purpose !== 'page' || !endings.looksCutOff(answer, earlierSize)) return answer;
        earlierSize = answer.bytes.length;
        throw cutShort(route.url);
      } catch (error) {
        if (!(error instanceof FetchError) || !error.isTransient || error.kind === 'offline') throw error;
        const usual = error.kind === 'timeout' || ask.sink ? COSTLY_ATTEMPTS : DEFAULT_ATTEMPTS;
        if (attempt >= (ask.attempts ?? (isRateLimited ? RATE_LIMIT_ATTEMPTS : usual))) throw error;
      }
      const backOff = Math.min(FIRST_BACK_OFF_MS * BACK_OFF_FACTOR ** (attempt - 1), MAX_BACK_OFF_MS);
      if (!isRateLimited) await sleep(backOff, undefined, { signal: ask.signal });
    }
  }

  async #check(answer: TimedAnswer, url: URL, { purpose, sink }: Ask, isRateLimited: boolean): Promise<void> {
    const { status, state, headers, bytes, elapsedMs } = answer;
    // A challenge or a sign-in page in place of robots.txt only means that there is none.
    const refusal = purpose === 'robots' ? status >= 300 && httpError(url, status) : refusalIn(answer, url);
    if (refusal instanceof StoppedError) throw refusal;
    if (isRateLimited) this.#checkPatience(url, retryAfterMs(headers) ?? 0);
    // A bare "forbidden" for a page that the site links to is most often a rate limiter's.
    const isPlea = purpose === 'page' && refusal instanceof FetchError && refusal.kind === 'http' && status === 403;
    if (isPlea) this.#parts.hosts.of(url).pace.slowDown(performance.now() - elapsedMs);
    if (refusal) throw refusal;
    if (state === 'broken') throw cutShort(url);
    if (state === 'over-limit' && purpose !== 'robots') throw tooLarge(url, sink?.maxBytes);
    const type = headers['content-type'] ?? '';
    if (purpose === 'page' && !isHtmlType(type) && !startsAsHtml(bytes)) throw notHtml(url, type);
  }

  #checkPatience(url: URL, waitMs: number): void {
    if (waitMs > MAX_RETRY_AFTER_MS) {
      const wait = countOf(Math.ceil(waitMs / MINUTE_MS), 'minute');
      throw new StoppedError('site-down', url.href, `${url.host} is unavailable, and asks for a wait of ${wait}.`);
    }
    if (this.#parts.hosts.of(url).pace.keepsRefusing) {
      const message = `${url.host} stays unavailable, however slowly it is asked: try later, with a longer delay.`;
      throw new StoppedError('site-down', url.href, message);
    }
    if (waitMs >= NOTICEABLE_WAIT_MS) this.#parts.onNotice?.(`${url.host} asks for a wait of ${waitMs / 1000} s.`);
  }

  async #sendWithPassword(route: Route, ask: Ask): Promise<TimedAnswer> {
    const { passwords } = this.#parts;
    const hadPassword = !!passwords.headerFor(route.url);
    const answer = await this.#send(route, ask);
    return !hadPassword && asksForPassword(answer) && passwords.unlock(route.url) ? this.#send(route, ask) : answer;
  }

  async #send(route: Route, ask: Ask): Promise<TimedAnswer> {
    const { transport, hosts, cookies, passwords, timeoutMs } = this.#parts;
    const { url } = route;
    const { pace } = hosts.of(url);
    const startedAt = await pace.enter(ask.signal);
    try {
      if (this.#parts.checkRequest) await this.#parts.checkRequest(url.href);
      ask.onRequest?.(url.href);
      const hasCookies = ask.cookieSite === undefined || ask.cookieSite === siteOf(url.href);
      const cookie = hasCookies ? await cookies.headerFor(url.href) : '';
      const authorization = hasCookies && passwords.headerFor(url);
      const headers = {
        accept: ask.purpose === 'page' ? 'text/html,application/xhtml+xml,*/*;q=0.8' : '*/*',
        ...ask.headers,
        'accept-encoding': 'gzip, deflate, br',
        'user-agent': this.#parts.userAgent(),
        ...(cookie && { cookie }),
        ...(authorization && { authorization }),
      };
      const onHead = (head: Head): Intake => {
        const wait = head.status >= 400 ? retryAfterMs(head.headers) : null;
        const isRefusal = head.status === 429 || head.status === 503 || wait !== null;
        // A wait too long to sit out stops the work instead, and must not hold up a later try.
        if (isRefusal) pace.refused(startedAt, head.status, (wait ?? 0) > MAX_RETRY_AFTER_MS ? null : wait);
        else if (head.status < 500 && head.status !== 403) pace.answered(performance.now() - startedAt);
        return bytesWanted(head, url, ask);
      };
      const { method = 'GET', body, signal } = ask;
      const answer = await transport.send(route, { method, headers, body, timeoutMs, signal, onHead });
      if (hasCookies && answer.setCookies.length > 0) await cookies.store(url.href, answer.setCookies);
      return { ...answer, elapsedMs: Math.round(performance.now() - startedAt) };
    } finally {
      pace.leave();
    }
  }
}
