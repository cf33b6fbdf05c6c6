import type { Forum, ForumSettings } from '../../../../shared/forum.ts';
import type { Fetcher } from '../../net/fetcher.ts';
import { updateForum } from '../../store/forums.ts';
import type { Project } from '../../store/project.ts';

/** Has the fetcher treat a forum's hosts by its settings, at once. `overrides` count for this time only. */
export function applySettings(project: Project, fetcher: Fetcher, forum: Forum, overrides: ForumSettings = {}): void {
  const given = Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined));
  const { maxPages, updateEveryHours, ...settings }: ForumSettings = { ...forum.settings, ...given };
  for (const url of [forum.startUrl, forum.entryUrl ?? forum.startUrl]) fetcher.configureSite(url, settings);
  fetcher.allow(forum.startUrl);
  if (settings.ignoreRobots && !forum.robotsOverriddenAt) {
    updateForum(project, forum.id, { robotsOverriddenAt: new Date().toISOString() });
  }
}
