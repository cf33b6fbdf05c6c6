import { shareOf } from '../../numbers.ts';
import { textOf } from '../../page/dom.ts';
import type { Link, Page } from '../../page/parse.ts';
import { originOf, plainHostOf } from '../../url/address.ts';
import { blanked } from '../../url/fields.ts';
import { idInUrl, type Route, type Router } from '../recipe/router.ts';
import {
  type Column,
  columnsOf,
  fillsPage,
  hasTitles,
  isProfiles,
  isRich,
  liesWithin,
  placedLinks,
} from './columns.ts';
import { listPagerLinks, type PageLink, pagerLinks } from './pager-links.ts';

const MIN_ROWS = 3;
/** Bounds what is remembered of a site whose links are all different. */
const MAX_SIGNS = 5000;

export const pagerShape = (router: Router, link: PageLink): string =>
  `the pager ${blanked(router.addressOf(link.url))}`;

export const rowsShape = (column: Column): string => `the rows ${column.pattern}`;

/** The links of a page's pager that the rules do not take for other pages of its list. */
export function unmatchedPagerLinks(router: Router, page: Page, route: Route): PageLink[] {
  // Where there are boards, an entry that also pages through the latest threads only repeats them.
  if (route.kind === 'entry' && route.listKey === 'entry' && router.recipe.rules.index.patterns.length > 0) return [];
  const shown = pagerLinks(page);
  // What a list marks as next may be the next board.
  const marked = route.kind === 'thread' || shown.length > 0 ? [] : listPagerLinks(page);
  const links = [...shown, ...marked.filter(({ url }) => !router.route(url))].filter(
    ({ number }) => number !== 1 || route.page === 0,
  );
  const isMatched = ({ url }: PageLink): boolean => {
    const target = router.route(url);
    return target ? target.listKey === route.listKey && target.key !== route.key : router.isRefused(url);
  };
  // One matched link is enough to walk the list; the rest are then other spellings, such as "last".
  return links.some(isMatched)
    ? []
    : links.filter((link) => !router.recipe.passedOver.includes(pagerShape(router, link)));
}

/** Searching a page for a pager costs about as much as parsing it, so it is done only for links of a new kind. */
function newSigns(router: Router, page: Page, route: Route, harmless: Set<string>): string[] {
  const origin = originOf(page.url);
  const id = encodeURI(idInUrl(route));
  const signOf = ({ url, fragment, element }: Link): string | null => {
    if (url === page.url || !url.includes(id, origin.length) || plainHostOf(url) !== plainHostOf(origin)) return null;
    const target = router.route(url);
    if (target && target.key !== route.key) return null;
    const shape = blanked(url.slice(originOf(url).length).replaceAll(id, '0'));
    const isNumber = /^\d+$/.test(textOf(element));
    return [shape, fragment === '', isNumber, element.attribs.rel, element.attribs.class].join(' ');
  };
  return page
    .linksWith(id)
    .flatMap((link) => signOf(link) ?? [])
    .filter((sign) => !harmless.has(sign));
}

/** The columns of an index page that look like lists of boards or threads, and that no rule matches. */
export function unmatchedColumns(router: Router, page: Page): Column[] {
  const links = placedLinks(page, (url) => router.addressOf(url));
  const columns = columnsOf(links).filter((column) => !column.inMargin && !isProfiles(column));
  const isMatched = (column: Column): boolean =>
    shareOf(column.links, ({ url }) => router.route(url) ?? router.isRefused(url)) === 1;
  const lists = columns.filter(
    (column) => column.links.length > 1 && shareOf(column.links, ({ url }) => router.route(url)) > 0.5,
  );
  const folder = router.addressOf(page.url).replace(/\/?$/, '/');
  return columns.filter((column) => {
    if (isMatched(column) || !column.leads || router.recipe.passedOver.includes(rowsShape(column))) return false;
    if (lists.includes(column)) return true;
    if (!isRich(column) && lists.some((list) => liesWithin(column, list))) return false;
    const isAmongRows = isRich(column) && lists.some((list) => list.place === column.place && hasTitles(list));
    const isBelow = folder !== '/' && isRich(column) && column.links.every(({ address }) => address.startsWith(folder));
    const isList = column.links.length > 1 && fillsPage(column, page) && (hasTitles(column) || isRich(column));
    return isAmongRows || isBelow || isList || (column.links.length >= MIN_ROWS && hasTitles(column) && isRich(column));
  });
}

/** The shape of a pager, or of a list of rows, on a crawled page that no rule matches. Cheap enough for every page. */
export function unmatchedNavigation(
  router: Router,
  page: Page,
  route: Route,
  mayHaveRows = true,
  harmless = new Set<string>(),
): string | null {
  const signs = route.kind === 'thread' ? newSigns(router, page, route, harmless) : null;
  if (signs?.length === 0) return null;
  const [link] = unmatchedPagerLinks(router, page, route);
  if (link) return pagerShape(router, link);
  if (harmless.size < MAX_SIGNS) for (const sign of signs ?? []) harmless.add(sign);
  // A board's further pages are laid out like its first.
  const [column] = signs || route.page > 0 || !mayHaveRows ? [] : unmatchedColumns(router, page);
  return column ? rowsShape(column) : null;
}
