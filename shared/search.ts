import * as z from 'zod';
import { CODE_SOURCES, type Code, type CodeSource, labelOfCode } from './codes.ts';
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
  /** Whether sentiment is the language model's or the lexicon's. Without it, the project's setting holds. */
  byModel: z.boolean().optional(),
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

/** More lines than five cannot be told apart. */
export const MAX_COMPARISONS = 4;

/** A line that is drawn beside a search's own. `change` holds what it asks in place of the search's. */
const comparisonSchema = z.object({ label: z.string().min(1, 'A comparison needs a query.'), change: searchSchema });
export type Comparison = z.infer<typeof comparisonSchema>;
export const comparedSchema = z
  .array(comparisonSchema)
  .max(MAX_COMPARISONS, `A chart takes at most ${MAX_COMPARISONS} comparisons.`);

export const comparisonWith = (query: string): Comparison => ({ label: query.trim(), change: { query: query.trim() } });

export const comparisonWithCode = ({ id: codeId, name }: Code, codedBy: CodeSource = 'person'): Comparison => ({
  label: labelOfCode(name, codedBy),
  change: { codeId, codedBy },
});

/** A search, and after it each that it is compared with. */
export const searchesOf = (search: Search, compared: Comparison[]): Search[] => [
  search,
  ...compared.map(({ change }) => ({ ...search, ...change })),
];

/** Whether it takes only some of the posts of its forum, or of all forums. */
export const isSelection = (search: Search): boolean =>
  Object.entries(search).some(([name, value]) => name !== 'forumId' && value);
