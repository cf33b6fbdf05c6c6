import { countOf } from '../../shared/format.ts';
import { hasWarnings } from '../../shared/forum.ts';
import type { ForumEvents } from '../../shared/ipc/forums.ts';
import { describeChanges, describeRun } from '../../shared/ledger.ts';
import { showForum, useNavigation } from '../app/navigation.ts';
import { toast } from '../components/toast-store.ts';
import { useForums } from './forum-store.ts';

/** Says how a crawl ended. One that missed much never looks like a success. */
export function tellOfEnding({ forumId, isUpdate, summary }: ForumEvents['forums.ended']): void {
  const name = useForums.getState().find(({ id }) => id === forumId)?.name;
  const { state, posts, newPosts } = summary;
  const { place } = useNavigation.getState();
  const isOnCrawlTab = place?.screen === 'forum' && place.forumId === forumId && place.tab === 'crawl';
  // These screens already say it.
  if (place?.screen === 'all-forums' || (isOnCrawlTab && state === 'incomplete')) return;
  if (state === 'unfinished') {
    toast(`${name} has paused at its page limit.`, { tone: 'info' });
  } else if (state === 'incomplete') {
    const action = { label: 'See why', run: () => showForum(forumId, 'crawl') };
    toast(`The crawl of ${name} has ended, and is incomplete.`, { tone: 'problem', action });
  } else if (hasWarnings(summary)) {
    const action = { label: 'See the report', run: () => showForum(forumId, 'report') };
    toast(`${name}: ${isUpdate ? describeRun(summary) : countOf(posts, 'post')}, with warnings.`, {
      tone: 'info',
      action,
    });
  } else if (isUpdate && newPosts <= 0 && describeChanges(summary).length === 0) {
    toast(`${name} has nothing new.`);
  } else {
    const action = { label: 'Read the posts', run: () => showForum(forumId, 'posts') };
    toast(`${name}: ${isUpdate ? describeRun(summary) : countOf(posts, 'post')}.`, { action });
  }
}
