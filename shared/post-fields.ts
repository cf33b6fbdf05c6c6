import type { Poll, Quote } from './page.ts';

/** A list of texts is `texts`; `json` is any other structure. A `time` is ISO 8601 in UTC. */
interface Values {
  text: string;
  integer: number;
  number: number;
  boolean: boolean;
  time: string;
  texts: string[];
  quotes: Pick<Quote, 'author' | 'text'>[];
  poll: Poll;
  namedTexts: Record<string, string>;
  json: unknown;
}
export type FieldType = keyof Values;

/**
 * How a value can name a member, and so how it is pseudonymised: it is their `name` or `profile`, running `text`, a
 * `link` that may lead to a profile, an `address` of the forum's own, their `quotes`, the site's `markup`, the id of
 * a `member`, a `poll`, or `taught` by a user, and so anything at all.
 */
export type Personal =
  'no' | 'name' | 'profile' | 'text' | 'link' | 'address' | 'quotes' | 'markup' | 'member' | 'poll' | 'taught';

export interface Field {
  type: FieldType;
  personal: Personal;
  nullable?: true;
  /** Its SQL, for a field that the engine keeps. Any other is read from the page, into the post's column of its name. */
  at?: string;
}

/** Built without JSON functions, which the SQLite of whoever reads the view may lack. */
const REPLIES_TO = `CASE WHEN post.reply_to_id IS NULL THEN '[]' ELSE (
  SELECT '[' || ifnull(group_concat('"' || uid || '"'), '') || ']' FROM (
    SELECT target.uid FROM replies JOIN thread_posts AS target ON target.id = replies.reply_to_id
    WHERE replies.post_id = post.id GROUP BY target.id ORDER BY min(replies.quote))) END`;

const MODEL_TONE = "FROM model_scores WHERE post_id = post.id AND subject = ''";

/**
 * The fields of a post. The store's SQL, the `posts` view, the exports and pseudonymising follow from this table, so a
 * new field is a line here and a migration. The names and their order are an interface: see docs/exports.md.
 */
export const POST_FIELDS = {
  id: { type: 'text', personal: 'no', at: 'post.uid' },
  forum: { type: 'text', personal: 'no', at: 'forum.name' },
  forumUrl: { type: 'text', personal: 'no', nullable: true, at: 'forum.entry_url' },
  board: { type: 'text', personal: 'text', nullable: true, at: 'thread.board' },
  threadId: { type: 'text', personal: 'no', at: 'thread.uid' },
  threadTitle: { type: 'text', personal: 'text', at: 'thread.title' },
  threadUrl: { type: 'text', personal: 'address', at: 'thread.url' },
  position: { type: 'integer', personal: 'no', at: 'post.position' },
  replyTo: { type: 'text', personal: 'no', nullable: true, at: 'parent.uid' },
  author: { type: 'text', personal: 'name', nullable: true },
  authorUrl: { type: 'text', personal: 'profile', nullable: true },
  postedAt: { type: 'time', personal: 'no', nullable: true },
  postedText: { type: 'text', personal: 'text', nullable: true },
  text: { type: 'text', personal: 'text' },
  quotes: { type: 'quotes', personal: 'quotes' },
  language: { type: 'text', personal: 'no', nullable: true },
  sentiment: { type: 'number', personal: 'no', nullable: true },
  url: { type: 'text', personal: 'address' },
  links: { type: 'texts', personal: 'link' },
  images: { type: 'texts', personal: 'link' },
  attachments: { type: 'texts', personal: 'link' },
  html: { type: 'text', personal: 'markup' },
  fetchedAt: { type: 'time', personal: 'no' },
  editedAt: { type: 'time', personal: 'no', nullable: true, at: 'post.edited_at' },
  goneAt: { type: 'time', personal: 'no', nullable: true, at: 'post.gone_at' },
  likes: { type: 'integer', personal: 'no', nullable: true },
  accepted: { type: 'boolean', personal: 'no', nullable: true },
  tags: { type: 'texts', personal: 'text', at: 'thread.tags' },
  prefix: { type: 'text', personal: 'text', nullable: true, at: 'thread.prefix' },
  poll: { type: 'poll', personal: 'poll', nullable: true, at: 'CASE post.position WHEN 1 THEN thread.poll END' },
  siteEditedAt: { type: 'time', personal: 'no', nullable: true },
  memberId: { type: 'text', personal: 'member', nullable: true, at: 'member.uid' },
  repliesTo: { type: 'texts', personal: 'no', at: REPLIES_TO },
  custom: { type: 'namedTexts', personal: 'taught' },
  modelSentiment: { type: 'number', personal: 'no', nullable: true, at: `(SELECT score ${MODEL_TONE})` },
  sentimentModel: {
    type: 'text',
    personal: 'no',
    nullable: true,
    at: `(SELECT (SELECT scored_by FROM model_settings) ${MODEL_TONE})`,
  },
} as const satisfies Record<string, Field>;

type Fields = typeof POST_FIELDS;

/** A post as it is exported. */
export type PostRow = {
  -readonly [Name in keyof Fields]:
    | Values[Fields[Name]['type']]
    | (Fields[Name] extends { nullable: true } ? null : never);
};

/** The fields that each reading of a post gives. */
export type ReadFields = {
  [Name in keyof Fields as Fields[Name] extends { at: string } ? never : Name]: PostRow[Name];
};

export const postFields = Object.entries(POST_FIELDS) as [keyof PostRow, Field][];
