import { type Recipe, RULE_NAMES, type RuleName } from '../../../../shared/recipe.ts';
import { addressOf } from '../../url/address.ts';
import { mayBeFixedPage } from '../lists/fixed-pages.ts';
import { shapesFor, withPatterns, withRule } from '../recipe/extend.ts';
import type { Shape } from '../recipe/generalise.ts';
import { Pattern } from '../recipe/pattern.ts';
import { escapePattern } from '../recipe/pattern-tokens.ts';
import { Router } from '../recipe/router.ts';
import { isAliasShape } from './aliases.ts';
import type { Boards } from './boards.ts';
import { busiestFirst, type ColumnLink } from './columns.ts';
import { withBoardsApart, withExclusions, withoutCopies } from './exclusions.ts';
import type { Explorer } from './explorer.ts';
import { learnFlips } from './flips.ts';
import type { Sample } from './gathering.ts';
import { withLandings } from './landings.ts';
import { mend } from './mend.ts';
import { findTrees } from './message-trees.ts';
import { withOmitted, withoutJumps } from './shortcuts.ts';
import { threadLinks } from './threads.ts';
import { wholeThreadLinks } from './whole-threads.ts';

/** The rules for boards and threads, with what they were learned from. */
export interface Path {
  recipe: Recipe;
  boards: Boards;
  threads: ColumnLink[];
  loosePatterns: Record<'index' | 'thread', string[]>;
}

/** Lists read in search of a pager. If none has one, the crawl still learns it from the first that does. */
const MAX_LISTS_TRIED = 5;
const NUMBERED_END = /[/&?;](?:[a-z-]{1,16}[=/]?)?(\d{1,4})\/?$/i;
/** Puts a link that shows a number, as a pager's does, before any post id that `NUMBERED_END` can match. */
const PAGER_LEAD = 10_000;
const FRESH_SAMPLES: Record<RuleName, number> = { index: 2, thread: 3, indexFlip: 1, threadFlip: 1 };

/** Leaves out the shapes whose links an earlier pattern matches anyway. */
const withoutCovered = (shapes: Shape[]): Shape[] =>
  shapes.filter(
    ({ examples }, at) =>
      !shapes.slice(0, at).some(({ pattern }) => examples.every(({ address }) => new Pattern(pattern).match(address))),
  );

async function learnRows(explorer: Explorer, blank: Recipe, boards: Boards): Promise<Path> {
  const rows = await threadLinks(explorer, boards);
  const wholes = await wholeThreadLinks(explorer, boards, rows);
  const { links: threads, ends } = await withoutJumps(explorer, wholes ?? rows);
  const router = new Router(blank);
  const boardShapes = withoutCovered(shapesFor(router, 'index', boards.links, boards.links));
  const shapes = shapesFor(router, 'thread', threads, boards.links);
  const main = shapes.slice(0, 1).map((shape) => shape.pattern);
  const threadShapes = shapes
    .filter((shape, at) => at === 0 || !isAliasShape(explorer, shape, main))
    .map((shape) => ({ ...shape, pattern: withOmitted(shape.pattern, ends) }));
  const hub = boards.hub ? [`^/(?<id>${escapePattern(boards.hub.address.slice(1))})$`] : [];
  const patternsOf = (shapes: { pattern: string }[]): string[] => shapes.map((shape) => shape.pattern);
  // Pages of single messages are refused outright, or mending would take their rows for missed threads.
  const exclude = patternsOf(wholes ? shapesFor(router, 'thread', rows, boards.links) : []);
  const recipe = withPatterns(
    withPatterns(withRule(blank, 'thread', { exclude }), 'index', [...patternsOf(boardShapes), ...hub]),
    'thread',
    patternsOf(threadShapes),
  );
  const loosePatterns = {
    index: patternsOf(boardShapes.filter((shape) => shape.isLoose)),
    thread: patternsOf(threadShapes.filter((shape) => shape.isLoose)),
  };
  const landing = await withLandings(
    explorer,
    await withLandings(explorer, recipe, 'index', boards.links, boards),
    'thread',
    threads,
    boards,
  );
  return {
    recipe: withoutCopies(explorer, withBoardsApart(landing, boards.links), threads),
    boards,
    threads,
    loosePatterns,
  };
}

export async function learnPath(explorer: Explorer, blank: Recipe, boards: Boards): Promise<Path> {
  const path = await learnRows(explorer, blank, boards);
  const trees = await findTrees(explorer, new Router(path.recipe), boards);
  if (!trees) return path;
  const archive: Recipe = { ...blank, threadPage: 'message' };
  if (trees.instead.length > 0) {
    // Lists of lists, such as years above months, stay.
    const above = boards.links.filter(({ address }) => !isLikeLists(address, path));
    return learnRows(explorer, archive, { ...boards, links: [...trees.instead, ...above] });
  }
  // A month's two lists have the same id, so the second goes by its whole address.
  const views = shapesFor(new Router(blank), 'index', trees.besides, trees.besides).map(
    ({ pattern }) => `^/(?<id>${pattern.slice(2, -1).replaceAll(/\(\?<id\d?>/g, '(?:')})$`,
  );
  return { ...path, recipe: withPatterns({ ...path.recipe, threadPage: 'message' }, 'index', views) };
}

