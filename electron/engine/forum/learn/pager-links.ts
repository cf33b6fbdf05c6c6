import { maximum } from '../../numbers.ts';
import { textOf } from '../../page/dom.ts';
import { pageNumberIn } from '../../page/pager/marks.ts';
import { findPager } from '../../page/pager/pager.ts';
import type { Page } from '../../page/parse.ts';
import { plainHostOf } from '../../url/address.ts';

export interface PageLink {
  url: string;
  number: number | null;
}

/** The links of a page's own pager, the next page first. */
export function pagerLinks(page: Page): PageLink[] {
  const { links, nextUrl } = findPager(page);
  return links
    .filter(({ url }) => plainHostOf(url) === plainHostOf(page.url))
    .sort((a, b) => Number(b.url === nextUrl) - Number(a.url === nextUrl));
}

/** A list's pager, and what it marks as its next page whatever the address. On a thread, that may be the next thread. */
export function listPagerLinks(page: Page): PageLink[] {
  const links = pagerLinks(page);
  const marked = page.elements.find(({ attribs }) => /(?:^|\s)next(?:\s|$)/i.test(attribs.rel ?? '') && attribs.href);
  const url = marked && page.linkOf(marked)?.url;
  const isNew = url && url !== page.url && plainHostOf(url) === plainHostOf(page.url) && links.length === 0;
  return isNew ? [{ url, number: null }] : links;
}

/** The highest page that a pager names; 2 for a lone "next" link, and 0 without a pager. */
export const lastPageOf = (page: Page): number => maximum(listPagerLinks(page).map((link) => link.number ?? 2));

/** Links that show just a page's number, for a pager in a form that is not recognised. */
export function numberedLinks(page: Page): PageLink[] {
  return page.links.flatMap(({ url, fragment, element }) => {
    const number = /\d/.test(fragment) ? null : pageNumberIn(textOf(element));
    return number && number > 1 && plainHostOf(url) === plainHostOf(page.url) ? { url, number } : [];
  });
}
