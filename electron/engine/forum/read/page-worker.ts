import { getCompileCacheDir } from 'node:module';
import { Worker } from 'node:worker_threads';
import { FocusError } from '../../../../shared/errors.ts';
import type { Recipe } from '../../../../shared/recipe.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { workerFile } from '../../paths.ts';
import type { Route, Router } from '../recipe/router.ts';
import { PageError, type PageFault } from './page-error.ts';
import type { PageReading } from './read-page.ts';

export interface ReadOrder {
  id: number;
  routerId: number;
  /** Sent with a router's first page only. */
  recipe?: Recipe;
  /** URLs whose hosts count as the forum's. */
  ownUrls: string[];
  route: Route | null;
  page: Pick<FetchedPage, 'html' | 'url' | 'servedAt' | 'dates'>;
}

export type ToReader = ReadOrder | { forgetRouterId: number };
export type FromReader = { id: number } & ({ reading: PageReading } | { fault: PageFault } | { problem: string });

/** The thread that parses and reads forum pages, so that fetching and storing go on meanwhile. */
class PageWorker {
  readonly #worker: Worker;
  readonly #waiting = new Map<number, PromiseWithResolvers<PageReading>>();
  readonly #routerIds = new WeakMap<Router, number>();
  readonly #unusedRouters = new FinalizationRegistry<number>((forgetRouterId) => this.#send({ forgetRouterId }));
  #lastId = 0;

  constructor(onLost: () => void) {
    this.#worker = new Worker(workerFile(import.meta.url, 'reader'), {
      // A script's own flags, such as `--input-type`, would keep a worker from starting.
      execArgv: [],
      env: { ...process.env, NODE_COMPILE_CACHE: getCompileCacheDir() ?? '' },
    });
    this.#worker.on('message', (answer: FromReader) => this.#settle(answer));
    this.#worker.on('error', (error) => {
      onLost();
      for (const { reject } of this.#waiting.values()) reject(error);
    });
    this.#worker.unref();
  }

  read(router: Router, route: Route | null, { html, url, servedAt, dates }: FetchedPage): Promise<PageReading> {
    const id = ++this.#lastId;
    const isNew = !this.#routerIds.has(router);
    if (isNew) {
      this.#routerIds.set(router, id);
      this.#unusedRouters.register(router, id);
    }
    const answer = Promise.withResolvers<PageReading>();
    if (this.#waiting.size === 0) this.#worker.ref();
    this.#waiting.set(id, answer);
    const ownUrls = [...(route ? [route.url] : []), ...(router.route(url) ? [url] : [])];
    const routerId = this.#routerIds.get(router) ?? id;
    this.#send({
      id,
      routerId,
      recipe: isNew ? router.recipe : undefined,
      ownUrls,
      route,
      page: { html, url, servedAt, dates },
    });
    return answer.promise;
  }

  #send(message: ToReader): void {
    this.#worker.postMessage(message);
  }

  #settle(answer: FromReader): void {
    const waiter = this.#waiting.get(answer.id);
    this.#waiting.delete(answer.id);
    if (this.#waiting.size === 0) this.#worker.unref();
    if ('reading' in answer) waiter?.resolve(answer.reading);
    else waiter?.reject('fault' in answer ? new PageError(answer.fault) : new FocusError(answer.problem));
  }
}

let worker: PageWorker | undefined;

/** Starts the process's one page worker, if it is not running. It keeps no process alive. */
export function startReader(): PageWorker {
  worker ??= new PageWorker(() => {
    worker = undefined;
  });
  return worker;
}

/** As `PageReader.read`, off this thread. */
export const readInWorker = (router: Router, route: Route | null, page: FetchedPage): Promise<PageReading> =>
  startReader().read(router, route, page);
