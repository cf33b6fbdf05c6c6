import { disagreements } from '../../../../shared/agreement.ts';
import { agreeing, countOf, formatPercent } from '../../../../shared/format.ts';
import type { CrawlNote, ForumCounts } from '../../../../shared/forum.ts';
import { mean, ratio, shareOf, sum } from '../../numbers.ts';
import { pastAccessOf } from '../../store/access.ts';
import { type SampledPost, spreadThreadPages, threadPageCount } from '../../store/samples.ts';
import type { CrawlContext } from '../ingest/context.ts';
import type { Glance, PageSigns } from '../read/glance.ts';
import { readers } from '../read/readers.ts';
import { type StoredThread, sampleThreads, storedAgreement } from './stored-agreement.ts';
import { loadSamples } from './stored-samples.ts';

/** The pages that are looked at for lost posts, and the further ones that count them if there are any. */
const GLANCED_PAGES = 30;
const COUNTED_PAGES = 150;
/** One or two stray blocks may be a notice or a poll. */
const LEAST_LOST_POSTS = 3;
const NOTABLE_LOST_SHARE = 0.02;
/** An estimate makes a crawl incomplete only where it is twice what a stated count would need. */
const SERIOUS_LOST_SHARE = 0.5;
/** Signatures, polls and link previews are a smaller share of the prose than this. */
const NOTABLE_UNEXPLAINED_SHARE = 0.25;
/** With fewer posts or less prose than this, a share says nothing. */
const LEAST_POSTS = 5;
const LEAST_PROSE = 2000;
const MOSTLY = 0.5;

/** A look at a sample of the stored pages. */
export interface PageCheck extends Glance {
  /** A larger sample, if the first shows lost posts. */
  counted: PageSigns[];
}

const warning = (text: string, exampleUrl: string | undefined): CrawlNote => ({ level: 'warning', text, exampleUrl });

const NO_TIME = 'no time: check the post template';
const GAPS: [what: string, test: (post: SampledPost) => unknown][] = [
  ['no author: check the post template', ({ author }) => !author],
  [NO_TIME, ({ postedAt, postedText }) => !postedAt && !postedText],
  ['a time that is unclear: set the order of day and month', ({ postedAt, postedText }) => !postedAt && postedText],
  ['no text: check the post template', ({ isBlank }) => isBlank],
];

function gapNotes(threads: StoredThread[]): CrawlNote[] {
  const posts = threads.flatMap(({ ends }) => ends);
  return GAPS.flatMap(([what, test]) => {
    const share = shareOf(posts, test);
    if (posts.length < LEAST_POSTS || share <= MOSTLY) return [];
    return warning(
      `${formatPercent(share)} of the posts have ${what}.`,
      threads.find(({ ends }) => ends.some(test))?.url,
    );
  });
}

/** What a forum sends to readers without scripts may be a bare version of its pages. */
function scriptNotes(threads: StoredThread[], pages: PageSigns[], counts: ForumCounts): CrawlNote[] {
  const posts = threads.flatMap(({ ends }) => ends);
  const lacksTimes = shareOf(posts, ({ postedAt, postedText }) => !postedAt && !postedText) > MOSTLY;
  const awaitsScripts = ({ isFallback, hasEmptyTime }: PageSigns): boolean =>
    isFallback || (lacksTimes && hasEmptyTime);
  const lacking = [lacksTimes && 'times', counts.boards === 0 && 'boards'].filter(Boolean).join(' and no ');
  if (!lacking || !(shareOf(pages, awaitsScripts) > MOSTLY)) return [];
  const text = `The plain pages show no ${lacking}, which the forum's scripts may add.`;
  return [{ ...warning(text, pages[0]?.url), remedy: 'render' }];
}

function yearNotes(pages: PageSigns[]): CrawlNote[] {
  const posts = sum(pages.map((page) => page.posts));
  const share = ratio(sum(pages.map(({ postsMissingYear }) => postsMissingYear)), posts);
  if (posts < LEAST_POSTS || share <= MOSTLY) return [];
  const example = pages.find(({ postsMissingYear }) => postsMissingYear > 0);
  return [
    warning(`${formatPercent(share)} of the times were read with another year than the page shows.`, example?.url),
  ];
}

