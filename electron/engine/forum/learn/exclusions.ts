import type { Recipe } from '../../../../shared/recipe.ts';
import { distinct, EXTENSION } from '../../url/fields.ts';
import { mayBeFixedPage } from '../lists/fixed-pages.ts';
import { exactPattern, joined, withRule } from '../recipe/extend.ts';
import { Pattern } from '../recipe/pattern.ts';
import { escapePattern } from '../recipe/pattern-tokens.ts';
import { Router } from '../recipe/router.ts';
import type { PlacedLink } from './columns.ts';
import type { Explorer } from './explorer.ts';
import type { Sample } from './gathering.ts';

/** What a rule was learned from. */
export interface Taught {
  links: PlacedLink[];
  loosePatterns: string[];
}

interface Suspect extends PlacedLink {
  sample: Sample;
}

type ListKind = 'index' | 'thread';

const MAX_GROUPS_TESTED = 6;
const PAGES_TO_EXCLUDE = 2;
/** A link on this share of the pages is in a menu. */
const MENU_SHARE = 0.8;
const MIN_PAGES_FOR_MENU = 4;

const segmentsOf = (address: string): string[] => address.split('/').filter(Boolean);

/** An exclusion for a link and its like: by the first folder, or else the shared last part, that no known link has. */
function exclusionFor({ address }: Suspect, suspects: Suspect[], known: Set<string>): string {
  const segments = segmentsOf(address);
  const at = segments.findIndex((segment) => !known.has(segment));
  const last = segments.at(-1) ?? '';
  const slash = address.endsWith('/') ? '/' : '';
  if (at >= 0 && at < segments.length - 1) return `^/${escapePattern(segments.slice(0, at + 1).join('/'))}/`;
  const alike = suspects.filter((other) => segmentsOf(other.address).at(-1) === last);
  return at >= 0 && distinct(alike.map((other) => other.address)).length > 1
    ? `/${escapePattern(last)}${slash}$`
    : exactPattern(address);
}

/** The links on the sampled pages that a loose pattern matches, and that no list vouches for. */
function suspectsOf(explorer: Explorer, router: Router, kind: ListKind, taught: Taught, pages: Sample[]): Suspect[] {
  const loose = taught.loosePatterns.map((pattern) => new Pattern(pattern));
  const places = new Set(taught.links.map((link) => link.box.place));
  const listed = pages
    .flatMap((sample) => explorer.columnsOf(sample))
    .flatMap((column) => (column.leads && places.has(column.place) ? column.links : []));
  const vouched = new Set([...taught.links, ...listed].map((link) => link.address));
  // Even a pattern with an id may match members' pages: /BOARD/12-title does /user/12-ann.
  const isSuspect = ({ address, url, isProfile, box }: PlacedLink): boolean => {
    const route = router.route(url);
    if (route?.rule !== kind || vouched.has(address) || mayBeFixedPage(router, route, box)) return false;
    return isProfile || loose.some((pattern) => pattern.match(address));
  };
  return pages.flatMap((sample) =>
    explorer
      .linksOf(sample)
      .filter(isSuspect)
      .map((link) => ({ ...link, sample })),
  );
}

/** Whether links that one exclusion covers are all something else than their rule says. */
async function areStrays(explorer: Explorer, kind: ListKind, links: Suspect[]): Promise<boolean> {
  for (const link of [...new Map(links.map((one) => [one.address, one])).values()].slice(0, PAGES_TO_EXCLUDE)) {
    const found = await explorer.kindOfLink(link.sample, link, 1);
    const failure = explorer.sampler.failureOf(link.url);
    if (found === kind || (found === null && failure?.kind !== 'not-html' && failure?.status !== 404)) return false;
  }
  return true;
}

/**
 * A pattern whose id is free text also matches pages such as /about/ and /members/ann/. A stray page costs a request
 * and a wrong exclusion loses content, so only menu items and whole families of links are tested, and excluded.
 */
