import { StoppedError } from '../../../../shared/errors.ts';
import { agreeing, countOf, formatCount } from '../../../../shared/format.ts';
import type { CrawlNote, ForumCounts } from '../../../../shared/forum.ts';
import type { Missing } from '../../../../shared/report.ts';
import { signInStop } from '../../net/errors.ts';
import { ratio, sum } from '../../numbers.ts';
import { boardTotals } from '../../store/boards.ts';
import type { UrlGroup } from '../../store/frontier.ts';
import { listedKinds } from '../../store/listings.ts';
import type { CrawlContext } from '../ingest/context.ts';
import { auditReading, type PageCheck } from './audit-reading.ts';
import { type Coverage, coverageOf } from './coverage.ts';
import { type Shortfall, shortThreads } from './stated-counts.ts';

/** Closed boards and hidden posts cost most forums a little. Past this share, the crawl is not fit to be called done. */
const SERIOUS_SHARE = 0.25;

type Tally = UrlGroup[];

const total = (rows: Tally): number => rows.reduce((sum, { count }) => sum + count, 0);
const levelOf = (share: number): CrawlNote['level'] => (share > SERIOUS_SHARE ? 'serious' : 'warning');

export const missedThreads = ({ project, forum, scope }: CrawlContext): Shortfall[] =>
  scope.hasDates ? [] : shortThreads(project, forum.id);

/** Says what some missing threads or pages cost, going by those that were read. */
export const costOf = (count: number, postsInEach: number): string =>
  count * postsInEach >= 1 ? ` That may be about ${countOf(Math.round(count * postsInEach), 'post')}.` : '';

const postsOf = (missing: Missing[]): number => sum(missing.map(({ posts }) => posts ?? 0));

/** What the pages of some groups cost: as the forum states, or else going by the pages that were read. */
type Pricing = (groups: Tally) => string;

const pricingBy =
  ({ missing }: Coverage, postsOnPage: number): Pricing =>
  (groups) => {
    const unread = groups.filter(({ state }) => state !== 'done');
    const lost = missing.filter((one) =>
      unread.some(({ cause, kind }) => cause === one.cause && (kind === 'thread') === (one.kind !== 'board')),
    );
    if (lost.length > 0 && lost.every(({ posts }) => posts !== null))
      return ` That leaves out ${countOf(postsOf(lost), 'post')}.`;
    return lost.length > 0 ? costOf(total(unread.filter(({ kind }) => kind === 'thread')), postsOnPage) : '';
  };

function boardNotes({ frontier }: CrawlContext, { shortBoards, threads, posts }: Coverage): CrawlNote[] {
  const boards = shortBoards
    .filter(({ key }) => !frontier.pagesOf(key).some(({ cause }) => cause === 'robots'))
    .sort((a, b) => b.unlistedThreads - a.unlistedThreads);
  const [worst] = boards;
  if (!worst) return [];
  const count = sum(boards.map(({ unlistedThreads }) => unlistedThreads));
  const where =
    boards.length === 1 ? `“${worst.title}”` : `“${worst.title}” and ${countOf(boards.length - 1, 'other board')}`;
  const cost = boards.every(({ unlistedPosts }) => unlistedPosts !== null)
    ? ` That leaves out ${countOf(sum(boards.map(({ unlistedPosts }) => unlistedPosts ?? 0)), 'post')}.`
    : costOf(1, sum(boards.map((board) => board.unlistedPosts ?? board.unlistedThreads * ratio(posts, threads))));
  const text = `The forum's own counts show ${countOf(count, 'thread')} more than were found, in ${where}.${cost}`;
  return [{ level: levelOf(count / (count + threads)), text, exampleUrl: worst.url }];
}

function threadNotes({ missing, posts }: Coverage): CrawlNote[] {
  const threads = missing.filter((one) => one.kind !== 'board' && one.cause !== 'robots' && one.posts !== null);
  const count = postsOf(threads);
  const level = levelOf(count / (count + posts));
  // The notes on failed pages have said the rest.
  if (level === 'warning' && !threads.some(({ cause }) => cause === 'not-shown')) return [];
  const text = `The forum's own counts show ${countOf(count, 'post')} more than were found, in ${countOf(threads.length, 'thread')}.`;
  return [{ level, text, exampleUrl: threads[0]?.url }];
}

/** A forum's totals also count the boards that are closed to the reader, so a gap that only they show is no error. */
function totalNotes(coverage: Coverage): CrawlNote[] {
  const { unplacedPosts, unplacedThreads, statedPosts, statedThreads, posts, threads, missingPosts } = coverage;
  const note = (text: string): CrawlNote => ({
    level: 'warning',
    text: `The forum states ${text} may lie in boards that are closed to you, or on pages that the rules miss.`,
  });
  if (unplacedPosts > 0) {
    const rest =
      unplacedPosts < missingPosts ? `Of those, ${formatCount(unplacedPosts)}` : agreeing(missingPosts, 'It', 'They');
    return [
      note(`${countOf(statedPosts ?? 0, 'post')}, of which ${formatCount(missingPosts)} could not be found. ${rest}`),
    ];
  }
  if (unplacedThreads === 0 || missingPosts === 0) return [];
  const cost = costOf(unplacedThreads, ratio(posts, threads));
  return [
    note(
      `${countOf(statedThreads ?? 0, 'thread')}, of which ${formatCount(unplacedThreads)} ${agreeing(unplacedThreads, 'is', 'are')} in no list.${cost} ${agreeing(unplacedThreads, 'It', 'They')}`,
    ),
  ];
}

