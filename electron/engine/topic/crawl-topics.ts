import { retryLinks } from '../store/topic-links.ts';
import type { Distiller } from './distiller.ts';
import { TopicPolicy } from './topic-policy.ts';
import { crawlWeb, type WebCrawlOptions, type WebCrawlResult } from './web-crawl.ts';

/** For each topic. With more, links are chosen before the pages that would outrank them are read. */
const HOSTS_AT_ONCE = 6;

/** Crawls some of the distiller's topics, going on from where an earlier run stopped. Several may run at once. */
export async function crawlTopics(distiller: Distiller, options: WebCrawlOptions): Promise<WebCrawlResult> {
  const { project, source, topics } = options;
  const ids = topics.map(({ id }) => id);
  for (const id of ids) retryLinks(project, id);
  const requestsAHost = Math.max(
    1,
    ...topics.flatMap(({ seeds }) => seeds.slice(0, 1).map((url) => source.slotsFor?.(url) ?? 1)),
  );
  const result = await crawlWeb(
    options,
    new TopicPolicy(project, distiller, ids),
    HOSTS_AT_ONCE * requestsAHost * ids.length,
  );
  distiller.catchUp();
  return result;
}
