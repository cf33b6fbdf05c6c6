import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import type { PostPlace } from '../../shared/codes.ts';
import { formatCount } from '../../shared/format.ts';
import { useAnswer } from '../app/hooks.ts';
import { navigate } from '../app/navigation.ts';
import { Button } from '../components/button.tsx';
import { ErrorState, Loading } from '../components/states.tsx';
import { PostCard } from '../posts/post-card.tsx';
import { usePostsView } from '../posts/posts-store.ts';
import { UNTITLED } from '../posts/words.ts';

/** How many posts are shown on each side of the one to code, and how many more a press brings. */
const NEIGHBOURS = 5;

/** The post to code, among its neighbours. Give it the post's id as its key. */
export function PostInThread({ post: { threadId, position } }: { post: PostPlace }): ReactNode {
  const [first, setFirst] = useState(Math.max(1, position - NEIGHBOURS));
  const [last, setLast] = useState(position + NEIGHBOURS);
  const { data, problem, reload } = useAnswer('posts.read', { threadId, first, last });
  const { update } = usePostsView(undefined);
  const scroller = useRef<HTMLElement>(null);
  const isLoaded = data !== undefined;
  useLayoutEffect(() => {
    if (isLoaded) scroller.current?.querySelector('[data-target]')?.scrollIntoView({ block: 'start' });
  }, [isLoaded]);
  if (problem) return <ErrorState problem={problem} onRetry={reload} />;
  if (!data) return <Loading />;

  const showInSearch: typeof update = (change) => {
    update({ members: null, ...change });
    navigate({ screen: 'search' });
  };
  const { thread, posts } = data;
  return (
    <>
      <div className="posts-thread-head row">
        <div className="grow">
          <h2 className="breakable" dir="auto">
            {thread.title || UNTITLED}
          </h2>
          <p className="small muted truncate">
            {[thread.board, `Post ${formatCount(position)} of ${formatCount(thread.posts)}`]
              .filter(Boolean)
              .join(' · ')}
          </p>
        </div>
      </div>
      <section ref={scroller} className="code-thread grow scroll" aria-label="The post in its thread">
        {first > 1 && (
          <Button variant="ghost" className="code-more" onPress={() => setFirst(Math.max(1, first - NEIGHBOURS))}>
            Earlier posts
          </Button>
        )}
        {posts.map((post) => (
          <PostCard
            key={post.id}
            post={post}
            threadId={threadId}
            isTarget={post.position === position}
            onJump={(open) => showInSearch({ open })}
            onAuthor={(author) => showInSearch({ search: { forumId: thread.forumId, author }, open: null })}
          />
        ))}
        {last < thread.posts && (
          <Button variant="ghost" className="code-more" onPress={() => setLast(last + NEIGHBOURS)}>
            Later posts
          </Button>
        )}
      </section>
    </>
  );
}