export async function withExclusions(
  explorer: Explorer,
  recipe: Recipe,
  kind: ListKind,
  taught: Taught,
  boards: PlacedLink[],
): Promise<Recipe> {
  const router = new Router(recipe);
  const pages = [...explorer.kinds.keys()].filter((sample) => router.route(sample.page.url));
  const suspects = suspectsOf(explorer, router, kind, taught, pages);
  const seenBoards = pages
    .flatMap((sample) => explorer.linksOf(sample))
    .filter(({ url }) => kind === 'thread' && router.route(url)?.rule === 'index');
  const known = new Set([...taught.links, ...boards, ...seenBoards].flatMap((link) => segmentsOf(link.address)));
  const groups = [...Map.groupBy(suspects, (suspect) => exclusionFor(suspect, suspects, known))];
  const exclude: string[] = [];
  let tested = 0;
  for (const [exclusion, links] of groups.sort((a, b) => b[1].length - a[1].length)) {
    const addresses = distinct(links.map((link) => link.address));
    const linkedFrom = distinct(links.map((link) => link.sample)).length;
    const inMenu =
      addresses.length === 1 && pages.length >= MIN_PAGES_FOR_MENU && linkedFrom >= MENU_SHARE * pages.length;
    // A menu's lists of threads, such as "recent", repeat the boards, and would pass a test.
    const isView = kind === 'index' && inMenu && !boards.some((board) => board.address.startsWith(addresses[0] ?? ''));
    const isSure = isView || (addresses.length > 1 && links.every((link) => link.isProfile));
    const isWorthTesting = (inMenu || addresses.length > 1) && tested < MAX_GROUPS_TESTED;
    if (!isSure && isWorthTesting) tested++;
    if (isSure || (isWorthTesting && (await areStrays(explorer, kind, links)))) exclude.push(exclusion);
  }
  return withRule(recipe, kind, { exclude: joined(recipe.rules[kind].exclude, exclude) });
}

/** Where boards and threads have URLs of one shape, the known boards are named, so that they are not read as threads. */
export function withBoardsApart(recipe: Recipe, boards: PlacedLink[]): Recipe {
  const router = new Router(recipe);
  const mistaken = boards.filter((link) => router.route(link.url)?.kind === 'thread');
  return withRule(recipe, 'thread', {
    exclude: joined(
      recipe.rules.thread.exclude,
      mistaken.map((link) => exactPattern(link.address)),
    ),
  });
}

/**
 * A title in a URL can be anything, so a thread's pattern also matches `12-a-title-new-post.html`, which may show any
 * page of it. Ends that other links add to the addresses of several threads are excluded.
 */
export function withoutCopies(explorer: Explorer, recipe: Recipe, threads: PlacedLink[]): Recipe {
  const router = new Router(recipe);
  const stems = new Map(threads.map(({ url, address }) => [router.route(url)?.key, address.replace(EXTENSION, '')]));
  const copies = explorer.sampler.samples
    .flatMap((sample) => explorer.linksOf(sample))
    .flatMap(({ url }) => {
      const route = router.route(url);
      const stem = route?.rule === 'thread' && stems.get(route.key);
      const address = route ? router.addressOf(route.url) : '';
      const end = stem && address.startsWith(stem) ? address.slice(stem.length) : '';
      // A bare number may be a page's, for which there is no rule yet.
      return /\p{L}{3}/u.test(end.replace(EXTENSION, '')) && !/\d/.test(end) ? { key: route?.key, end } : [];
    });
  const ends = [...Map.groupBy(copies, (copy) => copy.end)].filter(
    ([, same]) => distinct(same.map((copy) => copy.key)).length > 1,
  );
  return withRule(recipe, 'thread', {
    exclude: joined(
      recipe.rules.thread.exclude,
      ends.map(([end]) => `${escapePattern(end)}$`),
    ),
  });
}
