import { expect, test } from 'vitest';
import { homeTotals } from '../../../../electron/engine/forum/report/home-totals.ts';
import { parsePage } from '../../../../electron/engine/page/parse.ts';

test.each([
  ['<p>Members <b>25</b> Posts <b>1539</b> Topics <b>342</b></p>', 1539, 342],
  ['<p><b>1539</b> Posts <b>342</b> Topics <b>25</b> Members</p>', 1539, 342],
  ['<p>Our 25 members have written 16,913 posts in 1,514 threads.</p>', 16913, 1514],
  ['<div><dl><dt>Sujets</dt><dd>1&nbsp;514</dd></dl><dl><dt>Messages</dt><dd>16&nbsp;913</dd></dl></div>', 16913, 1514],
  ['<p>Seit 2004 Themen: 341, Beiträge: 1.508</p>', 1508, 341],
  ['<p>Всего сообщений: 900 • Всего тем: 80</p>', 900, 80],
  ['<p>今日: <em>3</em>|帖子: <em>1367</em>|会员: <em>25</em></p>', 1367, null],
  ['<dl><dt>Topics</dt><dd>321</dd><dt>Replies</dt><dd>1,172</dd></dl>', 1493, 321],
  ['<ul><li><b>1.2k</b> Total Topics</li><li><b>17k</b> Total Posts</li></ul>', 16500, 1150],
  ['<p>Roses: 40 posts, 4 topics</p><p>In all, 90 posts and 12 topics</p>', 90, 12],
  ['<p>Top poster: ann, with 5,000 posts</p>', null, null],
  ['<a href="/t/1">I read 9,000 posts in 800 threads</a>', null, null],
])('%s', (html, posts, threads) => {
  expect(homeTotals(parsePage(html, 'http://example.org/'))).toEqual({ posts, threads });
});
