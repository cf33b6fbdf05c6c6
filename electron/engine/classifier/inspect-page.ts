import type { Guess, PageModel } from '../../../shared/model.ts';
import type { Post } from '../../../shared/page.ts';
import { DEFAULT_DATE_SETTINGS } from '../../../shared/template.ts';
import { linkGroups } from '../page/lists/link-groups.ts';
import { findRecordLists } from '../page/lists/records.ts';
import { findPager } from '../page/pager/pager.ts';
import type { Page } from '../page/parse.ts';
import { readThread } from '../page/posts/read-thread.ts';
import { classifyForms } from './form-classifier.ts';
import { classifyPage } from './page-classifier.ts';

/** A post as `focus inspect` prints it. `time` is ISO 8601 in UTC, or null; `timeText` is the time as shown. */
export interface InspectedPost extends Pick<Post, 'author' | 'text' | 'url'> {
  time: string | null;
  timeText: string | null;
  quotes: { author: string | null; text: string }[];
}

/** All that the engine sees in one page on its own. The names are those of `focus inspect`'s output. */
export interface Inspection extends Pick<Guess, 'type' | 'confidence'> {
  url: string;
  reasons: string[];
  /** How many records the page's main list has. */
  records: number;
  /** On an index page, the boards or threads in that list. */
  rows: { text: string; url: string }[];
  flipUrls: string[];
  nextUrl: string | null;
  pageNumber: number | null;
  threadTitle: string | null;
  board: string | null;
  posts: InspectedPost[];
  forms: ReturnType<typeof classifyForms>;
}

function inspectedPost({ author, postedAt, postedText, text, quotes, url }: Post): InspectedPost {
  const quoted = quotes.map((quote) => ({ author: quote.author, text: quote.text }));
  return { author, time: postedAt, timeText: postedText, text, quotes: quoted, url };
}

/** `servedAt` is what "2 hours ago" counts from. */
export function inspectPage(page: Page, servedAt: number, model?: PageModel): Inspection {
  const { type, confidence, reasons } = classifyPage(page, model);
  const [list] = findRecordLists(page);
  const titles = type === 'index' ? linkGroups(page)[0] : null;
  const thread = type === 'thread' ? readThread(page, null, { dates: DEFAULT_DATE_SETTINGS, servedAt }) : null;
  const pager = findPager(page);
  return {
    url: page.url,
    type,
    confidence: Number(confidence.toFixed(3)),
    reasons: reasons.map((reason) => reason.text),
    records: list?.records.length ?? 0,
    rows: titles?.links.map(({ text, url }) => ({ text, url })) ?? [],
    flipUrls: pager.links.map((link) => link.url),
    nextUrl: pager.nextUrl,
    pageNumber: pager.currentNumber,
    threadTitle: thread?.title ?? null,
    board: thread?.board ?? null,
    posts: thread?.posts.map(inspectedPost) ?? [],
    forms: classifyForms(page),
  };
}
