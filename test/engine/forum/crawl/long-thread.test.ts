import { expect, test } from 'vitest';
import { recipeCrawler } from '../../../support/crawler.ts';
import { livingRules } from '../../../support/living-forum.ts';
import { plainTemplate, postMarkup, sentence } from '../../../support/plain-forum.ts';
import { recipeOf } from '../../../support/recipes.ts';
import { serve } from '../../../support/serve.ts';

const PAGES = 12;
const pathOf = (page) => (page === 1 ? '/thread/1' : `/thread/1/${page}`);

async function pagesAsked(deadPage) {
  const site = await serve((path) => {
    if (path === '/') return '<a href="/thread/1">The long one</a>';
    const page = Number(path.split('/')[3] ?? 1);
    if (!path.startsWith('/thread') || page === deadPage) return null;
    const pager = [1, page - 1, page + 1, PAGES].filter((other) => other >= 1 && other <= PAGES);
    const post = postMarkup({ id: page, author: 'Chiyo', time: `2024-03-14 10:${10 + page}`, text: sentence(page) });
    return `<h1>The long one</h1>${post}${pager.map((other) => `<a href="${pathOf(other)}">${other}</a>`).join(' ')}`;
  });
  const crawler = recipeCrawler(recipeOf(livingRules(), { entryUrl: `${site.origin}/`, template: plainTemplate() }), {
    concurrency: 1,
  });
  await crawler.crawl();
  const asked = site.requests
    .filter((path) => path.startsWith('/thread'))
    .map((path) => Number(path.split('/')[3] ?? 1));
  return { asked, texts: crawler.rows().map(({ text }) => text) };
}

test('a thread is walked on from its start, since a walk back from its end renumbers ever more posts', async () => {
  expect((await pagesAsked()).asked).toEqual([1, 2, 12, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
});

test('the pages behind a dead one are reached from the end', async () => {
  expect((await pagesAsked(4)).texts).toEqual([1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 12].map(sentence));
});
