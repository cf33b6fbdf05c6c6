import * as z from 'zod';
import { CODE_SOURCES } from './codes.ts';
import { MOODS, SEEDS } from './corpus.ts';

const id = z.int().positive();

/** A query and its filters. A post must pass them all. Saved searches are stored in this shape. */
export const searchSchema = z.object({
  query: z.string().optional(),
  /** A thread whose title matches the query counts with all its posts. */
  wholeThreads: z.boolean().optional(),
  forumId: id.optional(),
  /** With its sub-boards. */
  boardId: id.optional(),
  threadId: id.optional(),
  author: z.string().optional(),
  /** One account, under all its names. `author` is then only what to call it. */
  memberId: id.optional(),
  /** Days in UTC, both included. */
  from: z.iso.date().optional(),
  to: z.iso.date().optional(),
  mood: z.enum(MOODS).optional(),
  language: z.string().optional(),
  /** Only posts with this code: from people, unless `codedBy` says otherwise. */
  codeId: id.optional(),
  codedBy: z.enum(CODE_SOURCES).optional(),
  /** Only what each forum's last update brought. */
  isNew: z.boolean().optional(),
  /** Only the posts that were stored after the one with this id: what a saved search has not read. */
  afterId: z.int().min(0).optional(),
  /** Leaves out the posts that are gone from the site. */
  withoutGone: z.boolean().optional(),
});
export type Search = z.infer<typeof searchSchema>;

export const seedSchema = z.int().min(SEEDS.first).max(SEEDS.last);

export interface SavedSearch {
  name: string;
  search: Search;
}
