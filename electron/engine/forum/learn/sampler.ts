import type { LearnStep } from '../../../../shared/learning.ts';
import { mayAct } from '../../net/actions.ts';
import { asFatal, FetchError } from '../../net/errors.ts';
import { textOf } from '../../page/dom.ts';
import type { Link, Page } from '../../page/parse.ts';
import { wallOf } from '../../page/walls.ts';
import { addressOf, withoutParameters } from '../../url/address.ts';
import { QUESTION_WORDS } from '../../words/consent.ts';
import type { Gathering, Sample } from './gathering.ts';
import { FORUM_TEXT } from './home-links.ts';

/** A small home page with a cookie banner looks like a question too, so a plain link that names a forum is none. */
function answersOn({ page, guess }: Sample): string[] {
  if (guess.type !== 'other' || !['consent', 'challenge'].includes(wallOf(page) ?? '')) return [];
  const isWayOn = ({ url, element }: Link): boolean =>
    !url.includes('?') && FORUM_TEXT.test(textOf(element)) && !QUESTION_WORDS.test(textOf(element));
  return page.links.filter((link) => !isWayOn(link)).map(({ url }) => url);
}

/**
 * One line of reasoning's view of the gathered pages. It shows only those that it has been asked for, in that order,
 * and counts each against its budget whether it was in hand or not. So what was fetched before changes nothing.
 */
export class Sampler {
  readonly gathering: Gathering;
  readonly samples: Sample[] = [];
  readonly failures: FetchError[] = [];
  readonly #read = new Map<string, Sample | FetchError>();
  /** The keys of the links on pages that ask the visitor something. To follow one may be to answer it. */
  readonly #answers = new Set<string>();
  #readsLeft = 0;

  constructor(gathering: Gathering) {
    this.gathering = gathering;
  }

  /** Each step has its own budget, so that a costly one cannot starve the next. */
  begin(step: LearnStep, maxReads: number): void {
    this.#readsLeft = maxReads;
    this.gathering.announce(step);
  }

  /** False once a page has failed for now, or the budget is spent: what was not found may yet be there. */
  get isConclusive(): boolean {
    return this.#readsLeft > 0 && !this.failures.some((failure) => failure.isTransient);
  }

  withoutSession(url: string): string {
    return withoutParameters(url, this.gathering.ignored);
  }

  addressOf(url: string): string {
    return addressOf(this.withoutSession(url));
  }

  keyOf(url: string): string {
    return this.gathering.keyOf(url);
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
    const sample = this.gathering.add(page, servedAt);
    this.#take(this.keyOf(page.url), sample);
    return sample;
  }

  /** Takes in every gathered page that it has not seen, in the order of their addresses. */
  takeRest(): void {
    for (const [key, result] of this.gathering.results) if (!this.#read.has(key)) this.#take(key, result);
  }

  /** Reads a page that learning cannot do without, and throws if that fails. */
  async need(url: string): Promise<Sample> {
    const result = this.#read.get(this.keyOf(url)) ?? (await this.#get(url));
    if (result instanceof FetchError) throw asFatal(result);
    return result;
  }

  /** Null for a page that failed, that may act, or that the budget has no room for. */
  async read(url: string): Promise<Sample | null> {
    const key = this.keyOf(url);
    if (!this.#read.has(key) && !this.#answers.has(key) && this.#readsLeft > 0 && !mayAct(url))
      await this.#get(this.withoutSession(url));
    return this.known(url);
  }

  async #get(url: string): Promise<Sample | FetchError> {
    this.#readsLeft--;
    const result = await this.gathering.get(url);
    this.#take(this.keyOf(url), result);
    return result;
  }

  #take(key: string, result: Sample | FetchError): void {
    this.#read.set(key, result);
    if (result instanceof FetchError) this.failures.push(result);
    else if (!this.samples.includes(result)) {
      this.samples.push(result);
      for (const url of answersOn(result)) this.#answers.add(this.keyOf(url));
      this.#read.set(this.keyOf(result.page.url), result);
    }
  }
}
