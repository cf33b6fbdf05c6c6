import { shareOf } from '../../numbers.ts';
import { ACCOUNT_WORDS, BOARD_ADDRESS, SERVICE_WORDS, THREAD_ADDRESS } from '../../words/addresses.ts';
import { COMMUNITY_WORDS, FORUM_WORDS } from '../../words/forum.ts';
import { alignedTitles, pathOf } from './facts.ts';
import type { Feature } from './feature.ts';
import { featureTable, scaled } from './feature.ts';

const THREAD_URL = new RegExp(THREAD_ADDRESS, 'i');
const BOARD_URL = new RegExp(BOARD_ADDRESS, 'i');
const SERVICE_URL = new RegExp(`[/?&;=_-](?:${ACCOUNT_WORDS}|${SERVICE_WORDS})`, 'i');
const FORUM_SITE = new RegExp(`${FORUM_WORDS}|${COMMUNITY_WORDS}`, 'iu');

const declares =
  (...types: string[]): Feature['of'] =>
  ({ declaredTypes }) =>
    Number(types.some((type) => declaredTypes.has(type)));

const addressIs =
  (pattern: RegExp): Feature['of'] =>
  ({ page }) =>
    Number(pattern.test(pathOf(page.url)));

const leadsToForumPage = (url: string): boolean => THREAD_URL.test(pathOf(url)) || BOARD_URL.test(pathOf(url));

/** What a site says of itself, in addresses and schema.org types. Many say nothing, so training also hides these. */
export const HINT_FEATURES = featureTable([
  ['threadAddress', "The page's address is like a thread's", addressIs(THREAD_URL)],
  [
    'boardAddress',
    "The page's address is like a board's",
    (facts) => addressIs(BOARD_URL)(facts) * (1 - addressIs(THREAD_URL)(facts)),
  ],
  [
    'serviceAddress',
    "The page's address is like a profile's, a form's or a help page's",
    (facts) => Number(facts.isProfile) || addressIs(SERVICE_URL)(facts),
  ],
  [
    'titlesLeadToForum',
    'Titles whose addresses are like boards or threads',
    (facts) => shareOf(alignedTitles(facts), (link) => leadsToForumPage(link.url)),
  ],
  [
    'forumLinks',
    'Links whose addresses are like boards or threads',
    ({ links }) =>
      scaled(
        new Set(links.filter((link) => link.isOutward && leadsToForumPage(link.url)).map((link) => link.url)).size,
        30,
      ),
  ],
  ['forumSite', 'The site calls itself a forum', ({ page, title }) => Number(FORUM_SITE.test(`${page.url} ${title}`))],
  [
    'commentLinks',
    'Links to the comments of other pages',
    ({ links }) =>
      scaled(links.filter((link) => link.isOutward && /^(?:comments?|respond)/i.test(link.fragment)).length, 6),
  ],
  ['declaresThread', 'Declared as a discussion', declares('discussionforumposting', 'qapage', 'comment', 'answer')],
  ['declaresList', 'Declared as a list', declares('itemlist', 'collectionpage')],
  [
    'declaresOther',
    'Declared as a product, profile or event',
    declares('product', 'offer', 'og:product', 'profilepage', 'og:profile', 'event'),
  ],
]);
