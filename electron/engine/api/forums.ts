import { FocusError } from '../../../shared/errors.ts';
import { DEFAULT_CONCURRENCY, DEFAULT_DELAY_SECONDS } from '../../../shared/fetch-limits.ts';
import type { Forum, ForumSettings } from '../../../shared/forum.ts';
import type { SettingsChange } from '../../../shared/ipc/forums.ts';
import { addForum as findOrAddForum } from '../forum/manage/add-forum.ts';
import { forumCounts } from '../store/counts.ts';
import { holdsErasedText, markErasing, purgeErasedText } from '../store/erased-text.ts';
import { getForum, listForums, removeForum, updateForum } from '../store/forums.ts';
import { listLabels } from '../store/labels.ts';
import type { Project } from '../store/project.ts';
import { hostOf, parseTypedUrl } from '../url/url.ts';
import type { Workspace } from './operation.ts';

export { dropQueue, isReadingStale, setRecipe, setScope } from '../forum/ingest/replan.ts';
export { loadGrowth, saveGrowth, storedRequests } from '../store/crawl-log.ts';
export { isCrawlDue, setCrawlDue } from '../store/forums.ts';

export { forumCounts, getForum, listForums };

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
  const { copy, isClosed, delaySeconds, concurrency } = settings;
  // A closed forum's pace is that of its archive. What was set for a site that is still there is not.
  if (isClosed && copy && 'archive' in copy) fetcher.configureSite(copy.archive, { delaySeconds, concurrency });
  // A closed forum's address may be a copy's word, and not the user's.
  if (!isClosed) fetcher.allow(forum.startUrl);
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

const OBSTACLES = {
  reader: 'another program, or an export, is reading the project. Let that end',
  disk: 'the disk is full or failing. Free twice the size of the file',
};

/** Clears erased text out of the file, or throws. False if there was none. Rewriting the file holds up other work on it. */
export function finishErasing({ db }: Project, what = 'The forum'): boolean {
  if (!holdsErasedText(db)) return false;
  const obstacle = purgeErasedText(db);
  if (!obstacle) return true;
  throw new FocusError(
    `${what} is no longer listed, but its text is still in the file: ${OBSTACLES[obstacle]}. The text goes when the project is next opened for writing and closed.`,
    'text-remains',
  );
}

/** Returns only once the forum's text has left the file. Gives the number of its site's labelled pages, which stay. */
export function eraseForum(project: Project, id: number): number {
  const { entryUrl, startUrl } = getForum(project, id);
  const { pages, posts } = forumCounts(project, id);
  project.transaction(() => {
    if (pages + posts > 0) markErasing(project.db);
    removeForum(project, id);
  });
  finishErasing(project);
  return listLabels(project).filter(({ url }) => URL.canParse(url) && hostOf(url) === hostOf(entryUrl ?? startUrl))
    .length;
}
