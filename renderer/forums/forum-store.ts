import { create } from 'zustand';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { call, listen } from '../app/bridge.ts';
import { navigate, showForum, useNavigation } from '../app/navigation.ts';
import { wasStoppedByUser } from './standing.tsx';

/** The project's forums, in the order in which they were added. */
export const useForums = create<ForumStatus[]>(() => []);

export const useForum = (forumId: number): ForumStatus | undefined =>
  useForums((forums) => forums.find(({ id }) => id === forumId));

/** Shows the tab that fits the forum's state. */
export function openForum(forum: ForumStatus): void {
  const { id, state, hasRules, activity } = forum;
  const isToReview = !hasRules || state === 'new' || (state === 'ready' && !wasStoppedByUser(forum));
  showForum(id, isToReview && activity?.kind !== 'crawling' ? 'rules' : 'crawl');
}

function openFirstPlace(): void {
  const [first, second] = useForums.getState();
  if (second) navigate({ screen: 'all-forums' });
  else if (first) openForum(first);
  else navigate({ screen: 'add-forums' });
}

/** Events come in batches, later than a call's answer: load before showing a forum that was just added. */
export async function loadForums(): Promise<void> {
  useForums.setState(await call('forums.list', {}), true);
  if (!useNavigation.getState().place) openFirstPlace();
}

/** Takes back the adding of a forum that holds nothing yet. */
export async function discard(forumId: number): Promise<void> {
  navigate({ screen: 'add-forums' });
  await call('forums.remove', { forumId });
}

const removedIds = new Set<number>();

listen('forums.changed', (forum) => {
  if (removedIds.has(forum.id)) return;
  const others = useForums.getState().filter(({ id }) => id !== forum.id);
  useForums.setState(
    [...others, forum].sort((a, b) => a.id - b.id),
    true,
  );
});

listen('forums.removed', ({ forumId, mergedInto }) => {
  removedIds.add(forumId);
  useForums.setState((forums) => forums.filter(({ id }) => id !== forumId), true);
  const { place } = useNavigation.getState();
  if (!place || !('forumId' in place) || place.forumId !== forumId) return;
  const twin = useForums.getState().find(({ id }) => id === mergedInto);
  if (twin) openForum(twin);
  else openFirstPlace();
});
