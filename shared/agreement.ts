import { countOf, formatCount } from './format.ts';

/** What a forum's lists may state of a thread. `posts` is their number, and `time` that of its last or first post. */
export const LISTED_FIELDS = ['title', 'board', 'posts', 'starter', 'lastPoster', 'time'] as const;
export type ListedField = (typeof LISTED_FIELDS)[number];

export interface FieldAgreement {
  agreed: number;
  /** The threads for which the lists state this field. */
  compared: number;
  /** A thread that disagrees. */
  exampleUrl?: string;
}

/** How threads, as they were read, agree with the forum's own lists. A field that the lists do not state is missing. */
export type Agreement = Partial<Record<ListedField, FieldAgreement>>;

export const LISTED_FIELD_TITLES: Record<ListedField, string> = {
  title: 'Titles',
  board: 'Boards',
  posts: 'Numbers of posts',
  starter: 'Starters',
  lastPoster: 'Last posters',
  time: 'Times',
};

/** Among fewer threads, one moved or renamed thread would look like a fault. */
const LEAST_COMPARED = 4;

/**
 * Under these shares, the reading is to blame. A row's last poster and time also follow edits and bumps. A row may
 * count answers without their comments, and name another board than the trail does, so those two blame nothing.
 */
const LEAST_AGREEMENT: Partial<Record<ListedField, number>> = {
  title: 0.75,
  starter: 0.75,
  lastPoster: 0.5,
  time: 0.5,
};

export const agreesBadly = (field: ListedField, { agreed, compared }: FieldAgreement): boolean =>
  compared >= LEAST_COMPARED && agreed < (LEAST_AGREEMENT[field] ?? 0) * compared;

export const statedFields = (agreement: Agreement): [ListedField, FieldAgreement][] =>
  LISTED_FIELDS.flatMap((field) => (agreement[field] ? [[field, agreement[field]]] : []));

/** "387 of 387 threads". */
export const formatAgreed = ({ agreed, compared }: FieldAgreement): string =>
  `${formatCount(agreed)} of ${countOf(compared, 'thread')}`;

export const agreementLines = (agreement: Agreement): string[] =>
  statedFields(agreement).map(([field, tally]) => `${LISTED_FIELD_TITLES[field]} agree in ${formatAgreed(tally)}.`);

/** A sentence for each field that agrees badly. */
export const disagreements = (agreement: Agreement): { text: string; exampleUrl?: string }[] =>
  statedFields(agreement)
    .filter(([field, tally]) => agreesBadly(field, tally))
    .map(([field, tally]) => ({
      text: `${LISTED_FIELD_TITLES[field]} agree with the forum's own lists in only ${formatAgreed(tally)}: check the post template.`,
      exampleUrl: tally.exampleUrl,
    }));
