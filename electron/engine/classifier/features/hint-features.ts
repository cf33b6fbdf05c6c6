import { shareOf } from '../../numbers.ts';
import { alignedTitles, type PageFacts, pathOf } from './facts.ts';
import { featureTable, scaled } from './feature.ts';

type Of = (facts: PageFacts) => number;

// Addresses are written in the programmer's English, whatever the forum's language.
const THREAD_URL = /thread|topic(?!list)|discussion\/|question|[/?&;](?:t|d|tid)[/=]|[-/]t-?\d/i;
const BOARD_URL =
  /(?:view|show)forum|forumdisplay|topiclist|board|categories|category\/\d|forums?[/-][^/]*\d|[/?&;](?:c|f|fid)[/=]|-f\d/i;
const FORUM_WORDS = /for(?:um|en|o)(?![a-df-rt-z])|communit|discuss|discourse|bbs|board/i;
const SERVICE_URL =
  /[/?&;=_-](?:log-?in|regist|sign-?[iu]|search|calendar|faq|help|about|contact|stats|tos|terms|privacy|memberlist|userlist|posting|newreply)/i;

const declares =
  (...types: string[]): Of =>
  ({ declaredTypes }) =>
    Number(types.some((type) => declaredTypes.has(type)));

const addressIs =
  (pattern: RegExp): Of =>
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
  [
    'forumSite',
    'The site calls itself a forum',
    ({ page, title }) => Number(FORUM_WORDS.test(page.url) || FORUM_WORDS.test(title)),
  ],
  [
    'commentLinks',
    'Links to the comments of other pages',
    ({ links }) =>
      scaled(links.filter((link) => link.isOutward && /^(?:comments?|respond|disqus)/i.test(link.fragment)).length, 6),
  ],
  ['declaresThread', 'Declared as a discussion', declares('discussionforumposting', 'qapage', 'comment', 'answer')],
  ['declaresList', 'Declared as a list', declares('itemlist', 'collectionpage')],
  [
    'declaresOther',
    'Declared as a product, profile or event',
    declares('product', 'offer', 'og:product', 'profilepage', 'og:profile', 'event'),
  ],
]);
