import { type Cursor, type ListPage, splitMarked } from '../../../shared/corpus.ts';
import { FocusError } from '../../../shared/errors.ts';
import type { SavedFile } from '../../../shared/files.ts';
import type { BodyNode } from '../../../shared/post-body.ts';
import type {
  ForumEntry,
  ForumOutline,
  SavedPage,
  ShownPost,
  ShownRevision,
  ThreadEntry,
} from '../../../shared/reading.ts';
import { bodyOf, unshownAttachments } from '../corpus/post-body.ts';
import { shownScore } from '../corpus/shown-score.ts';
import {
  boardOutline,
  forumEntries,
  threadEntry,
  threadIds,
  threadsInBoard,
  threadsInForum,
} from '../store/corpus-browse.ts';
import { type PlacedPost, postById, postsBetween } from '../store/corpus-rows.ts';
import { avatarOf, savedFileAt } from '../store/files.ts';
import { loadPage } from '../store/pages.ts';
import type { Project } from '../store/project.ts';
import { repliedTo } from '../store/replies.ts';
import { earlierPageOf, revisionCount, revisionsOf } from '../store/revisions.ts';
import { scoreSource } from '../store/score-source.ts';
import { driversOf } from '../text/assess.ts';
import { findMarks } from '../text/highlight.ts';
import { parseQuery, type Query } from '../text/query.ts';

const THREADS_PER_PAGE = 100;
/** As many as fit on a line or two under a post. */
const DRIVERS_SHOWN = 12;

function forumOutline(project: Project, forum: ForumEntry): ForumOutline {
  const boards = boardOutline(project, forum.id).map((board) => ({ ...board, threads: 0 }));
  const ancestors: typeof boards = [];
  for (const board of boards) {
    ancestors.splice(board.depth, ancestors.length, board);
    const own = threadsInBoard(project, board.id);
    for (const ancestor of ancestors) ancestor.threads += own;
  }
  return { ...forum, threads: threadsInForum(project, forum.id), boards: boards.filter((board) => board.threads > 0) };
}

/** Of one forum, or of all. */
export const forumOutlines = (project: Project, forumId?: number): ForumOutline[] =>
  forumEntries(project)
    .filter(({ id }) => id === (forumId ?? id))
    .map((forum) => forumOutline(project, forum));

export function savedPage(project: Project, pageId: number, isEarlier = false): SavedPage {
  const { url, html, servedAt } = loadPage(project, pageId, isEarlier ? 'earlier_pages' : 'pages');
  const body = bodyOf({ html, url, text: '', quotes: [] });
  return { url, fetchedAt: new Date(servedAt).toISOString(), body, source: html };
}

export function listThreads(
  project: Project,
  place: { forumId: number; boardId?: number },
  after: Cursor | null,
): ListPage<ThreadEntry> {
  const { rows, next } = threadIds(project, place, after, THREADS_PER_PAGE);
  return { rows: rows.flatMap((id) => threadEntry(project, id) ?? []), next };
}

/** Marks the matches in the author's own words. Quotes are not searched, so they stay plain. */
function highlight(nodes: BodyNode[], query: Query | null): BodyNode[] {
  return nodes.flatMap((node): BodyNode[] => {
    if (typeof node === 'string') {
      const parts = splitMarked({ text: node, marks: findMarks(node, query) });
      return parts.map((part, index) => (index % 2 ? { kind: 'element', tag: 'mark', children: [part] } : part));
    }
    const isOwn = node.kind === 'element' || node.kind === 'link';
    return [isOwn ? { ...node, children: highlight(node.children, query) } : node];
  });
}

/** The opinion of the words searched for, or failing that, the tone. */
function scoreToShow(project: Project, post: PlacedPost, query: string | undefined): ShownPost['shown'] {
  const source = scoreSource(project, { query });
  const score = shownScore(project, post, source);
  if (source.about && score.sentiment === null) return scoreToShow(project, post, undefined);
  return { ...score, byModel: source.subject !== null };
}

function show(
  project: Project,
  { id, row, pageId, forumId }: PlacedPost,
  query: Query | null,
): Omit<ShownPost, 'shown'> {
  const { text, html: _html, quotes: _quotes, replyTo: _replyTo, ...fields } = row;
  const saved = (url: string): SavedFile | undefined => savedFileAt(project, forumId, url);
  const body = bodyOf(row, saved);
  return {
    ...{ ...fields, id, pageId },
    earlierPageId: earlierPageOf(project, id),
    revisions: revisionCount(project, id),
    body: highlight(body, query),
    attachments: unshownAttachments(row, body).map((url) => ({ url, file: saved(url) })),
    avatar: avatarOf(project, forumId, row.author),
    repliesTo: repliedTo(project, id),
    drivers: row.sentiment === null ? [] : driversOf(text).slice(0, DRIVERS_SHOWN),
  };
}

export function postHistory(project: Project, postId: number): ShownRevision[] {
  const post = postById(project, postId);
  if (!post) throw new FocusError('This post is no longer in the project.');
  return revisionsOf(project, postId).map((revision) => {
    const { author, postedAt, postedText, fetchedAt, change, replacedAt, earlierPageId } = revision;
    return {
      author,
      postedAt,
      postedText,
      fetchedAt,
      change,
      replacedAt,
      earlierPageId,
      body: bodyOf({ ...post.row, ...revision }, (url) => savedFileAt(project, post.forumId, url)),
    };
  });
}

/** A stretch of a thread, ready to show, with what `query` matches marked. */
export function readThread(
  project: Project,
  { threadId, first, last, query }: { threadId: number; first: number; last: number; query?: string },
): { thread: ThreadEntry; posts: ShownPost[] } {
  const thread = threadEntry(project, threadId);
  if (!thread) throw new FocusError('This thread is no longer in the project.');
  const parsed = parseQuery(query);
  return {
    thread,
    posts: postsBetween(project, threadId, first, last).map((post) => ({
      ...show(project, post, parsed),
      shown: scoreToShow(project, post, query),
    })),
  };
}
