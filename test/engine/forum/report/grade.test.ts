import { expect, test } from 'vitest';
import { isNoWorse } from '../../../../electron/engine/forum/report/grade.ts';

const agreed = { title: 20, board: 20, posts: 20, starter: 20, lastPoster: 20, time: 20 };
const former = { agreed, pagesRead: 40, bylineShares: [1, 1], prose: 10_000, unexplained: 1000, lostPosts: 5 };

test.each([
  ['the same grade', {}, true],
  ['titles gained and starters lost', { agreed: { ...agreed, title: 40, starter: 10 } }, false],
  ['comments found that the rows do not count', { agreed: { ...agreed, posts: 5 }, lostPosts: 0 }, true],
  ['adverts read as posts', { agreed: { ...agreed, posts: 5 } }, false],
  ['a page no longer read', { pagesRead: 39 }, false],
  ['times no longer read', { bylineShares: [1, 0.5] }, false],
  ['signatures left out', { unexplained: 1200 }, true],
  ['half of each post left out', { unexplained: 5000 }, false],
  ['more posts lost', { lostPosts: 6 }, false],
])('%s', (_, change, verdict) => {
  expect(isNoWorse({ ...former, ...change }, former)).toBe(verdict);
});
