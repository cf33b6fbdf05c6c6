import type { CrawlNote } from '../../../../shared/forum.ts';
import type { PageModel } from '../../../../shared/model.ts';
import { mean } from '../../numbers.ts';
import { type Page, parsePage } from '../../page/parse.ts';
import { keepTaught } from '../../page/posts/learn/teach.ts';
import { learnTemplate } from '../../page/posts/learn/template.ts';
import { readThread } from '../../page/posts/read-thread.ts';
import type { Source } from '../../sources/source.ts';
import type { FrontierEntry } from '../../store/frontier.ts';
import { findPageId, latestPageIds, loadPage } from '../../store/pages.ts';
import { findThread } from '../../store/threads.ts';
import type { CrawlContext } from '../ingest/context.ts';
import { keepLearningPages } from '../ingest/learning-pages.ts';
import { setRecipe } from '../ingest/replan.ts';
import { repairRules } from '../learn/repair.ts';
import { costOf } from '../report/audit.ts';
import { routeOfEntry } from './queue.ts';

/** Each try costs a few requests, so a site with many odd lists gets only so many. */
const MAX_RULE_REPAIRS = 8;
/** One odd page is no reason to change a template that reads all the others. */
const LEAST_ODD_PAGES = 2;
const ODD_SAMPLES = 6;
const USUAL_SAMPLES = 4;

export interface RepairOptions {
  source: Source;
  model?: PageModel;
  signal?: AbortSignal;
  /** What has been tried in this crawl already. */
  tried: Set<string>;
  notes: CrawlNote[];
}

function sampleOf({ project }: CrawlContext, pageId: number): { page: Page; servedAt: number } {
  const { html, url, servedAt } = loadPage(project, pageId);
  return { page: parsePage(html, url), servedAt };
}

const pageIdOf = ({ project, forum }: CrawlContext, entry: FrontierEntry): number =>
  findPageId(project, forum.id, entry.key) as number;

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
    const { page } = sampleOf(context, pageIdOf(context, entry));
    const repair = await repairRules(router.recipe, page, routeOfEntry(entry), options);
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

/** Learns the post template again, with the pages that it did not fit. True if the recipe has changed. */
export function repairTemplate(context: CrawlContext, { tried, notes }: RepairOptions): boolean {
  const { project, forum, frontier, router } = context;
  const odd = frontier.withCause('done', 'off-template');
  if (odd.length < LEAST_ODD_PAGES || tried.has('template')) return false;
  tried.add('template');

  const oddIds = odd.map((entry) => pageIdOf(context, entry));
  const usualIds = latestPageIds(project, forum.id, 'thread', odd.length + USUAL_SAMPLES).filter(
    (id) => !oddIds.includes(id),
  );
  const samples = [...oddIds.slice(0, ODD_SAMPLES), ...usualIds.slice(0, USUAL_SAMPLES)].map((id) =>
    sampleOf(context, id),
  );
  const learned = learnTemplate(samples);
  if (!learned) return false;
  const { recipe } = router;
  const template = recipe.template ? keepTaught(recipe.template, learned.template) : learned.template;
  const dates = { ...recipe.dates, order: recipe.dates.order ?? learned.dates.order };
  const readsAll = samples.every(({ page, servedAt }) => {
    const countBy = (one: typeof recipe.template): number => readThread(page, one, { dates, servedAt }).posts.length;
    return countBy(template) >= (countBy(recipe.template) || countBy(null));
  });
  if (!readsAll) return false;

  project.transaction(() => {
    setRecipe(project, forum.id, { ...recipe, template, dates });
    for (const entry of odd) frontier.requeue({ ...entry, source: 'copy' });
  });
  const text = `The post template did not fit ${odd.length} pages, as after a redesign, and was learned again with them.`;
  notes.push({ level: 'repaired', text, exampleUrl: odd[0]?.url });
  return true;
}
