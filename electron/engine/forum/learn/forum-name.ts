import type { Page } from '../../page/parse.ts';
import { windowTitleOf } from '../../page/posts/read/title.ts';
import { plainHostOf } from '../../url/address.ts';

const TITLE_SEPARATOR = /\s+(?:[-–—|•·»«›>/]|::)\s+/;
const MAX_NAME_LENGTH = 100;

/** A forum's name: the first of the parts of its home's title that the most other pages have in theirs. */
export function forumName(entry: Page, pages: Page[]): string {
  const titles = pages.map(windowTitleOf);
  const countOf = (part: string): number => titles.filter((title) => title.includes(part)).length;
  const [name] = windowTitleOf(entry)
    .split(TITLE_SEPARATOR)
    .sort((a, b) => countOf(b) - countOf(a));
  return name?.slice(0, MAX_NAME_LENGTH) || plainHostOf(entry.url);
}
