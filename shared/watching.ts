import * as z from 'zod';
import { type Comparison, comparedSchema, type Search, searchSchema } from './search.ts';

export interface SavedSearch {
  name: string;
  search: Search;
  compared: Comparison[];
  /** Whether an update that brings it posts says so. */
  notifies: boolean;
  /** The id of the latest post of the project when the search was saved, or last marked as read. */
  readUpTo: number;
  deletedAt: string | null;
}

/** What is left out stays as it was saved under this name. */
export const savingSchema = z.object({
  name: z.string().trim().min(1, 'A saved search needs a name.'),
  search: searchSchema,
  compared: comparedSchema.optional(),
  notifies: z.boolean().optional(),
});
export type Saving = z.infer<typeof savingSchema>;

export interface WatchedSearch extends SavedSearch {
  /** Its forum and its filters, in words. */
  description: string;
  unread: number;
  /** Why it cannot be run, as when its code was deleted. */
  problem: string | null;
  /** The id of the project's latest post at the count: marking up to it takes in nothing that came later. */
  countedUpTo: number;
}

/** A saved search to which an update has brought posts. */
export type News = Pick<WatchedSearch, 'name' | 'unread'>;

/** What came since it was read, over however many updates. */
export const unreadOf = ({ search, readUpTo }: SavedSearch): Search => ({
  ...search,
  isNew: undefined,
  afterId: readUpTo,
});

export const DIGEST_FORMATS = ['markdown', 'atom'] as const;
export type DigestFormat = (typeof DIGEST_FORMATS)[number];
