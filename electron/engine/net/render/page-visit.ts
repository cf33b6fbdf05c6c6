import { setTimeout as sleep } from 'node:timers/promises';
import { countOf } from '../../../../shared/format.ts';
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
/** For all of a page's presses, as a multiple of the time-out that each has. */
const TIMEOUTS_FOR_A_PAGE = 10;

/** Waits for one hidden page to build itself, and works its "load more" and "next" buttons. */
export class PageVisit {
  readonly #job: RenderJob;
  readonly #requests: PageRequests;
  readonly #question: (question: keyof PageAgent) => Promise<unknown>;
  /** The time that the page has taken, without its waits for the host's pace. */
  #spentMs = 0;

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
    await this.#ask('keepNewRecords');
    await this.#loadAll(state);
    await this.#flipAll();
    const html = String(await this.#ask('html'));
    if (html.length > MAX_BODY_BYTES) throw this.#tooLarge();
    return { html };
  }

  async #loadAll(first: PageState): Promise<void> {
    let state = first;
    for (let presses = 1; await this.#press('loadMore'); presses++) {
      state = await this.#settle(state.placeholders);
      if (state.textLength > MAX_BODY_BYTES) throw this.#tooLarge();
      if (!(await this.#ask('keepNewRecords')) || this.#isEnough(presses)) return;
    }
  }

  #press(button: 'loadMore' | 'pressNext'): Promise<boolean> {
    this.#requests.expectMore();
    return this.#ask(button);
  }

  async #flipAll(): Promise<void> {
    for (let presses = 1; await this.#press('pressNext'); presses++) {
      // A button that leads to an address becomes a link, for the crawl to follow.
      if ((await this.#ask('look')).wantedUrl || (await this.#settle()).wantedUrl) return;
      if (!(await this.#ask('keepNewRecords')) || this.#isEnough(presses)) return;
    }
  }

  #isEnough(presses: number): boolean {
    const { url, timeoutMs } = this.#job;
    if (presses < MAX_PRESSES && this.#spentMs < TIMEOUTS_FOR_A_PAGE * timeoutMs) return false;
    this.#job.onNotice(
      `${url} still had more after ${countOf(presses, 'press or scroll', 'presses or scrolls')}; the rest is left.`,
    );
    return true;
  }

  /** Waits until the page is at rest, or its time is up. More `placeholders` than before mean that more is to come. */
  async #settle(placeholders = Infinity): Promise<PageState> {
    const deadline = this.#spentMs + this.#job.timeoutMs;
    let lookedAt = performance.now();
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
      requests.hasContent = hasContent;
      requests.dropLongPolls();
      const isPolling = hasContent && requests.repeatCount - changed.count >= MAX_IDLE_ANSWERS;
      if (isPolling || requests.dataCount - firstCount >= MAX_ANSWERS) return state;
      const now = performance.now();
      if (!requests.isQueued) this.#spentMs += now - lookedAt;
      lookedAt = now;
      if (this.#spentMs >= deadline) return state;
      busyAt = requests.isBusy ? now : Math.max(busyAt, requests.lastEndedAt);
      const isWaiting = !state.isIdle || state.awaited > requests.openCount;
      const isFilled = state.placeholders <= placeholders;
      const isQuiet = !isWaiting && isFilled && Math.min(state.quietMs, now - busyAt) >= QUIET_MS;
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
