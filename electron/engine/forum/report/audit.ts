import { StoppedError } from '../../../../shared/errors.ts';
import { countOf } from '../../../../shared/format.ts';
import type { CrawlNote, ForumCounts } from '../../../../shared/forum.ts';
import { signInStop } from '../../net/errors.ts';
import { ratio } from '../../numbers.ts';
import { boardTotals } from '../../store/boards.ts';
import type { UrlGroup } from '../../store/frontier.ts';
import { listedKinds } from '../../store/listings.ts';
import type { CrawlContext } from '../ingest/context.ts';
import { auditReading } from './audit-reading.ts';
import { type Shortfall, shortBoards, shortThreads } from './stated-counts.ts';

/** Closed boards and hidden posts cost most forums a little. Past this share, the crawl is not fit to be called done. */
const SERIOUS_SHARE = 0.25;
/** Stated counts lag, and include posts that await approval; a gap under this share is not worth a note. */
const NOTABLE_SHARE = 0.005;

type Tally = UrlGroup[];

const total = (rows: Tally): number => rows.reduce((sum, { count }) => sum + count, 0);
const levelOf = (share: number): CrawlNote['level'] => (share > SERIOUS_SHARE ? 'serious' : 'warning');

/** The wanted boards whose rows state more threads than were listed. */
export function missedBoards({ project, forum, scope, boards, frontier }: CrawlContext): Shortfall[] {
  if (scope.hasDates) return [];
  const isWanted = ({ listKey }: Shortfall): boolean =>
    scope.holdsBoard(boards.lineOf(boards.find(listKey))) &&
    !frontier.pagesOf(listKey).some(({ cause }) => cause === 'robots');
  return shortBoards(project, forum.id).filter(isWanted);
}

export const missedThreads = ({ project, forum, scope }: CrawlContext): Shortfall[] =>
  scope.hasDates ? [] : shortThreads(project, forum.id);

/** Says what some missing threads or pages cost, going by those that were read. */
export const costOf = (count: number, postsInEach: number): string =>
  count * postsInEach >= 1 ? ` That may be about ${countOf(Math.round(count * postsInEach), 'post')}.` : '';

function shortfallNote(
  shortfalls: Shortfall[],
  stored: number,
  list: string,
  item: string,
  postsInEach = 0,
): CrawlNote[] {
  const missing = shortfalls.reduce((sum, { stated, actual }) => sum + stated - actual, 0);
  const share = missing / (missing + stored);
  if (!(share > NOTABLE_SHARE)) return [];
  const text = `The forum's own counts show ${countOf(missing, item)} more than were found, in ${countOf(shortfalls.length, list)}.${costOf(missing, postsInEach)}`;
  return [{ level: levelOf(share), text, exampleUrl: shortfalls[0]?.url }];
}

function failureNotes(tally: Tally, postsOnPage: number): CrawlNote[] {
  return ['index', 'thread'].flatMap((kind) => {
    const pages = tally.filter((row) => row.kind === kind && row.state !== 'later');
    const failed = pages.filter(({ state }) => state === 'failed');
    // Further pages do not count here: a pager may point past the end of every list, and the stated counts show real losses.
    const firstPagesOf = (rows: Tally): number => rows.reduce((sum, { firstPages }) => sum + firstPages, 0);
    const level = levelOf(firstPagesOf(failed) / firstPagesOf(pages));
    return failed.map(({ count, cause, detail, url }) => ({
      ...(cause === 'needs-scripts' && { remedy: 'render' as const }),
      level,
      text: `${countOf(count, `${kind === 'index' ? 'board' : 'thread'} page`)} failed. ${detail}${costOf(kind === 'thread' ? count : 0, postsOnPage)}`,
      exampleUrl: url,
    }));
  });
}

function mismatchNotes(tally: Tally, postsOnPage: number): CrawlNote[] {
  const texts: Record<string, string> = {
    'off-template': 'did not fit the post template, and were read without it. The forum may have been redesigned.',
    robots: 'were left, as robots.txt asks.',
  };
  return [...Map.groupBy(tally, ({ cause }) => cause ?? '')].flatMap(([cause, rows]) =>
    texts[cause]
      ? [
          {
            level: 'warning' as const,
            text: `${countOf(total(rows), 'page')} ${texts[cause]}${costOf(total(rows.filter(({ kind, state }) => kind === 'thread' && state !== 'done')), postsOnPage)}`,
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
export function auditCrawl(context: CrawlContext, counts: ForumCounts): CrawlNote[] {
  const tally = context.frontier.tally();
  const hasReadThreads = tally.some(({ kind, state }) => kind === 'thread' && state === 'done');
  stopIfShutOut(tally, counts.posts === 0 && !hasReadThreads);
  const postsOnPage = ratio(
    counts.posts,
    total(tally.filter(({ kind, state }) => kind === 'thread' && state === 'done')),
  );
  const notes = [
    ...failureNotes(tally, postsOnPage),
    ...mismatchNotes(tally, postsOnPage),
    ...shortfallNote(missedBoards(context), counts.threads, 'board', 'thread', ratio(counts.posts, counts.threads)),
    ...shortfallNote(missedThreads(context), counts.posts, 'thread', 'post'),
    ...auditReading(context, counts),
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
