import { MessageSquare, MessagesSquare, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Cursor, Hit } from '../../shared/corpus.ts';
import { countOf, formatCount } from '../../shared/format.ts';
import type { ThreadEntry } from '../../shared/reading.ts';
import { call } from '../app/bridge.ts';
import { useAnswer } from '../app/hooks.ts';
import { Button } from '../components/button.tsx';
import { EmptyState } from '../components/states.tsx';
import { VirtualList } from '../components/virtual-list.tsx';
import { HitRow } from './hit-row.tsx';
import { OrderMenu, orderOf } from './order-menu.tsx';
import { isNarrowed, type PostsView } from './posts-store.ts';
import { UnreadBar } from './unread.tsx';
import { formatPostDay, UNTITLED } from './words.ts';

export interface PaneProps {
  view: PostsView;
  refreshKey: unknown;
}

const threadKey = ({ id }: ThreadEntry): string => `thread ${id}`;
const hitKey = ({ id }: Hit): string => `post ${id}`;

function ThreadRow({ thread }: { thread: ThreadEntry }): ReactNode {
  const facts = [
    thread.author,
    thread.lastPostedAt && formatPostDay(thread.lastPostedAt),
    thread.goneAt && 'no longer on the site',
  ];
  return (
    <span className="posts-row">
      <strong className="truncate" dir="auto">
        {thread.title || UNTITLED}
      </strong>
      <span className="row small muted">
        <span className="grow truncate">{facts.filter(Boolean).join(' · ')}</span>
        <span className="posts-replies numeric" title={countOf(thread.posts, 'post')}>
          <MessageSquare /> {formatCount(thread.posts)}
        </span>
      </span>
    </span>
  );
}

function Threads({ view, refreshKey, forumId }: PaneProps & { forumId: number }): ReactNode {
  const { boardId } = view.search;
  return (
    <>
      <div className="posts-pane-head row">
        <h2 className="grow">Threads</h2>
        <span className="small muted">Latest first · days in UTC</span>
      </div>
      <UnreadBar view={view} />
      <VirtualList<ThreadEntry, Cursor>
        key={`${forumId} ${boardId}`}
        label="Threads"
        load={(after) => call('posts.threads', { forumId, boardId, after })}
        refreshKey={refreshKey}
        rowKey={threadKey}
        rowHeight={56}
        renderRow={(thread) => <ThreadRow thread={thread} />}
        selectedKey={view.open?.listKey}
        onSelect={(thread) => view.update({ open: { threadId: thread.id, position: 1, listKey: threadKey(thread) } })}
        empty={
          <EmptyState icon={MessagesSquare} title="No threads here yet">
            They appear as they are crawled.
          </EmptyState>
        }
      />
    </>
  );
}

function Hits({ view, refreshKey }: PaneProps): ReactNode {
  const { search, seed } = view;
  const order = orderOf(view);
  const count = useAnswer('posts.count', { search }, refreshKey);
  const clear = <Button onPress={() => view.update({ search: {}, open: null })}>Clear the search</Button>;
  return (
    <>
      <div className="posts-pane-head row">
        <h2 className="grow numeric truncate" aria-live="polite">
          {count.isLoading || count.data === undefined ? 'Posts' : countOf(count.data, 'post')}
        </h2>
        <OrderMenu view={view} />
      </div>
      <UnreadBar view={view} />
      <VirtualList<Hit, Cursor>
        key={JSON.stringify([search, order, seed])}
        label="Matching posts"
        load={(after) => call('posts.search', { search, order, seed, after })}
        refreshKey={refreshKey}
        rowKey={hitKey}
        rowHeight={96}
        renderRow={(hit) => <HitRow hit={hit} showsForum={search.forumId === undefined} />}
        selectedKey={view.open?.listKey}
        onSelect={(hit) =>
          view.update({ open: { threadId: hit.threadId, position: hit.position, listKey: hitKey(hit) } })
        }
        empty={
          <EmptyState icon={SearchX} title="No post matches" actions={clear}>
            {search.isNew
              ? 'Only posts that the last update brought count as new.'
              : 'Try fewer words or filters, or end a word with * to find its other forms.'}
          </EmptyState>
        }
      />
    </>
  );
}

/** A forum's or a board's threads, and as soon as there is a search, its posts. */
export function Results(props: PaneProps): ReactNode {
  const { search } = props.view;
  return (
    <section className="posts-pane" aria-label="Results">
      {search.forumId === undefined || isNarrowed(search) ? (
        <Hits {...props} />
      ) : (
        <Threads {...props} forumId={search.forumId} />
      )}
    </section>
  );
}
