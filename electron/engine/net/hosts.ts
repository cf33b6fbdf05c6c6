import { DEFAULT_CONCURRENCY, DEFAULT_DELAY_SECONDS } from '../../../shared/fetch-limits.ts';
import { MAX_REMEMBERED_HOSTS } from './limits.ts';
import { Pace } from './pace.ts';
import { PageEndings } from './wholeness.ts';

export interface SiteSettings {
  /** Between the starts of any two requests to the host. */
  delaySeconds?: number | undefined;
  concurrency?: number | undefined;
  /** For the site's owner: sets its robots.txt aside, Crawl-delay included. */
  ignoreRobots?: boolean | undefined;
  /** Runs the pages' scripts. */
  render?: boolean | undefined;
  /** Refuses every link that may act in the user's name. */
  signedIn?: boolean | undefined;
}

/** What has been learned about one host. */
export interface Host {
  pace: Pace;
  endings: PageEndings;
}

/** One server as a rule answers with and without "www", and often redirects from one to the other. */
const keyOf = (url: URL): string => url.host.replace(/^www\./, '');

const definedIn = (settings: SiteSettings): SiteSettings =>
  Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));

/** The settings and the state of every host. */
export class Hosts {
  readonly #defaults: SiteSettings;
  readonly #settings = new Map<string, SiteSettings>();
  /** The least recently used first. */
  readonly #hosts = new Map<string, Host>();

  constructor(defaults: SiteSettings) {
    this.#defaults = defaults;
  }

  configure(url: URL, settings: SiteSettings): void {
    const merged = { ...this.settingsOf(url), ...definedIn(settings) };
    // A fetcher that was given the user's cookies sends them whatever a site's saved settings say.
    this.#settings.set(keyOf(url), { ...merged, signedIn: merged.signedIn || this.#defaults.signedIn });
    const { pace } = this.of(url);
    if (settings.ignoreRobots) pace.crawlDelayMs = 0;
    pace.admit();
  }

  settingsOf(url: URL): SiteSettings {
    return this.#settings.get(keyOf(url)) ?? this.#defaults;
  }

  concurrencyOf(url: URL): number {
    return this.settingsOf(url).concurrency ?? DEFAULT_CONCURRENCY;
  }

  of(url: URL): Host {
    const key = keyOf(url);
    const host = this.#hosts.get(key) ?? this.#make(url);
    this.#hosts.delete(key);
    this.#hosts.set(key, host);
    return host;
  }

  #make(url: URL): Host {
    for (const [key, { pace }] of this.#hosts) {
      if (this.#hosts.size < MAX_REMEMBERED_HOSTS) break;
      if (pace.isIdle) this.#hosts.delete(key);
    }
    const pace = new Pace(() => ({
      delayMs: (this.settingsOf(url).delaySeconds ?? DEFAULT_DELAY_SECONDS) * 1000,
      concurrency: this.concurrencyOf(url),
    }));
    return { pace, endings: new PageEndings() };
  }
}
