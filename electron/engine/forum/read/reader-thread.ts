import { getCompileCacheDir } from 'node:module';
import { Worker } from 'node:worker_threads';
import { FocusError } from '../../../../shared/errors.ts';
import type { Recipe } from '../../../../shared/recipe.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { workerFile } from '../../paths.ts';
import type { Route, Router } from '../recipe/router.ts';
import type { StoredSample } from './glance.ts';
import { PageError, type PageFault } from './page-error.ts';

export type ReaderJob = {
  /** URLs whose hosts count as the forum's. */
  ownUrls: string[];
} & (
  | { route: Route | null; page: Pick<FetchedPage, 'html' | 'url' | 'servedAt' | 'dates'> }
  | { samples: StoredSample[] }
);

export interface ReadOrder {
  id: number;
  routerId: number;
  /** Sent with a router's first job only. */
  recipe?: Recipe;
  job: ReaderJob;
}

export type ToReader = ReadOrder | { forgetRouterId: number };
export type FromReader = { id: number } & ({ result: unknown } | { fault: PageFault } | { problem: string });

/** A thread that parses and reads forum pages. It keeps no process alive while it has nothing to do. */
export class ReaderThread {
  readonly #worker: Worker;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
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

  get backlog(): number {
    return this.#waiting.size;
  }

  run(router: Router, job: ReaderJob): Promise<unknown> {
    const id = ++this.#lastId;
    const isNew = !this.#routerIds.has(router);
    if (isNew) {
      this.#routerIds.set(router, id);
      this.#unusedRouters.register(router, id);
    }
    const answer = Promise.withResolvers<unknown>();
    if (this.#waiting.size === 0) this.#worker.ref();
    this.#waiting.set(id, answer);
    this.#send({ id, routerId: this.#routerIds.get(router) ?? id, recipe: isNew ? router.recipe : undefined, job });
    return answer.promise;
  }

  #send(message: ToReader): void {
    this.#worker.postMessage(message);
  }

  #settle(answer: FromReader): void {
    const waiter = this.#waiting.get(answer.id);
    this.#waiting.delete(answer.id);
    if (this.#waiting.size === 0) this.#worker.unref();
    if ('result' in answer) waiter?.resolve(answer.result);
    else waiter?.reject('fault' in answer ? new PageError(answer.fault) : new FocusError(answer.problem));
  }
}
