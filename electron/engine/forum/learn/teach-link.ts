import { FocusError } from '../../../../shared/errors.ts';
import { type Recipe, RULE_NAMES, type RuleName } from '../../../../shared/recipe.ts';
import { textOf } from '../../page/dom.ts';
import { pageNumberIn } from '../../page/pager/marks.ts';
import type { Page } from '../../page/parse.ts';
import { plainHostOf } from '../../url/address.ts';
import type { Example } from '../../url/fields.ts';
import { editRule } from '../recipe/corrections.ts';
import { flipPatternsFor, joined, shapesFor } from '../recipe/extend.ts';
import { Pattern } from '../recipe/pattern.ts';
import { kindOfRule, Router } from '../recipe/router.ts';
import { type Column, columnsOf, isRich, type PlacedLink, placedLinks } from './columns.ts';

/** The pager beside a row follows its thread's title within a few links. */
const MAX_LINKS_BEFORE_PAGER = 12;

const withoutSlots = (pattern: string): string => pattern.replace(/\(\?<\w+>/g, '(?:');

/** A pattern for the clicked link and the others in its column. */
function columnPattern(
  router: Router,
  page: Page,
  links: PlacedLink[],
  clicked: Example,
  kind: 'index' | 'thread',
): string {
  const columns = columnsOf(links);
  const own = columns.find((column) => column.links.some((link) => link.address === clicked.address));
  const isKin = (column: Column): boolean => column.place === own?.place && column.leads === own.leads;
  const examples: Example[] = [clicked, ...columns.filter(isKin).flatMap((column) => column.links)];
  // The other lists of a page of boards hold their categories, whose names may be folders in the boards' URLs.
  const boards: Example[] =
    kind === 'index'
      ? [
          ...examples,
          ...columns.flatMap((column) => (column.leads && isRich(column) && !isKin(column) ? column.links : [])),
        ]
      : [...links, { url: page.url, address: router.addressOf(page.url), text: '' }].filter(
          ({ url }) => router.route(url)?.rule === 'index',
        );
  const shapes = shapesFor(router, kind, examples, [
    ...new Map(boards.map((board) => [board.address, board])).values(),
  ]);
  return shapes.find((shape) => shape.examples.some((example) => example.address === clicked.address))?.pattern ?? '';
}

/** A pattern for a pager's link, made from the address of the list that it pages: this page, or a row's thread. */
function pagerPattern(router: Router, page: Page, url: string, rule: RuleName): string {
  const address = router.addressOf(url);
  const at = page.links.findIndex((link) => router.addressOf(link.url) === address);
  const near = page.links.slice(Math.max(at - MAX_LINKS_BEFORE_PAGER, 0), at + MAX_LINKS_BEFORE_PAGER);
  const numbered = near
    .map((link) => ({ url: link.url, number: pageNumberIn(textOf(link.element)) }))
    .filter((link) => link.number !== null);
  const links = numbered.some((link) => router.addressOf(link.url) === address)
    ? numbered
    : [{ url, number: null }, ...numbered];
  const before = page.links.slice(Math.max(at - MAX_LINKS_BEFORE_PAGER, 0), Math.max(at, 0)).reverse();
  for (const listUrl of [page.url, ...before.map((link) => link.url)]) {
    const route = router.route(listUrl);
    if (!route || (route.kind === 'thread') !== (rule === 'threadFlip')) continue;
    const pattern = flipPatternsFor(router, route, listUrl, links).find((one) => new Pattern(one).match(address));
    if (pattern) return pattern;
  }
  const list = rule === 'threadFlip' ? 'thread' : 'board';
  throw new FocusError(
    `This link does not lead to a further page of a known ${list}: point out a ${list}'s link first.`,
  );
}

/** Clears away whatever would give the clicked link to another rule, or to none. */
function withoutRivals(recipe: Recipe, as: RuleName, pattern: string, address: string): Recipe {
  const matches = (source: string): boolean => new Pattern(source).match(address) !== null;
  const cleared = RULE_NAMES.reduce((whole, name) => {
    const { patterns, exclude } = whole.rules[name];
    if (name === as) return editRule(whole, name, { exclude: exclude.filter((source) => !matches(source)) });
    // A list's own pattern may match its further pages too, and the other way round; the router tells them apart.
    if (kindOfRule(name) === kindOfRule(as) || !patterns.some(matches)) return whole;
    const kept = patterns.filter((source) => withoutSlots(source) !== withoutSlots(pattern));
    return editRule(whole, name, {
      patterns: kept,
      exclude: kept.some(matches) ? joined(exclude, [withoutSlots(pattern)]) : exclude,
    });
  }, recipe);
  return { ...cleared, never: recipe.never.filter((source) => !matches(source)) };
}

/** The recipe once the user has said that links like one on a page belong to a rule, or are never to be followed. */
export function teachLink(recipe: Recipe, page: Page, url: string, as: RuleName | 'never'): Recipe {
  const href = page.resolve(url);
  if (!href || ![recipe.entryUrl, page.url].some((own) => plainHostOf(own) === plainHostOf(href))) {
    throw new FocusError('This link leads off the forum, so it is never followed.');
  }
  const router = new Router(recipe);
  router.addHost(page.url);
  const address = router.addressOf(href);
  const links = placedLinks(page, (one) => router.addressOf(one));
  const texts = links.filter((link) => link.address === address).map((link) => link.text);
  const clicked = { address, text: texts.sort((a, b) => b.length - a.length)[0] ?? '' };
  if (as === 'never') {
    return {
      ...recipe,
      never: joined(recipe.never, [withoutSlots(columnPattern(router, page, links, clicked, 'thread'))]),
    };
  }
  const isList = as === 'index' || as === 'thread';
  const pattern = isList ? columnPattern(router, page, links, clicked, as) : pagerPattern(router, page, href, as);
  const cleared = withoutRivals(recipe, as, pattern, address);
  const { patterns } = cleared.rules[as];
  if (patterns.some((source) => new Pattern(source).match(address)?.[isList ? 'id' : 'page'])) return cleared;
  const taught = editRule(cleared, as, { patterns: joined([pattern], patterns) });
  // Page 2 under the number 1 shows that the pages count from 0.
  const countsFromZero =
    !isList &&
    pageNumberIn(clicked.text) !== 1 &&
    router.route(page.url)?.page === 0 &&
    new Pattern(pattern).match(address)?.page === '1';
  return countsFromZero ? { ...taught, firstPage: { ...taught.firstPage, [kindOfRule(as)]: 0 } } : taught;
}
