/** Someone who has posted in one forum: an account, or a name that guests have used. */
export interface Member {
  /** The `memberId` of their posts, or for a guest one of the same form. */
  id: string;
  forumId: number;
  forum: string;
  name: string;
  /** The project's own number for the account; null for a guest. */
  accountId: number | null;
  profileUrl: string | null;
  posts: number;
  threads: number;
  threadsStarted: number;
  firstPostedAt: string | null;
  lastPostedAt: string | null;
}

export const MEMBER_ORDERS = ['posts', 'years', 'name'] as const;
export type MemberOrder = (typeof MEMBER_ORDERS)[number];

/**
 * How many of one member's posts answer another: by sitting under their post, quoting it, or mentioning them.
 * `opener` counts those that do none of these to anyone, in a thread that the other began.
 */
export interface Answers {
  nested: number;
  quotes: number;
  mentions: number;
  opener: number;
}

/** A post that is merely in someone's thread may answer anyone there, so it counts for less. */
export const OPENER_WEIGHT = 0.25;
export const directAnswers = ({ nested, quotes, mentions }: Answers): number => nested + quotes + mentions;
export const weightOf = (answers: Answers): number => directAnswers(answers) + OPENER_WEIGHT * answers.opener;

export type Contact = Pick<Member, 'id' | 'name'> & Answers;

export interface MemberPage extends Member {
  /** Posts in each year from their first to their last, in UTC. */
  years: [year: number, posts: number][];
  /** The strongest ties first. */
  answers: Contact[];
  answeredBy: Contact[];
}

export const MEMBER_SUBJECTS = ['members', 'network'] as const;
export const MEMBER_FORMATS = ['jsonl', 'csv', 'parquet', 'gexf'] as const;

/** "2019–2023", or one year. */
export const yearsActive = ({ firstPostedAt, lastPostedAt }: Member): string =>
  [...new Set([firstPostedAt, lastPostedAt].flatMap((time) => time?.slice(0, 4) ?? []))].join('–');
