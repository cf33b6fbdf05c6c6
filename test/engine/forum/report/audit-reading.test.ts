import { expect, test } from 'vitest';
import { storedAgreement } from '../../../../electron/engine/forum/report/stored-agreement.ts';
import { recipeCrawler } from '../../../support/crawler.ts';
import { PLAIN_RULES, plainForum, plainTemplate, postMarkup, sentence } from '../../../support/plain-forum.ts';
import { recipeOf } from '../../../support/recipes.ts';

async function crawl(template, show) {
  const forum = await plainForum({ show });
  const crawler = recipeCrawler(recipeOf(PLAIN_RULES, { entryUrl: `${forum.origin}/`, template }));
  const { state, notes } = await crawler.crawl();
  return { forum, crawler, state, said: notes.map(({ text }) => text) };
}

const withEach = (extra) => (thread) => thread.posts.map((post) => postMarkup(post, extra(post))).join('');
const before = (selector) => [{ selector, side: 'before' }];

test('a right reading agrees with the lists, and teasers, edit notes and signatures are no lost posts', async () => {
  const furniture = withEach(
    ({ id }) => `<div class="signature">${sentence(id + 50)}</div>
      <div><i>Last edited by Chiyo on 2024-06-01 09:00</i> <span>${id % 100 ? '' : sentence(id + 60)}</span></div>`,
  );
  const teaser = ({ id }) =>
    `<div><a href="/thread/${(id % 12) + 1}">Another good thread</a> <b>Esther</b> <i>2024-01-20 08:00</i><p>${sentence(id).slice(20)}</p></div>`;
  const { crawler, state, said } = await crawl(plainTemplate(), (thread) => furniture(thread) + teaser(thread));
  expect([state, said]).toEqual(['done', []]);
  const all = { agreed: 12, compared: 12 };
  expect(storedAgreement(crawler.project, crawler.forum())).toEqual({
    title: all,
    starter: all,
    lastPoster: all,
    time: all,
  });
});

test.each([
  [plainTemplate({}, { title: ['.site'] }), /^Titles agree with the forum's own lists in only 0 of 12 threads/],
  [plainTemplate({ author: before('.rank') }), /^Starters agree .* in only 0 of 12 threads/],
  [plainTemplate({ author: before('.none') }), /^100% of the posts have no author/],
  [plainTemplate({ time: [] }), /^100% of the posts have no time/],
])('a misread field is warned of: %#', async (template, warning) => {
  const { state, said } = await crawl(template);
  expect(state).toBe('done');
  expect(said[0]).toMatch(warning);
});

test('posts that the template does not read are counted, though no list counts them', async () => {
  const comment = (id) =>
    `<li><b>Farouk</b> <small>2024-06-02 11:00</small><p>${id % 2 ? `Thanks, ${id} times` : sentence(id)}</p></li>`;
  const some = await crawl(
    plainTemplate(),
    withEach(({ id }) => (id % 100 ? '' : `<ul>${comment(id + 50) + comment(id + 51)}</ul>`)),
  );
  expect(some).toMatchObject({ state: 'done', said: [expect.stringMatching(/^About 24 posts seem to be missing/)] });
  const most = await crawl(
    plainTemplate(),
    withEach(({ id }) => `<ul>${comment(id + 50) + comment(id + 70)}</ul>`),
  );
  expect(most).toMatchObject({ state: 'incomplete', said: [expect.stringMatching(/^About 96 posts/)] });
});

test("words that spill out of the posts' bodies are warned of", async () => {
  const { said } = await crawl(
    plainTemplate(),
    withEach(({ id }) => `<p>${sentence(id + 50)}</p>`),
  );
  expect(said).toEqual([expect.stringMatching(/^\d\d% of the prose on the thread pages lies in no post/)]);
});

test('pages that failed are given their cost in posts', async () => {
  const { said } = await crawl(plainTemplate(), (thread) => (thread.id === 2 ? '' : withEach(() => '')(thread)));
  expect(said).toEqual([expect.stringMatching(/^1 thread page failed\. .* about 4 posts\.$/)]);
});

test('an invitation to register, on a page whose posts are gone, is no post', async () => {
  const { forum, crawler } = await crawl(plainTemplate());
  const usual = forum.show;
  const invitation = `<div><a href="/register">Join in</a> <time datetime="2024-05-01T10:00:00Z">1 May 2024</time>
    <div><p>Welcome! You seem to enjoy this discussion, though you have not made an account with us so far.</p>
    <p>Members are told of each new answer, and can always pick up a thread at the place where they left it.</p></div></div>`;
  forum.show = (thread) => (thread.id === 1 ? invitation : usual(thread));
  expect(await crawler.update('full-update')).toMatchObject({ posts: 48, failed: 1 });
});
