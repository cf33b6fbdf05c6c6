import type { Cursor, Hit, Tally, TimeOrder } from '../../../shared/corpus.ts';
import { UsageError } from '../../../shared/errors.ts';
import type { PostRow } from '../../../shared/post-fields.ts';
import type { ForumOutline } from '../../../shared/reading.ts';
import { hitOf, postsWithIds } from '../corpus/hits.ts';
import { PSEUDONYM, type PseudonymOptions, type Pseudonyms, pseudonymsFor } from '../corpus/pseudonyms.ts';
import { shownScore } from '../corpus/shown-score.ts';
import { summarise } from '../corpus/summary.ts';
import { threadEntry } from '../store/corpus-browse.ts';
import { dataVersion } from '../store/corpus-exports.ts';
import { type PlacedPost, postById, postsBetween } from '../store/corpus-rows.ts';
import { maskedMatches } from '../store/masked-index.ts';
import type { Project } from '../store/project.ts';
import { scoreSource } from '../store/score-source.ts';
import { countMatches, matchingIds } from '../store/search.ts';
import type { MaskedSearch } from '../store/search-filter.ts';
import { parseQuery, phraseExpressions } from '../text/query.ts';
import { type Filters, searchOf } from './filters.ts';
import { forumOutlines } from './reading.ts';

export { blockQuote, markdownLink, markdownText, postMarkdown } from '../corpus/export/markdown.ts';

/** Without saved searches, whose names and words are the owner's own. */
export type AssistantFilters = Omit<Filters, 'saved' | 'unread'>;

/**
 * A project as it is shown to someone who does not hold it. With pseudonyms, the filters too work on what an export
 * would hold, or trying a name in them would reveal its pseudonym.
 */
export class AssistantView {
  readonly #project: Project;
  readonly #options: PseudonymOptions;
  #pseudonyms: Pseudonyms | undefined;
  #version: number | undefined;

  constructor(project: Project, options: PseudonymOptions) {
    this.#project = project;
    this.#options = options;
  }

  forums(): ForumOutline[] {
    return this.#read(() =>
      forumOutlines(this.#project).map((forum) => ({
        ...forum,
        boards: forum.boards.map((board) => ({ ...board, title: this.#mask(board.title) })),
      })),
    );
  }

  search(
    filters: AssistantFilters,
    order: TimeOrder,
    after: Cursor | null,
    limit: number,
  ): { total: number; hits: Hit[]; hasMore: boolean } {
    return this.#read(() => {
      const search = this.#searchOf(filters);
      const total = countMatches(this.#project, search);
      const { rows, next } = matchingIds(this.#project, search, order, after, limit);
      const [query, source] = [parseQuery(search.query), scoreSource(this.#project, search)];
      const hits = postsWithIds(this.#project, rows).map((post) =>
        // The sentence behind a score is left out, since it is not pseudonymised.
        hitOf({ ...post, row: this.#row(post) }, query, { ...shownScore(this.#project, post, source), sentence: null }),
      );
      return { total, hits, hasMore: next !== null };
    });
  }

  counts(filters: AssistantFilters): { total: Tally; days: [day: string, tally: Tally][] } {
    const { total, days } = this.#read(() => summarise(this.#project, this.#searchOf(filters)));
    return { total, days };
  }

  /** Has `show` take a thread's posts from a position on, for as long as it likes. */
  thread<Result>(
    threadId: number,
    from: number,
    show: (posts: Iterable<{ row: PostRow; repliesTo?: number }>, total: number) => Result,
  ): Result {
    return this.#read(() => {
      const thread = threadEntry(this.#project, threadId);
      if (!thread) throw new UsageError(`The project has no thread ${threadId}.`);
      if (from > thread.posts) throw new UsageError(`Thread ${threadId} ends with post ${thread.posts}.`);
      return show(this.#posts(threadId, from, thread.posts), thread.posts);
    });
  }

  *#posts(threadId: number, first: number, last: number): Generator<{ row: PostRow; repliesTo?: number }> {
    for (let position = first; position <= last; position++) {
      for (const post of postsBetween(this.#project, threadId, position, position)) {
        const parent = post.replyToId === null ? undefined : postById(this.#project, post.replyToId);
        yield { row: this.#row(post), repliesTo: parent?.threadId === threadId ? parent.row.position : undefined };
      }
    }
  }

  /** Works on one state of the project, knowing every member that a crawl has added up to it. */
  #read<Result>(work: () => Result): Result {
    return this.#project.transaction(() => {
      const version = dataVersion(this.#project);
      if (version !== this.#version) this.#pseudonyms = pseudonymsFor(this.#project, this.#options);
      this.#version = version;
      return work();
    });
  }

  readonly #mask = (text: string): string => this.#pseudonyms?.text(text) ?? text;

  #row({ row }: PlacedPost): PostRow {
    return this.#pseudonyms?.row(row) ?? row;
  }

  #searchOf(filters: AssistantFilters): MaskedSearch {
    const search = searchOf(this.#project, filters, this.#mask);
    if (!this.#pseudonyms) return search;
    const { author, ...masked }: MaskedSearch = search;
    const typed = search.query ?? '';
    if (typed.match(PSEUDONYM) || phraseExpressions(typed).some((phrase) => phrase.startsWith('{author}'))) {
      throw new UsageError('With pseudonyms, a query cannot look for a member. Give their pseudonym as the author.');
    }
    if (search.wholeThreads)
      throw new UsageError('With pseudonyms, a search cannot take whole threads by their title.');
    if (author !== undefined) {
      if (author.match(PSEUDONYM)?.[0] !== author) throw new UsageError('The author must be a pseudonym.');
      Object.assign(masked, this.#pseudonyms.searchFor(author));
    }
    const query = parseQuery(typed);
    return query ? { ...masked, matchIds: maskedMatches(this.#project, typed, query, this.#mask) } : masked;
  }
}
