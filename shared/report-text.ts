// The report's wording, which the command, the page and the studio share.
import { formatAgreed, LISTED_FIELD_TITLES, statedFields } from './agreement.ts';
import { agreeing, countOf, formatBytes, formatCount } from './format.ts';
import type { Scope } from './forum.ts';
import type { Comparison, FetchManner, Missing, ReportFigures, Verdict } from './report.ts';

export const VERDICT_TITLES: Record<Verdict, string> = {
  whole: 'Nothing is missing.',
  unconfirmed: 'No gap is known.',
  doubtful: 'Some of it is doubtful.',
  gaps: 'Some of it is missing.',
  unfinished: 'The crawl has not ended.',
};

const SOURCES = {
  home: 'The home page states',
  boards: 'The lists of boards state',
  threads: 'The lists of threads state',
};

export const COMPARISON_HEADS = ['Threads', 'Stated threads', 'Posts', 'Stated posts'];
const formatStated = (count: number | null): string => (count === null ? '–' : formatCount(count));
export const comparisonCells = ({ threads, statedThreads, posts, statedPosts }: Comparison): string[] =>
  [threads, statedThreads, posts, statedPosts].map(formatStated);

export const hasDates = ({ since, until }: Scope): boolean => !!(since || until);

export const isShort = ({ threads, statedThreads, posts, statedPosts }: Comparison): boolean =>
  threads < (statedThreads ?? 0) || posts < (statedPosts ?? 0);

export const describeLoss = ({ posts }: Missing): string => (posts === null ? '' : countOf(posts, 'post'));

const dayOf = (time: string): string => time.slice(0, 10);
const spanOf = (first: string | null, last: string | null): string | null =>
  first && (!last || dayOf(first) === dayOf(last) ? dayOf(first) : `${dayOf(first)} to ${dayOf(last)}`);
const sizeOf = (posts: number | null, threads: number | null): string =>
  [posts !== null && countOf(posts, 'post'), threads !== null && countOf(threads, 'thread')]
    .filter(Boolean)
    .join(' in ');
const sentences = (...parts: (string | false | null)[]): string => parts.filter(Boolean).join(' ');

function describeScope({ boards = [], threads = [], since, until }: Scope): string {
  const places = [
    boards.length > 0 && countOf(boards.length, 'chosen board'),
    threads.length > 0 && countOf(threads.length, 'chosen thread'),
  ];
  const days = [since && `from ${dayOf(since)}`, until && `before ${dayOf(until)}`].filter(Boolean).join(' and ');
  return [places.filter(Boolean).join(' and '), days && `posts written ${days}`].filter(Boolean).join(', and to ');
}

function describeStated(report: ReportFigures): string {
  const { statedBy, statedPosts, statedThreads, missingPosts, missingCount, scope } = report;
  const size = sizeOf(statedPosts, statedThreads);
  return sentences(
    size
      ? `${SOURCES[statedBy ?? 'boards']} ${size}${hasDates(scope) ? ', of all dates' : ''}.`
      : 'The forum states no counts to check this by.',
    missingPosts > 0 && `At least ${countOf(missingPosts, 'post')} ${agreeing(missingPosts, 'is', 'are')} missing.`,
    missingPosts === 0 &&
      missingCount > 0 &&
      `${countOf(missingCount, 'thread or board', 'threads or boards')} could not be read in full.`,
    report.verdict === 'whole' && isShort(report) && 'The difference is as small as a forum’s counts often lag by.',
  );
}

export const summaryOf = (report: ReportFigures): string =>
  sentences(`The project holds ${sizeOf(report.posts, report.threads)}.`, describeStated(report));

function howOften(
  manners: FetchManner[],
  setting: 'signedIn' | 'render',
  words: [never: string, partly: string, always: string],
): string {
  const count = manners.filter((manner) => manner[setting]).length;
  return words[count === 0 ? 0 : count < manners.length ? 1 : 2];
}

/** The briskest of all its crawls, so that the sentence holds for each. */
function describePace({ manners }: ReportFigures): string {
  const delay = Math.min(...manners.map(({ delaySeconds }) => delaySeconds));
  const open = Math.max(...manners.map(({ concurrency }) => concurrency));
  return `${delay > 0 ? `at least ${delay} s` : 'no set pause'} between requests, and at most ${open} at a time`;
}

const describeAccess = ({ manners }: ReportFigures): string =>
  howOften(manners, 'signedIn', ['as a guest', 'partly as a signed-in member', 'as a signed-in member']) +
  howOften(manners, 'render', ['', ', at times with their scripts run', ', with their scripts run']);

