import { ChevronsDown, ChevronsUp, ExternalLink, X } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { countOf } from '../../shared/format.ts';
import { call } from '../app/bridge.ts';
import { useAnswer, useShortcuts } from '../app/hooks.ts';
import { IconButton } from '../components/button.tsx';
import { Badge } from '../components/display.tsx';
import { ErrorState, Loading } from '../components/states.tsx';
import { PostCard } from './post-card.tsx';
import type { OpenPost } from './posts-store.ts';
import type { PaneProps } from './results.tsx';
import { UNTITLED } from './words.ts';

/** A thread may have any number of posts, so only a stretch is held, which moves by a step as its edge nears. */
const STEP_POSTS = 25;
const HELD_POSTS = 5 * STEP_POSTS;
const EDGE_PIXELS = 800;

interface Stretch {
  first: number;
  last: number;
}

const around = (position: number): Stretch => ({
  first: Math.max(1, position - STEP_POSTS),
  last: position + STEP_POSTS,
});

function earlier({ first, last }: Stretch): Stretch {
  const from = Math.max(1, first - STEP_POSTS);
  return { first: from, last: Math.min(last, from + HELD_POSTS) };
}

const later = ({ first, last }: Stretch): Stretch => ({
  first: Math.max(first, last + STEP_POSTS - HELD_POSTS),
  last: last + STEP_POSTS,
});

/** One thread, joined across its pages, opened at a post. */
export function ThreadReader({ open, view, refreshKey }: PaneProps & { open: OpenPost }): ReactNode {
  const [stretch, setStretch] = useState(around(open.position));
  // A new object for each jump, so that jumping to the same post again scrolls again.
  const [target, setTarget] = useState({ position: open.position, isMarked: open.position > 1 });
  const args = { threadId: open.threadId, ...stretch, query: view.search.query };
  const { data, problem, isLoading, reload } = useAnswer('posts.read', args, refreshKey);
  const scroller = useRef<HTMLElement>(null);
  const reached = useRef<unknown>(null);
  const close = (): void => view.update({ open: null });
  useShortcuts(['Escape'], close);

  useLayoutEffect(() => {
    if (isLoading || reached.current === target) return;
    reached.current = target;
    scroller.current?.querySelector(`[data-position="${target.position}"]`)?.scrollIntoView({ block: 'start' });
  });

  const jump = ({ threadId, position }: OpenPost): void => {
    if (threadId !== open.threadId) view.update({ open: { threadId, position } });
    setStretch(around(position));
    setTarget({ position, isMarked: true });
  };
  const followScroll = (): void => {
    if (isLoading || !data || !scroller.current) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller.current;
    if (scrollTop < EDGE_PIXELS && stretch.first > 1) {
      // At the very top the browser would not keep the view in place while posts are added above it.
      scroller.current.scrollTop ||= 1;
      setStretch(earlier(stretch));
    } else if (scrollHeight - scrollTop - clientHeight < EDGE_PIXELS && stretch.last < data.thread.posts) {
      setStretch(later(stretch));
    }
  };
  // An edge that was reached while posts were loading brings no further scroll event.
  useEffect(followScroll);

  const thread = data?.thread;
  const { prefix = null, tags = [] } = data?.posts[0] ?? {};
  return (
    <section className="posts-pane" aria-label="Thread">
      <div className="posts-thread-head row">
        <div className="grow">
          {thread && (
            <>
              <h2 className="breakable" dir="auto">
                {thread.title || UNTITLED}
              </h2>
              <p className="small muted truncate">
                {[thread.board, countOf(thread.posts, 'post')].filter(Boolean).join(' · ')}
              </p>
              {(prefix || tags.length > 0) && (
                <p className="posts-tags row">
                  {prefix && <Badge hue="blue">{prefix}</Badge>}
                  {tags.map((tag) => (
                    <Badge key={tag}>{tag}</Badge>
                  ))}
                </p>
              )}
            </>
          )}
        </div>
        {thread && thread.posts > STEP_POSTS && (
          <>
            <IconButton icon={ChevronsUp} label="First post" onPress={() => jump({ ...open, position: 1 })} />
            <IconButton
              icon={ChevronsDown}
              label="Last post"
              onPress={() => jump({ ...open, position: thread.posts })}
            />
          </>
        )}
        {thread && (
          <IconButton
            icon={ExternalLink}
            label="Open the live thread"
            onPress={() => call('app.openInSystemBrowser', { url: thread.url })}
          />
        )}
        <IconButton icon={X} label="Close the thread" onPress={close} />
      </div>
      {problem && <ErrorState problem={problem} onRetry={reload} />}
      {!problem && !data && <Loading />}
      {data && (
        <section
          ref={scroller}
          className="posts-thread grow scroll"
          aria-label="Posts of the thread"
          onScroll={followScroll}
        >
          {data.posts.map((post) => (
            <PostCard
              key={post.id}
              post={post}
              threadId={open.threadId}
              isTarget={target.isMarked && post.position === target.position}
              onJump={jump}
              onAuthor={(author) => view.update({ search: { forumId: data.thread.forumId, author }, open: null })}
            />
          ))}
        </section>
      )}
    </section>
  );
}
