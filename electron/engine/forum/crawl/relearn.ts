import { isDeepStrictEqual } from 'node:util';
import { agreeing, countOf } from '../../../../shared/format.ts';
import type { CrawlNote } from '../../../../shared/forum.ts';
import type { Recipe } from '../../../../shared/recipe.ts';
import { sum } from '../../numbers.ts';
import { learnTemplate } from '../../page/posts/learn/template.ts';
import { readThread } from '../../page/posts/read-thread.ts';
import type { ThreadSample } from '../../page/posts/sample.ts';
import { readSample, type SampleReading, sampleAgreement } from '../../page/posts/sample-reading.ts';
import { amendEvidence, getForum } from '../../store/forums.ts';
import type { FrontierEntry } from '../../store/frontier.ts';
import { findPageId } from '../../store/pages.ts';
import type { Project } from '../../store/project.ts';
import { type StoredThreadPage, spreadThreadPages, threadPageCount } from '../../store/samples.ts';
import type { CrawlContext } from '../ingest/context.ts';
import { setRecipe } from '../ingest/replan.ts';
import { unexplainedIn } from '../read/unexplained.ts';
import { withLearnedTemplate } from '../recipe/corrections.ts';
import { gradeOf, isNoWorse } from '../report/grade.ts';
import { storedSamples } from '../report/stored-samples.ts';
import { reextract } from './reextract.ts';

/** Enough pages to meet a layout that one page in ten has. */
const SAMPLES = 40;
/** So many of them may be chosen for being misread, from among as many further pages as there are samples. */
const TROUBLED_SAMPLES = 10;
/** One odd page is no reason to change a template that reads all the others. */
const LEAST_ODD_PAGES = 2;
const ODD_SAMPLES = 6;
const USUAL_SAMPLES = 4;
/** An update learns again once the forum has grown by this factor. */
const TELLING_GROWTH = 2;

function readAll(samples: ThreadSample[], { template, dates }: Recipe): SampleReading[] {
  const unread = { content: { title: null, board: null, posts: [] }, located: [] };
  return samples.map((sample) => (template ? readSample(sample, template, dates) : { ...sample, ...unread }));
}

const oddEntries = ({ frontier }: CrawlContext): FrontierEntry[] =>
  frontier.withCause('done', 'off-template').sort((a, b) => (a.key < b.key ? -1 : 1));

function oddPages({ project, forum }: CrawlContext, odd: FrontierEntry[]): StoredThreadPage[] {
  const pageOf = ({ key, listKey }: FrontierEntry): StoredThreadPage => ({
    pageId: findPageId(project, forum.id, key) as number,
    listKey,
  });
  return odd.slice(0, ODD_SAMPLES).map(pageOf);
}

const besides = (pages: StoredThreadPage[], others: StoredThreadPage[]): StoredThreadPage[] =>
  pages.filter(({ pageId }) => !others.some((other) => other.pageId === pageId));

/** The pages that disagree with their rows or hold unexplained prose, the worst first. */
function troubledPages(context: CrawlContext, pages: StoredThreadPage[]): StoredThreadPage[] {
  const readings = readAll(storedSamples(context, pages), context.router.recipe);
  const disagreeing = new Set(Object.values(sampleAgreement(readings)).map(({ exampleUrl }) => exampleUrl));
  return unexplainedIn(readings, context.router)
    .map((left, at) => ({ ...left, page: pages[at] as StoredThreadPage, disagrees: Number(disagreeing.has(left.url)) }))
    .filter(({ disagrees, lostPosts, unexplained }) => disagrees + lostPosts + unexplained > 0)
    .sort((a, b) => b.disagrees - a.disagrees || b.lostPosts - a.lostPosts || b.unexplained - a.unexplained)
    .map(({ page }) => page);
}

/** Pages from all over the forum, with some that the template misreads. The order of fetching plays no part. */
function variedSamples(context: CrawlContext): ThreadSample[] {
  const spread = (most: number): StoredThreadPage[] => spreadThreadPages(context.project, context.forum.id, most);
  const isAll = spread(SAMPLES + 1).length <= SAMPLES;
  if (isAll) return storedSamples(context, spread(SAMPLES));
  const usual = spread(SAMPLES - TROUBLED_SAMPLES);
  const odd = besides(oddPages(context, oddEntries(context)), usual);
  const further = besides(spread(SAMPLES + 1), [...usual, ...odd]);
  return storedSamples(context, [...usual, ...[...odd, ...troubledPages(context, further)].slice(0, TROUBLED_SAMPLES)]);
}