/** Files of format 1 did not record how they were fetched. */
const recordedSince = ({ manners: [first], startedAt }: ReportFigures): string | null =>
  first && startedAt && first.since > startedAt ? dayOf(first.since) : null;

const describeRobots = ({ robotsOverriddenAt }: ReportFigures): string =>
  robotsOverriddenAt ? `set aside on ${dayOf(robotsOverriddenAt)}` : 'obeyed';

const versionsOf = ({ manners }: ReportFigures): string =>
  [...new Set(manners.map(({ version }) => version))].join(' and ');

function describeFiles({ files: { saved, bytes, dead, failed, waiting } }: ReportFigures): string | null {
  if (saved + failed + waiting === 0) return null;
  const parts = [
    `${formatCount(saved)} saved (${formatBytes(bytes)})`,
    `${formatCount(dead)} dead`,
    failed > dead && `${formatCount(failed - dead)} failed or refused`,
    waiting > 0 && `${formatCount(waiting)} waiting`,
  ];
  return parts.filter(Boolean).join(', ');
}

/** How the forum was crawled, as labels and values. */
export function factsOf(report: ReportFigures): [label: string, value: string][] {
  const since = recordedSince(report);
  const { copy } = report;
  const isLive = !copy?.isOnly;
  const recorded = (text: string): string =>
    report.manners.length === 0 ? 'not recorded' : since ? `${text} (recorded from ${since})` : text;
  const facts: [string, string | null | false][] = [
    ['Address', report.url],
    ['Limited to', describeScope(report.scope)],
    [
      'Crawled',
      report.runs > 0 &&
        `${spanOf(report.startedAt, report.finishedAt)}: ${countOf(report.runs, 'run')}${isLive ? `, ${countOf(report.requests, 'request')}` : ''}`,
    ],
    ['Posts written', spanOf(report.firstPostedAt, report.lastPostedAt)],
    ['Since removed', report.gonePosts > 0 && `${countOf(report.gonePosts, 'post')}, still stored`],
    ['Files', describeFiles(report)],
    ['Copy', copy && `${copy.name}, captured ${spanOf(copy.first, copy.last)}`],
    ['Pace', isLive && recorded(describePace(report))],
    ['Pages read', isLive && recorded(describeAccess(report))],
    ['robots.txt', isLive && describeRobots(report)],
    ['Recipe', report.recipeDigest],
    ['Time zone', report.timeZone && `${report.timeZone}, for times that name none`],
    ['Focus Studio', isLive && recorded(versionsOf(report))],
  ];
  return facts.flatMap(([label, value]) => (value ? [[label, value]] : []));
}

export function methodsOf(report: ReportFigures): string {
  const { name, url, startedAt, finishedAt, manners, scope, timeZone, gonePosts, copy } = report;
  if (!startedAt) return `${name} (${url}) has not been crawled yet.`;
  const [crawled, written] = [spanOf(startedAt, finishedAt), spanOf(report.firstPostedAt, report.lastPostedAt)];
  const when = (span: string): string => `${span.includes(' to ') ? 'from' : 'on'} ${span}`;
  const [since, limits] = [recordedSince(report), describeScope(scope)];
  const agreed = statedFields(report.agreement).map(
    ([field, tally]) => `${LISTED_FIELD_TITLES[field].toLowerCase()} in ${formatAgreed(tally)}`,
  );
  return sentences(
    `Posts were collected from ${name} (${url}) ${when(crawled ?? '')} with ${`Focus Studio ${versionsOf(report)}`.trim()}.`,
    limits && `The crawl was limited to ${limits}.`,
    manners.length > 0 &&
      `${since ? `From ${since}, pages` : 'Pages'} were read ${describeAccess(report)}, with ${describePace(report)}.`,
    !copy?.isOnly && `The site’s robots.txt was ${describeRobots(report)}.`,
    copy &&
      `${copy.isOnly ? 'All pages' : 'Further pages'} were read from archived copies, captured ${when(spanOf(copy.first, copy.last) ?? '')} (last from ${copy.name}).`,
    report.verdict === 'unfinished' && 'The latest crawl had not ended.',
    `The corpus holds ${sizeOf(report.posts, report.threads)}${written ? `, written ${when(written)}` : ''}.`,
    gonePosts > 0 && `It includes ${countOf(gonePosts, 'post')} that the forum no longer shows.`,
    describeStated(report),
    agreed.length > 0 && `The stored threads agreed with the forum’s own lists as follows: ${agreed.join(', ')}.`,
    timeZone && `Times that name no zone were read as ${timeZone}, and all are given in UTC.`,
  );
}
