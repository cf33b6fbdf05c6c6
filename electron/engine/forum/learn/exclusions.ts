import type { Recipe } from '../../../../shared/recipe.ts';
import { shareOf } from '../../page/layout/numbers.ts';
import { exactPattern, joined, withRule } from '../rules/extend.ts';
import { distinct } from '../rules/fields.ts';
import { Pattern } from '../rules/pattern.ts';
import { escapePattern } from '../rules/pattern-tokens.ts';
import { Router } from '../rules/router.ts';
import { isProfile, type PlacedLink } from './columns.ts';
import type { Explorer } from './explorer.ts';
import type { Sample } from './sampler.ts';

/** What a rule was learned from. */
export interface Taught {
  links: PlacedLink[];
  loosePatterns: string[];
}

interface Suspect extends PlacedLink {
  sample: Sample;
}

const MAX_SUSPECTS_READ = 6;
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

/**
 * A pattern whose id is free text also matches pages such as /about/ and /members/ann/. Those that no list vouches for
 * are tested, the most linked first, and excluded if they are something else.
 */
export async function withExclusions(
  explorer: Explorer,
  recipe: Recipe,
  kind: 'index' | 'thread',
  taught: Taught,
  boards: PlacedLink[],
): Promise<Recipe> {
  const router = new Router(recipe);
  const loose = taught.loosePatterns.map((pattern) => new Pattern(pattern));
  const vouched = new Set([...taught.links, ...boards].map((link) => link.address));
  const known = new Set([...vouched].flatMap(segmentsOf));
  const pages = [...explorer.kinds.keys()].filter((sample) => router.route(sample.page.url));
  const suspects = pages.flatMap((sample) =>
    explorer.linksOf(sample).flatMap((link) => {
      const isSuspect = !vouched.has(link.address) && loose.some((pattern) => pattern.match(link.address));
      return isSuspect && router.route(link.url)?.rule === kind ? { ...link, sample } : [];
    }),
  );
  const groups = [...Map.groupBy(suspects, (suspect) => exclusionFor(suspect, suspects, known))];
  const exclude: string[] = [];
  for (const [exclusion, same] of groups
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, 4 * MAX_SUSPECTS_READ)
    .entries()
    .map(([, group]) => group)) {
    const [first] = same as [Suspect];
    if (isProfile(first.address) && same.length > 1) {
      exclude.push(exclusion);
      continue;
    }
    if (groups.findIndex(([other]) => other === exclusion) >= MAX_SUSPECTS_READ) continue;
    const inMenu =
      pages.length >= MIN_PAGES_FOR_MENU &&
      shareOf(pages, (page) => same.some(({ sample, address }) => sample === page && address === first.address)) >=
        MENU_SHARE;
    // A menu's lists of threads, such as "recent", repeat the boards. A board is in its threads' trail, and not in every page's.
    const isView = kind === 'index' && inMenu && ![...vouched].some((address) => address.startsWith(first.address));
    const found = isView ? 'other' : await explorer.kindOfLink(first.sample, first, 1);
    const isGone = found === null && explorer.sampler.failureOf(first.url)?.isTransient === false;
    if (
      isGone
        ? exclusion === exactPattern(first.address) || explorer.sampler.failureOf(first.url)?.kind === 'not-html'
        : found !== null && found !== kind
    )
      exclude.push(exclusion);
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