function failureNotes(tally: Tally, priceOf: Pricing): CrawlNote[] {
  return ['index', 'thread'].flatMap((kind) => {
    const pages = tally.filter((row) => row.kind === kind && row.state !== 'later');
    const failed = pages.filter(({ state }) => state === 'failed');
    // Further pages do not count here: a pager may point past the end of every list, and the stated counts show real losses.
    const firstPagesOf = (rows: Tally): number => rows.reduce((sum, { firstPages }) => sum + firstPages, 0);
    const level = levelOf(firstPagesOf(failed) / firstPagesOf(pages));
    return failed.map((group) => ({
      ...(group.cause === 'needs-scripts' && { remedy: 'render' as const }),
      ...(group.cause === 'sign-in' && { remedy: 'sign-in' as const }),
      level,
      text: `${countOf(group.count, `${kind === 'index' ? 'board' : 'thread'} page`)} failed. ${group.detail}${priceOf([group])}`,
      exampleUrl: group.url,
    }));
  });
}

const were = (count: number): string => agreeing(count, 'was', 'were');

function mismatchNotes(tally: Tally, priceOf: Pricing): CrawlNote[] {
  const texts: Record<string, (count: number) => string> = {
    'off-template': (count) =>
      `did not fit the post template, and ${were(count)} read without it. The forum may have been redesigned.`,
    robots: (count) => `${were(count)} left, as robots.txt asks.`,
    acts: (count) => `${were(count)} left, since asking for ${agreeing(count, 'it', 'them')} might act in your name.`,
    'private-address': (count) =>
      `${were(count)} left, since ${agreeing(count, 'it leads', 'they lead')} to a private address.`,
    'bad-url': (count) =>
      `${were(count)} left, since ${agreeing(count, 'its address', 'their addresses')} cannot be asked for.`,
  };
  return [...Map.groupBy(tally, ({ cause }) => cause ?? '')].flatMap(([cause, rows]) =>
    texts[cause]
      ? [
          {
            level: 'warning' as const,
            text: `${countOf(total(rows), 'page')} ${texts[cause](total(rows))}${priceOf(rows)}`,
            exampleUrl: rows[0]?.url,
          },
        ]
      : [],
  );
}

/** Throws if the site kept the crawl from its threads, which the user can mend and then resume. */
function stopIfShutOut(tally: Tally, hasNothing: boolean): void {
  const threadPages = tally.filter(({ kind }) => kind === 'thread');
  const walled = tally.filter(({ cause }) => cause === 'sign-in');
  const isWalled =
    hasNothing || total(walled.filter(({ kind }) => kind === 'thread')) > SERIOUS_SHARE * total(threadPages);
  if (walled[0] && isWalled) throw signInStop(walled[0].url);
  const forbidden = tally.find(({ cause }) => cause === 'robots');
  if (forbidden && hasNothing) {
    throw new StoppedError(
      'robots',
      forbidden.url,
      `The site's robots.txt forbids the pages that lead to its posts, such as ${forbidden.url}.`,
    );
  }
}

/** An update that recognised no row has not found "nothing new": it has found nothing. */
function hasListedNothing({ project, forum, run, scope, frontier }: CrawlContext): boolean {
  if (run.kind !== 'update' || (scope.threads.length > 0 && scope.boards.length === 0)) return false;
  const [now, ever] = [listedKinds(project, forum.id, run.id), listedKinds(project, forum.id, 0)];
  // In a large forum, a quiet update reads only the boards that hold others, and those may hold no thread.
  const hasReadBoards = boardTotals(project, forum.id).some(
    ({ key, listedThreads }) => listedThreads > 0 && frontier.pagesOf(key).some(({ state }) => state === 'done'),
  );
  return ever.includes('thread') && (hasReadBoards ? !now.includes('thread') : now.length === 0);
}

/** What a crawl that has run to its end did not get. */
export function auditCrawl(context: CrawlContext, counts: ForumCounts, check: PageCheck): CrawlNote[] {
  const tally = context.frontier.tally();
  const hasReadThreads = tally.some(({ kind, state }) => kind === 'thread' && state === 'done');
  stopIfShutOut(tally, counts.posts === 0 && !hasReadThreads);
  const postsOnPage = ratio(
    counts.posts,
    total(tally.filter(({ kind, state }) => kind === 'thread' && state === 'done')),
  );
  const coverage = coverageOf(context);
  const priceOf = pricingBy(coverage, postsOnPage);
  const placed = [
    ...failureNotes(tally, priceOf),
    ...mismatchNotes(tally, priceOf),
    ...boardNotes(context, coverage),
    ...threadNotes(coverage),
  ];
  const unplaced = totalNotes(coverage);
  // The studio shows only one note unasked, so the larger loss leads.
  const isMostlyUnplaced = 2 * coverage.unplacedPosts > coverage.missingPosts;
  const notes = [
    ...(isMostlyUnplaced ? [...unplaced, ...placed] : [...placed, ...unplaced]),
    ...auditReading(context, counts, check),
  ];
  if (!hasReadThreads)
    notes.push({ level: 'serious', text: 'No thread was found. Check the rules, or learn the forum again.' });
  else if (hasListedNothing(context)) {
    notes.push({
      level: 'serious',
      text: 'The lists show no thread that the rules know. The forum may have been redesigned: learn it again.',
    });
  }
  return notes;
}
