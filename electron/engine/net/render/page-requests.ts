import type { LRUCache } from 'lru-cache';
import { StoppedError } from '../../../../shared/errors.ts';
import type { PageRequest, PageResponse } from '../../../../shared/ipc/render.ts';
import { siteOf } from '../../url/url.ts';
import { mayAct } from '../actions.ts';
import { FetchError } from '../errors.ts';
import type { Answer } from '../transport.ts';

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
/** The crawler sets these itself, or they would get an answer with no body. */
const OWN_HEADERS =
  /^(?:cookie|user-agent|host|connection|content-length|accept-encoding|range|if-|sec-|proxy-|upgrade)/;
/** The body is handed over unpacked, and nothing may make the browser connect on its own. */
const SPENT_HEADERS = /^(?:content-(?:length|encoding)|transfer-encoding|connection|link|alt-svc|nel|report)/;

const without = (headers: Record<string, string>, names: RegExp): Record<string, string> =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !names.test(name.toLowerCase())));

const isLastingScript = ({ headers }: PageResponse): boolean =>
  /(?:java|ecma)script/i.test(headers['content-type'] ?? '') && !/no-store/i.test(headers['cache-control'] ?? '');

/** Many apps read through POST. What a form would send is never let through, nor what could write as the user. */
function onlyReads({ url, method, headers, body }: PageRequest, job: RenderJob): boolean {
  if (method === 'GET') return true;
  const isJsonCall = method === 'POST' && /json|graphql/i.test(headers['content-type'] ?? '');
  if (!isJsonCall || siteOf(url) !== siteOf(job.url) || mayAct(url) || /\bmutation\b/.test(body)) return false;
  return !job.isSignedIn || /"query"\s*:\s*"(?:\s|\\n)*(?:query\b|\{)/.test(body);
}

/** Serves the requests of one hidden page, and knows when they have died down. */
export class PageRequests {
  readonly #job: RenderJob;
  readonly #scripts: LRUCache<string, PageResponse>;
  readonly #ended = new AbortController();
  readonly #open = new Set<{ sentAt: number }>();
  readonly #shapes = new Set<string>();
  /** Requests answered, scripts aside. */
  dataCount = 0;
  /** Of those, the ones that differ from an earlier one only in their numbers. */
  repeatCount = 0;
  lastEndedAt = 0;
  /** Set when the page cannot be whole, or the work has to stop. */
  failure: unknown;
  /** Set when the site's own robots.txt kept something from the page. */
  forbidden: FetchError | undefined;

  /** `scripts` is shared by all pages, which would otherwise each spend the host's pace on the same files. */
  constructor(job: RenderJob, scripts: LRUCache<string, PageResponse>) {
    this.#job = job;
    this.#scripts = scripts;
  }

  get openCount(): number {
    return this.#open.size;
  }

  /** Whether any request is under way. A page that shows something need not wait for a long poll. */
  isBusy(hasContent: boolean): boolean {
    const now = performance.now();
    return this.#open.values().some(({ sentAt }) => !hasContent || now - sentAt < LONG_POLL_MS);
  }

  async load(request: PageRequest): Promise<PageResponse | null> {
    if (!onlyReads(request, this.#job)) return null;
    const cached = request.method === 'GET' && this.#scripts.get(request.url);
    if (cached) return cached;
    const timing = { sentAt: Infinity };
    this.#open.add(timing);
    try {
      const outgoing = { ...request, headers: without(request.headers, OWN_HEADERS) };
      const { status, headers, bytes } = await this.#job.load(outgoing, this.#ended.signal, () => {
        timing.sentAt = performance.now();
      });
      const response = { status, headers: without(headers, SPENT_HEADERS), base64Body: bytes.toString('base64') };
      if (!isLastingScript(response)) this.#count(request);
      else this.#scripts.set(request.url, response);
      return response;
    } catch (error) {
      this.#count(request);
      return this.#failed(request, error);
    } finally {
      this.#open.delete(timing);
      this.lastEndedAt = performance.now();
    }
  }

  end(): void {
    this.#ended.abort();
  }

  #count({ url, body }: PageRequest): void {
    const shape = (url + body).replace(/[\d.]+/g, '');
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
