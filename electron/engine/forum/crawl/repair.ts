import type { CrawlNote } from '../../../../shared/forum.ts';
import type { PageModel } from '../../../../shared/model.ts';
import { mean } from '../../numbers.ts';
import { parsePage } from '../../page/parse.ts';
import type { Source } from '../../sources/source.ts';
import type { FrontierEntry } from '../../store/frontier.ts';
import { findPageId, loadPage } from '../../store/pages.ts';
import { findThread } from '../../store/threads.ts';
import type { CrawlContext } from '../ingest/context.ts';
import { keepLearningPages } from '../ingest/learning-pages.ts';
import { setRecipe } from '../ingest/replan.ts';
import { repairRules } from '../learn/repair.ts';
import { costOf } from '../report/audit.ts';
import { routeOfEntry } from './queue.ts';

/** Each try costs a few requests, so a site with many odd lists gets only so many. */
const MAX_RULE_REPAIRS = 8;

export interface RepairOptions {
  source: Source;
  model?: PageModel;
  signal?: AbortSignal;
  /** What has been tried in this crawl already. */
  tried: Set<string>;
  notes: CrawlNote[];
}

/** A thread with a pager goes on for about as many posts as its first page holds. */
function costOfPager({ project, forum, frontier }: CrawlContext, { detail }: FrontierEntry): string {
  const threads = frontier
    .withCause('done', 'unmatched')
    .filter((entry) => entry.kind === 'thread' && entry.detail === detail);
  return costOf(
    threads.length,
    mean(threads.map(({ listKey }) => findThread(project, forum.id, listKey)?.postCount ?? 0)),
  );
}

/** Extends the rules to a pager or list that the crawl met and no rule matched. True if the recipe has changed. */
export async function repairNavigation(
  context: CrawlContext,
  { tried, notes, ...options }: RepairOptions,
): Promise<boolean> {
  const { project, forum, frontier, router } = context;
  for (const entry of frontier.withCause('done', 'unmatched')) {
    const shape = `${entry.kind} ${entry.detail}`;
    if (tried.has(shape) || tried.size >= MAX_RULE_REPAIRS) continue;
    tried.add(shape);
    const { html, url } = loadPage(project, findPageId(project, forum.id, entry.key) as number);
    const repair = await repairRules(router.recipe, parsePage(html, url), routeOfEntry(entry), options);
    if (!repair) continue;
    if ('problem' in repair) {
      notes.push({ level: 'warning', text: repair.problem + costOfPager(context, entry), exampleUrl: entry.url });
      continue;
    }
    setRecipe(project, forum.id, repair.recipe, { isRepair: true });
    keepLearningPages(project, forum.id, repair.pages);
    if (repair.note) notes.push({ level: 'repaired', text: repair.note, exampleUrl: entry.url });
    return true;
  }
  return false;
}
