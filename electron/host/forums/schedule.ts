import { isWall } from '../../../shared/errors.ts';
import type { Forum } from '../../../shared/forum.ts';
import { HOUR_MS } from '../../../shared/time.ts';
import { listForums } from '../../engine/api/forums.ts';
import { latestPostId, newsSince } from '../../engine/api/watching.ts';
import type { Host } from '../context.ts';

/** The clock is looked at, not counted on, since a laptop's timers stand still while it sleeps. */
const CHECK_EVERY_MS = 60_000;

/** `endedAt` is when its last job ended in any way, so that one that failed or was paused waits a whole period too. */
export function isUpdateDue(
  forum: Pick<Forum, 'settings' | 'finishedAt' | 'stop'>,
  endedAt: number,
  now: number,
): boolean {
  const { settings, finishedAt, stop } = forum;
  // Only the user can sign in, answer a challenge or judge held changes.
  const waitsForUser = isWall(stop?.cause) || stop?.cause === 'held';
  if (!settings.updateEveryHours || !finishedAt || waitsForUser) return false;
  return now >= Math.max(Date.parse(finishedAt), endedAt) + settings.updateEveryHours * HOUR_MS;
}

/** Updates the forums that are due now, which catches up after the studio was closed, and from then on. */
export function followSchedule({ project, forums, emit }: Host): void {
  const update = (forumId: number): void => {
    const afterId = latestPostId(project);
    forums.crawl(forumId, 'update', () => {
      for (const news of newsSince(project, { afterId, forumId })) emit('searches.news', news, news.name);
    });
  };
  const check = (): void => {
    if (!project.db.open) return;
    for (const forum of listForums(project)) {
      if (isUpdateDue(forum, forums.statuses.live(forum.id).endedAt, Date.now())) update(forum.id);
    }
  };
  check();
  setInterval(check, CHECK_EVERY_MS).unref();
}
