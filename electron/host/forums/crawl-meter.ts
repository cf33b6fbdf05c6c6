import type { ForumCounts, RequestLine } from '../../../shared/forum.ts';
import { type CrawlSample, LOGGED_REQUESTS, type NumberedRequest } from '../../../shared/ipc/crawl.ts';

/** About one for every other pixel of the chart. Past this, every second sample goes. */
const MAX_SAMPLES = 400;
const FIRST_SAMPLE_GAP_MS = 200;
/** The rate is taken over this many requests, so that it is steady at any pace and still follows a change. */
const RATE_REQUESTS = 30;

/** What one forum's crawls have done, in constant memory. */
export class CrawlMeter {
  requests: NumberedRequest[] = [];
  samples: CrawlSample[];
  #sampleGapMs = FIRST_SAMPLE_GAP_MS;
  #requestTimes: number[] = [];

  constructor(earlier: CrawlSample[] = []) {
    this.samples = earlier;
  }

  /** The time of a pause, or of another pace, must not count against the rate. */
  resetRate(): void {
    this.#requestTimes = [];
  }

  record(line: RequestLine): void {
    this.requests.unshift({ ...line, id: (this.requests[0]?.id ?? 0) + 1 });
    this.requests.splice(LOGGED_REQUESTS);
    if (!line.wasCached) this.#requestTimes = [...this.#requestTimes.slice(-RATE_REQUESTS), line.at];
  }

  /** The last sample is always the present. */
  sample({ posts, pages }: Pick<ForumCounts, 'posts' | 'pages'>, at: number): void {
    const [settled, latest] = [this.samples.at(-2), this.samples.at(-1)];
    if (settled && latest && latest.at - settled.at < this.#sampleGapMs) this.samples.pop();
    this.samples.push({ at, posts, pages });
    if (this.samples.length <= MAX_SAMPLES) return;
    this.samples = this.samples.filter((_sample, index) => index % 2 === 0);
    this.#sampleGapMs *= 2;
  }

  pagesPerSecond(): number | null {
    const spanMs = (this.#requestTimes.at(-1) ?? 0) - (this.#requestTimes[0] ?? 0);
    return spanMs > 0 ? ((this.#requestTimes.length - 1) * 1000) / spanMs : null;
  }
}
