import type { Agreement } from '../../../../shared/agreement.ts';
import type { Forum } from '../../../../shared/forum.ts';
import { agreementOf, type ComparedThread, lastOf } from '../../page/posts/agreement.ts';
import { findListing } from '../../store/listings.ts';
import type { Project } from '../../store/project.ts';
import { endsOfThread, type SampledPost, type SampledThread, spreadThreads } from '../../store/samples.ts';
import { listedThread } from '../lists/thread-samples.ts';

/** These give a share to within three points, however large the forum. */
const SAMPLED_THREADS = 1000;
/** Where replies nest, the latest is seldom further than this from the end. */
const LAST_POSTS = 30;

export interface StoredThread extends SampledThread {
  /** Its first post and its last few. */
  ends: SampledPost[];
}

export const sampleThreads = (project: Project, forumId: number): StoredThread[] =>
  spreadThreads(project, forumId, SAMPLED_THREADS).map((thread) => ({
    ...thread,
    ends: endsOfThread(project, thread, LAST_POSTS),
  }));

/** A stored thread may have its board from the list itself, so that is not compared. */
function compared(project: Project, { id, scope }: Forum, thread: StoredThread): ComparedThread[] {
  const row = findListing(project, id, thread.key);
  if (!row) return [];
  const known = { url: thread.url, title: thread.title, listed: listedThread(row.title, null, row.facts, row.seenAt) };
  if (scope.since || scope.until || !thread.isWhole) return [known];
  const posts = thread.ends
    .filter(({ isGone }) => !isGone)
    .map((post) => ({ ...post, timeIsRelative: !!post.timeIsRelative, servedAt: Date.parse(post.fetchedAt) }));
  const postCount = thread.postCount - (thread.ends.length - posts.length);
  return [{ ...known, postCount, first: posts[0], last: lastOf(posts) }];
}

/** How the stored threads agree with the forum's own lists. */
export const storedAgreement = (
  project: Project,
  forum: Forum,
  threads: StoredThread[] = sampleThreads(project, forum.id),
): Agreement => agreementOf(threads.flatMap((thread) => compared(project, forum, thread)));
