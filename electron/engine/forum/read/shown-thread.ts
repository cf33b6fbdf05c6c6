import { maximum } from '../../numbers.ts';
import { textOf } from '../../page/dom.ts';
import { findPager } from '../../page/pager/pager.ts';
import type { Page } from '../../page/parse.ts';
import { lettersOf, windowTitleOf } from '../../page/posts/read/title.ts';
import { ownUrls } from '../learn/aliases.ts';
import type { Route, Router } from '../recipe/router.ts';

/** A shorter text is in many a title by chance. */
const MIN_TITLE_LETTERS = 4;

/** The links that a page's title spells, the longest first: a thread's heading and trail link to itself. */
export function titleLinks(page: Page): string[] {
  const title = lettersOf(windowTitleOf(page));
  return page.links
    .map(({ url, element }) => ({ url, letters: lettersOf(textOf(element)) }))
    .filter(({ letters }) => letters.length >= MIN_TITLE_LETTERS && title.includes(letters))
    .sort((a, b) => b.letters.length - a.letters.length)
    .map(({ url }) => url);
}

/**
 * The thread page that a capture shows. A copier saves a redirect's target under the first address, and an archive may
 * hold only a permalink, so the page's own word goes before its address. Null if it names no thread.
 */
export function shownThread(page: Page, router: Router): Route | null {
  const threadsAmong = (urls: string[]): Route[] =>
    urls.flatMap((url) => router.route(url) ?? []).filter(({ kind }) => kind === 'thread');
  const [address, canonical] = ownUrls(page).map((url) => threadsAmong([url])[0]);
  const isTree = router.recipe.threadPage === 'message';
  if (address && (isTree || !canonical || canonical.listKey === address.listKey)) return address;
  if (canonical && canonical.page > 0) return canonical;
  const { links, currentNumber } = findPager(page);
  const named = canonical ?? threadsAmong(titleLinks(page))[0] ?? threadsAmong(links.map(({ url }) => url))[0];
  if (!named) return null;

  const before = threadsAmong(
    links.filter(({ number }) => (number ?? 0) < (currentNumber ?? 1) && number).map(({ url }) => url),
  );
  // Where no link gives the page's own number, it goes between its neighbours.
  const number = (currentNumber ?? 1) > 1 ? maximum([1, ...before.map((route) => route.page)]) + 0.5 : 0;
  return { ...named, page: number, key: `${named.listKey}#${number}` };
}
