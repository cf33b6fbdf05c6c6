import { onTestFinished } from 'vitest';
import { learnForum } from '../../../electron/engine/forum/learn/learn-forum.ts';
import { repairRules } from '../../../electron/engine/forum/learn/repair.ts';
import { unmatchedNavigation } from '../../../electron/engine/forum/learn/unmatched.ts';
import { Router } from '../../../electron/engine/forum/recipe/router.ts';
import { Fetcher } from '../../../electron/engine/net/fetcher.ts';
import { parsePage } from '../../../electron/engine/page/parse.ts';

/** A fetcher without pauses or retries that may reach the given test servers. */
export function sourceFor(...origins) {
  const fetcher = new Fetcher({ delaySeconds: 0 });
  for (const origin of origins) fetcher.allow(origin);
  onTestFinished(() => fetcher.close());
  return { fetchPage: (url, options) => fetcher.fetchPage(url, { ...options, attempts: 1 }) };
}

export const learn = (url, options = {}) => learnForum(url, { source: sourceFor(url), ...options });

/** Follows a recipe through a made forum, and scores the requests. With `repair`, mends the recipe on the way. */
export async function walk(forum, firstRecipe, { repair = false } = {}) {
  const source = sourceFor(forum.origin);
  let router = new Router(firstRecipe);
  const queue = [router.route(firstRecipe.entryUrl)];
  const repairs = new Map();
  for (const route of queue) {
    const fetched = await source.fetchPage(route.url).catch(() => null);
    if (!fetched) continue;
    const page = parsePage(fetched.html, fetched.url);
    const shape = unmatchedNavigation(router, page, route);
    if (shape && !repairs.has(shape)) {
      repairs.set(shape, repair ? await repairRules(router.recipe, page, route, { source }) : null);
      router = new Router(repairs.get(shape)?.recipe ?? router.recipe);
    }
    for (const found of router.linksOf(page, route)) {
      if (!queue.some(({ key }) => key === found.route.key)) queue.push(found.route);
    }
  }
  const threads = new Set(queue.flatMap((route) => (route.kind === 'thread' ? route.listKey : []))).size;
  return {
    ...forum.score(queue.map(({ url }) => url.slice(forum.origin.length))),
    threads,
    repairs,
    recipe: router.recipe,
  };
}
