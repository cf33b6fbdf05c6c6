import type { Recipe } from '../../../../shared/recipe.ts';
import type { FetchedPage } from '../../net/fetched-page.ts';
import type { Page } from '../../page/parse.ts';
import { originOf } from '../rules/address.ts';
import { type Route, Router } from '../rules/router.ts';
import { Explorer } from './explorer.ts';
import { additionsOf, mend } from './mend.ts';
import { showSame } from './page-kind.ts';
import { Sampler, type SamplerOptions } from './sampler.ts';
import { unmatchedPagerLinks } from './unmatched.ts';

export type Repair = { recipe: Recipe; note: string; pages: FetchedPage[] } | { problem: string };

const MAX_REPAIR_REQUESTS = 8;

/**
 * Looks into a crawled page for which `unmatchedNavigation` named a shape. Gives the extended recipe if the pages
 * behind the links bear that out, a problem if they may hold something that is lost, and null for a false alarm.
 */
export async function repairRules(
  recipe: Recipe,
  page: Page,
  route: Route,
  options: SamplerOptions,
): Promise<Repair | null> {
  const sampler = new Sampler(options);
  for (const name of recipe.ignoredParameters) sampler.ignore(name);
  sampler.begin('rules', MAX_REPAIR_REQUESTS);
  // The forum may have moved to another host than the recipe's.
  const { entryUrl } = recipe;
  const here = { ...recipe, entryUrl: originOf(page.url) + entryUrl.slice(originOf(entryUrl).length) };
  const mended = { ...(await mend(new Explorer(sampler), here, sampler.add(page, Date.now()), route)), entryUrl };
  const note = additionsOf(recipe, mended);
  if (note) return { recipe: mended, note, pages: sampler.pages };

  const [link] = unmatchedPagerLinks(new Router(here), page, route);
  const target = link && (await sampler.read(link.url));
  if (!link || (target && (showSame(target.page, page) || new Router(here).route(link.url)))) return null;
  return { problem: `No rule matches the pager on ${page.url}, which leads to ${link.url}.` };
}
