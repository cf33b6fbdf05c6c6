import type { LearnProgress, LearnStep } from '../../../../shared/learning.ts';
import type { Guess, PageModel } from '../../../../shared/model.ts';
import { classifyPage } from '../../classifier/page-classifier.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { asFatal, FetchError } from '../../net/errors.ts';
import { type Page, PageTooDeepError, parsePage } from '../../page/parse.ts';
import type { Source } from '../../sources/source.ts';
import { addressOf, plainHostOf, withoutParameters } from '../../url/address.ts';

export interface GatherOptions {
  source: Source;
  model?: PageModel;
  signal?: AbortSignal;
  onProgress?: (progress: LearnProgress) => void;
}

/** A page that learning has read. */
export interface Sample {
  page: Page;
  servedAt: number;
  guess: Guess;
}

/** After this many pages in a row have failed for reasons that should pass, the site is down. */
const MAX_FAILURES_IN_A_ROW = 3;

/** The pages that learning has fetched, each once, by their addresses. It does not tell in which order they came. */
export class Gathering {
  readonly pages: FetchedPage[] = [];
  /** Session parameters that are not known by name. */
  readonly ignored = new Set<string>();
  requests = 0;
  readonly #options: GatherOptions;
  readonly #results = new Map<string, Sample | FetchError>();
  #step: LearnStep = 'entry';
  #from: string | undefined;
  #failuresInARow = 0;

  constructor(options: GatherOptions) {
    this.#options = options;
  }

  /** Every address that was asked for or reached, in alphabetical order, with what it gave. */
  get results(): [key: string, result: Sample | FetchError][] {
    return [...this.#results].sort(([a], [b]) => (a < b ? -1 : 1));
  }

  announce(step: LearnStep): void {
    this.#step = step;
    this.#options.onProgress?.({ step, url: null, requests: this.requests });
  }

  /** Drops a session parameter from now on. */
  ignore(name: string): void {
    this.ignored.add(name);
    for (const [, result] of this.results)
      if (!(result instanceof FetchError)) this.#results.set(this.keyOf(result.page.url), result);
  }

  keyOf(url: string): string {
    return plainHostOf(url) + addressOf(withoutParameters(url, this.ignored));
  }

  /** Takes in a page that was fetched elsewhere. */
  add(page: Page, servedAt: number): Sample {
    const sample = { page, servedAt, guess: classifyPage(page, this.#options.model) };
    this.#from ??= page.url;
    this.#results.set(this.keyOf(page.url), sample);
    return sample;
  }

  /** The page at a URL, or why there is none. It is fetched if it is not in hand. */
  async get(url: string): Promise<Sample | FetchError> {
    const result = this.#results.get(this.keyOf(url)) ?? (await this.#fetch(url));
    this.#results.set(this.keyOf(url), result);
    return result;
  }

  /** Fetches a page afresh, to see what changes between two visits, and does not keep it. */
  async readAgain(url: string): Promise<Page | null> {
    try {
      const fetched = await this.#request(url);
      return parsePage(fetched.html, fetched.url);
    } catch (error) {
      if (error instanceof FetchError) return null;
      throw error;
    }
  }

  #request(url: string): Promise<FetchedPage> {
    const { source, signal, onProgress } = this.#options;
    signal?.throwIfAborted();
    this.requests++;
    onProgress?.({ step: this.#step, url, requests: this.requests });
    return source.fetchPage(url, { signal, from: this.#from });
  }

  async #fetch(url: string): Promise<Sample | FetchError> {
    try {
      const fetched = await this.#request(url);
      this.#failuresInARow = 0;
      const known = this.#results.get(this.keyOf(fetched.url));
      if (known && !(known instanceof FetchError)) return known;
      const sample = this.add(parsePage(fetched.html, fetched.url), fetched.servedAt);
      this.pages.push(fetched);
      return sample;
    } catch (error) {
      const failure = error instanceof PageTooDeepError ? new FetchError('too-large', url, error.message) : error;
      if (!(failure instanceof FetchError)) throw failure;
      if (failure.isTransient && ++this.#failuresInARow >= MAX_FAILURES_IN_A_ROW) throw asFatal(failure);
      return failure;
    }
  }
}
