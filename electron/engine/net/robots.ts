import { LRUCache } from 'lru-cache';
import robotsParser from 'robots-parser';
import { StoppedError } from '../../../shared/errors.ts';
import { decodeHtml } from '../text/charset.ts';
import { normalizeEscapes } from '../url/url.ts';
import { unlessAborted } from './abort.ts';
import { asFatal, FetchError } from './errors.ts';
import { MAX_REMEMBERED_HOSTS } from './limits.ts';
import { ROBOT_NAME } from './user-agent.ts';

/** RFC 9309, 2.4. */
const FRESH_FOR_MS = 24 * 3_600_000;

export interface RobotsRules {
  allows(url: URL): boolean;
  crawlDelayMs: number;
}

const NO_RULES: RobotsRules = { allows: () => true, crawlDelayMs: 0 };

const GROUP_LINE = /^\s*(?:user-agent|allow|disallow)\s*:/i;
const DELAY_LINE = /^\s*crawl-delay\s*:/i;

/** Signs that the parser or a URL escapes in one place and not in another, or that mean something in a rule (2.2.3). */
const escaped = (sign: string): string => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
const spelled = (url: URL): string => normalizeEscapes(url.pathname + url.search).replace(/[[\]|^{}`\\'*$]/g, escaped);

export function parseRobots(origin: string, bytes: Uint8Array): RobotsRules {
  const lines = normalizeEscapes(decodeHtml(bytes, 'utf-8').html)
    .split(/[\r\n]+/)
    .map((line) => line.replace(/'|\$(?!\s*(?:#|$))/g, escaped));
  // The parser ends a run of agents at any other line, which 2.2.4 forbids. A delay is for the agents above it.
  const parse = (...kinds: RegExp[]): ReturnType<typeof robotsParser> =>
    robotsParser(`${origin}/robots.txt`, lines.filter((line) => kinds.some((kind) => kind.test(line))).join('\n'));
  const robots = parse(GROUP_LINE);
  const delay = parse(GROUP_LINE, DELAY_LINE).getCrawlDelay(ROBOT_NAME) ?? 0;
  return {
    allows: (url) => robots.isAllowed(origin + spelled(url), ROBOT_NAME) !== false,
    crawlDelayMs: Number.isFinite(delay) && delay > 0 ? delay * 1000 : 0,
  };
}

type Download = (url: URL) => Promise<Uint8Array>;

/** RFC 9309, 2.3.1: no file means no rules, and a file that cannot be reached forbids everything. */
async function load(origin: string, download: Download, stale: RobotsRules | undefined): Promise<RobotsRules> {
  const url = new URL('/robots.txt', origin);
  try {
    return parseRobots(origin, await download(url));
  } catch (error) {
    if (!(error instanceof FetchError) || error.kind === 'offline' || error.kind === 'certificate') throw error;
    if (!error.isTransient) return NO_RULES;
    if (stale) return stale;
    if (error.kind !== 'http') throw asFatal(error);
    const problem = `its robots.txt is unavailable (HTTP ${error.status}), and nothing may be fetched until it answers`;
    throw new StoppedError('robots', url.href, `${url.host} may be down: ${problem}.`);
  }
}

/** Each origin's rules, fetched once a day however many requests ask. */
export class RobotsCache {
  readonly #known = new LRUCache<string, { rules: RobotsRules; until: number }>({ max: MAX_REMEMBERED_HOSTS });
  readonly #loading = new Map<string, Promise<RobotsRules>>();

  async rulesFor(origin: string, download: Download, signal: AbortSignal): Promise<RobotsRules> {
    const known = this.#known.get(origin);
    if (known && known.until > Date.now()) return known.rules;
    const loading =
      this.#loading.get(origin) ??
      load(origin, download, known?.rules)
        .then((rules) => {
          this.#known.set(origin, { rules, until: Date.now() + FRESH_FOR_MS });
          return rules;
        })
        .finally(() => this.#loading.delete(origin));
    this.#loading.set(origin, loading);
    // The download is shared, so a caller that gives up only stops waiting for it.
    return unlessAborted(loading, signal);
  }
}
