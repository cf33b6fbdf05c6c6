import { isDeepStrictEqual } from 'node:util';
import type { Recipe } from '../../../../shared/recipe.ts';
import { findPager } from '../../page/pager/pager.ts';
import { readThread } from '../../page/posts/read-thread.ts';
import { flipPatternsFor, withPatterns } from '../recipe/extend.ts';
import { Pattern } from '../recipe/pattern.ts';
import { type Route, Router } from '../recipe/router.ts';
import type { Explorer } from './explorer.ts';
import type { Sample } from './gathering.ts';
import { lookAlike, showSame } from './page-kind.ts';
import { listPagerLinks, numberedLinks, type PageLink, pagerLinks } from './pager-links.ts';

/** A further page repeats the opening post or the pinned threads, so only a near-exact copy is the same page. */
const SAME_PAGE = 0.95;
const MAX_PAGES_TRIED = 2;

interface Flip extends PageLink {
  /** What the page slot holds. */
  value: number;
}

interface Further {
  flip: Flip;
  sample: Sample;
}

function flipsAmong(explorer: Explorer, pattern: string, links: PageLink[]): Flip[] {
  const compiled = new Pattern(pattern);
  return links.flatMap((link) => {
    const page = compiled.match(explorer.sampler.addressOf(link.url))?.page;
    return page ? { ...link, value: Number(page) } : [];
  });
}

/** Whether a page goes on with the same kind of list as another. The frame alone makes most pages of a site alike. */
function continues(explorer: Explorer, from: Sample, sample: Sample, route: Route): boolean {
  if (showSame(sample.page, from.page, SAME_PAGE)) return false;
  if (route.kind !== 'entry') return lookAlike(sample.page, from.page) || sample.guess.type === route.kind;
  // A list's id vouches for its further pages. The entry has none, so its page must show the same column of links.
  const list = explorer.columnsOf(from).find((column) => !explorer.isFurniture(from, column));
  const pattern = new Pattern(list?.pattern ?? '^$');
  const goesOn = explorer
    .linksOf(sample)
    .some((link) => link.box.place === list?.place && (list.isLoose || pattern.match(link.address)));
  return !explorer.isThread(sample) && (goesOn || sample.guess.type === 'index');
}

/** The first of a pager's links that shows more of the same list. */
async function furtherPage(explorer: Explorer, from: Sample, route: Route, flips: Flip[]): Promise<Further | null> {
  for (const flip of flips.slice(0, MAX_PAGES_TRIED)) {
    const sample = await explorer.sampler.read(flip.url);
    if (sample && continues(explorer, from, sample, route)) return { flip, sample };
  }
  return null;
}

function newestPostTime(recipe: Recipe, { page, servedAt }: Sample): string {
  const { posts } = readThread(page, recipe.template, { dates: recipe.dates, servedAt });
  return (
    posts
      .map((post) => post.postedAt ?? '')
      .sort()
      .at(-1) ?? ''
  );
}

/** Whether a thread's plain URL shows its last page. Threads sorted newest first also go back in time, but count up. */
async function showsLastPage(
  explorer: Explorer,
  recipe: Recipe,
  bare: Sample,
  pattern: string,
  { flip, sample }: Further,
): Promise<boolean> {
  const before = newestPostTime(recipe, sample);
  const { currentNumber } = findPager(bare.page);
  if (before === '' || before >= newestPostTime(recipe, bare)) return before === '' && (currentNumber ?? 1) > 1;
  const onward = flipsAmong(explorer, pattern, pagerLinks(sample.page)).sort((a, b) => b.value - a.value)[0];
  if (!onward || onward.value < flip.value) return flip.value !== 2 || onward?.value === 1;
  const highest = await explorer.sampler.read(onward.url);
  return highest !== null && showSame(highest.page, bare.page);
}

/** The recipe with how a list's pages are numbered, as seen from its plain URL. */
async function withNumbering(
  explorer: Explorer,
  recipe: Recipe,
  bare: Sample,
  kind: 'index' | 'thread',
  pattern: string,
  further: Further,
): Promise<Recipe> {
  const { value } = further.flip;
  const isLast = kind === 'thread' && (await showsLastPage(explorer, recipe, bare, pattern, further));
  const countsDown =
    value > 2 &&
    flipsAmong(explorer, pattern, pagerLinks(further.sample.page)).some((flip) => flip.value === value - 1);
  // Number 1 is a page of its own where pages count from 0, and where they count down from the plain URL.
  const countsFromZero = value === 1 || value + 1 === further.flip.number;
  if (!isLast && !countsDown && !countsFromZero) return recipe;
  return { ...recipe, firstPage: { ...recipe.firstPage, [kind]: 0 }, barePage: isLast ? 'last' : recipe.barePage };
}

/** Adds to a recipe what a page's pager teaches, once a page that it leads to bears that out. */
export async function learnFlips(
  explorer: Explorer,
  recipe: Recipe,
  sample: Sample,
  route: Route,
): Promise<Recipe | null> {
  const router = new Router(recipe);
  const isNew = ({ url, number }: PageLink): boolean => {
    const target = router.route(url);
    if (target?.listKey === route.listKey && target.key !== route.key) return false;
    return (number !== 1 || route.page === 0) && router.addressOf(url) !== router.addressOf(sample.page.url);
  };
  const pager = (route.kind === 'thread' ? pagerLinks : listPagerLinks)(sample.page);
  const links = (pager.length > 0 || route.kind === 'entry' ? pager : numberedLinks(sample.page)).filter(isNew);
  const kind = route.kind === 'thread' ? 'thread' : 'index';
  const name = `${kind}Flip` as const;
  let learned = recipe;
  for (const pattern of flipPatternsFor(router, route, sample.page.url, links)) {
    const { patterns, removed } = learned.rules[name];
    if (removed.includes(pattern)) continue;
    const further = await furtherPage(explorer, sample, route, flipsAmong(explorer, pattern, links));
    if (!further) continue;
    explorer.kinds.set(further.sample, kind);
    if (patterns.every((known) => known === pattern) && route.page === 0)
      learned = await withNumbering(explorer, learned, sample, kind, pattern, further);
    learned = withPatterns(learned, name, [pattern]);
  }
  return isDeepStrictEqual(learned, recipe) ? null : learned;
}
