import { expect, test } from 'vitest';
import { setScope } from '../../../../electron/engine/forum/ingest/replan.ts';
import { recipeCrawler } from '../../../support/crawler.ts';
import { recipeOf } from '../../../support/recipes.ts';
import { serve } from '../../../support/serve.ts';

const template = {
  layouts: [
    { body: '.words', author: [{ selector: '.who', side: 'before' }], time: [{ selector: '.when', side: 'before' }] },
  ],
  title: ['h1'],
};
const rules = { index: '^/board/(?<id>\\d+)$', thread: '^/thread/(?<id>\\d+)$' };

const listOf = (kind, ids) =>
  `<table>${ids.map((id) => `<tr><td><a href="/${kind}/${id}">The ${kind} ${id}</a></td><td>1</td></tr>`).join('')}</table>`;

/** One category, which holds no thread itself, over boards of one thread each. */
async function categoryForum(boards, robots = '') {
  const ids = Array.from({ length: boards }, (_, index) => index + 1);
  const { origin } = await serve((path) => {
    const [, kind, id] = path.split('/');
    if (path === '/robots.txt') return { headers: { 'content-type': 'text/plain' }, body: robots };
    if (path === '/') return listOf('board', [0]);
    if (kind === 'board') return id === '0' ? listOf('board', ids) : listOf('thread', [id]);
    return `<h1>Thread ${id}</h1><div><b class="who">ann</b> <i class="when">2024-03-01 10:00</i><p class="words">Post ${id}</p></div>`;
  });
  return recipeCrawler(recipeOf(rules, { entryUrl: `${origin}/`, template }));
}

test('an update that needs to read only the categories of a large, quiet forum is done', async () => {
  const crawler = await categoryForum(40);
  expect(await crawler.crawl()).toMatchObject({ state: 'done', posts: 40 });
  expect(await crawler.update()).toMatchObject({ state: 'done', requests: 2, notes: [] });
});

test.each([
  ['/board/3', '1 page was left, as robots.txt asks.'],
  ['/board/3\nDisallow: /board/4', '2 pages were left, as robots.txt asks.'],
])('a note agrees with its count', async (forbidden, text) => {
  const { notes } = await (await categoryForum(9, `User-agent: *\nDisallow: ${forbidden}`)).crawl();
  expect(notes.map((note) => note.text.slice(0, text.length))).toContain(text);
});

test('dates that hold no post do not make one forbidden board a stop', async () => {
  const crawler = await categoryForum(3, 'User-agent: *\nDisallow: /board/3');
  setScope(crawler.project, crawler.id, { since: '2025-01-01T00:00:00.000Z' });
  expect(await crawler.crawl()).toMatchObject({ state: 'done', posts: 0 });
});
