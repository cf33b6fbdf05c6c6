import { setTimeout as sleep } from 'node:timers/promises';
import type { PageAgent, PageState } from '../../../../shared/ipc/render.ts';
import { unlessAborted } from '../abort.ts';
import { FetchError } from '../errors.ts';
import { MAX_BODY_BYTES, MAX_PRESSES } from '../limits.ts';
import type { PageRequests, RenderJob } from './page-requests.ts';

export type Rendered = { html: string } | { redirect: string };

const LOOK_EVERY_MS = 40;
/** Scripts act on an answer within a frame or two. */
const QUIET_MS = 120;
/** How long, once the network is still, to wait for a page that stays empty or never stops moving. */
const PATIENCE_MS = 3000;
/** The same for a page that says it is still loading, which on a busy machine it may well be. */
const STALLED_MS = 10_000;
/** Less text than this is "Loading" and a header. */
const MIN_CONTENT_CHARS = 100;
/** After this many repeated requests that changed no text, the page is only polling. */
const MAX_IDLE_ANSWERS = 6;
/** A page that has asked for this much in one go will never be done. */
const MAX_ANSWERS = 200;

/** Waits for one hidden page to build itself, and works its "load more" and "next" buttons. */
export class PageVisit {
  readonly #job: RenderJob;
  readonly #requests: PageRequests;
  readonly #question: (question: keyof PageAgent) => Promise<unknown>;

  constructor(job: RenderJob, requests: PageRequests, question: (question: keyof PageAgent) => Promise<unknown>) {
    this.#job = job;
    this.#requests = requests;
    this.#question = question;
  }

  async run(): Promise<Rendered> {
    const state = await this.#settle();
    if (state.textLength < MIN_CONTENT_CHARS) {
      if (state.wantedUrl) return { redirect: String(state.wantedUrl) };
      if (this.#requests.forbidden) throw this.#requests.forbidden;
    }
    await this.#loadAll(state.textLength);
    await this.#flipAll();
    const html = String(await this.#ask('html'));
    if (html.length > MAX_BODY_BYTES) throw this.#tooLarge();
    return { html };
  }

  async #loadAll(firstLength: number): Promise<void> {
    let length = firstLength;
    for (let presses = 1; await this.#ask('loadMore'); presses++) {
      const { textLength } = await this.#settle();
      if (textLength <= length || this.#isEnough(presses)) return;
      if (textLength > MAX_BODY_BYTES) throw this.#tooLarge();
      length = textLength;
    }
  }

  async #flipAll(): Promise<void> {
    for (let presses = 1; await this.#ask('pressNext'); presses++) {
      // A button that leads to an address becomes a link, for the crawl to follow.
      if ((await this.#ask('look')).wantedUrl || (await this.#settle()).wantedUrl) return;
      if (!(await this.#ask('keepNewRecords')) || this.#isEnough(presses)) return;
    }
  }

  #isEnough(presses: number): boolean {
    if (presses < MAX_PRESSES) return false;
    this.#job.onNotice(`${this.#job.url} still had more after ${MAX_PRESSES} presses of its button; the rest is left.`);
    return true;
  }

  async #settle(): Promise<PageState> {
    const requests = this.#requests;
    const firstCount = requests.dataCount;
    let busyAt = performance.now();
    let changed = { textLength: -1, count: 0 };
    for (;;) {
      await sleep(LOOK_EVERY_MS, undefined, { signal: this.#job.signal });
      const state = await this.#ask('look');
      if (requests.failure) throw requests.failure;
      if (state.textLength !== changed.textLength)
        changed = { textLength: state.textLength, count: requests.repeatCount };
      const hasContent = state.textLength >= MIN_CONTENT_CHARS;
      const isPolling = hasContent && requests.repeatCount - changed.count >= MAX_IDLE_ANSWERS;
      if (isPolling || requests.dataCount - firstCount >= MAX_ANSWERS) return state;
      const now = performance.now();
      busyAt = requests.isBusy(hasContent) ? now : Math.max(busyAt, requests.lastEndedAt);
      const isWaiting = !state.isIdle || state.awaited > requests.openCount;
      const isQuiet = !isWaiting && Math.min(state.quietMs, now - busyAt) >= QUIET_MS;
      if ((isQuiet && (hasContent || state.wantedUrl)) || now - busyAt >= (isWaiting ? STALLED_MS : PATIENCE_MS))
        return state;
    }
  }

  /** A script that never returns would leave the question open for ever. */
  async #ask<Question extends keyof PageAgent>(question: Question): Promise<Awaited<ReturnType<PageAgent[Question]>>> {
    const { url, signal, timeoutMs } = this.#job;
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    const fail = (problem: string): void => reject(new FetchError('render', url, `The scripts of ${url} ${problem}.`));
    const timer = setTimeout(fail, timeoutMs, `kept it busy for more than ${timeoutMs / 1000} s`);
    this.#question(question).then((answer) => (answer === null ? fail('made it crash') : resolve(answer)), reject);
    const answer = await unlessAborted(promise, signal).finally(() => clearTimeout(timer));
    return answer as Awaited<ReturnType<PageAgent[Question]>>;
  }

  #tooLarge(): FetchError {
    const { url } = this.#job;
    return new FetchError('too-large', url, `${url} grows to more than ${MAX_BODY_BYTES / 2 ** 20} MB.`);
  }
}
