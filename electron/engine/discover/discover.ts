import type { DiscoverySettings } from '../../../shared/discover.ts';
import type { ErrorCode } from '../../../shared/errors.ts';
import { modelInUse } from '../classifier/labels/model-in-use.ts';
import type { Fetcher } from '../net/fetcher.ts';
import { crawlWeb, type WebCrawlOptions, type WebCrawlResult } from '../topic/web-crawl.ts';
import { DiscoveryPolicy } from './discovery-policy.ts';
import { ReverseSearch, type SearchEngine } from './reverse-search.ts';
import { SiteDatabase } from './site-database.ts';
import { TopicDiscovery } from './topic-discovery.ts';

/** Sites visited at once, for each topic. With more, the budget goes on sites that later pages would have ranked down. */
const SITES_AT_ONCE = 6;

export interface DiscoverOptions extends WebCrawlOptions<Fetcher> {
  settings: DiscoverySettings;
  /** Told why the search engine is no longer asked. */
  onSearchProblem(message: string, code: ErrorCode): void;
}

/** Finds the topics' sites, with their searchable forms and forums. Goes on from where an earlier run stopped. */
export async function discover(options: DiscoverOptions): Promise<WebCrawlResult> {
  const { project, source: fetcher, topics, signal } = options;
  const { criteria, searchUrl, isOwnSearch } = options.settings;
  let engine: SearchEngine | null = null;
  if (searchUrl) {
    fetcher.allow(searchUrl);
    if (isOwnSearch) fetcher.configureSite(searchUrl, { ignoreRobots: true });
    engine = { url: searchUrl, fetcher, signal, onProblem: options.onSearchProblem };
  }

  const discoveries: TopicDiscovery[] = [];
  for (const topic of topics) {
    const sites = await SiteDatabase.open(project, topic, criteria);
    discoveries.push(new TopicDiscovery(project, sites, new ReverseSearch(project, sites, engine), criteria));
  }
  const policy = new DiscoveryPolicy(project, discoveries, await modelInUse(project));
  // At once, so that a wrong address is reported before any crawling.
  for (const discovery of discoveries) await discovery.askIfRunningLow();
  try {
    return await crawlWeb(options, policy, SITES_AT_ONCE * topics.length);
  } finally {
    await Promise.allSettled(discoveries.map(({ search }) => search.asking));
    if (!signal.aborted) for (const { sites } of discoveries) project.transaction(() => sites.learn());
  }
}
