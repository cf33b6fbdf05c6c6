import type { LRUCache } from 'lru-cache';
import { StoppedError } from '../../../../shared/errors.ts';
import type { PageRequest, PageResponse } from '../../../../shared/ipc/render.ts';
import { siteOf } from '../../url/url.ts';
import { mayAct } from '../actions.ts';
import { FetchError } from '../errors.ts';
import type { Answer } from '../exchange.ts';

/** The page whose scripts are run, and the fetcher's way to the network for them. */
export interface RenderJob {
  url: string;
  html: string;
  userAgent: string;
  isSignedIn: boolean;
  timeoutMs: number;
  signal: AbortSignal;
  /** `onSent` fires when the request's turn has come. */
  load(request: PageRequest, signal: AbortSignal, onSent: () => void): Promise<Answer>;
  onNotice(message: string): void;
}

/** A request open for this long is taken for one that waits for live updates. */
const LONG_POLL_MS = 10_000;
/** A page that shows something, and asks the same thing more often than this unprompted, is polling. */
const MAX_SAME_REQUESTS = 2;
/** One that shows next to nothing may be asking whether its data is ready. */
const MAX_SAME_WHILE_EMPTY = 5;
/** A site lets no list of posts be kept for a week. */
const LASTING_SECONDS = 7 * 24 * 3600;
/** What stands in for a socket where there is none: Engine.IO, SockJS, SignalR, Bayeux and MessageBus. */
const SOCKET_STAND_IN =
  /[?&](?:EIO=\d|transport=(?:long)?polling\b)|\/(?:sockjs|signalr|cometd|message-bus)\/(?![^?]*(?:\.js|\bhubs)(?:\?|$))/i;
/** Parameters that only keep a request out of caches, or name a connection. */
const NONCE =
  /(?<=[?&])(?:(?:_+|ts|timestamp|rand|random|rnd|nocache|cb|sid)=[^&]*|(?:[tr]=)?(?:0\.\d+|1\d{12})|[tr]=(?=[^&]*[a-z])(?=[^&]*\d)[\w.-]{6,14})(?=&|$)/gi;
/** The crawler sets these itself, or they would get an answer with no body. */
const OWN_HEADERS =
  /^(?:cookie|user-agent|host|connection|content-length|accept-encoding|range|if-|sec-|proxy-|upgrade)/;
/** The body is handed over unpacked, and nothing may make the browser connect on its own. */
const SPENT_HEADERS = /^(?:content-(?:length|encoding)|transfer-encoding|connection|link|alt-svc|nel|report)/;

const without = (headers: Record<string, string>, names: RegExp): Record<string, string> =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !names.test(name.toLowerCase())));

/** Scripts, and what the site ships with them, such as translations. */
function isLasting({ headers }: PageResponse): boolean {
  const caching = headers['cache-control'] ?? '';
  if (/no-store/i.test(caching)) return false;
  if (/(?:java|ecma)script/i.test(headers['content-type'] ?? '')) return true;
  return !/no-cache|private/i.test(caching) && Number(/\bmax-age=(\d+)/i.exec(caching)?.[1]) >= LASTING_SECONDS;
}

/** Many apps read through POST. What a form would send is never let through, nor what could write as the user. */
function onlyReads({ url, method, headers, body }: PageRequest, job: RenderJob): boolean {
  if (method === 'GET') return true;
  const isJsonCall = method === 'POST' && /json|graphql/i.test(headers['content-type'] ?? '');
  if (!isJsonCall || siteOf(url) !== siteOf(job.url) || mayAct(url) || /\bmutation\b/.test(body)) return false;
  return !job.isSignedIn || /"query"\s*:\s*"(?:\s|\\n)*(?:query\b|\{)/.test(body);
}

/** What all pages share, so that each does not spend the host's pace on the same things. */
export interface SharedRequests {
  scripts: LRUCache<string, PageResponse>;
  /** For each request that was never answered, the pages that made it. */
  held: LRUCache<string, Set<string>>;
}

interface OpenRequest {
  /** Infinite while it waits for its turn. */
  sentAt: number;
  /** The same for requests that ask the same thing. */
  question: string;
  dropped: AbortController;
  /** Set if the page has asked the same again meanwhile, as it would not for its data. */
  isRepeated: boolean;
  ended: PromiseWithResolvers<void>;
}

/** Serves the requests of one hidden page, and knows when they have died down. */
export class PageRequests {
  readonly #job: RenderJob;
  readonly #shared: SharedRequests;
  readonly #ended = new AbortController();
  readonly #over = Promise.withResolvers<null>();
  readonly #open = new Set<OpenRequest>();
  /** How often each thing was asked since the last press. */
  readonly #asked = new Map<string, number>();
  #unanswered = 0;
  /** Whether the page shows something, and so can do without live updates. */
  hasContent = false;
  readonly #shapes = new Set<string>();
  /** Requests answered, lasting ones aside. */
  dataCount = 0;
  /** Of those, the ones that differ from an earlier one only in their numbers. */
  repeatCount = 0;
  lastEndedAt = 0;
  /** Set when the page cannot be whole, or the work has to stop. */
  failure: unknown;
  /** Set when the site's own robots.txt kept something from the page. */
  forbidden: FetchError | undefined;

