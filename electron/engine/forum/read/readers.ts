import { availableParallelism } from 'node:os';
import type { FetchedPage } from '../../fetched-page.ts';
import type { Route, Router } from '../recipe/router.ts';
import type { Glance, StoredSample } from './glance.ts';
import type { PageReading } from './read-page.ts';
import { type ReaderJob, ReaderThread } from './reader-thread.ts';

/** More pages than one site's crawl holds at once. With so many waiting, it is the reading that sets the pace. */
export const BUSY_BACKLOG = 40;
/** Storing, on the one writing thread, is over a quarter of the work, so further readers would only wait for it. */
const MOST_READERS = 3;

/** The threads that read pages, so that fetching and storing go on meanwhile. Beyond the first, they start when needed. */
export class Readers {
  readonly #threads = new Set<ReaderThread>();
  readonly #most: number;
  #lastAnswer: Promise<unknown> = Promise.resolve();

  constructor(most: number) {
    this.#most = most;
  }

  get count(): number {
    return this.#threads.size;
  }

  /** The thread that has least to do. */
  ready(): ReaderThread {
    const backlog = this.#threads.values().reduce((total, thread) => total + thread.backlog, 0);
    while (this.#threads.size < (backlog >= BUSY_BACKLOG ? this.#most : 1)) {
      const thread: ReaderThread = new ReaderThread(() => this.#threads.delete(thread));
      this.#threads.add(thread);
    }
    return this.#threads.values().reduce((idlest, thread) => (thread.backlog < idlest.backlog ? thread : idlest));
  }

  /** As `PageReader.read`, with each post's language and sentiment. */
  read(router: Router, route: Route | null, { html, url, servedAt, dates }: FetchedPage): Promise<PageReading> {
    const ownUrls = [...(route ? [route.url] : []), ...(router.route(url) ? [url] : [])];
    return this.#inTurn(router, { ownUrls, route, page: { html, url, servedAt, dates } });
  }

  glance(router: Router, samples: StoredSample[]): Promise<Glance> {
    return this.#inTurn(router, { ownUrls: samples.map(({ url }) => url).filter((url) => router.route(url)), samples });
  }

  /** Answers come in the order of asking, so that what is stored does not depend on the number of threads. */
  #inTurn<Result>(router: Router, job: ReaderJob): Promise<Result> {
    const answer = this.ready().run(router, job) as Promise<Result>;
    const turn = Promise.allSettled([this.#lastAnswer, answer]).then(() => undefined);
    this.#lastAnswer = turn;
    return turn.then(() => answer);
  }
}

/** One set for the process. A processor is left for the thread that fetches and stores. */
export const readers: Readers = new Readers(Math.max(1, Math.min(MOST_READERS, availableParallelism() - 1)));
