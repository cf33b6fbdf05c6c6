import type { Post, Quote } from '../../../../shared/page.ts';
import { lettersOf } from '../../page/posts/read/title.ts';
import { findPost, postsBefore, type StoredPost } from '../../store/posts.ts';
import type { Project } from '../../store/project.ts';
import { keyOfSiteId } from './post-identity.ts';

/** People quote what they have just read: several pages back is as far as it is worth looking. */
const LOOK_BACK_POSTS = 200;
/** The start of a quote is enough to find it, and survives a "[...]" further on. */
const QUOTE_START_LENGTH = 40;
/** A shorter quote ("yes") may stand in any post, and counts only with its author. */
const LEAST_ANONYMOUS_QUOTE = 12;

function findByWords(quote: Quote, earlier: StoredPost[]): StoredPost | undefined {
  const start = lettersOf(quote.text).slice(0, QUOTE_START_LENGTH);
  const holdsQuote = (stored: StoredPost): boolean => start !== '' && lettersOf(stored.text).includes(start);
  const author = quote.author?.toLowerCase();
  const byAuthor = earlier.filter((stored) => author !== undefined && stored.author?.toLowerCase() === author);
  return byAuthor.find(holdsQuote) ?? (start.length >= LEAST_ANONYMOUS_QUOTE ? earlier.find(holdsQuote) : undefined);
}

/** The id of the post that one answers: the one that it is nested under, or else the first that it quotes. */
export function findRepliedTo(project: Project, threadId: number, post: Post, position: number): number | undefined {
  const byId = (sitePostId: string | null): StoredPost | undefined =>
    sitePostId === null || sitePostId === post.sitePostId
      ? undefined
      : findPost(project, threadId, keyOfSiteId(sitePostId));
  const parent = byId(post.parentSitePostId);
  if (parent) return parent.id;

  let earlier: StoredPost[] | undefined;
  for (const quote of post.quotes) {
    const named = byId(quote.sitePostId);
    if (named) return named.id;
    earlier ??= postsBefore(project, threadId, position, LOOK_BACK_POSTS);
    const quoted = findByWords(quote, earlier);
    if (quoted) return quoted.id;
  }
  return undefined;
}
