import { disagreements } from '../../../../shared/agreement.ts';
import { agreeing, countOf, formatPercent } from '../../../../shared/format.ts';
import type { CrawlNote, ForumCounts } from '../../../../shared/forum.ts';
import { mean, ratio, shareOf, sum } from '../../numbers.ts';
import { contains, textOf } from '../../page/dom.ts';
import type { LocatedPost } from '../../page/posts/read/locate.ts';
import { readSample, type SampleReading, sampleAgreement } from '../../page/posts/sample-reading.ts';
import { pastAccessOf } from '../../store/access.ts';
import { type SampledPost, spreadThreadPages, threadPageCount } from '../../store/samples.ts';
import type { CrawlContext } from '../ingest/context.ts';
import { type StoredThread, sampleThreads, storedAgreement } from './stored-agreement.ts';
import { storedSamples } from './stored-samples.ts';
import { type Unexplained, unexplainedIn } from './unexplained.ts';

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
function scriptNotes(threads: StoredThread[], readings: SampleReading[], counts: ForumCounts): CrawlNote[] {
  const isFallback = ({ page, located }: SampleReading): boolean =>
    page.elements.some((element) => element.name === 'noscript' && located.some(({ body }) => contains(element, body)));
  const posts = threads.flatMap(({ ends }) => ends);
  const lacksTimes = shareOf(posts, ({ postedAt, postedText }) => !postedAt && !postedText) > MOSTLY;
  // A script fills an empty `time` element, too.
  const awaitsTimes = ({ page }: SampleReading): boolean =>
    lacksTimes && page.elements.some((element) => element.name === 'time' && !textOf(element));
  const lacking = [lacksTimes && 'times', counts.boards === 0 && 'boards'].filter(Boolean).join(' and no ');
  if (!lacking || !(shareOf(readings, (one) => isFallback(one) || awaitsTimes(one)) > MOSTLY)) return [];
  const text = `The plain pages show no ${lacking}, which the forum's scripts may add.`;
  return [{ ...warning(text, readings[0]?.page.url), remedy: 'render' }];
}

/** A time that is read without its year is put in the last twelve months. */
function missesItsYear({ time }: LocatedPost): boolean {
  if (!time?.value.iso) return false;
  const line = textOf(time.element);
  const at = line.indexOf(time.value.text);
  const year =
    at < 0
      ? undefined
      : /^[ ,]*(?:[A-Z]{2,5} |[+-]\d{4} )?((?:19|20)\d\d)\b/.exec(line.slice(at + time.value.text.length))?.[1];
  return !!year && !time.value.iso.startsWith(year);
}

function yearNotes(readings: SampleReading[]): CrawlNote[] {
  const posts = readings.flatMap(({ located }) => located);
  const share = shareOf(posts, missesItsYear);
  if (posts.length < LEAST_POSTS || share <= MOSTLY) return [];
  const example = readings.find(({ located }) => located.some(missesItsYear));
  return [
    warning(`${formatPercent(share)} of the times were read with another year than the page shows.`, example?.page.url),
  ];
}

/** Pages that the template does not fit were read without it, and have a note of their own. */
function readStored(context: CrawlContext, pages: ReturnType<typeof spreadThreadPages>): SampleReading[] {
  const { template, dates } = context.router.recipe;
  const readings = template ? storedSamples(context, pages).map((sample) => readSample(sample, template, dates)) : [];
  return readings.filter(({ content }) => content.posts.length > 0);
}

const lostIn = (pages: Unexplained[]): number => sum(pages.map(({ lostPosts }) => lostPosts));
const worstOf = (pages: Unexplained[], measure: 'lostPosts' | 'unexplained'): string | undefined =>
  pages.toSorted((a, b) => b[measure] - a[measure])[0]?.url;

function lostPostNotes(context: CrawlContext, counts: ForumCounts): CrawlNote[] {
  const { project, forum, router } = context;
  const wanted = spreadThreadPages(project, forum.id, COUNTED_PAGES);
  // In turns, so that few trees are held at once.
  const turns = Map.groupBy(wanted, (_, at) => at % Math.ceil(wanted.length / GLANCED_PAGES));
  const pages = [...turns.values()].flatMap((turn) => unexplainedIn(readStored(context, turn), router));
  const lost = Math.round(mean(pages.map(({ lostPosts }) => lostPosts)) * threadPageCount(project, forum.id));
  const share = ratio(lost, lost + counts.posts);
  if (lostIn(pages) < LEAST_LOST_POSTS || share < NOTABLE_LOST_SHARE) return [];
  const text = `About ${countOf(lost, 'post')} ${agreeing(Math.round(lost), 'seems', 'seem')} to be missing: the pages hold dated, signed text that the post template does not read. Point one out in the studio.`;
  const isSerious = share > SERIOUS_LOST_SHARE && !context.scope.hasDates;
  return [{ level: isSerious ? 'serious' : 'warning', text, exampleUrl: worstOf(pages, 'lostPosts') }];
}

function proseNotes(context: CrawlContext, counts: ForumCounts, readings: SampleReading[]): CrawlNote[] {
  const pages = unexplainedIn(readings, context.router);
  const notes = lostIn(pages) > 0 ? lostPostNotes(context, counts) : [];
  const prose = sum(pages.map((page) => page.prose));
  const share = ratio(sum(pages.map(({ unexplained }) => unexplained)), prose);
  if (notes.length > 0 || prose < LEAST_PROSE || share < NOTABLE_UNEXPLAINED_SHARE) return notes;
  const text = `${formatPercent(share)} of the prose on the thread pages lies in no post: check the post template.`;
  return [warning(text, worstOf(pages, 'unexplained'))];
}

/** Signs that the stored posts were misread, from a sample of the threads and of their pages. */
export function auditReading(context: CrawlContext, counts: ForumCounts): CrawlNote[] {
  const { project, forum } = context;
  const threads = sampleThreads(project, forum.id);
  const readings = readStored(context, spreadThreadPages(project, forum.id, GLANCED_PAGES));
  const offers = pastAccessOf(project, forum.id).render ? [] : scriptNotes(threads, readings, counts);
  const gaps = [...offers, ...gapNotes(threads).filter(({ text }) => offers.length === 0 || !text.includes(NO_TIME))];
  const agreement = storedAgreement(project, forum, threads);
  // Only the pages can show that rows name authors, if none was read right.
  const hasAuthors = shareOf(threads, ({ ends }) => ends[0]?.author) > MOSTLY;
  if (hasAuthors && !agreement.starter && !agreement.lastPoster) agreement.starter = sampleAgreement(readings).starter;
  return [
    ...gaps,
    ...disagreements(agreement).map(({ text, exampleUrl }) => warning(text, exampleUrl)),
    ...yearNotes(readings),
    ...proseNotes(context, counts, readings),
  ];
}
