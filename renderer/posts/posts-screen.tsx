import './posts.css';
import { MessagesSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { searchesOf } from '../../shared/search.ts';
import { useAnswer, useThrottled } from '../app/hooks.ts';
import { navigate, showForum } from '../app/navigation.ts';
import { PredictionGaps } from '../code/code-search.tsx';
import { Button } from '../components/button.tsx';
import { Screen } from '../components/display.tsx';
import { EmptyState, ErrorState, Loading } from '../components/states.tsx';
import { useForums } from '../forums/forum-store.ts';
import { MembersPanes } from '../members/members-panes.tsx';
import { useScoring } from '../sentiment/use-scoring.ts';
import { Insights } from './insights.tsx';
import { Places } from './places.tsx';
import { usePostsView } from './posts-store.ts';
import { Results } from './results.tsx';
import { SearchBar } from './search-bar.tsx';
import { ThreadReader } from './thread-reader.tsx';

/** How often the screen catches up with a running crawl. */
const REFRESH_MS = 3000;

function NoPosts({ forumId }: { forumId: number | undefined }): ReactNode {
  const action =
    forumId === undefined ? (
      <Button onPress={() => navigate({ screen: 'add-forums' })}>Add a forum</Button>
    ) : (
      <Button onPress={() => showForum(forumId, 'crawl')}>Go to the crawl</Button>
    );
  return (
    <EmptyState icon={MessagesSquare} title="No posts yet" actions={action}>
      Posts appear here as they are crawled, to be read, searched and exported.
    </EmptyState>
  );
}

function Posts({ forums, forumId }: { forums: ForumStatus[]; forumId?: number }): ReactNode {
  const view = usePostsView(forumId);
  const scored = useScoring(searchesOf(view.search, view.compared));
  const refreshKey = useThrottled(
    [scored, ...forums.map((forum) => `${forum.revision} ${forum.counts.posts}`)].join(),
    REFRESH_MS,
  );
  const { data: outline, problem, reload } = useAnswer('posts.outline', { forumId }, refreshKey);
  if (problem) return <ErrorState title="The posts could not be read" problem={problem} onRetry={reload} />;
  if (!outline) return <Loading />;
  if (outline.every((forum) => forum.threads === 0)) return <NoPosts forumId={forumId} />;

  const parts = { view, refreshKey };
  return (
    <>
      <SearchBar view={view} outline={outline} />
      <PredictionGaps {...parts} />
      <div className="posts-panes grow">
        <Places view={view} outline={outline} />
        {view.members ? (
          <MembersPanes {...parts} />
        ) : (
          <>
            <Results {...parts} />
            {view.open ? (
              <ThreadReader key={`${view.open.threadId} ${view.open.position}`} open={view.open} {...parts} />
            ) : (
              <Insights {...parts} />
            )}
          </>
        )}
      </div>
    </>
  );
}

export const PostsTab = ({ forum }: { forum: ForumStatus }): ReactNode => (
  <Posts key={forum.id} forums={[forum]} forumId={forum.id} />
);

export const SearchScreen = (): ReactNode => (
  <Screen title="Search all forums">
    <Posts forums={useForums()} />
  </Screen>
);
