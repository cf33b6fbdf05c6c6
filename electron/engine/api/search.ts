// A `Search` comes from the studio, or from `searchOf` in filters.ts.
import * as z from 'zod';
import { type Cursor, type Hit, type ListPage, ORDERS, type Order } from '../../../shared/corpus.ts';
import type { PostRow } from '../../../shared/post-fields.ts';
import { type Search, searchSchema, seedSchema } from '../../../shared/search.ts';
import { codeColumns, withCodes } from '../corpus/codes/post-codes.ts';
import { hitMaker, postsWithIds } from '../corpus/hits.ts';
import { pseudonymOptions, pseudonymsFor } from '../corpus/pseudonyms.ts';
import { shownScore } from '../corpus/shown-score.ts';
import { type PlacedPost, postById } from '../store/corpus-rows.ts';
import type { Project } from '../store/project.ts';
import { scoreSource } from '../store/score-source.ts';
import { idsByThread, matchingIds } from '../store/search.ts';
import { checked, type RunOptions } from './operation.ts';

export { summarise } from '../corpus/summary.ts';
export { suggestAuthors } from '../store/author-names.ts';
export { countMatches } from '../store/search.ts';

/** Several screens of the studio's list. */
const HITS_PER_PAGE = 50;

/** One page of a search's results. */
export function searchPosts(
  project: Project,
  search: Search,
  order: Order,
  after: Cursor | null,
  seed?: number,
): ListPage<Hit> {
  const { rows, next } = matchingIds(project, search, order, after, HITS_PER_PAGE, seed);
  return {
    rows: postsWithIds(project, rows)
      .map(hitMaker(project, search))
      .map((hit) => withCodes(project, hit)),
    next,
  };
}

/** All of a search's results. No query stays open between two of them, so the project can be used meanwhile. */
function* allMatches(project: Project, search: Search, order: Order | 'thread', seed?: number): Generator<PlacedPost> {
  let after: Cursor | null = null;
  do {
    const page: ListPage<number> =
      order === 'thread'
        ? { rows: idsByThread(project, search), next: null }
        : matchingIds(project, search, order, after, 10 * HITS_PER_PAGE, seed);
    for (const id of page.rows) {
      const post = postById(project, id);
      if (post) yield post;
    }
    after = page.next;
  } while (after);
}

export function iterateHits(project: Project, search: Search, order: Order, seed?: number): IteratorObject<Hit> {
  return allMatches(project, search, order, seed)
    .map(hitMaker(project, search))
    .map((hit) => withCodes(project, hit));
}

const postsSchema = z.strictObject({
  search: searchSchema.default({}),
  order: z.enum(['thread', ...ORDERS]).default('thread'),
  seed: seedSchema.optional(),
  ...pseudonymOptions,
});

/** The rows of an export, one at a time: thread by thread, or in the order of a search. */
export function iteratePosts(
  project: Project,
  args: z.input<typeof postsSchema> = {},
  { signal }: RunOptions = {},
): IteratorObject<PostRow> {
  const { search, order, seed, ...options } = checked(postsSchema, args);
  const pseudonyms = pseudonymsFor(project, options);
  const codes = codeColumns(project);
  const source = scoreSource(project, search);
  return allMatches(project, search, order, seed).map((post) => {
    signal?.throwIfAborted();
    const row = codes.addedTo(pseudonyms?.row(post.row) ?? post.row, post.id);
    if (!source.about) return row;
    const { sentiment, sentence } = shownScore(project, post, source);
    return { ...row, opinion: sentiment, opinionSentence: pseudonyms ? null : sentence };
  });
}
