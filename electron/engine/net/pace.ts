/** The first slow-down of a site that is crawled with no delay. */
const FIRST_SLOW_DOWN_MS = 100;
/** After "too many requests" with no time given, the host is left alone this long, and twice as long each time. */
const FIRST_REST_MS = 500;
const MAX_REST_MS = 30_000;
/** A slow-down lasts for many requests, so it grows to a second or eight delays at most. Rests do the rest. */
const MAX_SLOW_DOWN_MS = 1000;
const MAX_SLOW_DOWN_DELAYS = 8;
/** A host that has refused this often in a row, and for this long, will not relent soon. */
const LASTING_REFUSALS = 5;
const LASTING_MS = 60_000;
/** Each good answer takes a tenth off the slow-down, so it halves in seven. */
const RECOVERY = 0.9;
/** Answers count as slow at three times the site's usual time, and never under a second, which is noise. */
const SLOW_FACTOR = 3;
const SLOW_FLOOR_MS = 1000;
/** Weight of one answer in the recent latency, and in the usual latency when that rises. */
const RECENT_WEIGHT = 0.2;
const USUAL_WEIGHT = 0.01;
/** Longer waits are made in steps, since timers overflow. */
const MAX_TIMER_MS = 3_600_000;

export interface PaceSettings {
  delayMs: number;
  concurrency: number;
}

/** When requests to one host may start: in order, spaced out, few at once, and slower while the host struggles. */
export class Pace {
  readonly #settings: () => PaceSettings;
  readonly #waiting = new Set<(startedAt: number) => void>();
  #timer: NodeJS.Timeout | undefined;
  #open = 0;
  #lastStart = -Infinity;
  #restUntil = 0;
  #slowDownMs = 0;
  #slowedAt = -Infinity;
  /** In a row. Requests that were open together count once. */
  #refusals = 0;
  #refusingSince = 0;
  #recentLatency = 0;
  #usualLatency: number | undefined;
  /** What the host's robots.txt asks for. */
  crawlDelayMs = 0;

  constructor(settings: () => PaceSettings) {
    this.#settings = settings;
  }

  /** The time between two requests, as things stand. */
  get gapMs(): number {
    const usual = this.#usualLatency ?? 0;
    const isSlow = this.#recentLatency > Math.max(SLOW_FLOOR_MS, SLOW_FACTOR * usual);
    const latencyGap = isSlow ? Math.min(this.#recentLatency - usual, MAX_REST_MS) : 0;
    return Math.max(this.#settings().delayMs, this.crawlDelayMs) + Math.max(this.#slowDownMs, latencyGap);
  }

  get isIdle(): boolean {
    return this.#open === 0 && this.#waiting.size === 0 && this.#nextStart <= performance.now();
  }

  get keepsRefusing(): boolean {
    return this.#refusals >= LASTING_REFUSALS && this.#slowedAt - this.#refusingSince >= LASTING_MS;
  }

  get #nextStart(): number {
    return Math.max(this.#lastStart + this.gapMs, this.#restUntil);
  }

  /** Waits for a turn, and resolves to its time. Every turn must end with `leave`. */
  enter(signal: AbortSignal): Promise<number> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const start = (startedAt: number): void => {
        signal.removeEventListener('abort', giveUp);
        resolve(startedAt);
      };
      const giveUp = (): void => {
        this.#waiting.delete(start);
        this.admit();
        reject(signal.reason);
      };
      this.#waiting.add(start);
      this.admit();
      if (this.#waiting.has(start)) signal.addEventListener('abort', giveUp, { once: true });
    });
  }

  leave(): void {
    this.#open--;
    this.admit();
  }

  /** Starts whatever may start now. Call it when the settings have changed. */
  admit(): void {
    clearTimeout(this.#timer);
    for (const start of this.#waiting) {
      if (this.#open >= this.#settings().concurrency) return;
      const now = performance.now();
      const wait = this.#nextStart - now;
      if (wait > 0) {
        this.#timer = setTimeout(() => this.admit(), Math.min(Math.ceil(wait), MAX_TIMER_MS));
        return;
      }
      this.#waiting.delete(start);
      this.#open++;
      this.#lastStart = now;
      start(now);
    }
  }

  /** The host answered without complaint. */
  answered(latencyMs: number): void {
    this.#refusals = 0;
    this.#slowDownMs = this.#slowDownMs < 1 ? 0 : this.#slowDownMs * RECOVERY;
    const usual = this.#usualLatency;
    this.#recentLatency += (latencyMs - this.#recentLatency) * (usual === undefined ? 1 : RECENT_WEIGHT);
    const drifted = usual === undefined ? Infinity : usual + (this.#recentLatency - usual) * USUAL_WEIGHT;
    this.#usualLatency = Math.min(this.#recentLatency, drifted);
  }

  /** The host answered 429 or 503 to the request that began at `startedAt`, or named a time to wait. */
  refused(startedAt: number, status: number, retryAfterMs: number | null): void {
    const now = performance.now();
    if (retryAfterMs !== null) this.#restUntil = Math.max(this.#restUntil, now + retryAfterMs);
    if (startedAt <= this.#slowedAt) return;
    this.#slowedAt = now;
    if (this.#refusals++ === 0) this.#refusingSince = now;
    const isRateLimit = status === 429 || retryAfterMs !== null;
    // One "unavailable" among good answers is a hiccup, not overload.
    if (!isRateLimit && this.#refusals === 1) return;
    this.#doubleSlowDown();
    if (isRateLimit && !retryAfterMs) {
      const rest = Math.min(FIRST_REST_MS * 2 ** (this.#refusals - 1), MAX_REST_MS);
      this.#restUntil = Math.max(this.#restUntil, now + rest);
    }
  }

  /** The host turned down the request that began at `startedAt`, perhaps for its pace. */
  slowDown(startedAt: number): void {
    if (startedAt <= this.#slowedAt) return;
    this.#slowedAt = performance.now();
    this.#doubleSlowDown();
  }

  #doubleSlowDown(): void {
    const { delayMs } = this.#settings();
    const most = Math.max(MAX_SLOW_DOWN_MS, MAX_SLOW_DOWN_DELAYS * delayMs);
    this.#slowDownMs = Math.min(Math.max(2 * this.#slowDownMs, delayMs, FIRST_SLOW_DOWN_MS), most);
  }
}

/** The wait that a response's Retry-After asks for. A date is read against the server's own clock. */
export function retryAfterMs(headers: Record<string, string>): number | null {
  const value = headers['retry-after']?.trim();
  if (!value) return null;
  if (/^\d+(?:\.\d+)?$/.test(value)) return Number(value) * 1000;
  const wait = Date.parse(value) - (Date.parse(headers.date ?? '') || Date.now());
  return Number.isNaN(wait) ? null : Math.max(0, wait);
}
