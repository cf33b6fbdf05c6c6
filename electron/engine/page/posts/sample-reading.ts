import type { Agreement } from '../../../../shared/agreement.ts';
import type { ThreadContent } from '../../../../shared/page.ts';
import type { DateSettings, PostTemplate } from '../../../../shared/template.ts';
import { showsTime } from '../dates/shows-time.ts';
import { ownTextOf } from '../dom.ts';
import { agreementOf, type ComparedThread, lastOf } from './agreement.ts';
import { type LocatedPost, locatePosts } from './read/locate.ts';
import { readByTemplate } from './read/thread.ts';
import type { ThreadSample } from './sample.ts';

/** A sample, with what a template makes of it. */
export interface SampleReading extends ThreadSample {
  content: ThreadContent;
  located: LocatedPost[];
}

export function readSample(sample: ThreadSample, template: PostTemplate, dates: DateSettings): SampleReading {
  const context = { dates: sample.dates ?? dates, servedAt: sample.servedAt };
  const { page } = sample;
  return { ...sample, content: readByTemplate(page, template, context), located: locatePosts(page, template, context) };
}

/** The pages of one thread, which share their row. */
function comparedThread(listed: ComparedThread['listed'], pages: SampleReading[]): ComparedThread {
  const [start, end] = [pages.find(({ isFirst }) => isFirst), pages.find(({ isLast }) => isLast)];
  const bylinesOf = ({ content, servedAt }: SampleReading): NonNullable<ComparedThread['last']> =>
    content.posts.map((post) => ({ ...post, servedAt }));
  const { page, content } = start ?? (pages[0] as SampleReading);
  return {
    url: page.url,
    listed,
    title: content.title,
    board: content.board,
    postCount: start?.isLast ? start.content.posts.length : undefined,
    first: start && bylinesOf(start)[0],
    last: end && lastOf(bylinesOf(end)),
  };
}

/** An avatar without a picture shows so many letters. */
const MAX_INITIALS = 2;

/** Around an opening post stand the thread's tags and board too, which a row may also show, as it does the times. */
const textsBetweenReplies = ({ page, located }: SampleReading): string[] =>
  located.length > 2
    ? page.elements
        .slice(located[1]?.index, located.at(-1)?.index)
        .map(ownTextOf)
        .filter((text) => text.length > MAX_INITIALS && !showsTime(text))
    : [];

export function sampleAgreement(readings: SampleReading[]): Agreement {
  const byRow = Map.groupBy(
    readings.filter(({ content }) => content.posts.length > 0),
    ({ listed }) => listed,
  );
  return agreementOf(
    [...byRow].flatMap(([listed, pages]) => (listed ? comparedThread(listed, pages) : [])),
    new Set(readings.flatMap(textsBetweenReplies)),
  );
}
