import { expect, test } from 'vitest';
import { parsePage } from '../../../../electron/engine/page/parse.ts';
import { readThread } from '../../../../electron/engine/page/posts/read-thread.ts';
import { postTemplateSchema } from '../../../../shared/template.ts';

const template = postTemplateSchema.parse({
  layouts: [
    { body: '.words', author: [{ selector: '.who', side: 'before' }], time: [{ selector: 'time', side: 'before' }] },
  ],
  title: ['h1'],
});
const post = ({ who = 'Ann', panel = '', words = '', foot = '', wrapper = '' }, at) =>
  `<article ${wrapper}><div><b class="who">${who}</b>${panel}</div>
   <div><time datetime="2024-03-01T10:00:00Z">1 March</time><div class="words">Post ${at} ${words}</div>${foot}</div></article>`;
const read = (posts, { top = '<h1>Pears</h1>', bottom = '' } = {}) =>
  readThread(
    parsePage(`${top}<section>${posts.map(post).join('')}</section>${bottom}`, 'https://a.example/t/1'),
    template,
    {
      dates: { order: null, timeZone: 'UTC' },
      servedAt: 0,
    },
  );
const likesOf = (...posts) => read(posts).posts.map(({ likes }) => likes ?? null);
const counter = (type, count) =>
  `<div itemprop="interactionStatistic"><meta itemprop="interactionType" content="https://schema.org/${type}"><meta itemprop="userInteractionCount" content="${count}"></div>`;
const member = (name) => `<a href="/members/${name}/">${name}</a>`;

test.each([
  [counter('ViewAction', 900) + counter('LikeAction', 4), 4],
  [`${counter('LikeAction', 0)}<span class="post-likes">2 Likes</span>`, 2],
  ['<meta itemprop="upvoteCount" content="5"><meta itemprop="downvoteCount" content="2">', 3],
  ['<div class="voteCount">−3</div>', -3],
  ['<li class="dropdown" id="vote-7">Likes <b>2</b></li>', 2],
  ['<span class="downvote-count votes">2</span>', null],
  ['<span class="kudos">1,204</span>', 1204],
  ['<a class="likeable">2 个赞</a>', 2],
  ['<ul class="reactions"><li class="reaction-count">❤️ 3</li><li class="reaction-count">1</li></ul>', 4],
  [`<p class="likes">${member('bo77')}, ${member('cy')} and 3 others</p>`, 5],
  [`<p class="thanks">The following 3 members thank you: ${member('bo')}, ${member('cy')}</p>`, 3],
  [`<p class="likes">${member('bo')}, Cy and 3 others</p>`, null],
  ['<p class="reactions"><a href="/like"><bdi>Like</bdi></a></p>', null],
  ['<span class="score">1.2k</span>', null],
  ['<span class="score">80%</span>', null],
  ['<span class="reputation-score">512</span>', null],
  ['<span class="dislike-count">7</span>', null],
  ['<div class="reactions">31 views</div>', null],
  ['<div class="likes">Likes received: 40</div>', null],
  ['<ul class="comments"><li><span class="score">6</span></li></ul>', null],
  [counter('ViewAction', 900), null],
])('the likes of %s are %s', (foot, likes) => {
  expect(likesOf({}, { foot }, {})).toEqual([null, likes, null]);
});

test('a member’s total is not a post’s likes, and nor is what the author wrote', () => {
  const count = (number) => `<span class="likes">${number}</span>`;
  expect(likesOf({ panel: count(250) }, { words: count(3) })).toEqual([null, null]);
  expect(likesOf({ foot: count(250) }, { who: 'Bo', foot: count(9) }, { foot: count(250) })).toEqual([
    null,
    null,
    null,
  ]);
});

test.each([
  [[{}, { wrapper: 'itemprop="acceptedAnswer"' }, {}], [1]],
  [[{}, {}, { wrapper: 'class="post post--solution"' }], [2]],
  [[{}, { foot: '<b class="best-answer">Best answer</b>' }, {}], [1]],
  [[{ wrapper: 'class="has-accepted-answer"' }, { wrapper: 'class="not-accepted"' }], []],
  [[{ foot: '<b class="best-answer">Best answer by Bo</b>' }, {}], []],
  [[{}, { foot: '<button class="solution">Mark as solution</button>' }], []],
  [[{}, { foot: '<b class="accepted d-none">Accepted</b>' }], []],
])('of %j, the accepted ones are %j', (posts, accepted) => {
  expect(read(posts).posts.flatMap((each, at) => (each.accepted ? at : []))).toEqual(accepted);
});

const tagList = (...tags) =>
  `<p class="tags">${tags.map((tag) => `<a href="/tag/${tag}">${tag}</a>`).join(', ')} <a href="/tag/">All</a></p>`;

test('tags and a prefix are the thread’s own', () => {
  const others = { top: `<div class="sidebar">${tagList('hot')}</div><h1>[Typed] Pears</h1>`, bottom: tagList('next') };
  expect(read([{ words: tagList('typed') }, {}], others).extras).toEqual({ tags: [], prefix: null, poll: null });
  const top = `<h1><span class="label">For sale</span> Pears</h1>${tagList('fruit', 'autumn')}`;
  expect(read([{}, {}], { top }).extras).toMatchObject({ tags: ['fruit', 'autumn'], prefix: 'For sale' });
});

const each = (row) => row('Pears', 3, '75%') + row('2', 1, '25%');
test.each([
  [
    `<div class="poll"><h2>Which?</h2><ol>${each((a, b, c) => `<li><h3>${a}</h3><p>Votes: <i>${b}</i></p><p>${c}</p></li>`)}</ol></div>`,
    [3, 1],
  ],
  [
    `<div id="poll"><h4>Poll: Which?</h4><dl>${each((a, b, c) => `<dt>${a}</dt><dd><span>${b} (${c})</span></dd>`)}</dl></div>`,
    [3, 1],
  ],
  [
    `<form><h2 class="poll-title">Which?</h2><fieldset class="polls">${each((a, b, c) => `<dl><dt>${a}</dt><dd>${b}</dd><dd>${c}</dd></dl>`)}<dl><dt></dt><dd>Total votes: 4</dd></dl></fieldset></form>`,
    [3, 1],
  ],
  [
    `<table><tr><th>Which?</th></tr>${each((a, b, c) => `<tr><td>${a}</td><td><img class="pollbar"></td><td>${b}</td><td>${c}</td></tr>`)}<tr><td>Total</td><td>4 votes</td><td>100%</td></tr></table>`,
    [3, 1],
  ],
  [
    `<form class="poll"><legend>Which?</legend>${each((a) => `<label><input type="radio">${a}</label>`)}</form>`,
    [null, null],
  ],
])('a poll is read from %s', (markup, [first, second]) => {
  expect(read([{}, {}], { top: markup }).extras.poll).toEqual({
    question: 'Which?',
    options: [
      { text: 'Pears', votes: first },
      { text: '2', votes: second },
    ],
  });
  expect(read([{}, {}], { top: `<div class="widget">${markup}</div>` }).extras.poll).toBeNull();
});

test('the site’s time of editing is kept if it is exact and follows the post', () => {
  const edits = ['2 March 2024, 09:30', '2 March 2020, 09:30', '3 years ago'];
  const { posts } = read(edits.map((when) => ({ foot: `<div class="note">Last edited: ${when}</div>` })));
  expect(posts.map(({ siteEditedAt }) => siteEditedAt ?? null)).toEqual(['2024-03-02T09:30:00Z', null, null]);
});
