// Saved searches, and what is new in them.
import { FocusError } from '../../../shared/errors.ts';
import type { Search } from '../../../shared/search.ts';
import {
  type News,
  type SavedSearch,
  type Saving,
  savingSchema,
  unreadOf,
  type WatchedSearch,
} from '../../../shared/watching.ts';
import { describeFilters } from '../corpus/search-description.ts';
import { checkScored } from '../store/model-scores.ts';
import type { Project } from '../store/project.ts';
import { allSavedSearches, savedSearches, storeDeletion, storeReading, storeSearch } from '../store/saved-searches.ts';
import { countMatches } from '../store/search.ts';
import { latestPostId } from '../store/search-filter.ts';
import { choose } from './filters.ts';
import { checked } from './operation.ts';

export { latestPostId };

export const savedSearch = (project: Project, name: string): SavedSearch =>
  choose('saved search', name, savedSearches(project));

export const deletedSearches = (project: Project): SavedSearch[] =>
  allSavedSearches(project).filter(({ deletedAt }) => deletedAt !== null);

/** One search that cannot be run must not hide the others. */
function counted(project: Project, search: Search): Pick<WatchedSearch, 'unread' | 'problem'> {
  try {
    if (search.mood) checkScored(project, search);
    return { unread: countMatches(project, search), problem: null };
  } catch (error) {
    if (error instanceof FocusError) return { unread: 0, problem: error.message };
    throw error;
  }
}

/** The saved searches with these names, or all of them, each with the count of its unread posts. */
export function watchedSearches(project: Project, names: string[] = []): WatchedSearch[] {
  return project.transaction(() => {
    const wanted = new Set(names.map((name) => savedSearch(project, name).name));
    return savedSearches(project)
      .filter(({ name }) => wanted.size === 0 || wanted.has(name))
      .map((saved) => ({
        ...saved,
        description: describeFilters(project, saved.search),
        ...counted(project, unreadOf(saved)),
        countedUpTo: latestPostId(project),
      }));
  });
}

export function saveSearch(project: Project, saving: Saving): void {
  storeSearch(project, checked(savingSchema, saving));
}

/** Each search is read as far as it was counted. */
export function markRead(project: Project, searches: Pick<WatchedSearch, 'name' | 'countedUpTo' | 'problem'>[]): void {
  project.transaction(() => {
    for (const { name, countedUpTo, problem } of searches) if (!problem) storeReading(project, name, countedUpTo);
  });
}

/** Gives the search's whole name. */
export function deleteSearch(project: Project, typed: string): string {
  const { name } = savedSearch(project, typed);
  storeDeletion(project, name, new Date().toISOString());
  return name;
}

/** Brings a deleted search back as it was, and gives its whole name. */
export function restoreSearch(project: Project, typed: string): string {
  const { name } = choose('deleted search', typed, deletedSearches(project));
  storeDeletion(project, name, null);
  return name;
}

/** The searches that notify, and that match an unread post which came after `afterId`, in one forum or in any. */
export function newsSince(
  project: Project,
  { afterId, forumId }: Pick<Search, 'forumId'> & { afterId: number },
): News[] {
  return savedSearches(project).flatMap((saved) => {
    const unread = unreadOf(saved);
    const brought = { ...unread, forumId: forumId ?? unread.forumId, afterId: Math.max(afterId, saved.readUpTo) };
    const isWatching = saved.notifies && brought.forumId === (unread.forumId ?? brought.forumId);
    return isWatching && counted(project, brought).unread > 0
      ? { name: saved.name, unread: countMatches(project, unread) }
      : [];
  });
}
