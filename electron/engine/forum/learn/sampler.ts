import type { LearnProgress, LearnStep } from '../../../../shared/learning.ts';
import type { Guess, PageModel } from '../../../../shared/model.ts';
import { classifyPage } from '../../classifier/page-classifier.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { mayAct } from '../../net/actions.ts';
import { asFatal, FetchError } from '../../net/errors.ts';
import { type Page, PageTooDeepError, parsePage } from '../../page/parse.ts';
import type { Source } from '../../sources/source.ts';
import { addressOf, plainHostOf, withoutParameters } from '../../url/address.ts';

export interface SamplerOptions {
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

/** Learning's way to the site: it reads each page once, within a budget, and outlives pages that fail. */
export class Sampler {
  readonly samples: Sample[] = [];
  readonly pages: FetchedPage[] = [];
  readonly failures: FetchError[] = [];
  /** Session parameters that are not known by name. */
  readonly ignored = new Set<string>();
  requests = 0;
  readonly #options: SamplerOptions;
  readonly #read = new Map<string, Sample | FetchError>();
  #budget = 0;
  #step: LearnStep = 'entry';
  #failuresInARow = 0;

  constructor(options: SamplerOptions) {
    this.#options = options;
  }

  /** Each step has its own budget, so that a costly one cannot starve the next. */
  begin(step: LearnStep, maxRequests: number): void {
    this.#step = step;
    this.#budget = this.requests + maxRequests;
    this.#options.onProgress?.({ step, url: null, requests: this.requests });
  }

  /** False once a page has failed for now, or the budget is spent: what was not found may yet be there. */
  get isConclusive(): boolean {
    return this.requests < this.#budget && !this.failures.some((failure) => failure.isTransient);
  }

  /** Drops a session parameter from now on. */
  ignore(name: string): void {
    this.ignored.add(name);
    for (const sample of this.samples) this.#read.set(this.keyOf(sample.page.url), sample);
  }

  withoutSession(url: string): string {
    return withoutParameters(url, this.ignored);
  }

  addressOf(url: string): string {
    return addressOf(this.withoutSession(url));
  }

  keyOf(url: string): string {
    return plainHostOf(url) + this.addressOf(url);
  }

  /** The page at a URL, if it has been read. */
  known(url: string): Sample | null {
    const result = this.#read.get(this.keyOf(url));
    return result instanceof FetchError ? null : (result ?? null);
  }

  failureOf(url: string): FetchError | null {
    const result = this.#read.get(this.keyOf(url));
    return result instanceof FetchError ? result : null;
  }

  /** Takes in a page that was fetched elsewhere. */
  add(page: Page, servedAt: number): Sample {
    const sample = { page, servedAt, guess: classifyPage(page, this.#options.model) };
    this.samples.push(sample);
    this.#read.set(this.keyOf(page.url), sample);
    return sample;
  }

  /** Reads a page that learning cannot do without, and throws if that fails. */
  async need(url: string): Promise<Sample> {
    const sample = this.known(url);
    if (sample) return sample;
    return this.#fetch(url).catch((error: unknown) => {
      throw asFatal(error);
    });
  }

  /** Null for a page that failed, that may act, or that the budget has no room for. */
  async read(url: string): Promise<Sample | null> {
    if (this.#read.has(this.keyOf(url))) return this.known(url);
    if (this.requests >= this.#budget || mayAct(url)) return null;
    try {
      return await this.#fetch(this.withoutSession(url));
    } catch (error) {
      const failure = error instanceof PageTooDeepError ? new FetchError('too-large', url, error.message) : error;
      if (!(failure instanceof FetchError)) throw failure;
      if (failure.isTransient && ++this.#failuresInARow >= MAX_FAILURES_IN_A_ROW) throw asFatal(failure);
      this.failures.push(failure);
      this.#read.set(this.keyOf(url), failure);
      return null;
    }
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
    return source.fetchPage(url, { signal, from: this.samples[0]?.page.url });
  }

  async #fetch(url: string): Promise<Sample> {
    const fetched = await this.#request(url);
    this.#failuresInARow = 0;
    let sample = this.known(fetched.url);
    if (!sample) {
      sample = this.add(parsePage(fetched.html, fetched.url), fetched.servedAt);
      this.pages.push(fetched);
    }
    this.#read.set(this.keyOf(url), sample);
    return sample;
  }
}
