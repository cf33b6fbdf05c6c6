import { type ReactNode, useEffect } from 'react';
import { countOf, formatCount } from '../../shared/format.ts';
import { unreadOf } from '../../shared/watching.ts';
import { useStudioEvent, useThrottled } from '../app/hooks.ts';
import { Button } from '../components/button.tsx';
import { Badge } from '../components/display.tsx';
import { attempt } from '../components/toast-store.ts';
import { useForums } from '../forums/forum-store.ts';
import type { PostsView } from './posts-store.ts';
import { isShown, loadWatched, markRead, showUnread, tellOfNews, useWatched } from './watching.ts';

/** How often the counts catch up with a running crawl. */
const RECOUNT_MS = 5000;

export const UnreadCount = ({ count }: { count: number }): ReactNode =>
  count > 0 && <Badge hue="blue">{formatCount(count)} new</Badge>;

/** What is unread in all saved searches. It stands in the side bar, and so it also keeps the counts up to date. */
export function UnreadTotal(): ReactNode {
  const stored = useForums((forums) => forums.map(({ revision, counts }) => `${revision} ${counts.posts}`).join());
  const refreshKey = useThrottled(stored, RECOUNT_MS);
  useEffect(() => void (refreshKey && attempt(loadWatched())), [refreshKey]);
  useStudioEvent('forums.ended', () => void attempt(loadWatched()));
  useStudioEvent('searches.news', tellOfNews);
  useStudioEvent('searches.show', ({ name }) => void attempt(showUnread(name)));
  return <UnreadCount count={useWatched(({ searches }) => searches.reduce((sum, { unread }) => sum + unread, 0))} />;
}

/** Above the results of a saved search that has unread posts. */
export function UnreadBar({ view }: { view: PostsView }): ReactNode {
  const saved = useWatched(({ searches }) => searches.find((each) => each.unread > 0 && isShown(each, view.search)));
  if (!saved) return null;
  const finish = async (): Promise<void> => {
    await markRead([saved]);
    view.narrow({ afterId: undefined });
  };
  return (
    <div className="posts-unread row small">
      <span className="grow truncate numeric">{countOf(saved.unread, 'new post')}</span>
      {view.search.afterId === undefined && (
        <Button variant="link" onPress={() => view.narrow(unreadOf(saved))}>
          Show only these
        </Button>
      )}
      <Button variant="link" onPress={finish}>
        Mark as read
      </Button>
    </div>
  );
}
