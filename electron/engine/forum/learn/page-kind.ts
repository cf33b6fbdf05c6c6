import { likeness, maximum, ratio, sum } from '../../numbers.ts';
import { type Box, boxesOf } from '../../page/boxes.ts';
import { textOf } from '../../page/dom.ts';
import type { Page } from '../../page/parse.ts';
import { lettersOf, windowTitleOf } from '../../page/posts/read/title.ts';
import { Pattern } from '../recipe/pattern.ts';
import { type Column, hasTitles } from './columns.ts';
import type { Sample } from './gathering.ts';

/** A list's titles make up at least this share of its page's text, and a thread's links to elsewhere far less. */
const LIST_TITLE_SHARE = 0.15;
const THREAD_TITLE_SHARE = 0.06;
const MIN_TITLES = 3;
/** A thread's page is largely sentences; a list's is names, titles and numbers. */
const THREAD_PROSE_SHARE = 0.3;
/** One sign of a thread overrules an unsure classifier, and two overrule a sure one. */
const SIGN_WEIGHT = 0.6;
/** A list of titles overrules all but a sure classifier: under a thread it may be a menu of the boards. */
const LIST_WEIGHT = 0.9;
/** The frame that all pages share leaves only so much likeness to tell kinds apart by. */
const CLEAR_KINSHIP = 0.2;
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

const holdsContent = (box: Box): boolean => !box.inMargin && box.text >= MIN_CONTENT_LENGTH;

const contentOf = (page: Page): Set<string> =>
  new Set(
    boxesOf(page)
      .filter((box) => holdsContent(box) && !box.children.some(holdsContent))
      .map((box) => textOf(box.element)),
  );

/** Whether two pages are one page under two addresses. `least` is 1 where only an exact copy counts. */
export const showSame = (a: Page, b: Page, least = SAME_CONTENT): boolean =>
  a === b || likeness(a.once(contentOf), b.once(contentOf)) >= least;

const layoutOf = (page: Page): Set<number> => new Set(boxesOf(page).map((box) => box.path));

export const lookAlike = (a: Page, b: Page): boolean => likeness(a.once(layoutOf), b.once(layoutOf)) >= SAME_LAYOUT;

/** What is known of a page beyond its markup. */
export interface Context {
  address: string;
  /** Its columns that are not furniture. */
  columns: Column[];
  /** The text of the link that led to it. */
  linkText: string;
  /** Pages whose kind is settled. */
  threads: Page[];
  lists: Page[];
}

/** The share of a page's own text that its best column of titles holds. Links to pages like itself do not count. */
function titleShare(ownText: number, { address, columns }: Context): number {
  const titles = columns.find(
    (column) =>
      column.links.length >= MIN_TITLES &&
      hasTitles(column) &&
      (column.isLoose || !new Pattern(column.pattern).match(address)),
  );
  return ratio(titles?.weight ?? 0, ownText);
}

/** From -1 for a page laid out like the known lists to 1 for one laid out like the known threads. */
function kinship(page: Page, { threads, lists }: Context): number {
  const nearest = (others: Page[]): number =>
    maximum(
      others.filter((other) => other !== page).map((other) => likeness(page.once(layoutOf), other.once(layoutOf))),
    );
  const [toThreads, toLists] = [nearest(threads), nearest(lists)];
  if (toThreads === 0 || toLists === 0 || Math.max(toThreads, toLists) < SAME_LAYOUT) return 0;
  return Math.max(-1, Math.min(1, (toThreads - toLists) / CLEAR_KINSHIP));
}

/**
 * Whether a page holds the posts of a discussion. The classifier, the page's structure and its likeness to known pages
 * have a voice each, so that any two overrule the third.
 */
export function isThread({ page, guess }: Sample, context: Context): boolean {
  const boxes = boxesOf(page);
  const margins = boxes.filter((box) => box.inMargin && !box.parent?.inMargin);
  const own = (measure: 'text' | 'prose' | 'times'): number =>
    (boxes[0]?.[measure] ?? 0) - sum(margins.map((box) => box[measure]));
  const titles = titleShare(own('text'), context);
  const signs = [isHeadedBy(page, context.linkText), ratio(own('prose'), own('text')) >= THREAD_PROSE_SHARE];
  // Some sites show no times to a visitor without scripts; there, it takes both signs to count as one.
  const signCount = Math.max(signs.filter(Boolean).length - Number(own('times') === 0), 0);
  const structure =
    titles >= LIST_TITLE_SHARE ? -LIST_WEIGHT : titles < THREAD_TITLE_SHARE ? SIGN_WEIGHT * signCount : 0;
  const classifier = Math.max(-1, Math.min(1, guess.scores.thread - Math.max(guess.scores.index, 0)));
  return classifier + structure + kinship(page, context) > 0;
}
