import { LRUCache } from 'lru-cache';
import type { HiddenPagesApi, PageLoaderApi, PageRequest, PageResponse } from '../../../../shared/ipc/render.ts';
import { unlessAborted } from '../abort.ts';
import { Pace } from '../pace.ts';
import { PageRequests, type RenderJob, type SharedRequests } from './page-requests.ts';
import { PageVisit, type Rendered } from './page-visit.ts';

/** Each hidden page is a process of its own. */
const MAX_OPEN_PAGES = 4;
/** Enough for the bundles of a few sites at once. */
const MAX_CACHED_SCRIPTS = 100;
/** Long enough to spare nearly every request, and short enough that the next update sees a new script. */
const SCRIPTS_KEPT_MS = 15 * 60_000;

/** The way to the process that has Electron, as a front provides it. */
export interface HiddenPagesLink {
  call<Name extends keyof HiddenPagesApi>(method: Name, ...args: Parameters<HiddenPagesApi[Name]>): Promise<unknown>;
}

/** Runs pages' scripts in hidden browser pages, whose every request comes back to `loadForPage`. */
export class PageRenderer implements PageLoaderApi {
  readonly #connect: () => HiddenPagesLink | Promise<HiddenPagesLink>;
  readonly #turns = new Pace(() => ({ delayMs: 0, concurrency: MAX_OPEN_PAGES }));
  readonly #shared: SharedRequests = {
    scripts: new LRUCache({ max: MAX_CACHED_SCRIPTS, ttl: SCRIPTS_KEPT_MS }),
    held: new LRUCache({ max: MAX_CACHED_SCRIPTS, ttl: SCRIPTS_KEPT_MS }),
  };
  readonly #open = new Map<number, PageRequests>();
  #lastId = 0;

  /** `connect` is called for each page, so that a front can start the browser only when one is needed. */
  constructor(connect: () => HiddenPagesLink | Promise<HiddenPagesLink>) {
    this.#connect = connect;
  }

  async render(job: RenderJob): Promise<Rendered> {
    const { url, html, userAgent, signal } = job;
    const pages = await unlessAborted(Promise.resolve(this.#connect()), signal);
    await this.#turns.enter(signal);
    const id = ++this.#lastId;
    const requests = new PageRequests(job, this.#shared);
    this.#open.set(id, requests);
    try {
      await unlessAborted(pages.call('openPage', id, { url, html, userAgent }), signal);
      return await new PageVisit(job, requests, (question) => pages.call('askPage', id, question)).run();
    } catch (error) {
      // Ctrl-C ends the browser too, which is then not the cause.
      signal.throwIfAborted();
      throw error;
    } finally {
      this.#open.delete(id);
      requests.end();
      const leave = (): void => this.#turns.leave();
      pages.call('closePage', id).then(leave, leave);
    }
  }

  readonly loadForPage = async (id: number, request: PageRequest): Promise<PageResponse | null> =>
    (await this.#open.get(id)?.load(request)) ?? null;
}
