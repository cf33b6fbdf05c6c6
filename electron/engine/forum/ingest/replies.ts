import type { Project } from '../../store/project.ts';
import {
  citingPosts,
  markLinked,
  onlyPostWithSiteId,
  quotablePosts,
  saveReplies,
  threadsToLink,
} from '../../store/replies.ts';
import type { Thread } from '../../store/threads.ts';
import { findReplyLinks } from './quote-sources.ts';

/** Linking reads a whole thread. To do so only when this share of it is new keeps the work linear in its length. */
const RELINK_SHARE = 0.4;

function linkThread(project: Project, forumId: number, threadId: number): void {
  const citing = citingPosts(project, threadId);
  const outsideIds = new Set<string>();
  const links = findReplyLinks(citing, citing.length > 0 ? quotablePosts(project, threadId) : [], (sitePostId) => {
    outsideIds.add(sitePostId);
    return onlyPostWithSiteId(project, forumId, sitePostId);
  });
  saveReplies(project, threadId, links, outsideIds);
}

/** Follows the writing of some of a thread's posts. The caller saves `thread`. */
export function linkRepliesIfDue(project: Project, thread: Thread, written: number): void {
  thread.unlinkedPosts += written;
  if (thread.unlinkedPosts < RELINK_SHARE * thread.postCount) return;
  linkThread(project, thread.forumId, thread.id);
  thread.unlinkedPosts = 0;
}

/** Links what is left whenever a run stops, so that the links depend on the stored posts and not on their order of arrival. */
export function settleReplies(project: Project, forumId: number, runId: number): void {
  for (const threadId of threadsToLink(project, forumId, runId)) {
    linkThread(project, forumId, threadId);
    markLinked(project, threadId);
  }
}
