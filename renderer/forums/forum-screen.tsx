import './forums.css';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { CrashBoundary } from '../app/crash-boundary.tsx';
import { type ForumTabId, showForum } from '../app/navigation.ts';
import { FORUM_TABS } from '../app/screens.ts';
import { Button } from '../components/button.tsx';
import { Tabs } from '../components/tabs.tsx';
import { LearningSteps } from '../first-run/learning-steps.tsx';
import { ForumMenu } from './forum-menu.tsx';
import { ForumNotice } from './forum-notice.tsx';
import { useForum } from './forum-store.ts';
import { MainAction } from './main-action.tsx';
import { StandingBadge } from './standing.tsx';

function HeadAction({ forum, tab }: { forum: ForumStatus; tab: ForumTabId }): ReactNode {
  if (forum.activity?.kind === 'learning') return null;
  if (forum.activity || forum.state !== 'ready') {
    const isNextStep = forum.state === 'unfinished' && !forum.activity;
    return <MainAction forum={forum} variant={isNextStep ? 'primary' : 'secondary'} />;
  }
  // The Crawl tab has its own button, beside what the crawl will cost.
  if (tab === 'crawl') return null;
  return (
    <Button variant="primary" onPress={() => showForum(forum.id, 'crawl')}>
      Set up the crawl <ArrowRight />
    </Button>
  );
}

export function ForumScreen({ forumId, tab }: { forumId: number; tab: ForumTabId }): ReactNode {
  const forum = useForum(forumId);
  const shown = FORUM_TABS.find(({ id }) => id === tab) ?? FORUM_TABS[0];
  if (!forum || !shown) return null;
  const title = (
    <div className="forum-title row">
      <h1 className="truncate">{forum.name}</h1>
    </div>
  );
  const actions = (
    <>
      <span role="status" aria-label="State">
        <StandingBadge forum={forum} />
      </span>
      <HeadAction forum={forum} tab={shown.id} />
      <ForumMenu forum={forum} />
    </>
  );
  const learning = forum.activity?.kind === 'learning' && shown.id !== 'posts' ? forum.activity : null;
  return (
    <Tabs
      className="forum-screen"
      label="Forum"
      tabs={FORUM_TABS}
      selected={shown.id}
      onSelect={(id) => showForum(forum.id, id)}
      before={title}
      after={actions}
    >
      <ForumNotice forum={forum} />
      <CrashBoundary>
        {learning ? <LearningSteps forum={forum} learning={learning} /> : <shown.Tab forum={forum} />}
      </CrashBoundary>
    </Tabs>
  );
}
