export const PAGE_TYPES = ['entry', 'index', 'thread', 'other'] as const;
export type PageType = (typeof PAGE_TYPES)[number];

export interface Quote {
  author: string | null;
  text: string;
  /** Where the quote's attribution points, if anywhere. */
  url: string | null;
  /** The site's own id of the quoted post, if the markup gives it. */
  sitePostId: string | null;
}

/** One post, as read from a page. */
export interface Post {
  /** The site's own id: the same on every page and at every time that the post is shown. */
  sitePostId: string | null;
  /** In nested replies, the `sitePostId` of the post that this one sits under. */
  parentSitePostId: string | null;
  author: string | null;
  authorUrl: string | null;
  /** ISO 8601 in UTC, or null rather than a guess. */
  postedAt: string | null;
  /** The time as the page shows it. */
  postedText: string | null;
  /** True for "2 hours ago" and the like, whose value drifts between visits. */
  timeIsRelative: boolean;
  /** The post's permalink. */
  url: string | null;
  /** The author's own words: no quotes, signature or furniture. */
  text: string;
  html: string;
  quotes: Quote[];
  links: string[];
  images: string[];
  attachments: string[];
  /** True for an opening post in markup of its own, which a site may repeat on every page. */
  isOpening: boolean;
  /** Its likes, thanks or net votes, where the page gives a number. */
  likes?: number | null;
  /** True for the answer that the page marks as accepted. */
  accepted?: boolean;
  /** When the site says that it was last edited. ISO 8601 in UTC. */
  siteEditedAt?: string | null;
  /** The fields that a user has taught, by name. One that the post does not show is left out. */
  custom?: Record<string, string>;
  /** The language and sentiment of `text`, where a worker has spared the writing thread that work. */
  assessed?: { language: string | null; sentiment: number | null };
}

export interface Poll {
  question: string | null;
  /** `votes` is null where the page shows no count. */
  options: { text: string; votes: number | null }[];
}

/** What a page says of its thread as a whole, beside the title. */
export interface ThreadExtras {
  tags: string[];
  /** The label before the title, such as "Solved" or "For sale". */
  prefix: string | null;
  poll: Poll | null;
}

/** What one page of a thread holds. */
export interface ThreadContent {
  title: string | null;
  board: string | null;
  posts: Post[];
  extras?: ThreadExtras;
}
