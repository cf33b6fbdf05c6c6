// What topics and discovery have found. Nothing here fetches or writes.
import type { Marked } from '../../../shared/corpus.ts';
import type { Project } from '../store/project.ts';
import { type TopicPageRow, topicPageRows } from '../store/topic-rows.ts';
import { excerptOf } from '../text/highlight.ts';
import { parseQuery } from '../text/query.ts';

export { discoveryCounts, listSites, loadDiscoverySettings } from '../store/site-lists.ts';
export { harvestCurve, listTopicLinks, listTopicPages, topicCounts } from '../store/topic-lists.ts';
export { formRows, foundForumRows } from '../store/topic-rows.ts';

/** The pages that the topics kept, as they are exported. */
export function searchKeptPages(
  project: Project,
  typed: string,
): IteratorObject<{ row: TopicPageRow; excerpt(): Marked }> {
  const query = parseQuery(typed);
  return topicPageRows(project, query).map((row) => ({ row, excerpt: () => excerptOf(row.text, query) }));
}
