import { isSignInUrl, mayAct } from '../../net/actions.ts';
import { shareOf, sum } from '../../numbers.ts';
import { type Box, boxesOf, holds, lengthOf } from '../../page/boxes.ts';
import { showsTime } from '../../page/dates/shows-time.ts';
import { textOf } from '../../page/dom.ts';
import type { InRow, Mark } from '../../page/lists/rows.ts';
import { findRows } from '../../page/lists/rows.ts';
import type { Page } from '../../page/parse.ts';
import { isInTrail } from '../../page/trail.ts';
import { namesFile, plainHostOf } from '../../url/address.ts';
import { distinct, type Example, NUMBER } from '../../url/fields.ts';
import { isProfileUrl } from '../../url/profile.ts';
import { MAX_URL_LENGTH } from '../../url/url.ts';
import { generalise, type SiteWords } from '../recipe/generalise.ts';

/** A link within the site, and where on its page it stands. */
export interface PlacedLink extends Example, Mark {
  url: string;
  fragment: string;
  isProfile: boolean;
}

export type ColumnLink = InRow<PlacedLink>;

/** Links that stand in the same place and have URLs of the same shape. */
export interface Column {
  /** One for each address, in document order. */
  links: ColumnLink[];
  place: number;
  pattern: string;
  isLoose: boolean;
  /** The length of its different texts. Titles outweigh names, dates and "Re:" lines. */
  weight: number;
  /** Whether its links head their rows, one row each, as titles do. Authors, tags and last posts do not. */
  leads: boolean;
  inMargin: boolean;
}

/** Past this length a text is an excerpt, and no more of a title than a shorter one. */
const MAX_TITLE_WEIGHT = 60;
/** Bounds the work on a page that is nothing but links. */
const MAX_LINKS = 3000;
/** Titles are longer than this on average; a menu's items and members' names are shorter. */
const MIN_TITLE_LENGTH = 13;
const MAIN_TEXT_SHARE = 0.3;
const MAX_DATE_LENGTH = 32;
export const MOSTLY = 0.6;
/** Tags and authors repeat down a list; titles and boards hardly do. */
const MIN_DISTINCT_SHARE = 0.85;

const NO_WORDS: SiteWords = { root: new Set(), boardNames: new Set() };

/** Members' pages list threads too, and look like boards. */
export const isProfiles = (column: Column): boolean => shareOf(column.links, (link) => link.isProfile) >= MOSTLY;

/** The links to other pages of the same host that are safe to fetch. */
export function placedLinks(page: Page, addressOf: (url: string) => string): PlacedLink[] {
  const host = plainHostOf(page.url);
  const own = addressOf(page.url);
  const anchors = boxesOf(page).filter((box) => box.element.name === 'a');
  return anchors.slice(0, MAX_LINKS).flatMap((box) => {
    const link = page.linkOf(box.element);
    if (!link || link.url.length > MAX_URL_LENGTH || plainHostOf(link.url) !== host) return [];
    const { title = '', 'aria-label': label = title } = box.element.attribs;
    const text = textOf(box.element) || label;
    const address = addressOf(link.url);
    if (address === own || namesFile(address) || mayAct(link.url, text)) return [];
    const isProfile = isProfileUrl(address, own);
    return { url: link.url, fragment: link.fragment, address, key: address, text, box, isProfile };
  });
}

/** A column that only some rows of a list have, such as a prefix before a title, labels those rows. */
function labelsRows(column: Column, others: Column[]): boolean {
  return others.some((other) => {
    if (other.links.length <= column.links.length) return false;
    const rows = new Set(other.links.map((link) => link.row));
    return shareOf(column.links, (link) => rows.has(link.row)) >= MOSTLY && other.weight > column.weight;
  });
}

/** A board's row says more than its name: a description, counts, a last post. A menu or a tag cloud does not. */
export const isRich = (column: Column): boolean =>
  shareOf(column.links, ({ row, box }) => row.leaves >= box.leaves + 2) > 0.5;

export const weightOf = (columns: Column[]): number => sum(columns.map((column) => column.weight));