  constructor(job: RenderJob, shared: SharedRequests) {
    this.#job = job;
    this.#shared = shared;
  }

  /** With the polls that are left without an answer. */
  get openCount(): number {
    return this.#open.size + this.#unanswered;
  }

  get isBusy(): boolean {
    return this.#open.size > 0;
  }

  /** Whether the page is kept waiting by the host's pace, rather than by itself. */
  get isQueued(): boolean {
    return this.#open.values().some(({ sentAt }) => sentAt === Infinity);
  }

  /** After a press, the same request may well bring something new. */
  expectMore(): void {
    this.#asked.clear();
  }

  /** A long poll would keep one of the host's few connections from every other page. */
  dropLongPolls(): void {
    const { held } = this.#shared;
    for (const { sentAt, question, dropped, isRepeated } of this.#open) {
      if (performance.now() - sentAt < LONG_POLL_MS || !(this.hasContent || isRepeated)) continue;
      held.set(question, (held.get(question) ?? new Set<string>()).add(this.#job.url));
      this.#asked.set(question, MAX_SAME_WHILE_EMPTY);
      dropped.abort();
    }
  }

  async load(request: PageRequest): Promise<PageResponse | null> {
    if (!onlyReads(request, this.#job)) return null;
    const cached = request.method === 'GET' && this.#shared.scripts.get(request.url);
    if (cached) return cached;
    const question = request.url.replace(NONCE, '') + request.body;
    // Requests for the same thing take turns, so that polls cannot pile up.
    for (let same = this.#openWith(question); same; same = this.#openWith(question)) {
      same.isRepeated = true;
      await same.ended.promise;
    }
    if (this.#isPoll(request, question)) return this.#leaveUnanswered();
    const ended = Promise.withResolvers<void>();
    const timing = { sentAt: Infinity, question, dropped: new AbortController(), isRepeated: false, ended };
    this.#open.add(timing);
    try {
      const outgoing = { ...request, headers: without(request.headers, OWN_HEADERS) };
      const signal = AbortSignal.any([this.#ended.signal, timing.dropped.signal]);
      const { status, headers, bytes } = await this.#job.load(outgoing, signal, () => {
        timing.sentAt = performance.now();
      });
      const response = { status, headers: without(headers, SPENT_HEADERS), base64Body: bytes.toString('base64') };
      if (request.method !== 'GET' || !isLasting(response)) this.#count(request);
      else this.#shared.scripts.set(request.url, response);
      return response;
    } catch (error) {
      if (timing.dropped.signal.aborted) return this.#leaveUnanswered();
      this.#count(request);
      return this.#failed(request, error);
    } finally {
      this.#open.delete(timing);
      ended.resolve();
      this.lastEndedAt = performance.now();
    }
  }

  end(): void {
    this.#ended.abort();
    this.#over.resolve(null);
  }

  #openWith(question: string): OpenRequest | undefined {
    return this.#open.values().find((open) => open.question === question);
  }

  #isPoll({ url, headers }: PageRequest, question: string): boolean {
    if (SOCKET_STAND_IN.test(url) || headers.accept === 'text/event-stream') return true;
    // One page's data may be slow once. What two pages wait for in vain is no page's data.
    if ((this.#shared.held.get(question)?.size ?? 0) > 1) return true;
    const times = (this.#asked.get(question) ?? 0) + 1;
    this.#asked.set(question, times);
    return times > (this.hasContent ? MAX_SAME_REQUESTS : MAX_SAME_WHILE_EMPTY);
  }

  /** A poll that fails is tried again, and may put up a notice. One that hears nothing just waits. */
  #leaveUnanswered(): Promise<null> {
    this.#unanswered++;
    return this.#over.promise;
  }

  #count({ url, body }: PageRequest): void {
    const shape = (url.replace(NONCE, '') + body).replace(/[\d.]+/g, '');
    this.dataCount++;
    if (this.#shapes.has(shape)) this.repeatCount++;
    this.#shapes.add(shape);
  }

  /** Adverts and counters may fail as they like. The site's own data may not. */
  #failed({ url }: PageRequest, error: unknown): PageResponse | null {
    const isOwn = siteOf(url) === siteOf(this.#job.url);
    if (!(error instanceof FetchError)) {
      if (isOwn || !(error instanceof StoppedError)) this.failure ??= error;
      return null;
    }
    if (isOwn && error.isTransient) this.failure ??= error;
    if (isOwn && error.kind === 'robots') this.forbidden ??= error;
    return error.status ? { status: error.status, headers: {}, base64Body: '' } : null;
  }
}
