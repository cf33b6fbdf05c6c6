import { type ErrorCode, FocusError } from '../../../shared/errors.ts';
import { bareHostOf } from '../../../shared/url.ts';
import type { Fetcher } from '../net/fetcher.ts';
import type { Project } from '../store/project.ts';
import { nextSearchPage, saveSearch } from '../store/sites.ts';
import { bestPageIds } from '../store/topics.ts';
import { loadWebPage, pagesCiting } from '../store/web-pages.ts';
import { askSearxng } from './searxng.ts';
import type { SiteDatabase } from './site-database.ts';

/** A site that ranks lower is visited only when nothing better can be found. */
export const PROMISING_RANK = 0.3;
/** For one topic in one run. An instance passes each query on to engines that ban it for too many. */
const MAX_QUERIES = 18;
/** More words than this in one query narrow it to nothing. */
const QUERY_WORDS = 7;
const CITING_PAGES = 20;
const TOPIC_PAGES = 200;

export interface SearchEngine {
  url: string;
  fetcher: Fetcher;
  signal: AbortSignal;
  /** Told once why the engine is no longer asked. */
  onProblem(message: string, code: ErrorCode): void;
  hasFailed?: boolean;
}

/** Finds more sites when the queues run low: among the pages already crawled, and through a search engine. */
export class ReverseSearch {
  readonly #project: Project;
  readonly #sites: SiteDatabase;
  readonly #engine: SearchEngine | null;
  readonly #tracedSites = new Set<string>();
  readonly #usedPages = new Set<number>();
  #hasUsedTopicPages = false;
  #queries = 0;
  #asking: Promise<void> | undefined;

  constructor(project: Project, sites: SiteDatabase, engine: SearchEngine | null) {
    this.#project = project;
    this.#sites = sites;
    this.#engine = engine;
  }

  /** Takes the other links of stored pages that point to good sites, and of the topic crawl's best pages. Costs no request. */
  searchStoredPages(): void {
    const ids = this.#hasUsedTopicPages ? [] : bestPageIds(this.#project, this.#sites.topic.id, TOPIC_PAGES);
    this.#hasUsedTopicPages = true;
    for (const name of this.#goodSites().filter((site) => !this.#tracedSites.has(site))) {
      this.#tracedSites.add(name);
      ids.push(...pagesCiting(this.#project, name, CITING_PAGES));
    }
    for (const id of new Set(ids).difference(this.#usedPages)) {
      this.#usedPages.add(id);
      const page = loadWebPage(this.#project, id);
      if (this.#sites.visits.get(bareHostOf(page.url))?.links.get(page.key)?.state === 'read') continue;
      this.#project.transaction(() => {
        this.#sites.addPage(page, 'menu');
        this.#sites.vouchFor(page.url, page.url, this.#sites.judge.scoreText(page.title, page.text));
      });
    }
  }

  /** The query under way, if any. It stays here if it fails, for the crawl to throw. */
  get asking(): Promise<void> | undefined {
    return this.#asking;
  }

  /** Puts the next query to the engine, beside the crawl. Undefined if there is none to put. */
  askEngine(): Promise<void> | undefined {
    const next = this.#asking ? undefined : this.#nextQuery();
    if (this.#engine && next) {
      this.#asking = this.#ask(this.#engine, next).then(() => {
        this.#asking = undefined;
      });
      this.#asking.catch(() => {});
    }
    return this.#asking;
  }

  /** Reads one page of results. A query is given up once a page of it brings no promising site. */
  async #ask(engine: SearchEngine, next: { query: string; page: number }): Promise<void> {
    this.#queries++;
    try {
      const results = await askSearxng(engine.fetcher, engine.url, { ...next, signal: engine.signal });
      this.#project.transaction(() => {
        const news = results.filter(({ url, title, content }) => {
          const rank = this.#sites.judge.scoreText(title, content);
          const isElsewhere = bareHostOf(url) !== bareHostOf(engine.url);
          return isElsewhere && this.#sites.vouchFor(url, engine.url, rank) && rank >= PROMISING_RANK;
        });
        saveSearch(this.#project, this.#sites.topic.id, next.query, next.page, news.length === 0);
      });
    } catch (error) {
      if (!(error instanceof FocusError)) throw error;
      if (!engine.hasFailed) engine.onProblem(error.message, error.code);
      engine.hasFailed = true;
    }
  }

  /** The relevant sites, those with searchable forms first. */
  #goodSites(): string[] {
    return [...this.#sites.visits.values()]
      .filter((visit) => visit.isRelevant)
      .sort((a, b) => b.formCount - a.formCount)
      .map((visit) => visit.site.name);
  }

  #nextQuery(): { query: string; page: number } | undefined {
    if (!this.#engine || this.#engine.hasFailed || this.#queries >= MAX_QUERIES) return undefined;
    const { id, name, words } = this.#sites.topic;
    const quoted = words
      .slice(0, QUERY_WORDS)
      .map((word) => (word.includes(' ') ? `"${word.replaceAll('"', '')}"` : word));
    const backlinks = this.#goodSites().map((site) => `link:${site}`);
    for (const query of [quoted.join(' '), `${name} forum`, ...quoted.slice(0, 3), ...backlinks]) {
      const page = nextSearchPage(this.#project, id, query);
      if (page !== null) return { query, page };
    }
    return undefined;
  }
}