const lostIn = (pages: PageSigns[]): number => sum(pages.map(({ lostPosts }) => lostPosts));
const worstOf = (pages: PageSigns[], measure: 'lostPosts' | 'unexplained'): string | undefined =>
  pages.toSorted((a, b) => b[measure] - a[measure])[0]?.url;

function lostPostNotes(context: CrawlContext, counts: ForumCounts, pages: PageSigns[]): CrawlNote[] {
  const { project, forum } = context;
  const lost = Math.round(mean(pages.map(({ lostPosts }) => lostPosts)) * threadPageCount(project, forum.id));
  const share = ratio(lost, lost + counts.posts);
  if (lostIn(pages) < LEAST_LOST_POSTS || share < NOTABLE_LOST_SHARE) return [];
  const text = `About ${countOf(lost, 'post')} ${agreeing(Math.round(lost), 'seems', 'seem')} to be missing: the pages hold dated, signed text that the post template does not read. Point one out in the studio.`;
  const isSerious = share > SERIOUS_LOST_SHARE && !context.scope.hasDates;
  return [{ level: isSerious ? 'serious' : 'warning', text, exampleUrl: worstOf(pages, 'lostPosts') }];
}

function proseNotes(context: CrawlContext, counts: ForumCounts, { pages, counted }: PageCheck): CrawlNote[] {
  const notes = counted.length > 0 ? lostPostNotes(context, counts, counted) : [];
  const prose = sum(pages.map((page) => page.prose));
  const share = ratio(sum(pages.map(({ unexplained }) => unexplained)), prose);
  if (notes.length > 0 || prose < LEAST_PROSE || share < NOTABLE_UNEXPLAINED_SHARE) return notes;
  const text = `${formatPercent(share)} of the prose on the thread pages lies in no post: check the post template.`;
  return [warning(text, worstOf(pages, 'unexplained'))];
}

/** Reads a sample of the stored pages again, in the worker, whose code is warm from the crawl. */
export async function checkPages(context: CrawlContext): Promise<PageCheck> {
  const { project, forum, router } = context;
  const glance = await readers.glance(
    router,
    loadSamples(context, spreadThreadPages(project, forum.id, GLANCED_PAGES)),
  );
  const wanted = lostIn(glance.pages) > 0 ? spreadThreadPages(project, forum.id, COUNTED_PAGES) : [];
  // In turns, so that few trees are held at once.
  const turns = Map.groupBy(wanted, (_, at) => at % Math.ceil(wanted.length / GLANCED_PAGES));
  const counted: PageSigns[] = [];
  for (const turn of turns.values()) counted.push(...(await readers.glance(router, loadSamples(context, turn))).pages);
  return { ...glance, counted };
}

/** Signs that the stored posts were misread, from a sample of the threads and of their pages. */
export function auditReading(context: CrawlContext, counts: ForumCounts, check: PageCheck): CrawlNote[] {
  const { project, forum } = context;
  const threads = sampleThreads(project, forum.id);

  const offers = pastAccessOf(project, forum.id).render ? [] : scriptNotes(threads, check.pages, counts);
  const gaps = [...offers, ...gapNotes(threads).filter(({ text }) => offers.length === 0 || !text.includes(NO_TIME))];
  const agreement = storedAgreement(project, forum, threads);
  // Only the pages can show that rows name authors, if none was read right.
  const hasAuthors = shareOf(threads, ({ ends }) => ends[0]?.author) > MOSTLY;
  if (hasAuthors && !agreement.starter && !agreement.lastPoster) agreement.starter = check.starter;
  return [
    ...gaps,
    ...disagreements(agreement).map(({ text, exampleUrl }) => warning(text, exampleUrl)),
    ...yearNotes(check.pages),
    ...proseNotes(context, counts, check),
  ];
}
