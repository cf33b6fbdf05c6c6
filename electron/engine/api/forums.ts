import { DEFAULT_CONCURRENCY, DEFAULT_DELAY_SECONDS } from '../../../shared/fetch-limits.ts';
import type { Forum, ForumSettings } from '../../../shared/forum.ts';
import type { SettingsChange } from '../../../shared/ipc/forums.ts';
import { addForum as findOrAddForum } from '../forum/manage/add-forum.ts';
import { compactProject, getForum, listForums, removeForum, updateForum } from '../store/forums.ts';
import type { Project } from '../store/project.ts';
import { parseTypedUrl } from '../url/url.ts';
import type { Workspace } from './operation.ts';

export { dropQueue, setRecipe, setScope } from '../forum/ingest/replan.ts';
export { forumCounts } from '../store/counts.ts';
export { getForum, listForums };

/**
 * The forum that a typed address is a page of; a new, unlearned one with `details` if the project has none.
 * With `remember`, a known forum takes the address as its start too, so that "only this" can offer it later.
 */
export function addForum(
  project: Project,
  address: string,
  { remember, ...details }: Partial<Pick<Forum, 'name' | 'settings'>> & { remember?: boolean } = {},
): Forum {
  const startUrl = parseTypedUrl(address);
  const { id, state } = findOrAddForum(project, startUrl);
  updateForum(project, id, { ...(state === 'new' && details), ...(remember && { startUrl }) });
  return getForum(project, id);
}

export const clearProblem = (project: Project, id: number): void => updateForum(project, id, { message: null });

export function renameForum(project: Project, id: number, name: string): void {
  const { recipe } = getForum(project, id);
  updateForum(project, id, { name, recipe: recipe ? { ...recipe, name } : undefined });
}

/** Has the fetcher treat a forum's hosts by its settings, at once. What they leave out is taken from `defaults`. */
export function applySettings(
  { project, fetcher, overrides = {} }: Workspace,
  forum: Forum,
  defaults?: ForumSettings,
): void {
  const given = Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined));
  const { maxPages, updateEveryHours, ...settings }: ForumSettings = { ...defaults, ...forum.settings, ...given };
  for (const url of [forum.startUrl, forum.entryUrl ?? forum.startUrl]) fetcher.configureSite(url, settings);
  fetcher.allow(forum.startUrl);
  if (settings.ignoreRobots && !forum.robotsOverriddenAt) {
    updateForum(project, forum.id, { robotsOverriddenAt: new Date().toISOString() });
  }
}

const USUAL_PACE: ForumSettings = { delaySeconds: DEFAULT_DELAY_SECONDS, concurrency: DEFAULT_CONCURRENCY };

/** Takes effect in mid-crawl too. */
export function configureForum(workspace: Workspace, id: number, change: SettingsChange): void {
  const { project } = workspace;
  const merged = Object.entries({ ...getForum(project, id).settings, ...change });
  updateForum(project, id, { settings: Object.fromEntries(merged.filter(([, value]) => value !== null)) });
  applySettings(workspace, getForum(project, id), USUAL_PACE);
}

/** A site whose forum is gone goes back to the defaults: no session, no scripts, and robots.txt in force. */
export function resetSite(workspace: Workspace, gone: Forum): void {
  applySettings(workspace, { ...gone, settings: { signedIn: false, render: false, ignoreRobots: false } }, USUAL_PACE);
  for (const other of listForums(workspace.project)) applySettings(workspace, other);
}

/** Compacting rewrites the whole file, which holds up any other work on it. */
export function eraseForum(project: Project, id: number, { compact = true } = {}): void {
  removeForum(project, id);
  if (compact) compactProject(project);
}