export const hasTitles = (column: Column): boolean => column.weight >= MIN_TITLE_LENGTH * column.links.length;

/** Sort orders, filters and tabs: short labels on links that differ only in the words of their query. */
function isOptions(column: Column): boolean {
  const bases = distinct(
    column.links.map(({ address }) => address.replace(/\?.*/, (query) => `?${query.match(NUMBER) ?? ''}`)),
  );
  return column.links.length > 1 && bases.length === 1 && !hasTitles(column) && !isRich(column);
}

/** Page numbers, dates and an avatar's initial name nothing. */
const isName = (text: string): boolean =>
  /\p{L}/u.test(text) && lengthOf(text) > 1 && !(showsTime(text) && lengthOf(text) <= MAX_DATE_LENGTH);

/** A page's columns, the heaviest first. */
export function columnsOf(links: PlacedLink[]): Column[] {
  const titled = links.filter((link) => isName(link.text) && !isSignInUrl(new URL(link.url)) && !isInTrail(link.box));
  const shown = titled.filter((link) => link.box.text > 0);
  const headsRow = (link: ColumnLink): boolean => {
    const first = shown.find((other) => other.box.index >= link.row.index);
    return !first || first.address === link.address || first.box.index > link.box.index;
  };
  // A starter's name may stand just where the title does, with an address of the same shape.
  const groups = Map.groupBy(titled, (link) => `${link.box.place} ${link.isProfile}`);
  const columns = [...groups.values()].flatMap((placed) =>
    generalise(placed, NO_WORDS).map(({ pattern, isLoose, examples }): Column => {
      const titles = new Map(examples.map(({ address, text }) => [address, text]));
      const all = findRows(placed.filter((link) => titles.has(link.address)));
      const firsts = [...Map.groupBy(all, (link) => link.address).values()].map((same) => same[0] as ColumnLink);
      return {
        links: firsts.map((link) => ({ ...link, text: titles.get(link.address) ?? link.text })),
        place: placed[0]?.box.place ?? 0,
        pattern,
        isLoose,
        weight: sum(distinct([...titles.values()]).map((text) => Math.min(lengthOf(text), MAX_TITLE_WEIGHT))),
        leads: firsts.length >= MIN_DISTINCT_SHARE * all.length && shareOf(all, headsRow) >= MOSTLY,
        inMargin: shareOf(all, (link) => link.box.inMargin) >= MOSTLY,
      };
    }),
  );
  const lists = columns.filter((column) => column.links.length > 1);
  return columns
    .filter((column) => !isOptions(column))
    .map((column) => ({ ...column, leads: column.leads && !labelsRows(column, lists) }))
    .sort((a, b) => b.weight - a.weight);
}

/** Whether a column's rows hold so much of their page's text that they are no side bar. */
export const fillsPage = (column: Column, page: Page): boolean =>
  sum(column.links.map(({ row }) => row.text)) >= MAIN_TEXT_SHARE * (boxesOf(page)[0]?.text ?? 0);

/** Whether most of a column's links lie in the rows of another. */
export const liesWithin = (column: Column, outer: Column): boolean =>
  shareOf(column.links, (link) => outer.links.some(({ row }) => holds(row, link.box))) >= MOSTLY;

/** How much a row promises, by the counts that it shows. Linked numbers are mostly a pager, and count double. */
function busynessOf({ row }: ColumnLink): number {
  let busyness = 0;
  const visit = (box: Box): void => {
    const isCount = box.counts > 0 && box.children.every((child) => child.counts === 0);
    const count = isCount ? Number(/\d[\d,.]*/.exec(textOf(box.element))?.[0].replace(/\D/g, '') ?? 0) : 0;
    busyness += Math.log1p(count) * (box.links > 0 ? 2 : 1);
    for (const child of box.children) visit(child);
  };
  visit(row);
  return busyness;
}

/** The links whose rows show the highest counts come first. */
export const busiestFirst = (links: ColumnLink[]): ColumnLink[] =>
  links
    .map((link) => ({ link, busyness: busynessOf(link) }))
    .sort((a, b) => b.busyness - a.busyness)
    .map(({ link }) => link);
