import { textOf } from '../../page/dom.ts';
import { boxesOf, lengthOf } from '../../page/layout/boxes.ts';
import { likeness, ratio, sum } from '../../page/layout/numbers.ts';
import type { Page } from '../../page/parse.ts';
import { lettersOf, windowTitleOf } from '../../page/posts/title.ts';
import { Pattern } from '../rules/pattern.ts';
import type { Column } from './columns.ts';
import type { Sample } from './sampler.ts';

/** A list's titles make up at least this share of its page's text, and a thread's links to elsewhere far less. */
const LIST_TITLE_SHARE = 0.15;
const THREAD_TITLE_SHARE = 0.06;
/** Names of members are shorter than this on average, and titles longer. */
const MIN_TITLE_LENGTH = 15;
const MIN_TITLES = 3;
/** Structure overrules a classifier that is unsure, whose decision values lie within 1 of zero. */
const STRUCTURE_WEIGHT = 1;
/** Two views of one page still differ in clocks, counters and who is online. */
const SAME_CONTENT = 0.8;
const MIN_CONTENT_LENGTH = 20;
/** Pages of one kind share most of their tag paths, whatever their content. */
const SAME_LAYOUT = 0.55;

/** Whether a page is headed by a link's text, as a board or a thread is by its title. */
export function isHeadedBy(page: Page, text: string): boolean {
  const title = lettersOf(text);
  const headings = page.elements.filter(({ name }) => /^h[12]$/.test(name)).map(textOf);
  return title !== '' && [windowTitleOf(page), ...headings].some((heading) => lettersOf(heading).includes(title));
}

const contentOf = (page: Page): Set<string> =>
  new Set(
    boxesOf(page)
      .filter(
        (box) =>
          !box.inMargin &&
          box.text >= MIN_CONTENT_LENGTH &&
          box.children.every((child) => child.text < MIN_CONTENT_LENGTH),
      )
      .map((box) => textOf(box.element)),
  );

/** Whether two pages are one page under two addresses. `least` is 1 where only an exact copy counts. */
export const showSame = (a: Page, b: Page, least = SAME_CONTENT): boolean =>
  a === b || likeness(contentOf(a), contentOf(b)) >= least;

const layoutOf = (page: Page): Set<number> => new Set(boxesOf(page).map((box) => box.path));

export const lookAlike = (a: Page, b: Page): boolean => likeness(layoutOf(a), layoutOf(b)) >= SAME_LAYOUT;

/** The share of a page's own text that its best column of titles holds. Links to pages like itself do not count. */
function titleShare(page: Page, address: string, columns: Column[]): number {
  const titles = columns.find(
    ({ links, weight, pattern, inMargin }) =>
      !inMargin &&
      links.length >= MIN_TITLES &&
      weight >= MIN_TITLE_LENGTH * links.length &&
      !new Pattern(pattern).match(address),
  );
  const boxes = boxesOf(page);
  const margins = boxes.filter((box) => box.inMargin && !box.parent?.inMargin);
  return ratio(titles?.weight ?? 0, (boxes[0]?.text ?? 0) - sum(margins.map((box) => box.text)));
}

/** Whether a page holds the posts of a discussion. `linkText` is that of the link that led to it. */
export function isThread({ page, guess }: Sample, address: string, columns: Column[], linkText = ''): boolean {
  const share = titleShare(page, address, columns);
  const own = boxesOf(page).filter((box) => !box.inMargin);
  const hasPost =
    own.some((box) => box.times > 0 && box.elements <= 3) && lengthOf(linkText) > 0 && isHeadedBy(page, linkText);
  const structure = share >= LIST_TITLE_SHARE ? -1 : share < THREAD_TITLE_SHARE && hasPost ? 1 : 0;
  return guess.scores.thread - Math.max(guess.scores.index, 0) + STRUCTURE_WEIGHT * structure > 0;
}
