import type { Post } from '../../../../shared/page.ts';
import type { DateSettings, ReaderDates } from '../../../../shared/template.ts';
import { DAY_MS, MINUTE_MS } from '../../../../shared/time.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import { FetchError } from '../../net/errors.ts';

import { offsetName } from '../../page/dates/site-zone.ts';
import { instantOf } from '../../page/dates/zone.ts';
import { parsePage } from '../../page/parse.ts';
import { learnTemplate } from '../../page/posts/learn/template.ts';
import type { Source } from '../../sources/source.ts';
import { pastAccessOf } from '../../store/access.ts';
import { latestPageIds, loadPage } from '../../store/pages.ts';
import type { CrawlContext } from '../ingest/context.ts';
import { PageError } from '../read/page-error.ts';
import { PageReader } from '../read/read-page.ts';

/** Days of the year: in winter, in summer, and in the weeks in which zones disagree on which of the two it is. */
const TELLING_DAYS = [15, 196, 80, 303];
/** A reader whose times are right in winter and in summer needs no closer look. */
const SEASONS = 2;
/** The stored pages among which posts of those days are looked for. */
const CANDIDATE_PAGES = 40;
/** No zone is further from UTC. */
const MAX_OFFSET_MINUTES = 14 * 60;

/** A stored page, as the site shows it now, and the times that its posts are known to have. */
interface Comparison {
  live: FetchedPage;
  known: Map<string, number>;
}

export function postsOn({ router }: CrawlContext, page: FetchedPage): Post[] {
  const route = router.route(page.url);
  try {
    return route ? new PageReader(router).read(route, page).posts : [];
  } catch (error) {
    if (error instanceof PageError) return [];
    throw error;
  }
}

function timesOn(context: CrawlContext, page: FetchedPage): Map<string, number> {
  const entryOf = ({ sitePostId, author, text, postedAt, timeIsRelative }: Post): [string, number][] =>
    postedAt && !timeIsRelative ? [[sitePostId ?? `${author} ${text}`, Date.parse(postedAt)]] : [];
  return new Map(postsOn(context, page).flatMap(entryOf));
}

/** Each post's time as these settings read it, beside the known one. */
function pairsBy(context: CrawlContext, comparisons: Comparison[], settings: DateSettings): [number, number][] {
  const dates = { ...settings, recipeZone: context.router.recipe.dates.timeZone };
  return comparisons.flatMap(({ live, known }) =>
    [...timesOn(context, { ...live, dates })].flatMap(([key, time]): [number, number][] =>
      known.has(key) ? [[time, known.get(key) as number]] : [],
    ),
  );
}

/** A member's format may leave out the seconds. */
const agree = (pairs: [number, number][]): boolean =>
  pairs.length > 0 && pairs.every(([read, known]) => Math.abs(read - known) < MINUTE_MS);

/** The order and the zone by which the live pages give the known times. */
function fittingSettings(context: CrawlContext, comparisons: Comparison[]): DateSettings | undefined {
  const samples = comparisons.map(({ live }) => ({ page: parsePage(live.html, live.url), servedAt: live.servedAt }));
  const stated = learnTemplate(samples)?.dates.timeZone ?? 'UTC';
  for (const order of new Set([context.router.recipe.dates.order, 'dmy', 'mdy', 'ymd'] as const)) {
    const shown = pairsBy(context, comparisons, { order, timeZone: 'UTC' });
    const [[wall, known] = [Number.NaN, 0]] = shown;
    const minutes = Math.round((wall - known) / MINUTE_MS);
    if (!(Math.abs(minutes) <= MAX_OFFSET_MINUTES)) continue;
    const timeZone = [stated, offsetName(minutes), ...Intl.supportedValuesOf('timeZone')].find((zone) =>
      agree(shown.map(([time, right]) => [instantOf(time, zone), right])),
    );
    if (timeZone) return { order, timeZone };
  }
  return undefined;
}

/** For each of the telling days, the stored page with the post that is nearest to it. */
function tellingPages(context: CrawlContext): { url: string; known: Comparison['known'] }[] {
  const { project, forum } = context;
  const pages = latestPageIds(project, forum.id, 'thread', CANDIDATE_PAGES)
    .map((id) => loadPage(project, id))
    .map((page) => ({ url: page.url, known: timesOn(context, page) }))
    .filter(({ known }) => known.size > 0);
  const dayOf = (time: number): number => (time - Date.UTC(new Date(time).getUTCFullYear(), 0)) / DAY_MS;
  return TELLING_DAYS.flatMap((day) => {
    const distance = ({ known }: (typeof pages)[number]): number =>
      Math.min(...known.values().map((time) => Math.abs(dayOf(time) - day)));
    return pages.sort((a, b) => distance(a) - distance(b)).shift() ?? [];
  });
}

async function findDates(
  context: CrawlContext,
  source: Source,
  signal?: AbortSignal,
): Promise<ReaderDates | undefined> {
  const { router } = context;
  const comparisons: Comparison[] = [];
  const isUsual = (): boolean => agree(pairsBy(context, comparisons, router.recipe.dates));
  for (const { url, known } of tellingPages(context)) {
    try {
      const onRequest = (): void => void context.run.requests++;
      comparisons.push({ live: await source.fetchPage(url, { signal, onRequest, attempts: 1 }), known });
    } catch (error) {
      // The crawl will meet this page's fault itself, and report it.
      if (!(error instanceof FetchError)) throw error;
    }
    if (comparisons.length >= SEASONS && isUsual()) return undefined;
  }
  const settings = comparisons.length > 0 && !isUsual() ? fittingSettings(context, comparisons) : undefined;
  return settings && { ...settings, recipeZone: router.recipe.dates.timeZone };
}

/**
 * A member may see dates in a format and a zone of their own. On a forum that was ever read signed in, a few stored
 * pages are therefore compared with the live ones, and every page then carries the settings that give the same times.
 */
export async function withSessionDates(context: CrawlContext, source: Source, signal?: AbortSignal): Promise<Source> {
  const dates = pastAccessOf(context.project, context.forum.id).signedIn && (await findDates(context, source, signal));
  if (!dates) return source;
  return {
    fetchPage: async (url, options) => ({ ...(await source.fetchPage(url, options)), dates }),
    slotsFor: source.slotsFor?.bind(source),
    allow: source.allow?.bind(source),
  };
}
