import type { Recipe } from '../../../../shared/recipe.ts';
import type { FetchedPage } from '../../fetched-page.ts';
import type { Page } from '../../page/parse.ts';
import { originOf } from '../../url/address.ts';
import { withPassedOver } from '../recipe/extend.ts';
import { type Route, Router } from '../recipe/router.ts';
import { Explorer } from './explorer.ts';
import { Gathering, type GatherOptions } from './gathering.ts';
import { additionsOf, mend } from './mend.ts';
import { showSame } from './page-kind.ts';
import { Sampler } from './sampler.ts';
import { pagerShape, unmatchedPagerLinks } from './unmatched.ts';

/** A note of null means a false alarm, which the recipe now passes over. */
export type Repair = { recipe: Recipe; note: string | null; pages: FetchedPage[] } | { problem: string };

const MAX_REPAIR_REQUESTS = 8;

/**
 * Looks into a crawled page for which `unmatchedNavigation` named a shape. Gives the extended recipe if the pages
 * behind the links bear that out, a problem if they may hold something that is lost, and null if nothing came of it.
 */
export async function repairRules(
  recipe: Recipe,
  page: Page,
  route: Route,
  options: GatherOptions,
): Promise<Repair | null> {
  const gathering = new Gathering(options);
  for (const name of recipe.ignoredParameters) gathering.ignore(name);
  const sampler = new Sampler(gathering);
  sampler.begin('rules', MAX_REPAIR_REQUESTS);
  // The forum may have moved to another host than the recipe's.
  const { entryUrl } = recipe;
  const here = { ...recipe, entryUrl: originOf(page.url) + entryUrl.slice(originOf(entryUrl).length) };
  const mended = { ...(await mend(new Explorer(sampler), here, sampler.add(page, Date.now()), route)), entryUrl };
  const note = additionsOf(recipe, mended);
  if (note) return { recipe: mended, note, pages: gathering.pages };

  const router = new Router(here);
  const [link] = unmatchedPagerLinks(router, page, route);
  const target = link && (await sampler.read(link.url));
  // A link to this page again, or to one that the rules reach anyway, loses nothing.
  const isHarmless =
    target && (showSame(target.page, page) || (router.route(target.page.url)?.key ?? route.key) !== route.key);
  if (link && !isHarmless) return { problem: `No rule matches the pager on ${page.url}, which leads to ${link.url}.` };
  const settled = link ? withPassedOver(mended, pagerShape(router, link)) : mended;
  return settled.passedOver.length > recipe.passedOver.length
    ? { recipe: settled, note: null, pages: gathering.pages }
    : null;
}
