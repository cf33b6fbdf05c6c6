import { type Access, lastServedAt, pastAccessOf, savePastAccess } from '../../store/access.ts';
import { updateForum } from '../../store/forums.ts';
import { FrontierTable } from '../../store/frontier.ts';
import type { Project } from '../../store/project.ts';
import { insertRun, latestRun } from '../../store/runs.ts';

/** Which of these ways of fetching are new to the forum. */
export function gainOf(project: Project, forumId: number, access: Access): Access {
  const past = pastAccessOf(project, forumId);
  return { signedIn: access.signedIn && !past.signedIn, render: access.render && !past.render };
}

/**
 * Notes how a forum is fetched now. A first sign-in, or scripts, may show boards, posts and words that the copies
 * until `staleUntil` lack, so the next crawl asks the site for every page again. What is stored stays.
 */
export function widenAccess(project: Project, forumId: number, access: Access, staleUntil?: number): void {
  const gain = gainOf(project, forumId, access);
  if (!gain.signedIn && !gain.render) return;
  const past = pastAccessOf(project, forumId);
  project.transaction(() => {
    savePastAccess(project, forumId, {
      signedIn: past.signedIn || access.signedIn,
      render: past.render || access.render,
      staleUntil: staleUntil ?? lastServedAt(project, forumId),
    });
    if (!latestRun(project, forumId)) return;
    const frontier = new FrontierTable(project, forumId);
    frontier.rewindLists('site');
    frontier.requeueThreadPages('site');
    insertRun(project, forumId, { kind: 'crawl', isFull: 0, pass: 'all' });
    updateForum(project, forumId, { state: 'unfinished' });
  });
}