/** Whether an address has the shape of the sampled lists of threads. */
function isLikeLists(address: string, { recipe, boards }: Path): boolean {
  const lists = [...boards.pages].flatMap(([{ page }, { threads }]) => (threads.length > 0 ? addressOf(page.url) : []));
  return recipe.rules.index.patterns
    .map((source) => new Pattern(source))
    .some((pattern) => pattern.match(address) && lists.some((list) => pattern.match(list)));
}

/** Threads that some link extends by a number, as a pager or a last post's link does: pagers and high numbers first. */
function extendedThreads(explorer: Explorer, router: Router): string[] {
  const reach = new Map<string, number>();
  for (const { url, text } of explorer.sampler.samples.flatMap((sample) => explorer.linksOf(sample))) {
    const end = NUMBERED_END.exec(url);
    if (!end || Number(end[1]) < 2 || router.route(url)) continue;
    const thread = [url.slice(0, end.index), url.slice(0, end.index + 1)].find(
      (one) => router.route(one)?.rule === 'thread',
    );
    const weight = Number(end[1]) + (/^\d+$/.test(text) ? PAGER_LEAD : 0);
    if (thread) reach.set(thread, Math.max(reach.get(thread) ?? 0, weight));
  }
  return [...reach].sort((a, b) => b[1] - a[1]).map(([url]) => url);
}

/** Reads lists, those in hand first, until one teaches its pager. */
async function searchPager(explorer: Explorer, recipe: Recipe, urls: string[]): Promise<Recipe> {
  const { sampler } = explorer;
  const router = new Router(recipe);
  const routes = [
    ...new Map(urls.flatMap((url) => router.route(url) ?? []).map((route) => [route.key, route])).values(),
  ];
  const unread = routes.filter(({ url }) => !sampler.known(url)).slice(0, MAX_LISTS_TRIED);
  for (const route of [...routes.filter(({ url }) => sampler.known(url)), ...unread]) {
    const sample = await sampler.read(route.url);
    const learned = sample && (await learnFlips(explorer, recipe, sample, route));
    if (learned) return learned;
  }
  return recipe;
}

export async function learnPagers(explorer: Explorer, { recipe, boards, threads }: Path): Promise<Recipe> {
  const urlsOf = (links: ColumnLink[]): string[] => busiestFirst(links).map((link) => link.url);
  const [entryListing] = boards.pages.values();
  const pagesItself = boards.links.length === 0 || boards.isBesideHome || entryListing?.threads.length === 0;
  let learned = pagesItself ? await searchPager(explorer, recipe, [recipe.entryUrl]) : recipe;
  learned = await searchPager(explorer, learned, urlsOf(boards.hub ? [boards.hub, ...boards.links] : boards.links));
  const extended = extendedThreads(explorer, new Router(recipe)).slice(0, 2);
  return searchPager(explorer, learned, [...extended, ...urlsOf(threads)]);
}

export async function excludeStrays(explorer: Explorer, recipe: Recipe, path: Path): Promise<Recipe> {
  const { boards, threads, loosePatterns } = path;
  const strict = await withExclusions(
    explorer,
    recipe,
    'thread',
    { links: threads, loosePatterns: loosePatterns.thread },
    boards.links,
  );
  return withExclusions(
    explorer,
    strict,
    'index',
    { links: boards.links, loosePatterns: loosePatterns.index },
    boards.links,
  );
}

/** Mends the rules by each sample that is not among the `checked`, and adds it to them. */
export async function mendByAll(explorer: Explorer, learned: Recipe, checked: Set<Sample>): Promise<Recipe> {
  let recipe = learned;
  for (const sample of explorer.sampler.samples.filter((one) => !checked.has(one))) {
    const route = new Router(recipe).route(sample.page.url);
    checked.add(sample);
    if (route) recipe = await mend(explorer, recipe, sample, route);
  }
  return recipe;
}

/** Reads pages that each rule matches and that played no part in learning it, and mends the rules by what they show. */
export async function testOnFreshPages(
  explorer: Explorer,
  learned: Recipe,
): Promise<{ recipe: Recipe; freshUrls: string[] }> {
  const { sampler } = explorer;
  const freshUrls: string[] = [];
  const checked = new Set<Sample>();
  let recipe = learned;
  for (const name of RULE_NAMES) {
    const router = new Router(recipe);
    const onPath = sampler.samples.filter(({ page }) => router.route(page.url));
    const read = new Set(onPath.map(({ page }) => router.route(page.url)?.key));
    const routes = onPath.flatMap((sample) => {
      const boxOf = new Map(explorer.linksOf(sample).map(({ box }) => [box.element, box]));
      return router.linksOf(sample.page).flatMap(({ route, link }) => {
        const box = boxOf.get(link.element);
        return box && mayBeFixedPage(router, route, box) ? [] : route;
      });
    });
    const unread = [
      ...new Map(
        routes.filter(({ rule, key }) => rule === name && !read.has(key)).map(({ key, url }) => [key, url]),
      ).values(),
    ];
    const count = Math.min(FRESH_SAMPLES[name], unread.length);
    const picks = Array.from(
      { length: count },
      (_, at) => unread[Math.floor(((at + 0.5) * unread.length) / count)] ?? '',
    );
    for (const url of picks) await sampler.read(url);
    freshUrls.push(...picks);
    recipe = await mendByAll(explorer, recipe, checked);
  }
  return { recipe, freshUrls };
}
