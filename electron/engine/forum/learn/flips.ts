import type { Recipe, RuleName } from '../../../../shared/recipe.ts';
import { findPager } from '../../page/pager.ts';
import { readThread } from '../../page/posts/read-thread.ts';
import { flipPatternsFor, withPatterns } from '../rules/extend.ts';
import { Pattern } from '../rules/pattern.ts';
import { type Route, Router } from '../rules/router.ts';
import type { Explorer } from './explorer.ts';
import { lookAlike, showSame } from './page-kind.ts';
import { numberedLinks, type PageLink, pagerLinks } from './pager-links.ts';
import type { Sample } from './sampler.ts';

/** A further page repeats the opening post or the pinned threads, so only a near-exact copy is the same page. */
const SAME_PAGE = 0.95;
const MAX_PAGES_TRIED = 2;

interface Flip extends PageLink {
  /** What the page slot holds. */
  value: number;
}

export const flipRuleOf = (route: Route): RuleName => (route.kind === 'thread' ? 'threadFlip' : 'indexFlip');

function flipsAmong(explorer: Explorer, pattern: string, links: PageLink[]): Flip[] {
  const compiled = new Pattern(pattern);
  return links.flatMap((link) => {
    const page = compiled.match(explorer.sampler.addressOf(link.url))?.page;
    return page ? { ...link, value: Number(page) } : [];
  });
}

/** The first of a pager's links that shows more of the same list. */
async function furtherPage(
  explorer: Explorer,
  from: Sample,
  flips: Flip[],
): Promise<{ flip: Flip; sample: Sample } | null> {
  for (const flip of flips.slice(0, MAX_PAGES_TRIED)) {
    const sample = await explorer.sampler.read(flip.url);
    if (!sample || showSame(sample.page, from.page, SAME_PAGE)) continue;
    if (lookAlike(sample.page, from.page) || (sample.guess.type === from.guess.type && sample.guess.type !== 'other'))
      return { flip, sample };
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
  { flip, sample }: { flip: Flip; sample: Sample },
): Promise<boolean> {
  const before = newestPostTime(recipe, sample);
  const { currentNumber } = findPager(bare.page);
  if (before === '' || before >= newestPostTime(recipe, bare)) return before === '' && (currentNumber ?? 1) > 1;
  const onward = flipsAmong(explorer, pattern, pagerLinks(sample.page)).sort((a, b) => b.value - a.value)[0];
  if (!onward || onward.value < flip.value) return flip.value !== 2 || onward?.value === 1;
  const highest = await explorer.sampler.read(onward.url);
  return highest !== null && showSame(highest.page, bare.page);
}

/** Adds to a recipe what a page's pager teaches, once a page that it leads to bears that out. */
export async function learnFlips(
  explorer: Explorer,
  recipe: Recipe,
  sample: Sample,
  route: Route,
): Promise<Recipe | null> {
  const router = new Router(recipe);
  const isNew = ({ url }: PageLink): boolean => {
    const target = router.route(url);
    return (
      !target ||
      target.listKey !== route.listKey ||
      (target.key === route.key && router.addressOf(url) !== router.addressOf(sample.page.url))
    );
  };
  const pager = pagerLinks(sample.page);
  const links = (pager.length > 0 || route.kind === 'entry' ? pager : numberedLinks(sample.page))
    .filter((link) => link.number !== 1 || route.page === 0)
    .filter(isNew);
  const patterns = flipPatternsFor(router, route, sample.page.url, links);
  const name = flipRuleOf(route);
  const added: string[] = [];
  let learned = recipe;
  for (const pattern of patterns.filter((one) => !recipe.rules[name].patterns.includes(one))) {
    const flips = flipsAmong(explorer, pattern, links);
    const further = await furtherPage(explorer, sample, flips);
    if (!further) continue;
    const isFirstOfRule = recipe.rules[name].patterns.length + added.length === 0;
    added.push(pattern);
    const kind = route.kind === 'thread' ? 'thread' : 'index';
    explorer.kinds.set(further.sample, kind);
    if (!isFirstOfRule) continue;
    const isLast =
      kind === 'thread' && route.page === 0 && (await showsLastPage(explorer, recipe, sample, pattern, further));
    // Number 1 is a page of its own where pages count from 0, and where they count down from the plain URL.
    const countsFromZero =
      flips.some(({ value, number }) => number !== null && value === number - 1 && value > 0) ||
      (route.page === 0 && further.flip.value === 1);
    const countsDown =
      route.page === 0 &&
      further.flip.value > 2 &&
      flipsAmong(explorer, pattern, pagerLinks(further.sample.page)).some(
        ({ value }) => value === further.flip.value - 1,
      );
    if (isLast || countsFromZero || countsDown)
      learned = { ...learned, firstPage: { ...learned.firstPage, [kind]: 0 } };
    if (isLast) learned = { ...learned, barePage: 'last' };
  }
  return added.length > 0 ? withPatterns(learned, name, added) : null;
}
