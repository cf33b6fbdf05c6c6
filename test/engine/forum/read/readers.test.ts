import { expect, test } from 'vitest';
import { BUSY_BACKLOG, Readers } from '../../../../electron/engine/forum/read/readers.ts';
import { Router } from '../../../../electron/engine/forum/recipe/router.ts';
import { demoForum } from '../../../support/demo.ts';
import { demoRecipe } from '../../../support/demo-recipe.ts';

test('more threads start only for a backlog, and their answers come in the order of asking', async () => {
  const demo = await demoForum();
  const router = new Router(await demoRecipe(demo));
  const urls = demo.truth.sampleUrls('thread', BUSY_BACKLOG + 10);
  const fetchPage = async (url) => ({ url, html: await (await fetch(url)).text(), servedAt: 0 });
  const pages = await Promise.all(urls.map(fetchPage));
  const readers = new Readers(2);
  const read = (page) => readers.read(router, router.route(page.url), page);

  const alone = [];
  for (const page of pages) alone.push(await read(page));
  expect(readers.count).toBe(1);

  const together = [];
  await Promise.all(pages.map(async (page) => together.push(await read(page))));
  expect(readers.count).toBe(2);
  expect(together.map(({ route }) => route.url)).toEqual(urls);
  expect(together.map(({ posts }) => posts)).toEqual(alone.map(({ posts }) => posts));
  expect(together[0].posts[0].assessed.language).toBe('en');
});