function learnedFrom(samples: ThreadSample[], recipe: Recipe): Recipe | null {
  const learned = learnTemplate(samples);
  // A member's own format and zone say nothing of the site's.
  const isOwn = samples.some(({ dates }) => dates);
  return learned && withLearnedTemplate(recipe, isOwn ? { ...learned, dates: recipe.dates } : learned);
}

/** Whether the template is one that this project learned, and from so few pages that a crawl should not wait to try again. */
export function isYoungTemplate({ forum, router }: CrawlContext): boolean {
  const pages = forum.evidence?.templatePages;
  return pages !== undefined && pages < SAMPLES && pages <= (router.recipe.template?.sampleCount ?? 0);
}

/** A full update is left alone: reading its old pages again would hide which posts have vanished. */
function hasMoreToLearnFrom({ forum, run }: CrawlContext, storedPages: number): boolean {
  const pages = forum.evidence?.templatePages;
  return pages !== undefined && !run.isFull && storedPages > pages * (run.kind === 'crawl' ? 1 : TELLING_GROWTH);
}

/** Pages that gave no posts, or no new ones, were not stored, and may give some now. */
function requeueUnread({ frontier }: CrawlContext, readsMorePosts: boolean): void {
  frontier.retry('failed', ['no-posts']);
  const repeats = readsMorePosts ? frontier.withCause('skipped', 'repeat') : [];
  for (const entry of repeats) if (entry.kind === 'thread') frontier.requeue(entry);
}

/** Learns a template of the project's own again, from the stored pages. `rereadIfDue` then applies a better one. */
export function relearnTemplate(context: CrawlContext): void {
  const { project, forum, router } = context;
  const templatePages = threadPageCount(project, forum.id);
  if (!hasMoreToLearnFrom(context, templatePages)) return;
  const samples = variedSamples(context);
  const recipe = learnedFrom(samples, router.recipe);
  const [former, next] = [readAll(samples, router.recipe), recipe ? readAll(samples, recipe) : []];
  const differs = next.some(({ content }, at) => !isDeepStrictEqual(content, former[at]?.content));
  const isBetter = recipe && differs && isNoWorse(gradeOf(next, router), gradeOf(former, router));
  const postsIn = (readings: SampleReading[]): number => sum(readings.map(({ content }) => content.posts.length));
  project.transaction(() => {
    amendEvidence(project, forum.id, { templatePages });
    if (!isBetter) return;
    setRecipe(project, forum.id, recipe);
    amendEvidence(project, forum.id, { isRereadDue: true });
    requeueUnread(context, postsIn(next) > postsIn(former));
  });
}

/** Brings the stored posts in line with a template that was learned again, also if a kill came between. */
export async function rereadIfDue(project: Project, forumId: number, signal?: AbortSignal): Promise<CrawlNote[]> {
  if (!getForum(project, forumId).evidence?.isRereadDue) return [];
  const { pages } = await reextract(project, forumId, { signal });
  const text = `The post template was learned again from the stored pages, and ${countOf(pages, 'page was', 'pages were')} read again by it.`;
  return [{ level: 'repaired', text }];
}

/** Learns any template again with the pages that it did not fit, and queues their copies. Gives a note if it has changed. */
export function repairTemplate(context: CrawlContext): CrawlNote[] {
  const { project, forum, frontier, router } = context;
  const odd = oddEntries(context);
  if (odd.length < LEAST_ODD_PAGES) return [];
  const oddOnes = oddPages(context, odd);
  const usual = storedSamples(context, besides(spreadThreadPages(project, forum.id, SAMPLES), oddOnes));
  const former = readAll(usual, router.recipe).filter(({ content }) => content.posts.length > 0);
  // Few usual pages, so that the odd ones weigh enough.
  const samples = [...storedSamples(context, oddOnes), ...former.slice(0, USUAL_SAMPLES)];
  const recipe = learnedFrom(samples, router.recipe);
  if (!recipe) return [];
  const readsAll = samples.every(({ page, servedAt }) => {
    const countBy = (template: Recipe['template']): number =>
      readThread(page, template, { dates: recipe.dates, servedAt }).posts.length;
    return countBy(recipe.template) >= (countBy(router.recipe.template) || countBy(null));
  });
  if (!readsAll || !isNoWorse(gradeOf(readAll(former, recipe), router), gradeOf(former, router))) return [];

  project.transaction(() => {
    setRecipe(project, forum.id, recipe, { isRepair: true });
    for (const entry of odd) frontier.requeue({ ...entry, source: 'copy' });
  });
  const text = `The post template did not fit ${countOf(odd.length, 'page')}, as after a redesign, and was learned again with ${agreeing(odd.length, 'it', 'them')}.`;
  return [{ level: 'repaired', text, exampleUrl: odd[0]?.url }];
}
