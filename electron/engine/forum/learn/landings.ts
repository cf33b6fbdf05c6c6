import type { Recipe } from '../../../../shared/recipe.ts';
import { plainHostOf } from '../../url/address.ts';
import { shapesFor, withPatterns } from '../recipe/extend.ts';
import { generalise, siteWords } from '../recipe/generalise.ts';
import { Router } from '../recipe/router.ts';
import type { Boards } from './boards.ts';
import { MOSTLY, type PlacedLink } from './columns.ts';
import type { Explorer } from './explorer.ts';

/** Enough titles to see what varies in an address. The crawl uses these pages anyway. */
const EXAMPLES = 6;

/**
 * Lists may keep links of an old form that redirect to a prettier one, on which the pagers then build.
 * Adds that form to the rule, with the same id if it holds it. A thread's may do without; a board's may not.
 */
export async function withLandings(
  explorer: Explorer,
  recipe: Recipe,
  kind: 'index' | 'thread',
  links: PlacedLink[],
  boards: Boards,
): Promise<Recipe> {
  const { sampler } = explorer;
  const router = new Router(recipe);
  const read = (): PlacedLink[] => links.filter(({ url }) => sampler.known(url));
  const landings = (): { from: string; url: string; address: string; text: string }[] =>
    read().flatMap(({ url: from, text }) => {
      const url = sampler.known(from)?.page.url ?? from;
      const isNew = plainHostOf(url) === plainHostOf(from) && !router.route(url) && !router.isRefused(url);
      return isNew ? { from, url, address: router.addressOf(url), text } : [];
    });
  // One link that leads elsewhere is a link board, or a thread for members only.
  const redirects = (): boolean => new Set(landings().map(({ url }) => url)).size > MOSTLY * read().length;
  if (!redirects()) return recipe;
  for (const { url } of links.slice(0, EXAMPLES)) if (read().length < EXAMPLES) await sampler.read(url);
  if (!redirects()) return recipe;

  const examples = landings();
  const words = siteWords(router.addressOf(recipe.entryUrl), boards.links, kind);
  const joined = withPatterns(
    recipe,
    kind,
    generalise(examples, words).map(({ pattern }) => pattern),
  );
  const wider = new Router(joined);
  if (examples.every(({ from, url }) => wider.route(url)?.listKey === router.route(from)?.listKey)) return joined;
  if (kind === 'index') return recipe;
  return withPatterns(
    recipe,
    kind,
    shapesFor(router, kind, examples, boards.links).map(({ pattern }) => pattern),
  );
}
