import type { ForumCounts } from '../../shared/forum.ts';
import { forumCounts } from '../engine/api/forums.ts';
import type { Project } from '../engine/api/project.ts';
import type { Progress, RunOptions } from './surface.d.ts';

/** Counting a large forum takes a while. Resting this many times as long leaves nearly all the time to the crawl. */
const REST_OVER_WORK = 20;

/** Gives the function to call with each page's URL. */
export function reporter(
  project: Project,
  forumId: number,
  phase: Progress['phase'],
  { onProgress }: RunOptions,
): (page: { url?: string | null }) => void {
  let counts: ForumCounts;
  let restUntil = 0;
  return ({ url }) => {
    if (!onProgress || !url) return;
    const now = performance.now();
    if (now >= restUntil) {
      counts = forumCounts(project, forumId);
      restUntil = now + (performance.now() - now) * REST_OVER_WORK;
    }
    onProgress({ phase, forumId, url, posts: counts.posts, pages: counts.pages, waiting: counts.waiting });
  };
}
