import { create } from 'zustand';
import { countOf } from '../../shared/format.ts';
import type { Search } from '../../shared/search.ts';
import { type News, unreadOf, type WatchedSearch } from '../../shared/watching.ts';
import { call } from '../app/bridge.ts';
import { coalesced } from '../app/hooks.ts';
import { toast } from '../components/toast-store.ts';
import { showSearch } from './posts-store.ts';

/** The project's saved searches, and the names of the deleted ones. */
export const useWatched = create<{ searches: WatchedSearch[]; deleted: string[] }>(() => ({
  searches: [],
  deleted: [],
}));

export const loadWatched = coalesced(async () => useWatched.setState(await call('searches.list', {})));

/** Leaves out what only says which part of a search is shown. */
const essenceOf = (search: Search): string =>
  JSON.stringify(
    Object.entries(search)
      .filter(([name, value]) => value && name !== 'afterId' && name !== 'isNew')
      .sort(),
  );

export const isShown = (saved: WatchedSearch, search: Search): boolean => essenceOf(saved.search) === essenceOf(search);

export const markRead = (searches: WatchedSearch[]): Promise<void> =>
  call('searches.markRead', { searches }).then(loadWatched);

export const restoreSearch = (name: string): Promise<void> => call('searches.restore', { name }).then(loadWatched);

export async function deleteSearch(name: string): Promise<void> {
  await call('searches.delete', { name });
  toast(`The search “${name}” is deleted.`, { action: { label: 'Undo', run: () => restoreSearch(name) } });
  await loadWatched();
}

export async function showUnread(name: string): Promise<void> {
  const saved = (await call('searches.list', {})).searches.find((each) => each.name === name);
  if (saved) showSearch({ search: unreadOf(saved), compared: saved.compared });
}

export function tellOfNews({ name, unread }: News): void {
  const action = { label: 'Show what is new', run: () => showUnread(name) };
  toast(`${name}: ${countOf(unread, 'unread post')}.`, { tone: 'info', action });
}
